//! A pattern that is drawn cell by cell: a picture, a spreadsheet, a matrix or a `.cells` file.

use super::numbered::{self, LATER_STATES};
use super::text_format::TextFormat;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::symbols::{
    BLACK_SQUARE, BLANK, FALSE, FULL_BLOCK, LIGHT_SHADE, Symbol, SymbolSet, TRUE, WHITE_SQUARE,
};
use crate::engines::grid::{self, Grid, GridError, GridText, Mistake, MistakeKind, Notation};
use crate::engines::life::area::Area;
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::pattern::{LiveCells, Pattern, PatternKind};
use crate::engines::text::{Excerpt, SourceText};

/// A picture may use one group of each state.
const LIVE: [&[Symbol]; 8] = [b"#*", b"@", b"Oo", b"Xx", b"1", &[TRUE], &[BLACK_SQUARE], &[FULL_BLOCK]];
const DEAD: [&[Symbol]; 7] = [b".", b"-", b"_", b"0", &[FALSE], &[WHITE_SQUARE], &[LIGHT_SHADE]];

const ALL_LIVE: &[Symbol] = &[b'#', b'*', b'@', b'O', b'o', b'X', b'x', b'1', TRUE, BLACK_SQUARE, FULL_BLOCK];
const ALL_DEAD: &[Symbol] = &[b'.', b'-', b'_', b'0', FALSE, WHITE_SQUARE, LIGHT_SHADE];

const FOR_COORDINATES: &str = "send it as live_cells, or put #Life 1.06 above lines of x and y";

pub const PICTURE: Notation = Notation {
    kinds: &[ALL_LIVE, ALL_DEAD],
    expected: "live are # * @ O o X x 1 ■ █ TRUE, and dead are . - _ 0 □ ░ FALSE",
    has_empty_symbol: has_dead_symbol,
    spaces_are_cells: |rows| !grid::is_full(rows),
    is_trimmed: Some(has_plaintext_cells),
    is_comment: cannot_be_cells_after_mark,
    counts_agree: |_, _| true,
    longest_counting_row: 2,
};

/// For a file that starts with a `!` comment, whatever its cells are.
const PLAINTEXT: Notation =
    Notation { is_trimmed: Some(|_| true), is_comment: |line| line.trim_start().starts_with('!'), ..PICTURE };

/// For any other array of rows.
const ONLY_ROWS: Notation = Notation { is_comment: |_| false, ..PICTURE };

/// Where no first line has shown that `!` starts comments, `!#.` may be a row with a slip in it.
fn cannot_be_cells_after_mark(line: &str) -> bool {
    line.trim_start().strip_prefix('!').is_some_and(|rest| rest.trim().is_empty() || grid::has_word(rest, &PICTURE))
}

fn has_dead_symbol(symbols: &SymbolSet) -> bool {
    symbols.has_any(ALL_DEAD)
}

fn has_plaintext_cells(symbols: &SymbolSet) -> bool {
    symbols.has_any(b"Oo")
}

pub struct Picture<'a> {
    pub pattern: Pattern,
    /// The format that is most like it.
    pub format: TextFormat,
    pub heading: &'a str,
    pub needs_line_breaks: bool,
}

/// Under a rule of more than two `states`, a cell may also be the number of its state.
pub fn read<'a>(
    text: &'a GridText,
    starts_with_comment: bool,
    states: usize,
    budget: &mut Budget,
) -> Result<Picture<'a>, GridError> {
    let notation = match (starts_with_comment, text.is_array) {
        (true, _) => &PLAINTEXT,
        (false, true) => &ONLY_ROWS,
        (false, false) => &PICTURE,
    };
    let with_numbers = Notation {
        kinds: &[ALL_LIVE, ALL_DEAD, LATER_STATES],
        expected: "a cell is the number of its state",
        longest_counting_row: states,
        ..*notation
    };
    let notation = if states > 2 { &with_numbers } else { notation };
    let grid = Grid::read(text, notation, budget)
        .map_err(|error| grid::note_coordinates(error, &text.text, notation, FOR_COORDINATES))?;
    check_lines_of_hashes(&grid, budget)?;
    check_one_symbol(&grid, &LIVE, "live", budget)?;
    check_one_symbol(&grid, &DEAD, "dead", budget)?;
    let format = match &grid.symbols {
        symbols if starts_with_comment || has_plaintext_cells(symbols) => TextFormat::Plaintext,
        symbols if symbols.has_any(b"@-") && grid.is_spaced => TextFormat::Snapshot,
        symbols if symbols.has_any(b"@-") => TextFormat::Compact,
        _ => TextFormat::Display,
    };

    let (cells, ragged) = read_cells(&grid, states, budget)?;
    if let Some((total, position)) = grid.stated_total
        && let Some(population) = cells.population().filter(|&population| population != total as u64)
    {
        return Err(MistakeKind::WrongTotal { count: population as usize, things: "live cells" }.at(position).into());
    }

    let [width, height] = grid.size().map(|side| side as u64);
    let area = if width == 0 { Area::default() } else { Area::sized(width, height) };
    let pattern = if format == TextFormat::Plaintext {
        Pattern::new(PatternKind::File, cells, area)
    } else {
        // Blanks at the end of a row are easily lost, so where they are the dead cells a short row is no mistake.
        let ragged = ragged.filter(|_| has_dead_symbol(&grid.symbols) || !grid.needs_line_breaks());
        Pattern { ragged, ..Pattern::new(PatternKind::Picture, cells, area) }
    };
    // The grid's own slice lives no longer than its notation.
    let heading = &SourceText { text: &text.text }.starting_at(grid.heading)[..grid.heading.len()];
    Ok(Picture { pattern, format, heading, needs_line_breaks: grid.needs_line_breaks() })
}

/// Also gives the first row whose length is not that of the top one.
fn read_cells(grid: &Grid, states: usize, budget: &mut Budget) -> Result<(LiveCells, Option<Mistake>), GridError> {
    if grid.symbols.has_any(LATER_STATES) {
        let (cells, ragged) = numbered::read_cells(grid, ALL_LIVE, states, budget)?;
        return Ok((cells.into(), ragged));
    }
    let live = LIVE.into_iter().find(|group| grid.symbols.has_any(group)).unwrap_or(LIVE[0]);
    let live = [live[0], live[live.len() - 1]];
    let mut cells = CellsBuilder::default();
    let top = grid.area.rows.start;
    let ragged =
        grid.visit_rows(&grid.area, budget, |y, row, budget| add_row(row, y - top, live, &mut cells, budget))?;
    Ok((cells.finish(budget)?.into(), ragged))
}

fn add_row(
    row: &[Symbol],
    y: usize,
    live: [Symbol; 2],
    cells: &mut CellsBuilder,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (x, piece) in (0..).step_by(64).zip(row.chunks(64)) {
        // There is no branch on a cell, which no processor could predict.
        let mut is_live = [0; 64];
        for (flag, &symbol) in is_live.iter_mut().zip(piece) {
            *flag = u8::from(symbol == live[0]) | u8::from(symbol == live[1]);
        }
        let (groups, _) = is_live.as_chunks();
        let bytes = std::array::from_fn(|index| (u64::from_le_bytes(groups[index]).wrapping_mul(GATHER) >> 56) as u8);
        cells.add([x, y as i64], u64::from_le_bytes(bytes), budget)?;
    }
    Ok(())
}

/// A picture in `X` and `O`, or in `0` and `.`, surely has two states, and there is no telling which is which.
fn check_one_symbol(
    grid: &Grid,
    groups: &[&[Symbol]],
    state: &'static str,
    budget: &mut Budget,
) -> Result<(), GridError> {
    let used: Vec<_> = groups.iter().filter(|group| grid.symbols.has_any(group)).collect();
    if used.len() < 2 {
        return Ok(());
    }
    let mut firsts = Vec::new();
    for group in used {
        firsts.extend(grid.find(budget, |symbol| group.contains(&symbol))?);
    }
    firsts.sort_unstable_by_key(|&[x, y]| (y, x));
    let [first, second, ..] = firsts[..] else { return Ok(()) };
    let [one, other] = [first, second].map(|place| Excerpt::of(grid.text_at(place)));
    Err(grid.mistake_at(second, MistakeKind::TwoSymbols(one, other, state)).into())
}

/// Beside `*`, a line of nothing but `#` may be a comment or a frame. So may a lone `#` right under a `#` comment.
fn check_lines_of_hashes(grid: &Grid, budget: &mut Budget) -> Result<(), GridError> {
    let has_stars = grid.symbols.has(b'*');
    let is_under_comment = grid.heading.lines().next_back().is_some_and(|line| line.trim_start().starts_with('#'));
    if !grid.symbols.has(b'#') || !(has_stars || is_under_comment) {
        return Ok(());
    }
    let mut found = None;
    grid.visit_rows(&grid.area, budget, |y, row, _| {
        let is_all_hashes = row.contains(&b'#') && row.iter().all(|&symbol| symbol == b'#' || symbol == BLANK);
        let is_lone_mark = y == 0 && row.trim_ascii_end() == b"#";
        found = found.or((is_all_hashes && (has_stars || is_lone_mark)).then_some(y));
        Ok(())
    })?;
    found.map_or(Ok(()), |y| Err(grid.mistake_at([0, y], MistakeKind::MayBeComment).into()))
}
