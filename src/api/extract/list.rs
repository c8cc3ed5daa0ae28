//! An array that may be long. It is kept as text, and read item by item once its bounds are known.

use std::fmt::{self, Display};

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::Fields;
use super::value::Value;

pub struct List(Box<RawValue>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?;
        if !json.get().starts_with('[') {
            return Err(de::Error::custom(Value::json(json.get()).must_be("an array")));
        }
        Ok(Self(json.to_owned()))
    }
}

impl List {
    /// How many bytes it takes in the request, by which reading it is charged.
    pub fn bytes(&self) -> u64 {
        self.0.get().len() as u64
    }

    /// Collects what `read` makes of each item. `read` is given the item's path, and notes its errors.
    pub fn read<T>(
        &self,
        name: impl Display,
        most: usize,
        fields: &mut Fields,
        mut read: impl FnMut(&dyn Display, &RawValue, &mut Fields) -> Option<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        visit_items(self.0.get(), |index, item| {
            if index == most {
                fields.add(&name, format_args!("must have at most {most} items"));
                return false;
            }
            items.extend(read(&format_args!("{name}/{index}"), item, fields));
            !fields.is_full()
        });
        items
    }
}

/// Shows `visit` each item of a valid JSON array, with its index, for as long as it returns true.
pub(super) fn visit_items<'a>(array: &'a str, visit: impl FnMut(usize, &'a RawValue) -> bool) {
    // The only error left is that the visitor stopped before the end.
    _ = serde_json::Deserializer::from_str(array).deserialize_seq(ItemVisitor(visit));
}

struct ItemVisitor<F>(F);

impl<'de, F: FnMut(usize, &'de RawValue) -> bool> Visitor<'de> for ItemVisitor<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while items.next_element()?.is_some_and(|item| (self.0)(index, item)) {
            index += 1;
        }
        Ok(())
    }
}
