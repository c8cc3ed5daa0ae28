//! The values of a request's fields, each read generously where there is one meaning, in JSON and in a query string.

use std::fmt;

use garde::Validate;
use garde::rules::range::{Bounds, OutOfBounds};
use serde::de::value::{self, StrDeserializer};
use serde::de::{DeserializeOwned, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use crate::engines::text::Excerpt;

/// A whole number, which may be written `20.0` or `2e1`. One that is too large for 64 bits becomes the largest, which
/// is above every field's maximum.
#[derive(Clone, Copy, PartialEq, PartialOrd, ToSchema)]
pub struct Whole(pub i64);

impl Whole {
    /// For a field whose `range` garde has checked. A negative number, which that refuses, gives 0.
    pub fn get(self) -> u64 {
        self.0.try_into().unwrap_or(0)
    }

    fn from_float(number: f64) -> Option<Self> {
        (number.fract() == 0.0).then_some(Self(number as i64))
    }
}

impl Bounds for Whole {
    type Size = u64;
    const MIN: u64 = 0;
    const MAX: u64 = u64::MAX;

    fn validate_bounds(&self, least: u64, most: u64) -> Result<(), OutOfBounds> {
        u64::try_from(self.0).map_err(|_| OutOfBounds::Lower)?.validate_bounds(least, most)
    }
}

impl<'de> Deserialize<'de> for Whole {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A query string has no types, so it is asked for a float, which holds every number up to 2^53 exactly.
        deserializer.deserialize_f64(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        Whole::from_float(number).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }
}

/// `true` or `false`, in a query string in any letter case.
#[derive(Clone, Copy, ToSchema)]
pub struct Flag(pub bool);

impl Flag {
    pub fn is_set(flag: Option<Self>) -> bool {
        flag.is_some_and(|Self(is_set)| is_set)
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FlagVisitor)
    }
}

struct FlagVisitor;

impl Visitor<'_> for FlagVisitor {
    type Value = Flag;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("true or false")
    }

    fn visit_bool<E: Error>(self, is_set: bool) -> Result<Flag, E> {
        Ok(Flag(is_set))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Flag, E> {
        text.to_ascii_lowercase().parse().map(Flag).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// One of an enum's lower-case names, in any letter case. An unknown name is a broken rule, which `#[garde(dive)]`
/// reports together with the others.
#[derive(Clone, ToSchema)]
#[schema(value_type = String)]
pub struct Choice<T>(Result<T, Excerpt>);

impl<T: DeserializeOwned> Choice<T> {
    /// It is `None` for an unknown name.
    pub fn get(self) -> Option<T> {
        self.0.ok()
    }

    pub fn unknown_name(&self) -> Option<&str> {
        self.0.as_ref().err().map(|name| name.start.as_str())
    }

    fn named(name: &str) -> Result<T, value::Error> {
        T::deserialize(StrDeserializer::new(name))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Choice<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut name = String::deserialize(deserializer)?;
        name.make_ascii_lowercase();
        Ok(Self(Self::named(name.trim()).map_err(|_| Excerpt::of(&name))))
    }
}

impl<T: DeserializeOwned> Validate for Choice<T> {
    type Context = ();

    fn validate_into(&self, _: &(), path: &mut dyn FnMut() -> garde::Path, report: &mut garde::Report) {
        // serde's error lists the known names.
        if let Err(name) = &self.0
            && let Err(error) = Self::named(&name.to_string())
        {
            report.append(path(), garde::Error::new(error.to_string()));
        }
    }
}

/// A cell or a swap has two numbers, and a rectangle four. In a query string they have commas between them.
#[derive(Clone, Copy)]
pub struct Numbers<const N: usize>(pub [i64; N]);

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(NumbersVisitor)
    }
}

struct NumbersVisitor<const N: usize>;

impl<'de, const N: usize> Visitor<'de> for NumbersVisitor<N> {
    type Value = Numbers<N>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if N == 2 { "an array of two whole numbers" } else { "an array [x, y, width, height]" })
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Numbers<N>, A::Error> {
        let mut numbers = [0; N];
        for (count, number) in numbers.iter_mut().enumerate() {
            Whole(*number) = items.next_element()?.ok_or_else(|| Error::invalid_length(count, &self))?;
        }
        match items.next_element()? {
            Some(IgnoredAny) => Err(Error::invalid_length(N + 1, &self)),
            None => Ok(Numbers(numbers)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Numbers<N>, E> {
        let unbracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let whole = |number: &str| Some(Whole::from_float(number.trim().parse().ok()?)?.0);
        let numbers: Option<Vec<i64>> = unbracketed.split(',').map(whole).collect();
        let shape = if N == 2 { "x,y" } else { "x,y,width,height" };
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Numbers).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &shape))
    }
}

#[cfg(test)]
mod tests {
    use super::Whole;

    #[test]
    fn a_whole_number_may_be_spelt_as_a_float() {
        let read = |text: &str| serde_json::from_str(text).ok().map(|Whole(number)| number);
        for (text, number) in [("20.0", 20), ("2e1", 20), ("200e-1", 20), ("-3.00", -3), ("1e30", i64::MAX)] {
            assert_eq!(read(text), Some(number), "{text}");
        }
        assert_eq!(read("9007199254740991.0"), Some((1 << 53) - 1));
        for text in ["1.5", "1e-9", "\"1\"", "true", "[1]"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
