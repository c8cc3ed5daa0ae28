//! Every error of the API, and how it becomes an RFC 9457 problem.

mod code;
mod field;
pub mod wording;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use thiserror::Error;
use utoipa::ToSchema;

pub use self::code::{Code, describe};
pub use self::field::FieldError;
use super::request_id;
use crate::engines::budget::BudgetError;
use crate::engines::life::universe::RunError;
use crate::engines::mines::solver::SolveError;
use crate::engines::mines::spec::GenerateError;
use crate::jobs::JobError;
use crate::render::RenderError;
use crate::store::StoreError;

pub const MEDIA_TYPE: &str = "application/problem+json";

const RETRY_AFTER_SECONDS: u32 = 2;

/// What it displays is the problem's `detail`, so it never shows a private cause.
#[derive(Debug, Error)]
pub enum ApiError {
    #[error("{1}")]
    Refused(Code, String),
    #[error("{}", summary(.0))]
    Invalid(Vec<FieldError>),
    #[error("{}", .0.detail)]
    UnsupportedRule(Box<FieldError>),
    /// A limit was reached. Only the route knows what to lower, so it adds that with [`Self::with_advice`].
    #[error("{0}")]
    OverLimit(String),
    /// A search reached a limit. It is known to keep within them if it is of so many soups.
    #[error("{limit}; lower soups to {soups_that_fit}, and go on from first in another request")]
    TooManySoups { limit: String, soups_that_fit: u64 },
    #[error("{0}")]
    NoGuessUnreachable(GenerateError),
    /// It has the methods that the path does take.
    #[error("{}", Code::MethodNotAllowed.meaning())]
    MethodNotAllowed(String),
    #[error("{detail}")]
    DatabaseUnavailable { detail: String, cause: String },
    #[error("{}", Code::Internal.meaning())]
    Internal(String),
}

/// An error, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`; `code` tells problems apart.
    r#type: &'static str,
    /// The name of the status.
    title: &'static str,
    status: u16,
    /// What kind of problem this is. Each operation lists its own, and later releases may add more.
    code: &'static str,
    /// What went wrong and what to do, in words for people.
    detail: String,
    /// The same as the `X-Request-Id` header.
    request_id: String,
    /// The broken rules, up to 20. It is empty when no field is to blame.
    errors: Vec<FieldError>,
    /// For a design that is not proven: the rows at which play sticks, with `?` for a covered cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<Vec<String>>,
    /// For a search that is too much work: a number of soups, from the same `first` and `seed`, that will be accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    soups_that_fit: Option<u64>,
}

fn summary(errors: &[FieldError]) -> String {
    const SPELT_OUT: usize = 3;
    let mut sentences: Vec<String> = errors.iter().take(SPELT_OUT).map(FieldError::to_string).collect();
    if errors.len() > SPELT_OUT {
        sentences.push("see errors for more".into());
    }
    sentences.join("; ")
}

impl ApiError {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self::Refused(code, detail.into())
    }

    pub fn no_such_route() -> Self {
        Self::new(Code::NotFound, "there is no such route; the API is described at /docs")
    }

    pub fn name_taken() -> Self {
        Self::new(Code::Conflict, "this name already has a game on this board; choose another")
    }

    pub fn with_advice(self, advice: &str) -> Self {
        match self {
            Self::OverLimit(limit) => Self::new(Code::WorkLimitExceeded, format!("{limit}; {advice}")),
            other => other,
        }
    }

    pub fn code(&self) -> Code {
        match self {
            Self::Refused(code, _) => *code,
            Self::Invalid(_) => Code::InvalidRequest,
            Self::UnsupportedRule(_) => Code::UnsupportedRule,
            Self::OverLimit(_) | Self::TooManySoups { .. } => Code::WorkLimitExceeded,
            Self::NoGuessUnreachable(_) => Code::NoGuessUnreachable,
            Self::MethodNotAllowed(_) => Code::MethodNotAllowed,
            Self::DatabaseUnavailable { .. } => Code::DatabaseUnavailable,
            Self::Internal(_) => Code::Internal,
        }
    }

    /// What the log is told, and the caller is not.
    pub fn private_cause(&self) -> Option<&str> {
        match self {
            Self::DatabaseUnavailable { cause, .. } | Self::Internal(cause) => Some(cause),
            _ => None,
        }
    }

    fn problem(&self) -> Problem {
        let errors = match self {
            Self::Invalid(errors) => errors.clone(),
            Self::UnsupportedRule(error) => vec![FieldError::clone(error)],
            _ => Vec::new(),
        };
        let position = match self {
            Self::NoGuessUnreachable(error) => error.position().map(|position| position.rows()),
            _ => None,
        };
        let soups_that_fit = match self {
            Self::TooManySoups { soups_that_fit, .. } => Some(*soups_that_fit),
            _ => None,
        };
        Problem {
            r#type: "about:blank",
            title: self.code().title(),
            status: self.status_code().as_u16(),
            code: self.code().name(),
            detail: self.to_string(),
            request_id: request_id::current(),
            errors,
            position,
            soups_that_fit,
        }
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.code().status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        match (self, self.code()) {
            (Self::MethodNotAllowed(allowed), _) => response.insert_header((header::ALLOW, allowed.as_str())),
            (_, Code::Unauthorized) => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            (_, Code::Overloaded | Code::DatabaseUnavailable) => {
                response.insert_header((header::RETRY_AFTER, RETRY_AFTER_SECONDS))
            }
            // The rest of the body will not be read.
            (_, Code::BodyTimeout | Code::BodyTooLarge) => response.force_close(),
            _ => &mut response,
        };
        response.content_type(MEDIA_TYPE).json(self.problem())
    }
}

impl From<Code> for ApiError {
    fn from(code: Code) -> Self {
        Self::new(code, code.meaning())
    }
}

impl From<FieldError> for ApiError {
    fn from(error: FieldError) -> Self {
        Self::Invalid(vec![error])
    }
}

impl From<BudgetError> for ApiError {
    fn from(error: BudgetError) -> Self {
        match error {
            BudgetError::Interrupted => Code::Overloaded.into(),
            _ => Self::OverLimit(error.to_string()),
        }
    }
}

impl From<RunError> for ApiError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Budget(error) => error.into(),
            _ => Self::OverLimit(error.to_string()),
        }
    }
}

impl From<RenderError> for ApiError {
    fn from(error: RenderError) -> Self {
        match error {
            RenderError::TooManyPixels(picture) => Self::new(Code::WorkLimitExceeded, picture.to_string()),
            RenderError::Run(error) => error.into(),
            RenderError::Encoder(cause) => Self::Internal(cause),
        }
    }
}

impl From<GenerateError> for ApiError {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::WrongDeduction => Self::Internal(error.to_string()),
            GenerateError::Budget(error) => error.into(),
            _ => Self::NoGuessUnreachable(error),
        }
    }
}

/// For a position that Parlor itself has made, which so fits some layout.
impl From<SolveError> for ApiError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::TooTangled => Self::OverLimit(error.to_string()),
            SolveError::Budget(error) => error.into(),
            SolveError::Clash(_) | SolveError::WrongTotal { .. } => Self::Internal(error.to_string()),
        }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(outage, cause) => Self::DatabaseUnavailable { detail: outage.to_string(), cause },
            StoreError::Stale | StoreError::Duplicate(_) | StoreError::Internal(_) => Self::Internal(error.to_string()),
        }
    }
}

impl From<JobError> for ApiError {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Overloaded => Code::Overloaded.into(),
            JobError::NoTurn => Self::new(Code::Overloaded, error.to_string()),
            JobError::Panic(_) => Self::Internal(error.to_string()),
        }
    }
}
