//! Lists and counts in English, for hints and errors.

use super::minefield::Cell;

/// Longer lists are cut short.
const MOST_LISTED: usize = 8;

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let left_out = items.len().saturating_sub(MOST_LISTED);
    let mut shown: Vec<String> = items.take(MOST_LISTED).collect();
    let last = if left_out > 0 { format!("{left_out} more") } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

pub fn cells(cells: &[Cell]) -> String {
    listed(cells.iter().map(|[x, y]| format!("[{x}, {y}]")))
}

/// "1 mine", "2 mines".
pub fn counted(count: impl Into<usize>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
