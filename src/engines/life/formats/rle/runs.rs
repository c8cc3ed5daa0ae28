//! The runs of an RLE file, such as `bo$2bo$3o!`.

use crate::engines::budget::Budget;
use crate::engines::life::formats::error::{Alphabet, ReadError, SyntaxError};
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::formats::pen::Pen;
use crate::engines::life::formats::states::{STATE_LETTERS, States};
use crate::engines::life::pattern::LiveCells;

/// Beside the cost of its bytes, since no processor could predict which state comes next.
const STATE_RUN_COST: u64 = 12;

pub fn is_runs(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|character| character.is_ascii_digit() || character.is_whitespace() || "bo$".contains(character))
}

/// `lines` are trimmed, and none is empty. With no `states`, there are no state letters and no `.`.
/// Runs with no `!` must reach the last of `promised_rows`.
pub fn read<'a>(
    file: &OpenFile,
    lines: impl Iterator<Item = &'a str>,
    states: Option<States>,
    promised_rows: u64,
    budget: &mut Budget,
) -> Result<LiveCells, ReadError> {
    let mut pen = Pen::new(file);
    let mut lines = lines.peekable();
    let mut prefix = 0;
    while let Some(mut rest) = lines.next() {
        loop {
            // Among ages, `b` may be a prefix.
            let here = if matches!(states, Some(States::Ages(_))) { rest } else { pen.draw_short_runs(rest) };
            let Some(character) = here.chars().next() else { break };
            rest = &here[character.len_utf8()..];
            if let Some(number) = states.and_then(|states| states.prefix_number(character))
                && has_a_state_letter_next(here, lines.peek().copied())
            {
                prefix = number;
                continue;
            }
            match (character, states) {
                ('0'..='9', _) => pen.add_digit(character, here),
                ('b' | 'o', _) => pen.draw(character == 'o', here, budget)?,
                ('.', Some(_)) => pen.draw(false, here, budget)?,
                // Some collections mark a part of the pattern with x or y.
                ('x' | 'y', _) => pen.draw(true, here, budget)?,
                ('A', Some(States::Two)) => pen.draw(true, here, budget)?,
                ('A'..='X', Some(states @ (States::History | States::Numbered(_) | States::Ages(_)))) => {
                    let number = STATE_LETTERS * std::mem::take(&mut prefix) + (character as usize - 'A' as usize) + 1;
                    let state = file.state(states, number, here)?;
                    if states.count() > 2 {
                        budget.spend(STATE_RUN_COST)?;
                        pen.draw_state(state, here, budget)?;
                    } else {
                        pen.draw(state == 1, here, budget)?;
                    }
                }
                ('$', _) => pen.end_row(here)?,
                ('!', _) => {
                    pen.drop_count();
                    return pen.finish(budget);
                }
                _ if character.is_whitespace() => {}
                (_, None | Some(States::Two)) => return Err(file.stray_character(here, Alphabet::Rle)),
                _ => return Err(file.stray_character(here, Alphabet::RleWithStates)),
            }
        }
    }
    pen.check_no_count_is_left()?;
    let rows = pen.rows_drawn();
    if rows < promised_rows {
        let text = file.source.text.trim_end();
        return Err(file.error(&text[text.len()..], SyntaxError::CutShort { rows, promised_rows }));
    }
    pen.finish(budget)
}

/// `here` starts with an ASCII letter.
fn has_a_state_letter_next(here: &str, next_line: Option<&str>) -> bool {
    let rest = here[1..].trim_start();
    let rest = if rest.is_empty() { next_line.unwrap_or_default() } else { rest };
    rest.starts_with(|character| matches!(character, 'A'..='X'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::engines::life::reference::{Live, from_cells};
    use crate::engines::text::filled_lines;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn runs_are_read_as_they_are_meant_however_they_are_spelt(
            runs in prop::collection::vec(
                (
                    prop_oneof![6 => 1..4i64, 1 => 1..140i64],
                    select("bbbbbbboooooooo$".chars().collect::<Vec<_>>()),
                    select(vec!["", "", "", "", "", "", "0", " ", "\n"]),
                    select(vec!["", "", "", "", "", "", "", " ", "\n"]),
                ),
                0..150,
            ),
        ) {
            let mut text = String::new();
            let mut expected = Live::new();
            let [mut x, mut y] = [0, 0];
            for (count, letter, before, within) in runs {
                let digits = if count == 1 && before.is_empty() { String::new() } else { count.to_string() };
                text += &format!("{before}{digits}{within}{letter}");
                if letter == 'o' {
                    expected.extend((x..x + count).map(|x| [x, y]));
                }
                [x, y] = if letter == '$' { [0, y + count] } else { [x + count, y] };
            }
            let cells = read(&OpenFile::new(&text, None), filled_lines(&text), None, 0, &mut Budget::ample());
            prop_assert_eq!(from_cells(&cells.unwrap().into_list(&mut Budget::ample()).unwrap()), expected);
        }
    }
}
