//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line. It is read, never written.

use super::error::{Alphabet, ReadError};
use super::file::OpenFile;
use crate::games::budget::Budget;
use crate::games::cost;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::pattern::{Pattern, PatternKind};
use crate::games::text::filled_lines;

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut cells = CellsBuilder::default();
    let mut left = 0;
    let mut y = 0;
    for line in filled_lines(file.source.text) {
        if let Some(position) = line.strip_prefix("#P") {
            budget.spend(cost::LINE_OF_NUMBERS)?;
            [left, y] = if position.is_empty() { [0, 0] } else { file.read_point(position)? };
        } else if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if line == "#N" {
            file.forget_rule();
        } else if !line.starts_with('#') {
            let symbols = line.char_indices().filter(|(_, character)| !character.is_whitespace());
            for (x, (at, character)) in (left..).zip(symbols) {
                match character {
                    '*' => cells.add([x, y], 1, budget)?,
                    '.' => {}
                    _ => return Err(file.stray_character(&line[at..], Alphabet::Life105)),
                }
            }
            y += 1;
        }
    }
    Ok(Pattern::scattered(PatternKind::PositionedFile, cells.finish(budget)?))
}
