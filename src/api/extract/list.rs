//! An array that may be long. It is kept as text, and read item by item once its bounds are known.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use garde::Validate;
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::Fields;
use super::value::{AS_JSON, Value};

/// It is a valid JSON array.
pub struct List(Box<str>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(AS_JSON, ListVisitor)
    }
}

struct ListVisitor;

impl<'de> Visitor<'de> for ListVisitor {
    type Value = List;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    /// A [`Value`] hands its JSON over, so that a long list is not scanned once more.
    fn visit_str<E: de::Error>(self, json: &str) -> Result<List, E> {
        if json.starts_with('[') {
            Ok(List(json.into()))
        } else {
            Err(E::custom(Value::json(json).must_be("an array")))
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<List, D::Error> {
        self.visit_str(<&RawValue>::deserialize(deserializer)?.get())
    }
}

impl List {
    /// How many bytes it takes in the request, by which reading it is charged.
    pub fn bytes(&self) -> u64 {
        self.0.len() as u64
    }

    /// Collects what `check` makes of each number or pair. `check` is given the item's path, and notes its errors.
    pub fn read_values<T: DeserializeOwned, U>(
        &self,
        name: impl Display,
        most: usize,
        fields: &mut Fields,
        mut check: impl FnMut(&dyn Display, T, &mut Fields) -> Option<U>,
    ) -> Vec<U> {
        // Plain integers are parsed in one pass. From the first other item on, such as `1.0`, each is read by itself.
        let mut items = Vec::new();
        let mut parsed = 0;
        let is_finished = visit_items(&self.0, |index, value| {
            if index == most || fields.is_full() {
                return false;
            }
            items.extend(check(&format_args!("{name}/{index}"), value, fields));
            parsed += 1;
            true
        });
        if !is_finished {
            self.visit_from(parsed, &name, most, fields, |path, json, fields| {
                items.extend(fields.read_value(path, json).and_then(|value| check(path, value, fields)));
            });
        }
        items
    }

    /// The same for a list of objects.
    pub fn read_objects<T: DeserializeOwned + Validate<Context = ()>, U>(
        &self,
        name: &str,
        most: usize,
        fields: &mut Fields,
        mut check: impl FnMut(&dyn Display, T, &mut Fields) -> Option<U>,
    ) -> Vec<U> {
        let mut items = Vec::new();
        self.visit_from(0, &name, most, fields, |path, json, fields| {
            items.extend(fields.read_object(path, json).and_then(|object| check(path, object, fields)));
        });
        items
    }

    fn visit_from(
        &self,
        first: usize,
        name: &dyn Display,
        most: usize,
        fields: &mut Fields,
        mut visit: impl FnMut(&dyn Display, &RawValue, &mut Fields),
    ) {
        visit_items(&self.0, |index, json| {
            if index == most {
                fields.add(name, format_args!("must have at most {most} items"));
                return false;
            }
            if index >= first {
                visit(&format_args!("{name}/{index}"), json, fields);
            }
            !fields.is_full()
        });
    }
}

/// Shows `visit` each item of a JSON array, with its index, for as long as it returns true and the items are of type `T`.
/// Returns whether it came to the end.
pub(super) fn visit_items<'a, T: Deserialize<'a>>(array: &'a str, visit: impl FnMut(usize, T) -> bool) -> bool {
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
