//! A pattern as the caller gave it, before it is placed in a universe.

use super::any_rule::AnyRule;
use super::area::{Area, Point};
use super::cells::Cells;
use super::edges::Bounds;
use super::plane::quadtree::Quadtree;
use super::plane::summary::Summaries;
use super::rule::{Rule, RuleError, suffix};
use super::states::cells::StateCells;
use super::states::tree::StateTree;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::Mistake;
use crate::engines::text::{Excerpt, TextPosition};

pub enum LiveCells {
    List(Cells),
    /// A macrocell file may hold more cells than any list could.
    Tree(Box<Quadtree>),
    States(StateCells),
    StateTree(Box<StateTree>),
}

impl From<Cells> for LiveCells {
    fn from(cells: Cells) -> Self {
        Self::List(cells)
    }
}

impl From<StateCells> for LiveCells {
    fn from(cells: StateCells) -> Self {
        Self::States(cells)
    }
}

impl LiveCells {
    /// The cells that are not in state 0.
    pub fn into_list(self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        match self {
            Self::List(cells) => Ok(cells),
            Self::Tree(tree) => tree.cells(&mut Summaries::default(), budget),
            with_states => with_states.into_states(budget)?.live(budget),
        }
    }

    /// Cells that were given with no state are in state 1.
    pub fn into_states(self, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        match self {
            Self::States(cells) => Ok(cells),
            Self::StateTree(mut tree) => tree.cells(budget),
            two_state => StateCells::of_live(&two_state.into_list(budget)?, budget),
        }
    }

    /// A tree becomes a list.
    pub fn moved(self, offset: Point, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(match self {
            Self::List(_) | Self::Tree(_) => self.into_list(budget)?.moved(offset).into(),
            Self::States(_) | Self::StateTree(_) => self.into_states(budget)?.moved(offset).into(),
        })
    }

    /// The number of cells in a list.
    pub fn population(&self) -> Option<u64> {
        match self {
            Self::List(cells) => Some(cells.population()),
            Self::States(cells) => Some(cells.population()),
            Self::Tree(_) | Self::StateTree(_) => None,
        }
    }

    /// The bounding box of a list.
    pub fn bounds(&self) -> Option<Area> {
        match self {
            Self::List(cells) => Some(cells.bounds()),
            Self::States(cells) => Some(cells.bounds()),
            Self::Tree(_) | Self::StateTree(_) => None,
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
    pub fn new(kind: PatternKind, cells: impl Into<LiveCells>, area: Area) -> Self {
        Self { kind, cells: cells.into(), area, ragged: None, rule: None, header_size: None }
    }

    /// A file that is drawn from `[0, 0]`. The size is enlarged if the cells need more.
    pub fn from_top_left(cells: impl Into<LiveCells>, [width, height]: [u64; 2]) -> Self {
        let cells = cells.into();
        let [right, bottom] = cells.bounds().unwrap_or_default().end();
        Self::new(PatternKind::File, cells, Area::sized(width.max(right as u64), height.max(bottom as u64)))
    }

    /// Cells given by their coordinates, with no frame round them.
    pub fn scattered(kind: PatternKind, cells: impl Into<LiveCells>) -> Self {
        let cells = cells.into();
        let area = cells.bounds().unwrap_or_default();
        Self::new(kind, cells, area)
    }

    /// Whether it has a place on the plane, or says which torus or box it is on.
    pub fn names_its_model(&self) -> bool {
        let has_bounds = self.rule.as_ref().is_some_and(|file| !matches!(file.bounds, Ok(None)));
        has_bounds || self.kind == PatternKind::PositionedFile
    }

    pub fn live_bounds(&self) -> Area {
        self.cells.bounds().unwrap_or(self.area)
    }
}

/// A file's rule. Its errors count only if the caller does not override it.
#[derive(Clone)]
pub struct FileRule {
    pub at: TextPosition,
    /// As it was written, without its suffix. It may be the name of a table that is sent beside the file.
    pub name: String,
    pub rule: Result<AnyRule, RuleError>,
    pub bounds: Result<Option<Bounds>, RuleError>,
}

impl FileRule {
    /// Enough for the longest rule that a request may give, with a suffix.
    pub const LONGEST: usize = 1100;

    pub fn parse(text: &str, at: TextPosition) -> Self {
        if text.len() > Self::LONGEST {
            let error = RuleError::TooLong { most_bytes: Self::LONGEST };
            return Self { at, name: Excerpt::of(text).to_string(), rule: Err(error.clone()), bounds: Err(error) };
        }
        let (name, grid) = suffix::split(text);
        let name = name.trim();
        // Golly lets a file name any rule table, so a word is not taken for a typing mistake.
        let is_a_word = name.chars().take(2).filter(|character| character.is_alphabetic()).count() == 2;
        let rule = match AnyRule::parse(name, None) {
            Err(_) if name.is_empty() => Ok(Rule::LIFE.into()),
            Err(RuleError::NotARule(_)) if is_a_word => Err(RuleError::UnknownName(Excerpt::of(name))),
            parsed => parsed,
        };
        Self { at, name: name.into(), rule, bounds: suffix::parse(grid) }
    }
}
