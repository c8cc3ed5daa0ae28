//! A request's body. The extractor only collects it, and a job unpacks and parses it later, within the budget.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::collect::{collect, too_large};
use super::gunzip::{UnpackError, Unpacked};
use super::input::Input;
use super::jobs::app_data;
use super::media::BodyHeaders;
use crate::api::error::{ApiError, Code};
use crate::config::{Limits, Settings};
use crate::engines::budget::Budget;
use crate::jobs::{PoolShare, Scheduler};

pub type JsonBody = Body<false>;

/// For a route that strangers may call many times at once, so that they cannot take the memory that bodies share.
pub type SmallJsonBody = Body<false, { 16 << 10 }>;

/// The body of a route that also takes a file in place of JSON.
pub type JsonOrFile = Body<true>;

pub struct Body<const TAKES_FILES: bool, const MOST_BYTES: usize = { usize::MAX }> {
    pub limits: Limits,
    headers: BodyHeaders,
    query: String,
    bytes: Vec<u8>,
    _memory: PoolShare,
}

impl<const TAKES_FILES: bool, const MOST_BYTES: usize> FromRequest for Body<TAKES_FILES, MOST_BYTES> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let request = request.clone();
        let mut payload = payload.take();
        Box::pin(async move {
            let mut limits = app_data::<Settings>(&request)?.limits;
            limits.body_bytes = limits.body_bytes.min(MOST_BYTES);
            let headers = BodyHeaders::of(&request, TAKES_FILES)?;
            let mut memory = app_data::<Scheduler>(&request)?.room_for_body();
            let bytes = collect(&request, &mut payload, limits.body_bytes, &mut memory).await?;
            Ok(Self { limits, headers, query: request.query_string().to_owned(), bytes, _memory: memory })
        })
    }
}

impl<const TAKES_FILES: bool, const MOST_BYTES: usize> Body<TAKES_FILES, MOST_BYTES> {
    pub fn unpack(&self, budget: &mut Budget) -> Result<Input<'_>, ApiError> {
        self.unpack_unless(|_| false, budget)
    }

    /// For a route with a binary format, whose files may begin as JSON or gzip does.
    pub fn unpack_unless(&self, is_binary_file: fn(&[u8]) -> bool, budget: &mut Budget) -> Result<Input<'_>, ApiError> {
        let memory = budget.reserve(self.bytes.len() as u64)?;
        let limit = self.limits.body_bytes;
        let unpacked = Unpacked::new(&self.bytes, self.headers.is_gzip, is_binary_file, limit, budget);
        let unpacked = unpacked.map_err(|error| match error {
            UnpackError::NotGzip => ApiError::new(Code::MalformedBody, error.to_string()),
            UnpackError::TooLarge => too_large(limit),
            UnpackError::Budget(error) => error.into(),
        })?;
        let is_binary = is_binary_file(&unpacked.bytes);
        Input::new(unpacked, is_binary, self.headers, &self.query, memory, budget)
    }
}
