//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line. It is read, never written.

use super::error::{Alphabet, ReadError};
use super::file::OpenFile;
use crate::engines::budget::Budget;
use crate::engines::cost;
use crate::engines::life::area::Point;
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::text::filled_lines;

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
            read_row(line, [left, y], file, &mut cells, budget)?;
            y += 1;
        }
    }
    Ok(Pattern::scattered(PatternKind::PositionedFile, cells.finish(budget)?))
}

fn read_row(
    line: &str,
    [mut x, y]: Point,
    file: &OpenFile,
    cells: &mut CellsBuilder,
    budget: &mut Budget,
) -> Result<(), ReadError> {
    let mut bits = 0;
    let mut filled = 0;
    for (at, character) in line.char_indices() {
        if matches!(character, '*' | '.') {
            bits |= u64::from(character == '*') << filled;
            filled += 1;
        } else if !character.is_whitespace() {
            return Err(file.stray_character(&line[at..], Alphabet::Life105));
        }
        if filled == u64::BITS {
            cells.add([x, y], std::mem::take(&mut bits), budget)?;
            x += i64::from(std::mem::take(&mut filled));
        }
    }
    Ok(cells.add([x, y], bits, budget)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::reference::{Live, from_cells};

    #[test]
    fn a_row_may_be_longer_than_a_strip() {
        let text = format!("#Life 1.05\n#P -3 2\n{}", "*. .".repeat(50));
        let budget = &mut Budget::ample();
        let cells = read(&mut OpenFile::new(&text, None), budget).unwrap().cells.into_list(budget).unwrap();
        assert_eq!(from_cells(&cells), (0..50).map(|index| [3 * index - 3, 2]).collect::<Live>());
    }
}
