//! The one table of error codes, with their statuses.

use actix_web::http::StatusCode;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    MalformedBody,
    Unauthorized,
    ForbiddenOrigin,
    ForbiddenHost,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    Conflict,
    PreconditionFailed,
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
    fn entry(self) -> (u16, &'static str) {
        match self {
            Self::MalformedBody => (400, "the body is not JSON, or not text"),
            Self::Unauthorized => (401, "send one of the server's keys as Authorization: Bearer KEY"),
            Self::ForbiddenOrigin => (403, "pages on this origin may not change what is stored"),
            Self::ForbiddenHost => (403, "the server has no keys, and the Host header is not one of its names"),
            Self::NotFound => (404, "nothing is stored under this id"),
            Self::MethodNotAllowed => (405, "this route does not take that method; see the Allow header"),
            Self::BodyTimeout => (408, "the body stopped arriving"),
            Self::Conflict => (409, "the game, name or invitation is not in the state that the request needs"),
            Self::PreconditionFailed => (412, "If-Match does not match what is stored, or If-None-Match does"),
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

    pub fn meaning(self) -> &'static str {
        self.entry().1
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The status's name in RFC 9110, which renamed two of them.
    pub fn title(self) -> &'static str {
        match self.status() {
            StatusCode::PAYLOAD_TOO_LARGE => "Content Too Large",
            StatusCode::UNPROCESSABLE_ENTITY => "Unprocessable Content",
            status => status.canonical_reason().unwrap_or_default(),
        }
    }
}

/// Describes codes for the OpenAPI document, a paragraph each.
pub fn describe<const N: usize>(codes: [Code; N]) -> String {
    codes.map(|code| format!("`{}`: {}.", code.name(), code.meaning())).join("\n\n")
}
