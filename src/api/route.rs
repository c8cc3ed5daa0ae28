//! A route's one declaration. Its handler, who may call it, its `Allow`, its label in the metrics
//! and its part of the OpenAPI document all follow from it.

use std::collections::BTreeSet;

use actix_web::HttpResponse;
use actix_web::http::Method;
use futures_util::future::LocalBoxFuture;

use super::answer::Answer;
use super::call::Call;
use super::input::{BodyKind, Input};
use super::openapi::OperationDoc;
use super::problem::{Code, Problem};
use crate::games::budget::Budget;

type Handler = Box<dyn Fn(Call<'_>) -> LocalBoxFuture<'_, Result<HttpResponse, Problem>> + Send + Sync>;

/// A handler that only reads its input, plays and writes. It may be started several times.
pub type Job = fn(&Input, &mut Budget) -> Result<Answer, Problem>;

pub struct Route {
    pub method: Method,
    /// As actix matches it, such as `/boards/{id:[0-9]+}`.
    pub pattern: &'static str,
    pub handler: Handler,
    /// Where keys are set.
    pub needs_key: bool,
    /// Whether pages on foreign origins are kept out.
    pub is_write: bool,
    /// What to lower when a request is too much.
    pub advice: &'static str,
    other_errors: BTreeSet<Code>,
    /// The pages have none.
    pub doc: Option<OperationDoc>,
}

impl Route {
    /// Until it says otherwise, a route needs a key, and any method but `GET` is a write.
    pub fn new(
        method: Method,
        pattern: &'static str,
        handler: impl AsyncFn(Call<'_>) -> Result<HttpResponse, Problem> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self {
            is_write: method != Method::GET,
            method,
            pattern,
            handler: Box::new(move |call| Box::pin(async move { handler(call).await })),
            needs_key: true,
            advice: "ask for less",
            other_errors: BTreeSet::from([Code::Internal]),
            doc: None,
        }
    }

    /// A `POST` that is answered by a job alone, and so stores nothing.
    pub fn job(pattern: &'static str, job: Job) -> Self {
        let handler = async move |mut call: Call<'_>| {
            let input = call.input().await?;
            let with_body_counted = move |budget: &mut Budget| {
                let _memory = budget.reserve(input.body_bytes())?;
                job(&input, budget)
            };
            let done = call.run(with_body_counted).await?;
            Ok(call.send(done, HttpResponse::Ok()).await)
        };
        Self::new(Method::POST, pattern, handler).stores_nothing()
    }

    pub fn public(self) -> Self {
        Self { needs_key: false, ..self }
    }

    pub fn stores_nothing(self) -> Self {
        Self { is_write: false, ..self }
    }

    /// For a route that runs a job.
    pub fn advice(self, advice: &'static str) -> Self {
        Self { advice, ..self }.may_fail([Code::WorkLimitExceeded, Code::Overloaded])
    }

    /// For the errors that follow from nothing else in the declaration.
    pub fn may_fail(mut self, codes: impl IntoIterator<Item = Code>) -> Self {
        self.other_errors.extend(codes);
        self
    }

    pub fn documented(self, doc: OperationDoc) -> Self {
        Self { doc: Some(doc), ..self }
    }

    pub fn body_kind(&self) -> Option<BodyKind> {
        self.doc.as_ref()?.body_kind
    }

    /// The pattern without its regular expressions, such as `/boards/{id}`.
    pub fn template(&self) -> String {
        let plain = |segment: &str| match segment.split_once(':') {
            Some((opening, _)) => format!("{opening}}}"),
            None => segment.to_owned(),
        };
        self.pattern.split('/').map(plain).collect::<Vec<_>>().join("/")
    }

    /// Every error that the route can answer with.
    pub fn errors(&self) -> BTreeSet<Code> {
        let mut codes = self.other_errors.clone();
        codes.extend(self.needs_key.then_some(Code::Unauthorized));
        codes.extend(self.needs_key.then_some(Code::ForbiddenHost));
        codes.extend(self.is_write.then_some(Code::ForbiddenOrigin));
        if self.doc.as_ref().is_some_and(|doc| doc.has_fields) {
            codes.insert(Code::InvalidRequest);
        }
        if self.body_kind().is_some() {
            codes.extend([Code::MalformedBody, Code::BodyTimeout, Code::BodyTooLarge, Code::UnsupportedMediaType]);
            codes.insert(Code::Overloaded);
        }
        codes
    }
}
