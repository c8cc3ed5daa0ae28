//! Closes a connection whose chunked body has not been read to its end.
//!
//! actix closes such a connection only if the body is still held when the response ends. Once it has
//! been dropped, actix reads and discards the rest instead, for as long as the caller likes.

use std::cell::RefCell;
use std::rc::Rc;

use actix_web::dev::{Payload, ServiceRequest};
use actix_web::http::header::TRANSFER_ENCODING;
use actix_web::{HttpMessage, HttpResponse};
use futures_util::{StreamExt, stream};

use super::holding::holding;

type SharedPayload = Rc<RefCell<Payload>>;

/// Keeps hold of a chunked body, which the request can still read.
pub fn share(request: &mut ServiceRequest) -> Option<SharedPayload> {
    request.headers().get(TRANSFER_ENCODING)?;
    let payload = Rc::new(RefCell::new(request.take_payload()));
    let shared = payload.clone();
    let reader = stream::poll_fn(move |context| shared.borrow_mut().poll_next_unpin(context));
    request.set_payload(Payload::Stream { payload: Box::pin(reader) });
    Some(payload)
}

pub fn hold_until_sent(payload: Option<SharedPayload>, response: HttpResponse) -> HttpResponse {
    match payload {
        Some(payload) => response.map_body(|_, body| holding(payload, body)),
        None => response,
    }
}
