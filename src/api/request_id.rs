//! The id under which a request is logged, and which its response carries.

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

pub const HEADER: HeaderName = HeaderName::from_static("x-request-id");

const LONGEST: usize = 128;

tokio::task_local! {
    /// actix turns an error into a response without showing it the request, so the id is kept here.
    pub static CURRENT: HeaderValue;
}

/// The caller's own id if it has a harmless one, or else a random one.
pub fn for_request(headers: &HeaderMap) -> HeaderValue {
    match headers.get(HEADER) {
        Some(given) if is_safe_to_log(given.as_bytes()) => given.clone(),
        _ => HeaderValue::try_from(format!("{:032x}", rand::random::<u128>())).unwrap_or_else(|_| 0.into()),
    }
}

pub fn current() -> String {
    CURRENT.try_with(|id| id.to_str().unwrap_or_default().to_owned()).unwrap_or_default()
}

/// Whether it is short, and cannot pass for anything else in a log.
fn is_safe_to_log(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    (1..=LONGEST).contains(&id.len()) && id.iter().all(is_plain)
}
