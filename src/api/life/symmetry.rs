//! The field that names a soup's symmetry.

use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::api::error::wording::reworded;
use crate::api::extract::Fields;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::text::Excerpt;

/// In any letter case.
#[derive(Deserialize)]
pub struct SymmetryName(String);

/// An unknown name is noted beside the other errors.
pub fn read_symmetry(given: Option<&SymmetryName>, fields: &mut Fields) -> Symmetry {
    let Some(SymmetryName(given)) = given else { return Symmetry::default() };
    let mut name = Excerpt::of(given.trim()).to_string().to_ascii_lowercase();
    if let Some(first_letter) = name.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    // In a query string a `+` arrives as a space.
    if fields.is_in_query("symmetry") {
        name = name.replace(' ', "+");
    }
    Symmetry::deserialize(StrDeserializer::new(&name)).unwrap_or_else(|error: value::Error| {
        fields.add("symmetry", reworded(&error.to_string()));
        Symmetry::default()
    })
}
