//! What the readers of all formats share: the text, the rule that it states, and where its errors are.

use super::error::{Alphabet, ReadError, SyntaxError};
use super::states::{BOUNDARY_STATE, States};
use crate::engines::grid::fence;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::area::{MAX_COORDINATE, Point};
use crate::engines::life::pattern::FileRule;
use crate::engines::text::{Excerpt, SourceText, TextPosition};

/// A file being read. Every `part` that its methods take is a slice of its text.
pub struct OpenFile<'a> {
    /// The file itself, without any fence round it.
    pub source: SourceText<'a>,
    /// The text as it was sent, in which lines and columns are counted.
    sent: SourceText<'a>,
    /// The last rule that it has stated so far.
    rule: Option<StatedRule<'a>>,
    callers_rule: Option<AnyRule>,
}

enum StatedRule<'a> {
    /// A file may state rule after rule, so only the last is parsed.
    Text(&'a str),
    Parsed(FileRule),
}

impl<'a> OpenFile<'a> {
    pub fn new(text: &'a str, callers_rule: Option<AnyRule>) -> Self {
        let sent = SourceText::new(text);
        Self { source: SourceText::new(fence::unwrapped(sent.text)), sent, rule: None, callers_rule }
    }

    pub fn note_rule(&mut self, part: &'a str) {
        if !part.trim().is_empty() {
            self.rule = Some(StatedRule::Text(part.trim()));
        }
    }

    pub fn set_rule(&mut self, rule: FileRule) {
        self.rule = Some(StatedRule::Parsed(rule));
    }

    pub fn forget_rule(&mut self) {
        self.rule = None;
    }

    pub fn rule(&self) -> Option<FileRule> {
        self.rule.as_ref().map(|stated| match stated {
            StatedRule::Text(text) => FileRule::parse(text, self.position_of(text)),
            StatedRule::Parsed(rule) => rule.clone(),
        })
    }

    /// The states of the caller's rule, or else of the file's so far. It parses the rule, so ask once.
    pub fn states(&self) -> States {
        let own_rule = self.rule().and_then(|stated| stated.rule.ok());
        let rules = || self.callers_rule.iter().chain(&own_rule);
        let states = rules().next().map_or(2, AnyRule::states);
        if states == 2 && rules().filter_map(AnyRule::two_state).any(|rule| rule.has_extra_states) {
            return States::History;
        }
        if rules().any(|rule| rule.two_state().is_none()) { States::Numbered(states) } else { States::Two }
    }

    /// The state that the file's `number` stands for. `part` is where the file gives it.
    #[inline]
    pub fn state(&self, states: States, number: usize, part: &str) -> Result<u8, ReadError> {
        match states {
            States::Two if number > 1 => Err(self.error(part, SyntaxError::BadState(number))),
            States::Numbered(count) if number >= count => {
                Err(self.error(part, SyntaxError::StateNotInRule { state: number, last: count - 1 }))
            }
            States::Ages(count) if number >= count => Ok(1),
            States::Two | States::Numbered(_) | States::Ages(_) => Ok(number as u8),
            States::History if number == BOUNDARY_STATE => Err(ReadError::BoundaryCell(self.position_of(part))),
            States::History => Ok((number % 2) as u8),
        }
    }

    /// It reads all the text before `part`, so it is not for loops.
    pub fn position_of(&self, part: &str) -> TextPosition {
        self.sent.position_of(part)
    }

    pub fn error(&self, part: &str, error: SyntaxError) -> ReadError {
        ReadError::Syntax(self.position_of(part), error)
    }

    /// The error of the character that starts `part`.
    pub fn stray_character(&self, part: &str, alphabet: Alphabet) -> ReadError {
        self.error(part, SyntaxError::StraySign(Excerpt::of(&part[..part.ceil_char_boundary(1)]), alphabet))
    }

    /// Reads two coordinates, with spaces or a comma between them.
    pub fn read_point(&self, part: &str) -> Result<Point, ReadError> {
        let mut words =
            part.split(|character: char| character.is_whitespace() || character == ',').filter(|word| !word.is_empty());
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
