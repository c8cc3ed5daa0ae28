//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line. It is read, never written.

use super::recognise::File;
use super::{Format, read_point};
use crate::games::budget::Budget;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::pattern::{Anchor, Pattern};
use crate::games::refusal::Refusal;
use crate::games::text::lines;

pub fn read(file: &mut File, budget: &mut Budget) -> Result<Pattern, Refusal> {
    let source = file.source;
    let mut cells = CellsBuilder::default();
    let [mut left, mut y] = [0, 0];
    for line in lines(source.text).map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(position) = line.strip_prefix("#P") {
            [left, y] = if position.is_empty() { [0, 0] } else { read_point(source, position)? };
        } else if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if line == "#N" {
            file.forget_rule();
        } else if !line.starts_with('#') {
            for (x, (at, sign)) in (left..).zip(line.char_indices().filter(|(_, sign)| !sign.is_whitespace())) {
                match sign {
                    '*' => cells.add([x, y], 1, budget)?,
                    '.' => {}
                    _ => return Err(source.stray(&line[at..], "a cell of Life 1.05, which is . or *")),
                }
            }
            y += 1;
        }
    }
    Ok(Pattern::scattered(Format::Rle, cells.finish(), Anchor::Middle))
}
