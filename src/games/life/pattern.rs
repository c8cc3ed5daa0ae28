//! A pattern as the caller gave it, before it is placed in a universe.

use super::cells::{Area, Cells};
use super::formats::Format;
use super::plane::quadtree::Quadtree;
use super::plane::summary::Summaries;
use super::rule::{self, Bounds, Rule, RuleError};
use crate::games::budget::{Budget, BudgetError};
use crate::games::refusal::{Refusal, quoted};

pub enum Content {
    Cells(Cells),
    /// A macrocell file may hold more cells than any list could.
    Tree(Box<Quadtree>),
}

impl Content {
    pub fn into_cells(self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        match self {
            Self::Cells(cells) => Ok(cells),
            Self::Tree(square) => square.cells(&mut Summaries::default(), budget),
        }
    }
}

/// What a pattern's coordinates mean on a torus or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Nothing: the pattern is centred.
    Loose,
    /// They count from the middle, as in Golly.
    Middle,
    /// They count from the top left.
    Corner,
}

pub struct Pattern {
    pub format: Format,
    pub content: Content,
    /// The grid as it was drawn, dead margins included. It holds every live cell.
    pub area: Area,
    pub anchor: Anchor,
    /// Says which row has another length. That is a fault everywhere but on the plane.
    pub ragged: Option<Refusal>,
    pub rule: Option<FileRule>,
}

impl Pattern {
    pub fn new(format: Format, cells: Cells, area: Area, anchor: Anchor) -> Self {
        Self { format, content: Content::Cells(cells), area, anchor, ragged: None, rule: None }
    }

    /// Cells given by their coordinates, with no frame round them.
    pub fn scattered(format: Format, cells: Cells, anchor: Anchor) -> Self {
        let area = cells.bounds();
        Self::new(format, cells, area, anchor)
    }

    /// The request's field that holds the pattern.
    pub fn field(&self) -> &'static str {
        if self.anchor == Anchor::Corner { "live_cells" } else { "grid" }
    }
}

/// A file's rule. Its faults count only if the request does not override it.
#[derive(Clone)]
pub struct FileRule {
    pub rule: Result<Rule, Refusal>,
    pub bounds: Result<Option<Bounds>, Refusal>,
}

impl FileRule {
    /// Far more than the longest spelling of a rule that can be run.
    const LONGEST: usize = 200;

    pub fn parse(text: &str, place: &str) -> Self {
        let text = &text[..text.floor_char_boundary(Self::LONGEST)];
        let (name, suffix) = rule::split(text);
        // Golly lets a file name any rule table, so a word is not taken for a typing mistake.
        let is_a_word = name.trim_start().chars().take(2).filter(|sign| sign.is_alphabetic()).count() == 2;
        let rule = match Rule::parse(name) {
            Err(_) if name.trim().is_empty() => Ok(Rule::LIFE),
            Err(RuleError::Invalid(_)) if is_a_word => {
                Err(RuleError::Unsupported(format!("{} is not a birth/survival rule", quoted(name.trim()))))
            }
            parsed => parsed,
        };
        let at_place = |error: RuleError| error.at("grid", place);
        Self { rule: rule.map_err(at_place), bounds: Bounds::parse(suffix).map_err(at_place) }
    }
}
