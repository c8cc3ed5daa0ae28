//! The two kinds of line in a macrocell file, and the numbers by which they name each other.

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::formats::error::{Alphabet, ReadError, SyntaxError};
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::plane::nodes::{EMPTY, Id};
use crate::engines::text::Excerpt;

/// The level of an 8x8 picture.
pub const PICTURE_LEVEL: u8 = 3;
pub const PICTURE_SIDE: usize = 1 << PICTURE_LEVEL;

/// Coordinates within a square of this level still fit in 64 bits.
const MAX_LEVEL: u8 = 60;

const LINE_COST: u64 = 250;

pub enum Line<'a> {
    /// The bits of each row.
    Picture([u8; PICTURE_SIDE]),
    /// A node of level 1: the states of four cells, each with its text, as Golly's many-state algorithms write it.
    Cells([(usize, &'a str); 4]),
    Node(u8, [Id; 4]),
}

#[derive(Clone, Copy)]
pub struct Square {
    pub level: u8,
    pub id: Id,
}

/// The square of each line so far.
#[derive(Default)]
pub struct Lines {
    squares: Vec<Square>,
    memory: Reservation,
}

impl Lines {
    /// Notes the square of the line that was read last.
    pub fn push(&mut self, square: Square, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(LINE_COST)?;
        self.squares.push(square);
        self.memory.grow_to(size_of_val(&self.squares[..]) as u64, budget)
    }

    pub fn root(&self) -> Square {
        self.squares.last().copied().unwrap_or(Square { level: PICTURE_LEVEL, id: EMPTY })
    }

    pub fn read<'a>(&self, file: &OpenFile, line: &'a str) -> Result<Line<'a>, ReadError> {
        if line.starts_with(['.', '*', '$']) { read_picture(file, line) } else { self.read_node(file, line) }
    }

    fn read_node<'a>(&self, file: &OpenFile, line: &'a str) -> Result<Line<'a>, ReadError> {
        let mut words = line.split_whitespace();
        let mut next_number = || {
            let word = words.next().ok_or_else(|| file.error(line, SyntaxError::TooFewQuarters))?;
            let number = word.parse().map_err(|_| file.error(word, SyntaxError::BadNodeNumber(Excerpt::of(word))))?;
            Ok::<(usize, &str), ReadError>((number, word))
        };
        let level = match u8::try_from(next_number()?.0) {
            Ok(level @ 1..=MAX_LEVEL) => level,
            _ => return Err(file.error(line, SyntaxError::BadLevel { most: MAX_LEVEL })),
        };
        let numbers = [next_number()?, next_number()?, next_number()?, next_number()?];
        if let Some(extra) = words.next() {
            return Err(file.error(extra, SyntaxError::TooManyQuarters));
        }
        if level == 1 {
            return Ok(Line::Cells(numbers));
        }
        let mut quarters = [EMPTY; 4];
        for (quarter, (number, word)) in quarters.iter_mut().zip(numbers) {
            *quarter = self.quarter(level - 1, number).map_err(|error| file.error(word, error))?;
        }
        Ok(Line::Node(level, quarters))
    }

    /// Lines are numbered from 1, and 0 is empty space.
    fn quarter(&self, level: u8, number: usize) -> Result<Id, SyntaxError> {
        let Some(index) = number.checked_sub(1) else { return Ok(EMPTY) };
        let square = self.squares.get(index).ok_or(SyntaxError::UndefinedNode(number))?;
        if square.level != level {
            return Err(SyntaxError::WrongLevel { node: number, found: square.level, wanted: level });
        }
        Ok(square.id)
    }
}

fn read_picture<'a>(file: &OpenFile, line: &str) -> Result<Line<'a>, ReadError> {
    let mut rows = [0; PICTURE_SIDE];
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
                rows[y] |= 1 << x;
                x += 1;
            }
            '*' => return Err(file.error(&line[at..], SyntaxError::CellOutsideLeaf)),
            _ => return Err(file.stray_character(&line[at..], Alphabet::MacrocellLeaf)),
        }
    }
    Ok(Line::Picture(rows))
}
