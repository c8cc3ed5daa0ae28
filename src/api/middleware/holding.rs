//! A response's body that keeps something alive until it has been sent.

use std::pin::Pin;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::web::Bytes;

pub fn holding(held: impl Unpin + 'static, body: BoxBody) -> BoxBody {
    HoldingBody { body, _held: held }.boxed()
}

struct HoldingBody<T> {
    body: BoxBody,
    _held: T,
}

impl<T: Unpin> MessageBody for HoldingBody<T> {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
