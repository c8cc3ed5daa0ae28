//! A request's body and query string. They are collected by the extractor, and parsed later in a job, within the budget.

use std::future::{Ready, ready};
use std::marker::PhantomData;

use actix_web::dev::Payload;
use actix_web::http::header::ORIGIN;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use encoding_rs::UTF_8;
use futures_util::future::LocalBoxFuture;
use garde::Validate;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::collect::{collect, too_large};
use super::fields::{BodyFile, Fields};
use super::gunzip::{UnpackError, Unpacked};
use super::jobs::app_data;
use super::media::{self, StatedType};
use super::members::Members;
use crate::api::error::{ApiError, Code};
use crate::api::route_table::{BodyKind, Destination, Route};
use crate::api::schemas::ValidSeed;
use crate::config::{Limits, Settings};
use crate::engines::budget::Budget;
use crate::engines::mines::formats::mbf;
use crate::engines::seed::Seed;
use crate::jobs::{PoolShare, Scheduler};

/// With this in the query, a request that takes a pattern needs no body.
const NAMED_PATTERN: &str = "soup";

pub struct Request<T> {
    pub limits: Limits,
    route: &'static Route,
    query: String,
    body: Vec<u8>,
    stated_type: StatedType,
    /// A browser sends a file as it is, so advice about curl would mislead.
    is_from_a_page: bool,
    is_stated_as_gzip: bool,
    /// It is drawn once, so that a job which is started again does the same again.
    entropy: u64,
    _memory: PoolShare,
    _fields: PhantomData<fn() -> T>,
}

impl<T: 'static> FromRequest for Request<T> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let request = request.clone();
        let mut payload = payload.take();
        Box::pin(async move {
            let route = route_of(&request)?;
            let limits = app_data::<Settings>(&request)?.limits;
            let stated_type = StatedType::of(&request, route.body)?;
            let is_stated_as_gzip = media::is_stated_as_gzip(&request)?;
            let mut memory = app_data::<Scheduler>(&request)?.room_for_body();
            Ok(Self {
                limits,
                route,
                query: request.query_string().to_owned(),
                body: collect(&request, &mut payload, limits.body_bytes, &mut memory).await?,
                stated_type,
                is_from_a_page: request.headers().contains_key(ORIGIN),
                is_stated_as_gzip,
                entropy: rand::random(),
                _memory: memory,
                _fields: PhantomData,
            })
        })
    }
}

impl<T: DeserializeOwned + Validate<Context = ()>> Request<T> {
    /// The seed that was given, or else one that is drawn for this request.
    pub fn seed_or_random(&self, given: Option<ValidSeed>) -> Seed {
        given.map_or_else(|| Seed::from_entropy(self.entropy), |ValidSeed(seed)| seed)
    }

    /// Parses and validates the request, and lets `check` apply the rules that span several fields. `check` is called
    /// even if a field is broken, so that all errors are reported together. It finds such a field left out.
    pub fn read<V>(
        &self,
        budget: &mut Budget,
        check: impl FnOnce(T, &mut Fields, &mut Budget) -> Result<V, ApiError>,
    ) -> Result<V, ApiError> {
        let _body_memory = budget.reserve(self.body.len() as u64)?;
        let takes_files = self.route.body == BodyKind::JsonOrFile;
        // A binary board can begin as JSON or gzip does.
        let is_board = |bytes: &[u8]| takes_files && mbf::fits(bytes);
        let unpacked = self.unpack(is_board, budget)?;
        // At worst each byte becomes the three of U+FFFD.
        let decoded_bytes = if unpacked.bytes.is_ascii() { 0 } else { 3 * unpacked.bytes.len() as u64 };
        let _text_memory = budget.reserve(decoded_bytes)?;
        let (text, _, is_lossy) = UTF_8.decode(&unpacked.bytes);

        let mut members = Members::of_query(&self.query, &self.route.query_parameters);
        let mut file = None;
        if is_board(&unpacked.bytes) || (takes_files && self.is_file(&text)) {
            let has_one_line = !text.is_empty() && memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none();
            file = Some(BodyFile {
                bytes: &unpacked.bytes,
                text: &text,
                may_have_lost_line_breaks: has_one_line && !unpacked.was_packed() && !self.is_from_a_page,
                has_curls_default_type: self.stated_type == StatedType::CurlDefault,
            });
        } else if is_lossy {
            return Err(ApiError::new(Code::MalformedBody, "the body is not valid UTF-8 or UTF-16 text"));
        } else if !text.trim_start().is_empty() {
            members.add_body(&text).map_err(|error| self.explained(error, &text))?;
        } else if self.route.body != BodyKind::OptionalJson && members.find_in_query(NAMED_PATTERN).is_none() {
            return Err(ApiError::new(Code::MalformedBody, "the body is empty; send a JSON object"));
        }

        // Lists and texts are copied as they are read.
        let _fields_memory = budget.reserve(if file.is_some() { 0 } else { text.len() as u64 })?;
        let (request, mut fields) = Fields::read(members, file)?;
        let value = check(request, &mut fields, budget)?;
        fields.check()?;
        Ok(value)
    }

    fn unpack(&self, is_binary_file: impl Fn(&[u8]) -> bool, budget: &mut Budget) -> Result<Unpacked<'_>, ApiError> {
        let limit = self.limits.body_bytes;
        Unpacked::new(&self.body, self.is_stated_as_gzip, is_binary_file, limit, budget).map_err(|error| match error {
            UnpackError::NotGzip => ApiError::new(Code::MalformedBody, error.to_string()),
            UnpackError::TooLarge => too_large(limit),
            UnpackError::Budget(error) => error.into(),
        })
    }

    /// A bare matrix or array of rows is a file too, under any type.
    fn is_file(&self, text: &str) -> bool {
        match self.stated_type {
            _ if text.trim_start().starts_with('{') => false,
            StatedType::Json => {
                text.trim_start().strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with(['[', '"']))
            }
            StatedType::File => true,
            StatedType::None | StatedType::CurlDefault => !text.is_empty(),
        }
    }

    fn explained(&self, error: ApiError, text: &str) -> ApiError {
        let may_be_a_file = self.route.body == BodyKind::JsonOrFile && !text.trim_start().starts_with('{');
        if error.code() == Code::MalformedBody && may_be_a_file {
            return ApiError::new(error.code(), format!("{error}; send a file as Content-Type: text/plain"));
        }
        error
    }
}

/// The valid query string of a route that has no body.
pub struct Query<T>(pub T);

#[derive(Deserialize, Validate)]
pub struct NoParameters {}

impl<T: DeserializeOwned + Validate<Context = ()>> FromRequest for Query<T> {
    type Error = ApiError;
    type Future = Ready<Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(route_of(request).and_then(|route| {
            let (query, fields) =
                Fields::read(Members::of_query(request.query_string(), &route.query_parameters), None)?;
            fields.check()?;
            Ok(Self(query))
        }))
    }
}

fn route_of(request: &HttpRequest) -> Result<&'static Route, ApiError> {
    match request.extensions().get::<Destination>() {
        Some(&Destination::Route(route)) => Ok(route),
        _ => Err(ApiError::no_such_route()),
    }
}
