//! The ids under which a request is logged.

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

pub struct Identity {
    pub request_id: HeaderValue,
    pub trace_id: Option<String>,
}

impl Identity {
    /// A caller's own id is kept only if it is short and cannot pass for anything else in a log.
    pub fn of(headers: &HeaderMap) -> Self {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:/+=".contains(byte);
        let given =
            headers.get(REQUEST_ID).filter(|id| (1..=128).contains(&id.len()) && id.as_bytes().iter().all(is_plain));
        let trace_id = headers.get(TRACEPARENT).and_then(|parent| parent.to_str().ok()?.split('-').nth(1));
        let trace_id = trace_id.filter(|id| id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit()));
        Self { request_id: given.cloned().unwrap_or_else(drawn_id), trace_id: trace_id.map(str::to_owned) }
    }

    pub fn request_id(&self) -> &str {
        self.request_id.to_str().unwrap_or_default()
    }
}

fn drawn_id() -> HeaderValue {
    let entropy: u128 = rand::random();
    let digits: [u8; 32] = std::array::from_fn(|index| b"0123456789abcdef"[(entropy >> (4 * index)) as usize & 15]);
    HeaderValue::from_bytes(&digits).unwrap_or_else(|_| 0.into())
}
