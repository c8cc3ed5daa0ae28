//! Why a game cannot be played as asked, in words for the caller.

use super::budget::BudgetError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// `field` is a path into the request, such as `swaps/3`.
    Invalid {
        field: String,
        detail: String,
    },
    UnsupportedRule {
        field: String,
        detail: String,
    },
    NotText(String),
    NoGuessUnreachable(String),
    /// Valid, but beyond a limit. The text says what to lower.
    TooMuch(String),
    Stopped(BudgetError),
}

impl Refusal {
    pub fn invalid(field: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::Invalid { field: field.into(), detail: detail.into() }
    }
}

impl From<BudgetError> for Refusal {
    fn from(stop: BudgetError) -> Self {
        Self::Stopped(stop)
    }
}

/// The caller's own text, fit to stand in a message: cut short, with controls escaped.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::from('"');
    for sign in text.chars().take(SHOWN) {
        if sign.is_control() {
            shown.extend(sign.escape_default());
        } else {
            shown.push(sign);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown + "\""
}
