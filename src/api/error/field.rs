//! One broken rule of a request: where it is, and what is wrong there.

use std::fmt::{self, Display};

use serde::Serialize;
use utoipa::ToSchema;

/// One broken rule.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Fault)]
pub struct FieldError {
    /// Where in the body, as a JSON pointer such as `/swaps/3/1`. A file sent as the body counts as the field that it
    /// stands for, such as `/grid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub pointer: Option<String>,
    /// Which query parameter or header.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub parameter: Option<String>,
    pub detail: String,
    /// Most details continue the field's name, as in "must be at least 1". Others stand by themselves.
    #[serde(skip)]
    is_sentence: bool,
}

impl FieldError {
    /// `pointer` is empty for the whole body.
    pub fn in_body(pointer: String, detail: impl Display) -> Self {
        Self { pointer: Some(pointer), parameter: None, detail: detail.to_string(), is_sentence: false }
    }

    pub fn in_parameter(name: &str, detail: impl Display) -> Self {
        Self { pointer: None, parameter: Some(name.to_owned()), detail: detail.to_string(), is_sentence: false }
    }

    /// Marks the detail as one that stands by itself.
    pub fn sentence(self) -> Self {
        Self { is_sentence: true, ..self }
    }

    pub fn with_detail(&self, detail: impl Display) -> Self {
        Self { detail: detail.to_string(), ..self.clone() }
    }

    /// Whether it is about this field itself, in the body or in the query.
    pub fn is_about(&self, name: &str) -> bool {
        self.pointer.as_ref().and_then(|pointer| pointer.strip_prefix('/')).or(self.parameter.as_deref()) == Some(name)
    }

    pub fn has_same_place(&self, other: &Self) -> bool {
        self.pointer == other.pointer && self.parameter == other.parameter
    }
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_body = self.pointer.as_ref().and_then(|pointer| pointer.strip_prefix('/'));
        let subject = in_body.or(self.parameter.as_deref()).unwrap_or("the body");
        let colon = if self.is_sentence { ":" } else { "" };
        write!(f, "{subject}{colon} {}", self.detail)
    }
}
