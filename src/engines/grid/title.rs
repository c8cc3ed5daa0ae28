//! Checks that each title can be dropped: it is no row with a remark beside it, and no row with a word in it.

use super::separator::Separator;
use super::split::{cell_texts, cells_of};
use super::symbols::{self, BLANK, Symbol, SymbolSet, is_space, trim};
use super::{Grid, Mistake, MistakeKind, has_word};
use crate::engines::text::lines;

/// With spaces, these set a remark off from a row.
const PUNCTUATION: &str = ",;|:=/()[]{}<>\"'";

pub fn check_all(grid: &Grid) -> Result<(), Mistake> {
    let Grid { notation, source, .. } = grid;
    // Another row is likely to have the grid's own symbols, any of a kind that the grid lacks, and any count.
    let mut likely = grid.symbols.clone();
    let is_open = |kind: &[Symbol]| !grid.symbols.has_any(kind) || kind.iter().all(u8::is_ascii_digit);
    notation.kinds.iter().filter(|kind| is_open(kind)).for_each(|kind| likely.add(kind));
    for title in lines(grid.heading).filter(|line| !(notation.is_comment)(line) && has_word(line, notation)) {
        let bare = title.strip_prefix(['|', '[']).map_or(title, |rest| rest.trim_end_matches(['|', ']']));
        if grid.area.rows.is_empty() {
            return Err(MistakeKind::NoRows(notation.expected).at(source.position_of(title)));
        } else if starts_with_row(bare, grid, &likely) || has_row_among_words(title, grid, &likely) {
            return Err(MistakeKind::RowInTitle.at(source.position_of(title)));
        } else if let Some(cell) = word_in_row(bare, grid, &likely) {
            return Err(notation.not_a_cell(cell).at(source.position_of(cell)));
        }
    }
    Ok(())
}

/// As `*..  level one` does. A row whose last cells were trimmed counts too, but a mark such as `# ` or `---` does not.
fn starts_with_row(title: &str, grid: &Grid, likely: &SymbolSet) -> bool {
    let (width, is_plain) = (grid.area.columns.end, grid.separator == Separator::None);
    let characters = || cells_of(trim(title), Separator::NoneWithBlanks);
    let cells = if is_plain { characters() } else { cells_of(title, grid.separator) };
    let start = || characters().take_while(|&symbol| symbol != BLANK);
    let is_whole = is_plain && start().count() == width && start().all(|symbol| grid.notation.is_cell(symbol));
    let is_comment = title.strip_prefix("# ").is_some_and(|rest| !rest.starts_with([' ', '#']));
    let is_ornament = start().min() == start().max() && (start().count() == 1 || !title.contains("  "));
    let is_mark = is_comment || (is_ornament && !grid.is_trimmed);
    let is_used = |symbol| grid.symbols.has(symbol);
    cells.take_while(|&symbol| likely.has(symbol)).count() >= width
        || (is_whole && start().any(is_used))
        || (grid.notation.is_trimmed.is_some() && !is_mark && start().all(is_used))
}

/// As `top: .#.` and `first row, 0, 1, 0` have. The number in `Level 12` is no row of a grid that has no digits.
fn has_row_among_words(title: &str, grid: &Grid, likely: &SymbolSet) -> bool {
    let has_digits = grid.symbols.has_any(b"0123456789");
    let is_likely = |symbol: Symbol| likely.has(symbol) && (has_digits || !symbol.is_ascii_digit());
    let separator = if grid.has_fields() { Separator::Spaces } else { grid.separator };
    let pieces = title.split(|character| is_space(character) || PUNCTUATION.contains(character));
    let mut run = 0;
    pieces.filter(|piece| !piece.is_empty()).any(|piece| {
        let before = if grid.is_spaced { run } else { 0 };
        run = cells_of(piece, separator).try_fold(before, |run, cell| is_likely(cell).then_some(run + 1)).unwrap_or(0);
        run == grid.area.columns.len()
    })
}

/// The first wrong cell, if the title is more likely a row with a mistake in it, such as `0,1,n/a,0` or `.#oops.`.
fn word_in_row<'t>(title: &'t str, grid: &Grid, likely: &SymbolSet) -> Option<&'t str> {
    let (width, count) = (grid.area.columns.len(), cell_texts(title, grid.separator).count());
    let filled = || cells_of(title, grid.separator).filter(|&symbol| symbol != BLANK);
    let is_good = |&cell: &Symbol| likely.has(cell) || (!cell.is_ascii_alphabetic() && grid.notation.is_cell(cell));
    // Blank fields round the grid may have been dropped as a margin, so a row may have more fields than that.
    let is_as_wide = count == width || (count > width && grid.has_fields());
    let is_mostly_cells = is_as_wide && 2 * filled().filter(is_good).count() >= filled().count();
    let is_unspaced_row = width > 2 && filled().next().as_ref().is_some_and(is_good) && !trim(title).contains(is_space);
    let lacks_one_cell = || filled().filter(|cell| is_good(cell) && !cell.is_ascii_lowercase()).count() == width - 1;
    let wrong_cell = cell_texts(title, grid.separator).find(|cell| !grid.notation.is_cell(symbols::of_field(cell)));
    wrong_cell.filter(|_| is_mostly_cells || (is_unspaced_row && lacks_one_cell()))
}
