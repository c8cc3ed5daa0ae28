//! One value of a request: a slice of valid JSON, or the text of a query parameter.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::IgnoredAny;

use super::walk::RawItems;
use crate::api::choice::Choice;
use crate::api::problem::{quoted, shown};
use crate::games::seed::{Seed, SeedError};
use crate::games::text::Excerpt;

pub const NO_CONTROLS: &str = "must not contain control characters";

#[derive(Clone, Copy)]
pub struct Value<'a> {
    raw: &'a str,
    pub is_parameter: bool,
}

/// Each reader's error says what the value must be.
impl<'a> Value<'a> {
    pub fn parse(json: &'a str) -> Result<Self, serde_json::Error> {
        serde_json::from_str::<IgnoredAny>(json)?;
        Ok(Self::json(json.trim_ascii()))
    }

    #[inline]
    fn json(raw: &'a str) -> Self {
        Self { raw, is_parameter: false }
    }

    pub fn parameter(raw: &'a str) -> Self {
        Self { raw, is_parameter: true }
    }

    /// How many bytes it takes in the request.
    pub fn byte_length(self) -> u64 {
        self.raw.len() as u64
    }

    /// As it stands in the request.
    pub fn source(self) -> &'a str {
        self.raw
    }

    pub fn is_null(self) -> bool {
        !self.is_parameter && self.raw == "null"
    }

    pub fn is_text(self) -> bool {
        self.is_parameter || self.raw.starts_with('"')
    }

    #[inline]
    fn inside(self, bracket: char) -> Option<RawItems<'a>> {
        if self.is_parameter { None } else { self.raw.strip_prefix(bracket).map(RawItems::new) }
    }

    #[inline]
    pub fn items(self) -> Option<impl Iterator<Item = Self> + Clone> {
        Some(self.inside('[')?.map(Self::json))
    }

    /// The items of an array that has just `N`. A parameter has commas between them.
    #[inline]
    pub fn exactly<const N: usize>(self) -> Option<[Self; N]> {
        if !self.is_parameter {
            return self.first_and_only(self.items()?);
        }
        let unbracketed = self.raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(self.raw);
        self.first_and_only(unbracketed.split(',').map(|item| Self::parameter(item.trim())))
    }

    #[inline]
    fn first_and_only<const N: usize>(self, mut items: impl Iterator<Item = Self>) -> Option<[Self; N]> {
        let mut found = [self; N];
        for slot in &mut found {
            *slot = items.next()?;
        }
        items.next().is_none().then_some(found)
    }

    pub fn members(self) -> Option<impl Iterator<Item = (Cow<'a, str>, Self)>> {
        let mut items = self.inside('{')?.map(Self::json);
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
            _ => shown(&Excerpt::of(self.raw)),
        };
        format!("must be {what}, not {found}")
    }

    pub fn text(self) -> Result<Cow<'a, str>, String> {
        if self.is_parameter {
            return Ok(self.raw.into());
        }
        let inside = self.raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inside = inside.ok_or_else(|| self.must_be("text"))?;
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        serde_json::from_str(self.raw).map(Cow::Owned).map_err(|_| "has half of a surrogate pair".into())
    }

    pub fn boolean(self) -> Result<bool, String> {
        if self.raw.eq_ignore_ascii_case("true") {
            Ok(true)
        } else if self.raw.eq_ignore_ascii_case("false") {
            Ok(false)
        } else {
            Err(self.must_be("true or false"))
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

    /// In any letter case.
    pub fn choice<T: Choice>(self) -> Result<T, String> {
        let text = self.text().unwrap_or_default();
        let found = T::all().into_iter().find(|choice| choice.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| self.must_be(format!("one of {}", T::names().join(", "))))
    }

    /// An integer stands for its decimal text, however long.
    pub fn seed(self) -> Result<Seed, String> {
        let is_digits = self.raw.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let text = match exact_whole(self.raw) {
            _ if self.is_text() => self.text()?,
            Some(number) => number.to_string().into(),
            None if is_digits => self.raw.into(),
            None => return Err(self.must_be("text or a whole number")),
        };
        Seed::parse(&text).map_err(|error| match error {
            SeedError::Length => format!("must be 1 to {} characters long", Seed::LONGEST),
            SeedError::ControlCharacter => NO_CONTROLS.into(),
        })
    }
}

/// Reads `20.0` and `2e1` digit by digit, since a float would round `1.00000000000000001` to 1.
fn exact_whole(text: &str) -> Option<i64> {
    let (mantissa, exponent) = split_at_sign(text, b'e');
    let (integer, fraction) = split_at_sign(mantissa, b'.');
    let fraction = fraction.unwrap_or_default().trim_end_matches('0');
    let unsigned = integer.strip_prefix(['-', '+']).unwrap_or(integer);
    if unsigned.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut digits: i128 = 0;
    for sign in unsigned.chars().chain(fraction.chars()) {
        digits = digits.checked_mul(10)?.checked_add(sign.to_digit(10)?.into())?;
    }
    if integer.starts_with('-') {
        digits = -digits;
    }
    let exponent: i32 = exponent.map_or(Ok(0), str::parse).ok()?;
    if digits == 0 {
        return Some(0);
    }
    let shift = exponent.checked_sub(fraction.len().try_into().ok()?)?;
    let scale = 10i128.checked_pow(shift.unsigned_abs())?;
    if shift >= 0 {
        return digits.checked_mul(scale)?.try_into().ok();
    }
    if digits % scale != 0 {
        return None;
    }
    (digits / scale).try_into().ok()
}

/// What stands before an ASCII sign in either case, and after it if it is there.
fn split_at_sign(text: &str, sign: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte.to_ascii_lowercase() == sign) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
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
        for (text, number) in
            [("20.0", 20), ("2e1", 20), ("0.2E+2", 20), ("200e-1", 20), ("-3.00", -3), ("-0.0", 0), ("-0e99", 0)]
        {
            assert_eq!(exact_whole(text), Some(number), "{text}");
        }
        for text in [
            "1.5",
            "1.00000000000000001",
            "1e-400",
            "1e400",
            "9223372036854775808",
            "",
            "-",
            ".",
            "1e",
            "--1.0",
            "NaN",
            "\"1\"",
        ] {
            assert_eq!(exact_whole(text), None, "{text}");
        }
    }
}
