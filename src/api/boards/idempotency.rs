//! How a repeat of a board's creation is recognised: by its key, and by a hash of its request.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::engines::mines::minefield::Size;
use crate::engines::mines::spec::{BoardSpec, Guessing};
use crate::engines::seed::Seed;
use crate::store::Owner;

/// Releases before 0.3 stored a key as it was sent, with any quotes.
pub fn spellings(key: &str) -> [String; 2] {
    [key.to_owned(), json!(key).to_string()]
}

/// Equal for requests with the same meaning. It is stored, so it must never change.
pub fn fingerprint(owner: &Owner, spec: &BoardSpec) -> Vec<u8> {
    let Size { width, height } = spec.source().size();
    let design = spec.source().design();
    let meaning = json!([
        [&owner.name, &owner.email],
        width,
        height,
        spec.source().mines(),
        spec.seed().map(Seed::as_str),
        spec.start(),
        spec.guessing() != Guessing::Allowed,
        design.is_some(),
    ]);
    let mut hash = Sha256::new_with_prefix(meaning.to_string());
    for coordinate in design.iter().flat_map(|field| field.mines().as_flattened()) {
        hash.update(coordinate.to_be_bytes());
    }
    // A field that the first release lacks counts only when it is given.
    if let Some(difficulty) = spec.guessing().difficulty() {
        hash.update(<&str>::from(difficulty));
    }
    hash.finalize().to_vec()
}
