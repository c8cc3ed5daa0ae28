//! Reads a macrocell file straight into a quadtree.

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::cells::{Cells, CellsBuilder};
use crate::engines::life::formats::error::{Alphabet, ReadError, SyntaxError};
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::formats::states::States;
use crate::engines::life::pattern::{LiveCells, Pattern, PatternKind};
use crate::engines::life::plane::leaf::{self, Leaf};
use crate::engines::life::plane::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use crate::engines::life::plane::quadtree::{CENTRE, Quadtree};
use crate::engines::life::plane::summary::Summaries;
use crate::engines::text::{Excerpt, filled_lines};

/// The level of an 8x8 picture.
pub const PICTURE_LEVEL: u8 = 3;

/// Coordinates within a square of this level still fit in 64 bits.
const MAX_LEVEL: u8 = 60;

const PICTURE_SIDE: usize = 1 << PICTURE_LEVEL;
const LINE_COST: u64 = 250;

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut lines = filled_lines(file.source.text);
    if let Some(first) = lines.next().filter(|first| first.contains(['$', '#'])) {
        return Err(file.error(first, SyntaxError::FirstLineRunsOn));
    }
    let mut squares = Squares::default();
    let mut last = "";
    for line in lines {
        if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if !line.starts_with('#') {
            squares.add_line(file, line, budget)?;
            last = line;
        }
    }
    let pattern = squares.into_pattern(budget)?;
    if !pattern.area.is_on_the_plane() {
        return Err(file.error(last, SyntaxError::SquareBeyondPlane));
    }
    Ok(pattern)
}

/// A square smaller than a leaf fills the top left of one.
#[derive(Clone, Copy)]
struct Square {
    level: u8,
    id: Id,
}

/// The square of each line so far.
#[derive(Default)]
struct Squares {
    store: NodeStore,
    by_line: Vec<Square>,
    /// Known from the first node of level 1 on.
    states: Option<States>,
    memory: Reservation,
}

impl Squares {
    fn add_line(&mut self, file: &OpenFile, line: &str, budget: &mut Budget) -> Result<(), ReadError> {
        budget.spend(LINE_COST)?;
        self.store.reserve(budget)?;
        self.memory.grow_to(size_of_val(&self.by_line[..]) as u64, budget)?;
        let is_picture = line.starts_with(['.', '*', '$']);
        let square = if is_picture { self.picture(file, line)? } else { self.node(file, line)? };
        self.by_line.push(square);
        Ok(())
    }

    fn picture(&mut self, file: &OpenFile, line: &str) -> Result<Square, ReadError> {
        let mut leaf = Leaf::default();
        let mut x = 0;
        let mut y = 0;
        for (at, character) in line.char_indices() {
            match character {
                '$' => {
                    x = 0;
                    y += 1;
                }
                '.' => x += 1,
                '*' if x < PICTURE_SIDE && y < PICTURE_SIDE => {
                    leaf.add(y, 1 << x);
                    x += 1;
                }
                '*' => return Err(file.error(&line[at..], SyntaxError::CellOutsideLeaf)),
                _ => return Err(file.stray_character(&line[at..], Alphabet::MacrocellLeaf)),
            }
        }
        Ok(Square { level: PICTURE_LEVEL, id: self.store.add_leaf(&leaf) })
    }

    fn node(&mut self, file: &OpenFile, line: &str) -> Result<Square, ReadError> {
        let mut words = line.split_whitespace();
        let mut next_word = || words.next().ok_or_else(|| file.error(line, SyntaxError::TooFewQuarters));
        let number_of = |word: &str| {
            word.parse::<usize>().map_err(|_| file.error(word, SyntaxError::BadNodeNumber(Excerpt::of(word))))
        };
        let level = match u8::try_from(number_of(next_word()?)?) {
            Ok(level @ 1..=MAX_LEVEL) => level,
            _ => return Err(file.error(line, SyntaxError::BadLevel { most: MAX_LEVEL })),
        };
        let mut quarters = [EMPTY; 4];
        for quarter in &mut quarters {
            let word = next_word()?;
            let number = number_of(word)?;
            *quarter = match level {
                1 => self.cell(number, word, file)?,
                _ => self.quarter(level - 1, number).map_err(|error| file.error(word, error))?,
            };
        }
        if let Some(extra) = words.next() {
            return Err(file.error(extra, SyntaxError::TooManyQuarters));
        }
        if level > leaf::LEVEL {
            return Ok(Square { level, id: self.store.join(level, quarters) });
        }
        let mut leaf = Leaf::default();
        for (quarter, [dx, dy]) in quarters.into_iter().zip(quarter_offsets(level)) {
            for y in 0..1 << (level - 1) {
                leaf.add(y + dy as usize, self.store.leaf(quarter).row(y) << dx);
            }
        }
        Ok(Square { level, id: self.store.add_leaf(&leaf) })
    }

    /// In a node of level 1 each number is a cell's state, as Golly's many-state algorithms write it.
    fn cell(&mut self, state: usize, word: &str, file: &OpenFile) -> Result<Id, ReadError> {
        let is_live = file.is_live(*self.states.get_or_insert_with(|| file.states()), state, word)?;
        let mut cell = Leaf::default();
        cell.add(0, is_live.into());
        Ok(self.store.add_leaf(&cell))
    }

    /// Lines are numbered from 1, and 0 is empty space.
    fn quarter(&self, level: u8, number: usize) -> Result<Id, SyntaxError> {
        let Some(index) = number.checked_sub(1) else { return Ok(EMPTY) };
        let square = self.by_line.get(index).ok_or(SyntaxError::UndefinedNode(number))?;
        if square.level != level {
            return Err(SyntaxError::WrongLevel { node: number, found: square.level, wanted: level });
        }
        Ok(square.id)
    }

    fn into_pattern(self, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        let root = self.by_line.last().copied().unwrap_or(Square { level: PICTURE_LEVEL, id: EMPTY });
        if root.level <= leaf::LEVEL {
            return Ok(Pattern::scattered(PatternKind::PositionedFile, self.cells_of_small(root, budget)?));
        }
        let mut tree = Quadtree { store: self.store, root: root.id, level: root.level }.compacted(budget)?;
        tree.grow();
        tree.shrink();
        let area = tree.summary(&mut Summaries::default(), budget)?.bounds;
        let cells = LiveCells::Tree(Box::new(tree));
        Ok(Pattern { kind: PatternKind::PositionedFile, cells, area, ragged: None, rule: None, header_size: None })
    }

    fn cells_of_small(&self, root: Square, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let [left, top] = CENTRE.map(|middle| middle - (1 << (root.level - 1)));
        let mut cells = CellsBuilder::default();
        for (y, bits) in self.store.leaf(root.id).live_rows() {
            cells.add([left, top + y as i64], bits.into(), budget)?;
        }
        cells.finish(budget)
    }
}
