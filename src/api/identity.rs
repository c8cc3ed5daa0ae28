//! The ids under which a request is logged.

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

const LONGEST_REQUEST_ID: usize = 128;
const ID_DIGITS: usize = 32;

pub struct Identity {
    pub request_id: HeaderValue,
    pub trace_id: Option<String>,
}

impl Identity {
    pub fn of(headers: &HeaderMap) -> Self {
        let given_id = headers.get(REQUEST_ID).filter(|id| is_safe_to_log(id.as_bytes()));
        Self { request_id: given_id.cloned().unwrap_or_else(drawn_id), trace_id: trace_id(headers) }
    }

    pub fn request_id(&self) -> &str {
        self.request_id.to_str().unwrap_or_default()
    }
}

/// A caller's own id is kept only if it is short and cannot pass for anything else in a log.
fn is_safe_to_log(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
    (1..=LONGEST_REQUEST_ID).contains(&id.len()) && id.iter().all(is_plain)
}

fn trace_id(headers: &HeaderMap) -> Option<String> {
    let id = headers.get(TRACEPARENT)?.to_str().ok()?.split('-').nth(1)?;
    let is_valid = id.len() == ID_DIGITS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_valid.then(|| id.to_owned())
}

fn drawn_id() -> HeaderValue {
    let entropy: u128 = rand::random();
    let digit = |index: usize| b"0123456789abcdef"[(entropy >> (4 * index)) as usize & 15];
    let digits: [u8; ID_DIGITS] = std::array::from_fn(digit);
    HeaderValue::from_bytes(&digits).unwrap_or_else(|_| 0.into())
}
