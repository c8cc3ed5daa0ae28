//! How a repeat of a creation is recognised: by its key, and by a hash of its request.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::games::mines::minefield::Size;
use crate::games::mines::spec::{BoardSpec, Guessing};
use crate::games::seed::Seed;
use crate::store::Owner;

/// The key without the quotes and escapes in which the IETF's draft writes it.
pub fn bare_key(header: &str) -> String {
    serde_json::from_str(header).unwrap_or_else(|_| header.to_owned())
}

/// Releases before 0.3 stored a key as it was sent, with any quotes.
pub fn spellings(key: &str) -> [String; 2] {
    [key.to_owned(), json!(key).to_string()]
}

/// Equal for requests with the same meaning. It is stored, so it must never change.
pub fn fingerprint(owner: &Owner, recipe: &BoardSpec) -> Vec<u8> {
    let Size { width, height } = recipe.source().size();
    let design = recipe.source().design();
    let meaning = json!([
        [&owner.name, &owner.email],
        width,
        height,
        recipe.source().mines(),
        recipe.seed().map(Seed::as_str),
        recipe.start(),
        recipe.guessing() != Guessing::Allowed,
        design.is_some(),
    ]);
    let mut hash = Sha256::new_with_prefix(meaning.to_string());
    for coordinate in design.iter().flat_map(|field| field.mines().as_flattened()) {
        hash.update(coordinate.to_be_bytes());
    }
    // A field that the first release lacks counts only when it is given.
    if let Some(difficulty) = recipe.guessing().difficulty() {
        hash.update(<&str>::from(difficulty));
    }
    hash.finalize().to_vec()
}
