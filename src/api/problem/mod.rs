//! Every error, as an RFC 9457 problem.

mod code;
mod fault;

use actix_web::HttpResponse;
use actix_web::http::header;

pub use self::code::Code;
use self::fault::FaultBody;
pub use self::fault::{Detail, Fault, Place, quoted, shown};
use super::answer::Answer;
use super::json::{IfPresent, answer};
use crate::games::budget::BudgetError;
use crate::jobs::JobError;
use crate::store::{Outage, StoreError};

pub const MEDIA_TYPE: &str = "application/problem+json";

const RETRY_AFTER_SECONDS: u32 = 2;

#[derive(Debug)]
pub struct Problem {
    pub code: Code,
    detail: String,
    errors: Vec<Fault>,
    position: Option<Box<[String]>>,
    /// Set when the budget ran out, which says nothing of what to lower. The route knows that.
    needs_advice: bool,
    /// For the log only.
    pub cause: Option<String>,
}

answer! {
    /// An error, as RFC 9457 describes.
    pub struct ProblemBody<'a> as "Problem" {
        /// Always `about:blank`; `code` tells problems apart.
        r#type: &'a str,
        /// The name of the status.
        title: &'a str,
        status: u16,
        /// What kind of problem this is. Each operation lists its own; later releases may add more.
        code: &'a str,
        /// What went wrong and what to do, in words for people.
        detail: &'a str,
        /// The same as the `X-Request-Id` header.
        request_id: &'a str,
        /// The broken rules, up to 20. Empty when no field is at fault.
        errors: Vec<FaultBody<'a>>,
        /// For a design that is not proven: the rows at which play sticks, with `?` for a covered cell.
        position: IfPresent<Vec<&'a str>>,
    }
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), errors: Vec::new(), position: None, needs_advice: false, cause: None }
    }

    pub fn invalid(errors: Vec<Fault>) -> Self {
        const SPELT_OUT: usize = 3;
        let mut sentences: Vec<String> = errors.iter().take(SPELT_OUT).map(Fault::sentence).collect();
        if errors.len() > SPELT_OUT {
            sentences.push("see errors for more".into());
        }
        Self { errors, ..Self::new(Code::InvalidRequest, sentences.join("; ")) }
    }

    /// A problem of another code, with the one field that it comes from.
    pub fn about(code: Code, fault: Fault) -> Self {
        let detail = fault.detail.text().to_owned();
        Self { errors: vec![fault], ..Self::new(code, detail) }
    }

    pub fn internal(cause: impl Into<String>) -> Self {
        Self::from(Code::Internal).caused_by(cause)
    }

    pub fn no_such_route() -> Self {
        Self::new(Code::NotFound, "there is no such route; the API is described at /docs")
    }

    pub fn with_position(self, rows: Vec<String>) -> Self {
        Self { position: Some(rows.into()), ..self }
    }

    pub fn caused_by(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    /// Adds what to lower, if the budget ran out and nothing says so yet.
    pub fn advised(mut self, advice: &str) -> Self {
        if self.needs_advice {
            self.detail = format!("{}; {advice}", self.detail);
            self.needs_advice = false;
        }
        self
    }

    pub fn response(&self, request_id: &str) -> HttpResponse {
        let mut response = HttpResponse::build(self.code.status());
        if self.code == Code::Unauthorized {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        if matches!(self.code, Code::Overloaded | Code::DatabaseUnavailable) {
            response.insert_header((header::RETRY_AFTER, RETRY_AFTER_SECONDS));
        }
        // The rest of the body will not be read.
        if matches!(self.code, Code::BodyTimeout | Code::BodyTooLarge) {
            response.force_close();
        }
        let body = ProblemBody {
            r#type: "about:blank",
            title: self.code.title(),
            status: self.code.status().as_u16(),
            code: self.code.name(),
            detail: &self.detail,
            request_id,
            errors: self.errors.iter().map(FaultBody::from).collect(),
            position: IfPresent(self.position.as_ref().map(|rows| rows.iter().map(String::as_str).collect())),
        };
        response.content_type(MEDIA_TYPE).body(Answer::json(body).to_bytes())
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self::new(code, code.meaning())
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self::invalid(vec![fault])
    }
}

impl From<BudgetError> for Problem {
    fn from(error: BudgetError) -> Self {
        let need = match error {
            BudgetError::Work => "more work",
            BudgetError::Memory => "more memory",
            BudgetError::ResponseSize => "a larger answer",
            BudgetError::Interrupted => return Code::Overloaded.into(),
        };
        let detail = format!("this needs {need} than one request may have");
        Self { needs_advice: true, ..Self::new(Code::WorkLimitExceeded, detail) }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(outage, cause) => {
                let detail = match outage {
                    Outage::Unreachable => Code::DatabaseUnavailable.meaning(),
                    Outage::DiskFull => "the database has no space to write in: its disk is full, or failing",
                    Outage::ReadOnly => "the database is read-only for now; try again shortly",
                };
                Self::new(Code::DatabaseUnavailable, detail).caused_by(cause)
            }
            StoreError::Internal(cause) => Self::internal(cause),
        }
    }
}

impl From<JobError> for Problem {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Overloaded => Code::Overloaded.into(),
            JobError::Panic(_) => Self::internal(error.to_string()),
        }
    }
}
