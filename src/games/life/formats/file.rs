//! What the readers of all formats share: the text, the rule that it states, and where its faults are.

use super::error::{Alphabet, ReadError, SyntaxError};
use crate::games::life::area::{MAX_COORDINATE, Point};
use crate::games::life::pattern::FileRule;
use crate::games::text::{Excerpt, SourceText};

/// A file being read. Every `part` that its methods take is a slice of its text.
pub struct OpenFile<'a> {
    pub source: SourceText<'a>,
    /// The last rule that it has stated so far.
    rule: Option<&'a str>,
}

impl<'a> OpenFile<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { source: SourceText::new(text), rule: None }
    }

    pub fn note_rule(&mut self, part: &'a str) {
        if !part.trim().is_empty() {
            self.rule = Some(part.trim());
        }
    }

    pub fn forget_rule(&mut self) {
        self.rule = None;
    }

    pub fn rule(&self) -> Option<FileRule> {
        self.rule.map(|text| FileRule::parse(text, self.source.position_of(text)))
    }

    pub fn error(&self, part: &str, error: SyntaxError) -> ReadError {
        ReadError::Syntax(self.source.position_of(part), error)
    }

    /// The error of the sign that starts `part`.
    pub fn stray_sign(&self, part: &str, alphabet: Alphabet) -> ReadError {
        self.error(part, SyntaxError::StraySign(part.chars().next().unwrap_or_default(), alphabet))
    }

    /// Reads two coordinates, with spaces or a comma between them.
    pub fn read_point(&self, part: &str) -> Result<Point, ReadError> {
        let mut words = part.split(|sign: char| sign.is_whitespace() || sign == ',').filter(|word| !word.is_empty());
        let mut coordinate = || {
            let word = words.next().ok_or_else(|| self.error(&part[part.len()..], SyntaxError::MissingCoordinate))?;
            let number = word.parse().ok().filter(|number| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number));
            number.ok_or_else(|| self.error(word, SyntaxError::BadCoordinate(Excerpt::of(word))))
        };
        let point = [coordinate()?, coordinate()?];
        match words.next() {
            Some(extra) => Err(self.error(extra, SyntaxError::AfterCoordinates(Excerpt::of(extra)))),
            None => Ok(point),
        }
    }
}
