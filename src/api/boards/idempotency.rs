//! How a repeat of a creation is recognised: by its key, and by a hash of its request.

use actix_web::HttpRequest;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::api::error::FieldError;
use crate::engines::mines::minefield::Size;
use crate::engines::mines::spec::{BoardSpec, Guessing};
use crate::engines::seed::Seed;
use crate::store::Owner;

const HEADER: &str = "Idempotency-Key";
const LONGEST_KEY: usize = 255;

pub fn key_of(request: &HttpRequest) -> Result<Option<String>, FieldError> {
    let mut given = request.headers().get_all(HEADER);
    let Some(first) = given.next() else { return Ok(None) };
    match str::from_utf8(first.as_bytes()).map(bare_key) {
        Ok(key)
            if (1..=LONGEST_KEY).contains(&key.chars().count()) && !key.contains('\0') && given.next().is_none() =>
        {
            Ok(Some(key))
        }
        _ => {
            Err(FieldError::in_parameter(HEADER, format_args!("must be given once, as 1 to {LONGEST_KEY} characters")))
        }
    }
}

/// The key without the quotes and escapes in which the IETF's draft writes it.
fn bare_key(header: &str) -> String {
    serde_json::from_str(header).unwrap_or_else(|_| header.to_owned())
}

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
