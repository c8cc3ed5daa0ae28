//! A pattern that is drawn cell by cell: a picture, a spreadsheet, a matrix or a `.cells` file.

use super::text_format::TextFormat;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::symbols::{
    BLACK_SQUARE, FALSE, FULL_BLOCK, LIGHT_SHADE, Symbol, SymbolSet, TRUE, WHITE_SQUARE,
};
use crate::engines::grid::{Grid, GridError, MistakeKind, Notation, Spaces};
use crate::engines::life::area::Area;
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::pattern::{Pattern, PatternKind};

/// A picture may use one group of each state.
const LIVE: [&[Symbol]; 8] = [b"#*", b"@", b"Oo", b"Xx", b"1", &[TRUE], &[BLACK_SQUARE], &[FULL_BLOCK]];
const DEAD: [&[Symbol]; 7] = [b".", b"-", b"_", b"0", &[FALSE], &[WHITE_SQUARE], &[LIGHT_SHADE]];

pub const PICTURE: Notation = Notation {
    symbols: &[
        b'#',
        b'*',
        b'@',
        b'O',
        b'o',
        b'X',
        b'x',
        b'1',
        TRUE,
        BLACK_SQUARE,
        FULL_BLOCK, // live
        b'.',
        b'-',
        b'_',
        b'0',
        FALSE,
        WHITE_SQUARE,
        LIGHT_SHADE, // dead
    ],
    expected: "live are # * @ O o X x 1 ■ █ TRUE, and dead are . - _ 0 □ ░ FALSE",
    has_empty_symbol: has_dead_symbol,
    spaces: Spaces::CellsUnlessFull,
    keeps_empty_lines: has_plaintext_cells,
    comment: Some('!'),
    prefers_size: false,
};

/// For a file that starts with a `!` comment, whatever its cells are.
const PLAINTEXT: Notation = Notation { keeps_empty_lines: |_| true, ..PICTURE };

fn has_dead_symbol(symbols: &SymbolSet) -> bool {
    DEAD.iter().any(|group| symbols.has_any(group))
}

fn has_plaintext_cells(symbols: &SymbolSet) -> bool {
    symbols.has_any(b"Oo")
}

pub struct Picture<'a> {
    pub pattern: Pattern,
    /// The format that is most like it.
    pub format: TextFormat,
    pub titles: &'a str,
    pub needs_line_breaks: bool,
}

pub fn read<'a>(text: &'a str, starts_with_comment: bool, budget: &mut Budget) -> Result<Picture<'a>, GridError> {
    let grid = Grid::read(text, if starts_with_comment { &PLAINTEXT } else { &PICTURE }, budget)?;
    check_one_symbol(&grid, &LIVE, "live", budget)?;
    check_one_symbol(&grid, &DEAD, "dead", budget)?;
    let format = match &grid.symbols {
        symbols if starts_with_comment || has_plaintext_cells(symbols) => TextFormat::Plaintext,
        symbols if symbols.has_any(b"@-") && grid.is_spaced() => TextFormat::Snapshot,
        symbols if symbols.has_any(b"@-") => TextFormat::Compact,
        _ => TextFormat::Display,
    };

    let live = LIVE.into_iter().find(|group| grid.symbols.has_any(group)).unwrap_or(LIVE[0]);
    let live = [live[0], live[live.len() - 1]];
    let mut cells = CellsBuilder::default();
    let top = grid.area.rows.start;
    let ragged =
        grid.visit_rows(&grid.area, budget, |y, row, budget| add_row(row, y - top, live, &mut cells, budget))?;
    let cells = cells.finish(budget)?;
    if let Some((total, position)) = grid.stated_total
        && total as u64 != cells.population()
    {
        return Err(MistakeKind::WrongTotal { count: cells.population() as usize, things: "live cells" }
            .at(position)
            .into());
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
    Ok(Picture { pattern, format, titles: grid.titles, needs_line_breaks: grid.needs_line_breaks() })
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
    Err(grid.mistake_at(second, MistakeKind::TwoSymbols(grid.excerpt_at(first), grid.excerpt_at(second), state)).into())
}
