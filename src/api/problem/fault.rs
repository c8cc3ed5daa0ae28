//! One broken rule of a request: where it is, and what is wrong there.

use std::fmt::Display;

use crate::api::json::{IfPresent, answer};
use crate::games::text::{Excerpt, TextPosition};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A JSON pointer, which is empty for the whole body.
    Body(String),
    /// A query parameter or a header.
    Parameter(String),
}

#[derive(Clone, Debug)]
pub enum Detail {
    /// It goes on from the field's name: "must be at least 1".
    Predicate(String),
    /// It stands by itself: "line 2, column 5: a count must be at least 1".
    Sentence(String),
}

impl Detail {
    pub fn at(position: TextPosition, sentence: impl Display) -> Self {
        Self::Sentence(format!("line {}, column {}: {sentence}", position.line, position.column))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Predicate(text) | Self::Sentence(text) => text,
        }
    }
}

impl<T: Into<String>> From<T> for Detail {
    fn from(predicate: T) -> Self {
        Self::Predicate(predicate.into())
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub place: Place,
    pub detail: Detail,
}

impl Fault {
    pub fn in_parameter(name: &str, detail: impl Into<Detail>) -> Self {
        Self { place: Place::Parameter(name.to_owned()), detail: detail.into() }
    }

    pub fn sentence(&self) -> String {
        let subject = match &self.place {
            Place::Body(pointer) => pointer.strip_prefix('/').unwrap_or("the body"),
            Place::Parameter(name) => name,
        };
        match &self.detail {
            Detail::Predicate(text) => format!("{subject} {text}"),
            Detail::Sentence(text) => format!("{subject}: {text}"),
        }
    }
}

answer! {
    /// One broken rule.
    pub struct FaultBody<'a> as "Fault" {
        /// Where in the body, as a JSON pointer such as `/swaps/3/1`. A file sent as the body
        /// counts as the field that it stands for, such as `/grid`.
        pointer: IfPresent<&'a str>,
        /// Which query parameter or header.
        parameter: IfPresent<&'a str>,
        detail: &'a str,
    }
}

impl<'a> From<&'a Fault> for FaultBody<'a> {
    fn from(fault: &'a Fault) -> Self {
        let (pointer, parameter) = match &fault.place {
            Place::Body(pointer) => (Some(pointer.as_str()), None),
            Place::Parameter(name) => (None, Some(name.as_str())),
        };
        Self { pointer: IfPresent(pointer), parameter: IfPresent(parameter), detail: fault.detail.text() }
    }
}

/// The caller's own text, fit to stand in a message: cut short, with controls escaped.
pub fn shown(excerpt: &Excerpt) -> String {
    let mut shown = String::new();
    for sign in excerpt.start.chars() {
        if sign.is_control() {
            shown.extend(sign.escape_default());
        } else {
            shown.push(sign);
        }
    }
    if excerpt.is_cut {
        shown.push('…');
    }
    shown
}

pub fn quoted_excerpt(excerpt: &Excerpt) -> String {
    format!("\"{}\"", shown(excerpt))
}

pub fn quoted(text: &str) -> String {
    quoted_excerpt(&Excerpt::of(text))
}
