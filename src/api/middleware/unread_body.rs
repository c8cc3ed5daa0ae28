//! Closes a connection whose chunked body has not been read to its end.
//!
//! actix closes such a connection only if the body is still held when the response ends. Once it has
//! been dropped, actix reads and discards the rest instead, for as long as the caller likes.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest};
use actix_web::http::header::TRANSFER_ENCODING;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpResponse};
use futures_util::{StreamExt, stream};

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
        Some(payload) => response.map_body(|_, body| BodyWithPayload { body, _payload: payload }.boxed()),
        None => response,
    }
}

struct BodyWithPayload {
    body: BoxBody,
    _payload: SharedPayload,
}

impl MessageBody for BodyWithPayload {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
