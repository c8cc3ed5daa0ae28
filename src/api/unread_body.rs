//! Closes a connection whose chunked body has not been read to its end.
//!
//! actix closes such a connection only if the body is still held when the answer ends. Once it has
//! been dropped, actix reads and discards the rest instead, for as long as the caller likes.

use std::pin::Pin;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::http::header::TRANSFER_ENCODING;
use actix_web::{HttpRequest, HttpResponse, web};

pub fn hold_until_answered(request: &HttpRequest, payload: web::Payload, response: HttpResponse) -> HttpResponse {
    if !request.headers().contains_key(TRANSFER_ENCODING) {
        return response;
    }
    response.map_body(|_, answer| BoxBody::new(AnswerWithPayload { answer, _payload: payload }))
}

struct AnswerWithPayload {
    answer: BoxBody,
    _payload: web::Payload,
}

impl MessageBody for AnswerWithPayload {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.answer.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<web::Bytes, Self::Error>>> {
        Pin::new(&mut self.answer).poll_next(context)
    }
}
