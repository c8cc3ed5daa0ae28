//! An array that may be long. It is kept as text, and read item by item once its bounds are known.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::Fields;

/// It is a valid JSON array.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "&'a RawValue", bound(deserialize = "'de: 'a"))]
pub struct List<'a>(&'a str);

impl<'a> TryFrom<&'a RawValue> for List<'a> {
    type Error = &'static str;

    fn try_from(json: &'a RawValue) -> Result<Self, Self::Error> {
        if json.get().starts_with('[') { Ok(Self(json.get())) } else { Err("must be an array") }
    }
}

impl<'a> List<'a> {
    /// How many bytes it takes in the request, by which reading it is charged.
    pub fn bytes(self) -> u64 {
        self.0.len() as u64
    }

    /// Collects what `check` makes of each number or pair. `check` is given the item's path, and notes its errors.
    pub fn read_values<T: Deserialize<'a>, U>(
        self,
        name: impl Display,
        most: usize,
        fields: &mut Fields,
        mut check: impl FnMut(&dyn Display, T, &mut Fields) -> Option<U>,
    ) -> Vec<U> {
        // One pass reads up to the first item of a wrong type. From there on each is parsed alone, to find every error.
        let mut items = Vec::new();
        let mut parsed = 0;
        let is_finished = visit_items(self.0, |index, value| {
            if index == most || fields.is_full() {
                return false;
            }
            items.extend(check(&format_args!("{name}/{index}"), value, fields));
            parsed += 1;
            true
        });
        if !is_finished {
            self.visit_from(parsed, &name, most, fields, |path, json, fields| {
                items.extend(fields.parse(path, json).and_then(|value| check(path, value, fields)));
            });
        }
        items
    }

    /// The same for a list of objects, which are validated too.
    pub fn read_objects<T: Deserialize<'a> + garde::Validate<Context = ()>, U>(
        self,
        name: &str,
        most: usize,
        fields: &mut Fields,
        mut check: impl FnMut(&dyn Display, T, &mut Fields) -> Option<U>,
    ) -> Vec<U> {
        let mut items = Vec::new();
        self.visit_from(0, &name, most, fields, |path, json, fields| {
            if !json.starts_with('{') {
                return fields.add(path, "must be an object");
            }
            let Some(object) = fields.parse(path, json) else { return };
            fields.validate(&object, format_args!("{path}/"));
            items.extend(check(path, object, fields));
        });
        items
    }

    fn visit_from(
        self,
        first: usize,
        name: &dyn Display,
        most: usize,
        fields: &mut Fields,
        mut visit: impl FnMut(&dyn Display, &'a str, &mut Fields),
    ) {
        visit_items(self.0, |index, json: &'a RawValue| {
            if index == most {
                fields.add(name, format_args!("must have at most {most} items"));
                return false;
            }
            if index >= first {
                visit(&format_args!("{name}/{index}"), json.get(), fields);
            }
            !fields.is_full()
        });
    }
}

/// Shows `visit` each item of a JSON array, with its index, for as long as it returns true and the items are of type `T`.
/// Returns whether it came to the end.
pub fn visit_items<'a, T: Deserialize<'a>>(array: &'a str, visit: impl FnMut(usize, T) -> bool) -> bool {
    serde_json::Deserializer::from_str(array).deserialize_seq(ItemVisitor(visit, PhantomData)).unwrap_or(false)
}

struct ItemVisitor<F, T>(F, PhantomData<T>);

impl<'de, T: Deserialize<'de>, F: FnMut(usize, T) -> bool> Visitor<'de> for ItemVisitor<F, T> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<bool, A::Error> {
        let mut index = 0;
        while let Some(item) = items.next_element()? {
            if !(self.0)(index, item) {
                return Ok(false);
            }
            index += 1;
        }
        Ok(true)
    }
}
