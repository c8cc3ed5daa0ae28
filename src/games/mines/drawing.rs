//! Reads a board that someone has drawn.

use super::layout::Layout;
use super::minefield::{MAX_SIDE, Minefield, Size};
use crate::games::budget::Budget;
use crate::games::refusal::Refusal;
use crate::games::text::{SourceText, lines, place_in_row, unexpected};

const FIELD: &str = "layout";

pub fn read_text(text: &str, budget: &mut Budget) -> Result<Minefield, Refusal> {
    let source = SourceText::new(text, FIELD);
    let spaces_separate = spaces_separate(source.text);
    let is_a_row = |line: &&str| !(if spaces_separate { line.trim() } else { line }).is_empty();
    let rows: Vec<&str> = lines(source.text).filter(is_a_row).take(usize::from(MAX_SIDE) + 1).collect();
    read(&rows, spaces_separate, budget, |_, part, detail| source.fault(part, detail))
}

pub fn read_rows(rows: &[&str], budget: &mut Budget) -> Result<Minefield, Refusal> {
    read(rows, rows.iter().any(|row| spaces_separate(row)), budget, |y, part, detail| {
        Refusal::invalid(format!("{FIELD}/{y}"), place_in_row(y, rows[y], part) + &detail)
    })
}

fn spaces_separate(text: &str) -> bool {
    text.contains(['.', '-', '0'])
}

/// `fault` is given a row's index, and the rest of that row from the fault on.
fn read(
    rows: &[&str],
    spaces_separate: bool,
    budget: &mut Budget,
    fault: impl Fn(usize, &str, String) -> Refusal,
) -> Result<Minefield, Refusal> {
    budget.spend(rows.iter().map(|row| 12 * row.len() as u64).sum())?;
    let cells = |y: usize| rows[y].char_indices().filter(move |(_, sign)| !(spaces_separate && sign.is_whitespace()));
    let width = if rows.is_empty() { 0 } else { cells(0).count() };
    let side = |length: usize| u16::try_from(length).ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let Some(size) = side(width).zip(side(rows.len())).map(|(width, height)| Size { width, height }) else {
        return Err(Refusal::invalid(FIELD, format!("must have 1 to {MAX_SIDE} rows of 1 to {MAX_SIDE} cells")));
    };
    for (y, row) in rows.iter().enumerate() {
        let is_a_cell = |sign: char| matches!(sign, '*' | '.' | '-' | '0'..='9' | ' ' | '\u{a0}');
        if let Some((at, _)) = cells(y).find(|&(_, sign)| !is_a_cell(sign)) {
            let expected = "a cell; a mine is *, and safe are ., -, a digit or a space";
            return Err(fault(y, &row[at..], unexpected(&row[at..], expected)));
        }
        let length = cells(y).count();
        if length != width {
            return Err(fault(y, row, format!("this row has {length} cells, but the first row has {width}")));
        }
    }
    let mut signs = (0..rows.len()).flat_map(cells);
    let field = Minefield::from_fn(size, |_| signs.next().is_some_and(|(_, sign)| sign == '*'));
    for (y, counts) in Layout::of(&field, budget)?.rows().enumerate() {
        for ((at, sign), &count) in cells(y).zip(counts) {
            if sign.to_digit(10).is_some_and(|digit| digit != u32::from(count)) {
                return Err(fault(
                    y,
                    &rows[y][at..],
                    format!("this cell shows {sign}, but its count of mines is {count}"),
                ));
            }
        }
    }
    Ok(field)
}
