//! Drops the Markdown fence or the `[code]` tags with which a file was copied from a post.

use crate::engines::text::is_line_end;

/// The text within the fence or the tags, or else all of it.
pub fn unwrapped(text: &str) -> &str {
    within_fence(text.trim_start()).or_else(|| within_tags(text.trim_start())).unwrap_or(text)
}

fn within_fence(text: &str) -> Option<&str> {
    let mark = if text.starts_with("~~~") { '~' } else { '`' };
    let after_marks = text.strip_prefix(mark)?.trim_start_matches(mark);
    let (first_line, rest) = after_marks.split_at(after_marks.find(is_line_end).unwrap_or(after_marks.len()));
    let start = if names_a_language(first_line.trim()) && !rest.is_empty() { rest } else { after_marks };
    let before_marks = start.trim_end().strip_suffix(mark).map(|inside| inside.trim_end_matches(mark));
    Some(without_margins(before_marks.unwrap_or(start)))
}

/// A word such as `rle` or `life106`. Some people start the file itself on the fence's line.
fn names_a_language(word: &str) -> bool {
    const LETTERS_OF_CELLS: &str = "boxOXMEHF";
    let is_a_row = word.chars().all(|letter| letter.is_ascii_digit() || LETTERS_OF_CELLS.contains(letter));
    !is_a_row && word.chars().all(|letter| letter.is_ascii_alphanumeric())
}

fn within_tags(text: &str) -> Option<&str> {
    const OPENING: &str = "[code";
    const CLOSING: &str = "[/code]";
    let (name, rest) = text.split_at_checked(OPENING.len())?;
    if !name.eq_ignore_ascii_case(OPENING) || !rest.starts_with([']', '=', ' ']) {
        return None;
    }
    let (_, start) = rest.split_once(']')?;
    let closed = start.trim_end();
    match closed.split_at_checked(closed.len().saturating_sub(CLOSING.len())) {
        Some((inside, tag)) if tag.eq_ignore_ascii_case(CLOSING) => Some(without_margins(inside)),
        _ => Some(without_margins(start)),
    }
}

/// Spaces on the same line as a fence, and nothing else, would pass for a row of dead cells.
fn without_margins(inside: &str) -> &str {
    let start = inside.trim_start_matches([' ', '\t']);
    let inside = if start.starts_with(is_line_end) { start } else { inside };
    let end = inside.trim_end_matches([' ', '\t']);
    if end.ends_with(is_line_end) { end } else { inside }
}
