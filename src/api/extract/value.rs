//! One value of a request, as a serde `Deserializer` that is generous where there is one meaning.
//!
//! It reads `20.0` as 20, `"Torus"` as `"torus"`, and in the query `3,4` as `[3, 4]`. Its errors name no Rust type.

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::value::RawValue;
use thiserror::Error;

use crate::engines::text::Excerpt;

/// A newtype that gives this as its name is shown the value's JSON text, unparsed.
pub const AS_JSON: &str = "$json";

#[derive(Debug, Error)]
#[error("{0}")]
pub struct ValueError(pub String);

impl de::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// Valid JSON, or the text of a query parameter.
    raw: &'a str,
    is_parameter: bool,
}

impl<'a> Value<'a> {
    pub fn json(raw: &'a str) -> Self {
        Self { raw, is_parameter: false }
    }

    pub fn parameter(raw: &'a str) -> Self {
        Self { raw, is_parameter: true }
    }

    /// `must be …, not …`, with the value cut short.
    pub fn must_be(self, what: impl Display) -> ValueError {
        ValueError(match (self.text(), self.raw.as_bytes().first()) {
            (Ok(text), _) => format!("must be {what}, not \"{}\"", Excerpt::of(&text)),
            (_, Some(b'[')) => format!("must be {what}"),
            (_, Some(b'{')) => format!("must be {what}, not an object"),
            _ => format!("must be {what}, not {}", Excerpt::of(self.raw)),
        })
    }

    fn text(self) -> Result<Cow<'a, str>, serde_json::Error> {
        if self.is_parameter { Ok(self.raw.into()) } else { serde_json::from_str(self.raw).map(Cow::Owned) }
    }

    /// One that is too large for 64 bits becomes the largest, which is above every field's maximum.
    fn whole_number(self) -> Result<i64, ValueError> {
        self.raw.parse().ok().or_else(|| whole_float(self.raw)).ok_or_else(|| self.must_be("a whole number"))
    }

    fn unsigned(self, most: u64) -> Result<u64, ValueError> {
        let number = u64::try_from(self.whole_number()?).map_err(|_| ValueError("must not be negative".into()))?;
        Ok(number.min(most))
    }

    /// The items of a short array. A parameter has commas between them.
    fn items(self) -> Option<Vec<Self>> {
        const LONGEST_ARRAY_BYTES: usize = 4096;
        if self.raw.len() > LONGEST_ARRAY_BYTES {
            return None;
        }
        if !self.is_parameter {
            return Some(
                serde_json::from_str::<Vec<&RawValue>>(self.raw)
                    .ok()?
                    .into_iter()
                    .map(|item| Self::json(item.get()))
                    .collect(),
            );
        }
        let unbracketed = self.raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(self.raw);
        Some(unbracketed.split(',').map(|item| Self::parameter(item.trim())).collect())
    }
}

/// Reads `20.0` and `2e1`, but not `1.00000000000000001`, which a float would round to 1.
fn whole_float(text: &str) -> Option<i64> {
    const EXACT_BELOW: f64 = (1u64 << 53) as f64;
    let significant_digits = |number: &str| number.replace(['.', '-', '+'], "").trim_matches('0').to_owned();
    let mantissa = text.split(['e', 'E']).next().filter(|mantissa| mantissa.contains(char::is_numeric))?;
    let number: f64 = text.parse().ok()?;
    if number.abs() >= EXACT_BELOW {
        return Some(if number > 0.0 { i64::MAX } else { i64::MIN });
    }
    let whole = number as i64;
    (number.fract() == 0.0 && significant_digits(mantissa) == significant_digits(&whole.to_string())).then_some(whole)
}

impl<'de> IntoDeserializer<'de, ValueError> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = ValueError;

    /// Only a seed asks for this. An integer is shown to it as its decimal text, however long.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let is_digits = self.raw.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        match (self.text(), self.whole_number()) {
            (Ok(text), _) => visitor.visit_str(&text),
            (_, Ok(number)) if number != i64::MAX && number != i64::MIN => visitor.visit_i64(number),
            _ if is_digits => visitor.visit_str(self.raw),
            _ => Err(self.must_be("text or a whole number")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match self.text() {
            Ok(text) => visitor.visit_string(text.into_owned()),
            Err(_) if self.raw.starts_with('"') => Err(ValueError("has half of a surrogate pair".into())),
            Err(_) => Err(self.must_be("text")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(self.raw)) {
            Some(index) => visitor.visit_bool(index == 1),
            None => Err(self.must_be("true or false")),
        }
    }

    fn deserialize_u16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_u64(self.unsigned(u16::MAX.into())?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_u64(self.unsigned(u32::MAX.into())?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_u64(self.unsigned(u64::MAX)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_i64(self.whole_number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let number = self.raw.parse().ok().filter(|number: &f64| number.is_finite());
        visitor.visit_f64(number.ok_or_else(|| self.must_be("a number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        if !self.is_parameter && self.raw == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        let text = self.text().unwrap_or_default();
        match variants.iter().find(|variant| variant.eq_ignore_ascii_case(text.trim())) {
            Some(variant) => visitor.visit_enum(StrDeserializer::new(variant)),
            None => Err(self.must_be(format_args!("one of {}", variants.join(", ")))),
        }
    }

    /// A cell or a swap has two numbers, and a rectangle four.
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, ValueError> {
        let shape = match (length, self.is_parameter) {
            (2, true) => "x,y",
            (2, false) => "an array of two whole numbers",
            (_, true) => "x,y,width,height",
            (_, false) => "an array [x, y, width, height]",
        };
        let items = self.items().filter(|items| items.len() == length).ok_or_else(|| self.must_be(shape))?;
        visitor.visit_seq(SeqDeserializer::new(items.into_iter()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        if name == AS_JSON { visitor.visit_borrowed_str(self.raw) } else { visitor.visit_newtype_struct(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 u8 f32 char str bytes byte_buf unit unit_struct seq tuple_struct map struct identifier
    }
}

#[cfg(test)]
mod tests {
    use super::whole_float;

    #[test]
    fn a_whole_number_may_be_spelt_as_a_float_but_is_never_rounded() {
        for (text, number) in [("20.0", 20), ("2e1", 20), ("0.2E+2", 20), ("200e-1", 20), ("-3.00", -3), ("-0e99", 0)] {
            assert_eq!(whole_float(text), Some(number), "{text}");
        }
        for text in ["1.5", "1.00000000000000001", "1e-400", "", "-", ".", "1e", "--1.0", "NaN", "inf", "\"1\""] {
            assert_eq!(whole_float(text), None, "{text}");
        }
        assert_eq!(whole_float("1e400"), Some(i64::MAX));
    }
}
