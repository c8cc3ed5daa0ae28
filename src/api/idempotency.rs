//! The `Idempotency-Key` header.

use actix_web::HttpRequest;

use super::error::FieldError;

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
