//! One value of a request: a slice of valid JSON, or the text of a query parameter.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};
use serde_json::value::RawValue;

use crate::games::refusal::quoted;
use crate::games::seed::Seed;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    raw: &'a str,
    pub is_parameter: bool,
}

/// Each reader's error says what the value must be.
impl<'a> Value<'a> {
    pub fn parse(json: &'a str) -> Result<Self, serde_json::Error> {
        Ok(Self { raw: serde_json::from_str::<&RawValue>(json)?.get(), is_parameter: false })
    }

    pub fn parameter(raw: &'a str) -> Self {
        Self { raw, is_parameter: true }
    }

    pub fn is_null(self) -> bool {
        !self.is_parameter && self.raw == "null"
    }

    pub fn is_text(self) -> bool {
        self.is_parameter || self.raw.starts_with('"')
    }

    pub fn items(self) -> Option<Items<'a>> {
        self.raw.strip_prefix('[').filter(|_| !self.is_parameter).map(Items)
    }

    pub fn members(self) -> Option<impl Iterator<Item = (Cow<'a, str>, Self)>> {
        let mut items = Items(self.raw.strip_prefix('{').filter(|_| !self.is_parameter)?);
        Some(std::iter::from_fn(move || {
            let name = items.next()?;
            Some((name.text().unwrap_or(name.raw.into()), items.next()?))
        }))
    }

    /// `must be …, not …`, with the value cut short.
    pub fn must_be(self, what: impl Display) -> String {
        let found = match self.raw.as_bytes().first() {
            _ if self.is_text() => quoted(&self.text().unwrap_or_default()),
            Some(b'[') => return format!("must be {what}"),
            Some(b'{') => "an object".into(),
            _ => quoted(self.raw).replace('"', ""),
        };
        format!("must be {what}, not {found}")
    }

    pub fn text(self) -> Result<Cow<'a, str>, String> {
        match self.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            _ if self.is_parameter => Ok(self.raw.into()),
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            Some(_) => {
                serde_json::from_str(self.raw).map(Cow::Owned).map_err(|_| "has half of a surrogate pair".into())
            }
            None => Err(self.must_be("text")),
        }
    }

    pub fn boolean(self) -> Result<bool, String> {
        let is = |word: &str| self.raw.eq_ignore_ascii_case(word);
        if is("true") || is("false") { Ok(is("true")) } else { Err(self.must_be("true or false")) }
    }

    /// A cell of a matrix.
    #[inline]
    pub fn bit(self) -> Result<bool, String> {
        match self.raw {
            "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => self.whole(0..=1).map(|bit| bit == 1).map_err(|_| self.must_be("0, 1, false or true")),
        }
    }

    pub fn fraction(self) -> Result<f64, String> {
        let number = self.raw.parse().ok().filter(|number| (0.0..=1.0).contains(number));
        number.ok_or_else(|| self.must_be("a number from 0 to 1"))
    }

    #[inline]
    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T, String> {
        let number = self.raw.parse().ok().or_else(|| exact_whole(self.raw));
        let number = number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(format_args!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// A variant of an enum whose names are in lower case.
    pub fn choice<T: DeserializeOwned>(self) -> Result<T, String> {
        let name = self.text().ok().filter(|name| name.len() < 100).unwrap_or_default().trim().to_lowercase();
        T::deserialize(StrDeserializer::new(&name))
            .map_err(|Names(names)| self.must_be(format!("one of {}", names.join(", "))))
    }

    /// An integer stands for its decimal text, however long.
    pub fn seed(self) -> Result<Seed, String> {
        let is_digits = self.raw.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        match exact_whole(self.raw) {
            _ if self.is_text() => Seed::parse(&self.text()?),
            Some(number) => Seed::parse(&number.to_string()),
            None if is_digits => Seed::parse(self.raw),
            None => Err(self.must_be("text or a whole number")),
        }
    }
}

/// Reads `20.0` and `2e1` digit by digit, since a float would round `1.00000000000000001` to 1.
fn exact_whole(text: &str) -> Option<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = (integer.len() + fraction.len() < 40).then(|| [integer, fraction].concat())?.parse().ok()?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len() as i32)?;
    let scale = 10i128.checked_pow(shift.unsigned_abs())?;
    let number = if shift >= 0 { digits.checked_mul(scale)? } else { (digits % scale == 0).then(|| digits / scale)? };
    number.try_into().ok()
}

/// The names of an enum's variants.
pub fn choices<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::new("")).err().map_or(&[], |Names(names)| names)
}

/// serde's report of an unknown variant, kept as the list of known ones.
#[derive(Debug)]
struct Names(&'static [&'static str]);

impl de::Error for Names {
    fn custom<T: Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl std::error::Error for Names {}

impl Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected one of {:?}", self.0)
    }
}

/// The values up to a closing bracket. The JSON is known to be valid, so this only finds their ends.
#[derive(Clone)]
pub struct Items<'a>(&'a str);

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let start = self.0.bytes().position(|byte| byte > b' ' && byte != b',' && byte != b':')?;
        let rest = &self.0[start..];
        let length = match rest.as_bytes()[0] {
            b']' | b'}' => return None,
            b'"' => string_length(rest)?,
            b'[' | b'{' => nested_length(rest)?,
            _ => rest.bytes().position(|byte| byte <= b' ' || matches!(byte, b',' | b']' | b'}'))?,
        };
        self.0 = &rest[length..];
        Some(Value { raw: &rest[..length], is_parameter: false })
    }
}

fn string_length(json: &str) -> Option<usize> {
    let is_escaped = |at: usize| json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    json[1..].match_indices('"').map(|(at, _)| at + 1).find(|&at| !is_escaped(at)).map(|at| at + 1)
}

fn nested_length(json: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match json.as_bytes().get(at)? {
            b'"' => at += string_length(&json[at..])? - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn tree(value: Value) -> serde_json::Value {
        match (value.items(), value.members()) {
            (Some(items), _) => items.map(tree).collect(),
            (_, Some(members)) => members.map(|(name, value)| (name, tree(value))).collect(),
            _ => serde_json::from_str(value.raw).unwrap(),
        }
    }

    fn any_json() -> impl Strategy<Value = serde_json::Value> {
        const TEXT: &str = r#"[\\"\[\]{},: aé\n]{0,5}"#;
        let leaf = prop_oneof![Just(json!(null)), any::<i32>().prop_map(|n| json!(n)), TEXT.prop_map(|s| json!(s))];
        leaf.prop_recursive(4, 30, 4, |inner| {
            let objects = prop::collection::btree_map(TEXT, inner.clone(), 0..4).prop_map(|map| json!(map));
            prop_oneof![prop::collection::vec(inner, 0..4).prop_map(|items| json!(items)), objects]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn sees_the_same_tree_as_serde_json(json in any_json()) {
            for text in [json.to_string(), format!(" {json:#}\n")] {
                prop_assert_eq!(&tree(Value::parse(&text).unwrap()), &json);
            }
        }
    }

    #[test]
    fn a_whole_number_may_be_spelt_as_a_float_but_is_never_rounded() {
        for (text, number) in [("20.0", 20), ("2e1", 20), ("0.2E+2", 20), ("200e-1", 20), ("-3.00", -3), ("-0.0", 0)] {
            assert_eq!(exact_whole(text), Some(number), "{text}");
        }
        for text in ["1.5", "1.00000000000000001", "1e-400", "1e400", "9223372036854775808", "", "NaN", "\"1\""] {
            assert_eq!(exact_whole(text), None, "{text}");
        }
    }
}
