//! Lets pages on the operator's origins call the API.

use actix_cors::Cors;

const EXPOSED_HEADERS: [&str; 10] = [
    "Location",
    "ETag",
    "Retry-After",
    "X-Request-Id",
    "Allow",
    "WWW-Authenticate",
    "X-Viewport",
    "X-Cells-Per-Pixel",
    "X-Pattern-Names",
    "X-Palette",
];
const PREFLIGHT_SECONDS: usize = 600;

/// A listed origin may send any header. Tracing libraries, for one, add their own.
pub fn for_origins(origins: &[String]) -> Cors {
    let origins = origins.to_vec();
    Cors::default()
        .allowed_origin_fn(move |origin, _| is_listed(origin.as_bytes(), &origins))
        .allow_any_method()
        .allow_any_header()
        .expose_headers(EXPOSED_HEADERS)
        .max_age(PREFLIGHT_SECONDS)
}

pub fn is_listed(origin: &[u8], origins: &[String]) -> bool {
    origins.iter().any(|listed| listed == "*" || listed.as_bytes() == origin)
}
