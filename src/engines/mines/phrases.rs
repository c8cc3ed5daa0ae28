//! Lists and counts in English, for hints and errors.

use super::minefield::Cell;

/// Longer lists are cut short.
const MOST_LISTED: usize = 8;

/// "a", "a and b", "a, b and c".
pub fn listed_in_full(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn cells(cells: &[Cell]) -> String {
    let mut shown: Vec<String> = cells.iter().take(MOST_LISTED).map(|[x, y]| format!("[{x}, {y}]")).collect();
    if cells.len() > MOST_LISTED {
        shown.push(format!("{} more", cells.len() - MOST_LISTED));
    }
    listed_in_full(shown)
}

/// With a capital letter and a full stop.
pub fn sentence(words: &str) -> String {
    let mut characters = words.chars();
    characters.next().map(|first| format!("{}{}.", first.to_uppercase(), characters.as_str())).unwrap_or_default()
}

/// "1 mine", "2 mines".
pub fn counted(count: impl Into<usize>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
