//! A pattern as the caller gave it, before it is placed in a universe.

use super::area::Area;
use super::cells::Cells;
use super::edges::Bounds;
use super::plane::quadtree::Quadtree;
use super::plane::summary::Summaries;
use super::rule::{Rule, RuleError, notation, suffix};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::Mistake;
use crate::engines::text::{Excerpt, TextPosition};

pub enum LiveCells {
    List(Cells),
    /// A macrocell file may hold more cells than any list could.
    Tree(Box<Quadtree>),
}

impl LiveCells {
    pub fn into_list(self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        match self {
            Self::List(cells) => Ok(cells),
            Self::Tree(tree) => tree.cells(&mut Summaries::default(), budget),
        }
    }
}

/// How a pattern was given, which decides its default model and its place on a torus or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternKind {
    /// A whole grid, drawn cell by cell. It is centred.
    Picture,
    /// A pattern file that gives no position. It is centred too.
    File,
    /// A pattern file whose positions count from the middle, as in Golly.
    PositionedFile,
    /// Coordinates that count from the top left.
    CellList,
}

pub struct Pattern {
    pub kind: PatternKind,
    pub cells: LiveCells,
    /// The grid as it was drawn, dead margins included. It holds every live cell.
    pub area: Area,
    /// The first row of a picture that differs in length from the top one. Only the plane pads it.
    pub ragged: Option<Mistake>,
    pub rule: Option<FileRule>,
    /// What the header of an RLE file with no position states, rightly or not.
    pub header_size: Option<[u64; 2]>,
}

impl Pattern {
    pub fn new(kind: PatternKind, cells: Cells, area: Area) -> Self {
        Self { kind, cells: LiveCells::List(cells), area, ragged: None, rule: None, header_size: None }
    }

    /// A file that is drawn from `[0, 0]`. The size is enlarged if the cells need more.
    pub fn from_top_left(cells: Cells, [width, height]: [u64; 2]) -> Self {
        let [right, bottom] = cells.bounds().end();
        Self::new(PatternKind::File, cells, Area::sized(width.max(right as u64), height.max(bottom as u64)))
    }

    /// Cells given by their coordinates, with no frame round them.
    pub fn scattered(kind: PatternKind, cells: Cells) -> Self {
        let area = cells.bounds();
        Self::new(kind, cells, area)
    }

    /// Whether it has a place on the plane, or says which torus or box it is on.
    pub fn names_its_model(&self) -> bool {
        let has_bounds = self.rule.as_ref().is_some_and(|file| !matches!(file.bounds, Ok(None)));
        has_bounds || self.kind == PatternKind::PositionedFile
    }

    pub fn live_bounds(&self) -> Area {
        match &self.cells {
            LiveCells::List(cells) => cells.bounds(),
            LiveCells::Tree(_) => self.area,
        }
    }
}

/// A file's rule. Its errors count only if the caller does not override it.
#[derive(Clone)]
pub struct FileRule {
    pub at: TextPosition,
    pub rule: Result<Rule, RuleError>,
    pub bounds: Result<Option<Bounds>, RuleError>,
}

impl FileRule {
    /// Far more bytes than the longest spelling of a rule that can be run.
    pub const LONGEST: usize = 200;

    pub fn parse(text: &str, at: TextPosition) -> Self {
        if text.len() > Self::LONGEST {
            let error = RuleError::TooLong { most_bytes: Self::LONGEST };
            return Self { at, rule: Err(error.clone()), bounds: Err(error) };
        }
        let (name, grid) = suffix::split(text);
        let name = name.trim();
        // Golly lets a file name any rule table, so a word is not taken for a typing mistake.
        let is_a_word = name.chars().take(2).filter(|character| character.is_alphabetic()).count() == 2;
        let rule = match notation::parse(name) {
            Err(_) if name.is_empty() => Ok(Rule::LIFE),
            Err(RuleError::NotARule(_)) if is_a_word => Err(RuleError::UnknownName(Excerpt::of(name))),
            parsed => parsed,
        };
        Self { at, rule, bounds: suffix::parse(grid) }
    }
}
