//! Gzips large text for a caller who accepts that.
//!
//! actix's `Compress` would also gzip every small response, which takes longer than making it. This uses its encoder.

use actix_http::encoding::Encoder;
use actix_web::body::{BodySize, MessageBody};
use actix_web::dev::ServiceResponse;
use actix_web::http::header::{self, AcceptEncoding, ContentEncoding, Encoding, HeaderValue};
use actix_web::{HttpMessage, HttpRequest};

use crate::api::response::{BINARY, GIF, PNG};

/// Anything smaller takes a few packets either way.
const SMALLEST_BYTES: u64 = 16 << 10;

pub fn gzip_large_text(mut response: ServiceResponse) -> ServiceResponse {
    let is_large = matches!(response.response().body().size(), BodySize::Sized(SMALLEST_BYTES..));
    let is_text = |media_type: &HeaderValue| [BINARY, GIF, PNG].iter().all(|binary| media_type != binary);
    if !is_large || !response.headers().get(header::CONTENT_TYPE).is_some_and(is_text) {
        return response;
    }
    if !accepts_gzip(response.request()) || response.headers().contains_key(header::CONTENT_ENCODING) {
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        return response;
    }
    // The encoder adds its own.
    response.headers_mut().remove(header::VARY);
    response.map_body(|head, body| Encoder::response(ContentEncoding::Gzip, head, body).boxed())
}

pub fn accepts_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    let chosen = request.get_header::<AcceptEncoding>().and_then(|accepted| accepted.negotiate(offered.iter()));
    chosen == Some(Encoding::gzip())
}
