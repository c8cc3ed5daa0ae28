//! David Bell's dblife: `!` comments, then rows in which a count repeats the next character. It is only read.

use super::error::{Alphabet, ReadError};
use super::file::OpenFile;
use super::pen::Pen;
use crate::engines::budget::Budget;
use crate::engines::life::pattern::Pattern;
use crate::engines::text::lines;

/// Trimming a line and telling its kind, once to recognise the file and once to read it.
const LINE_COST: u64 = 30;

/// A line such as `6k2h@!`, which moves the program's cursor.
pub fn is_command(line: &str) -> bool {
    let Some(moves) = line.strip_suffix("@!") else { return false };
    let has_a_count_left = moves.ends_with(|character: char| character.is_ascii_digit());
    !has_a_count_left && moves.chars().all(|character| character.is_ascii_digit() || "hjkl".contains(character))
}

pub fn read(file: &OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut pen = Pen::new(file);
    let rows = lines(file.source.text).map(str::trim).filter(|line| !line.starts_with('!') && !is_command(line));
    for row in rows.skip_while(|row| row.is_empty()) {
        budget.spend(LINE_COST)?;
        for (at, character) in row.char_indices() {
            let here = &row[at..];
            match character {
                '0'..='9' => pen.add_digit(character, here),
                '.' => pen.draw(false, here, budget)?,
                'O' | 'o' | '*' => pen.draw(true, here, budget)?,
                _ if character.is_whitespace() => {}
                _ => return Err(file.stray_character(here, Alphabet::Dblife)),
            }
        }
        pen.check_no_count_is_left()?;
        pen.end_row(row)?;
    }
    Ok(Pattern::from_top_left(pen.finish(budget)?, [0, 0]))
}
