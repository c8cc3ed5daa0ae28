//! Every error, as an RFC 9457 problem. This is the only place that knows their statuses.

use std::fmt;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::games::budget::BudgetError;
use crate::games::refusal::Refusal;
use crate::render::DrawError;
use crate::store::StoreError;

pub const MEDIA_TYPE: &str = "application/problem+json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedBody,
    Unauthorized,
    ForbiddenOrigin,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    BodyTooLarge,
    UnsupportedMediaType,
    InvalidRequest,
    UnsupportedRule,
    WorkLimitExceeded,
    NoGuessUnreachable,
    IdempotencyMismatch,
    Internal,
    Overloaded,
    DatabaseUnavailable,
}

impl Code {
    /// The status, and what the code means.
    pub fn entry(self) -> (u16, &'static str) {
        match self {
            Self::MalformedBody => (400, "the body is not JSON, or not text"),
            Self::Unauthorized => (401, "send one of the server's keys as Authorization: Bearer KEY"),
            Self::ForbiddenOrigin => (403, "pages on this origin may not change boards"),
            Self::NotFound => (404, "there is no such board"),
            Self::MethodNotAllowed => (405, "this route does not take that method; see the Allow header"),
            Self::BodyTimeout => (408, "the body stopped arriving"),
            Self::BodyTooLarge => (413, "the body is over the limit, once unpacked"),
            Self::UnsupportedMediaType => (415, "the body's type or encoding is not one that this route reads"),
            Self::InvalidRequest => (422, "a field, parameter or grid breaks a rule or a size limit"),
            Self::UnsupportedRule => (422, "the rule or topology is real, but Parlor does not run it"),
            Self::WorkLimitExceeded => (422, "the request needs more work or output than one may have"),
            Self::NoGuessUnreachable => (422, "no such board was found, or the design is not proven"),
            Self::IdempotencyMismatch => (422, "this Idempotency-Key was used with a different request"),
            Self::Internal => (500, "Parlor has a bug; its log has the cause under this request_id"),
            Self::Overloaded => (503, "the server is busy with other large requests; try again shortly"),
            Self::DatabaseUnavailable => (503, "the database is not available; try again shortly"),
        }
    }

    pub fn status(self) -> StatusCode {
        StatusCode::from_u16(self.entry().0).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// One broken rule.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Fault {
    /// Where in the body, as a JSON pointer such as `/swaps/3/1`. A file sent as the body is `/grid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// Which query parameter or header.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    parameter: Option<String>,
    detail: String,
}

impl Fault {
    /// `path` is a JSON pointer without its first slash, or empty for the whole body.
    pub fn in_body(path: &str, detail: impl Into<String>) -> Self {
        let pointer = if path.is_empty() { String::new() } else { format!("/{path}") };
        Self { pointer: Some(pointer), parameter: None, detail: detail.into() }
    }

    pub fn in_parameter(name: &str, detail: impl Into<String>) -> Self {
        Self { pointer: None, parameter: Some(name.into()), detail: detail.into() }
    }

    fn sentence(&self) -> String {
        let path = self.parameter.as_deref().or(self.pointer.as_deref().and_then(|pointer| pointer.get(1..)));
        // Most details go on from the field's name; those that quote or place a fault start afresh.
        let needs_colon = self.detail.starts_with("line ") || !self.detail.starts_with(char::is_lowercase);
        format!("{}{} {}", path.unwrap_or("the body"), if needs_colon { ":" } else { "" }, self.detail)
    }
}

#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    detail: String,
    errors: Vec<Fault>,
    /// Set on a refusal for size that does not say what to lower.
    lacks_advice: bool,
    /// For the log only.
    pub cause: Option<String>,
}

/// An error, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody<'a> {
    /// Always `about:blank`; `code` tells problems apart.
    r#type: &'a str,
    /// The name of the status.
    title: &'a str,
    status: u16,
    /// What kind of problem this is. Each operation lists its own; later releases may add more.
    #[schema(value_type = String)]
    code: Code,
    /// What went wrong and what to do, in words for people.
    detail: &'a str,
    /// The same as the `X-Request-Id` header.
    request_id: &'a str,
    /// The broken rules, up to 20. Empty when no field is at fault.
    #[schema(value_type = Vec<Fault>)]
    errors: &'a [Fault],
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), errors: Vec::new(), lacks_advice: false, cause: None }
    }

    pub fn faults(code: Code, errors: Vec<Fault>) -> Self {
        const SPELT_OUT: usize = 3;
        let mut sentences: Vec<String> = errors.iter().take(SPELT_OUT).map(Fault::sentence).collect();
        if errors.len() > SPELT_OUT {
            sentences.push("see errors for more".into());
        }
        Self { errors, ..Self::new(code, sentences.join("; ")) }
    }

    pub fn internal(cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..Code::Internal.into() }
    }

    pub fn of_panic(panic: &(dyn std::any::Any + Send)) -> Self {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self::internal(format!("panic: {}", message.unwrap_or("no message")))
    }

    /// For an error answer that the framework made.
    pub fn of_status(status: StatusCode) -> Self {
        match status.as_u16() {
            404 => Self::new(Code::NotFound, "there is no such route; the API is described at /docs"),
            405 => Code::MethodNotAllowed.into(),
            400..500 => Self::new(Code::MalformedBody, "the request could not be read"),
            _ => Self::internal(format!("the framework answered {status}")),
        }
    }

    /// `locate` says where in the request a refusal's field was given.
    pub fn of_refusal(refusal: Refusal, locate: impl FnOnce(&str, String) -> Fault) -> Self {
        let too_much = |what: &str| Self {
            lacks_advice: true,
            ..Self::new(Code::WorkLimitExceeded, format!("this needs {what} than one request may have"))
        };
        match refusal {
            Refusal::Invalid { field, detail } => Self::faults(Code::InvalidRequest, vec![locate(&field, detail)]),
            Refusal::UnsupportedRule { field, detail } => {
                Self { detail: detail.clone(), ..Self::faults(Code::UnsupportedRule, vec![locate(&field, detail)]) }
            }
            Refusal::NotText(detail) => Self::new(Code::MalformedBody, detail),
            Refusal::NoGuessUnreachable(detail) => Self::new(Code::NoGuessUnreachable, detail),
            Refusal::TooMuch(detail) => Self::new(Code::WorkLimitExceeded, detail),
            Refusal::Stopped(BudgetError::Work) => too_much("more work"),
            Refusal::Stopped(BudgetError::Memory) => too_much("more memory"),
            Refusal::Stopped(BudgetError::AnswerSize) => too_much("a larger answer"),
            Refusal::Stopped(BudgetError::Interrupted) => Code::Overloaded.into(),
        }
    }

    pub fn advised(mut self, advice: &str) -> Self {
        if self.lacks_advice {
            self.detail = format!("{}; {advice}", self.detail);
        }
        self
    }

    pub fn response(&self, request_id: &str) -> HttpResponse {
        let status = self.code.status();
        let mut response = HttpResponse::build(status);
        match self.code {
            Code::Unauthorized => _ = response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            Code::Overloaded | Code::DatabaseUnavailable => _ = response.insert_header((header::RETRY_AFTER, 2)),
            // The rest of the body will not be read.
            Code::BodyTimeout | Code::BodyTooLarge => _ = response.force_close(),
            _ => {}
        }
        let title = match self.code.entry().0 {
            413 => "Content Too Large",
            422 => "Unprocessable Content",
            _ => status.canonical_reason().unwrap_or_default(),
        };
        let (code, detail, errors) = (self.code, &self.detail[..], &self.errors[..]);
        let body =
            ProblemBody { r#type: "about:blank", title, status: status.as_u16(), code, detail, request_id, errors };
        response.content_type(MEDIA_TYPE).json(body)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

/// The middleware writes the body, once it can add the request's id.
impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self::new(code, code.entry().1)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::of_refusal(refusal, Fault::in_body)
    }
}

impl From<BudgetError> for Problem {
    fn from(stop: BudgetError) -> Self {
        Refusal::from(stop).into()
    }
}

impl From<DrawError> for Problem {
    fn from(error: DrawError) -> Self {
        match error {
            DrawError::Refused(refusal) => refusal.into(),
            DrawError::Encoder(cause) => Self::internal(cause),
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => Self { cause: Some(cause), ..Code::DatabaseUnavailable.into() },
            StoreError::Corrupt(cause) => Self::internal(cause),
        }
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(format!("an answer could not be written: {error}"))
    }
}
