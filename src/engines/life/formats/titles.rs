//! The rule that a title or a comment of a picture states.

use super::file::OpenFile;
use crate::engines::life::pattern::FileRule;
use crate::engines::text::{SourceText, filled_lines};

const KEY: &str = "rule";

/// Notes the rule of each title in `heading`, and of each `!` comment there or among the rows.
pub fn note_rule<'a>(heading: &'a str, file: &mut OpenFile<'a>) {
    let rows = file.source.after(heading);
    let below = filled_lines(if rows.contains('!') { rows } else { "" }).filter(|line| line.starts_with('!'));
    for line in filled_lines(heading).chain(below) {
        // The comments of a `.cells` file often tell what the pattern does under other rules.
        let stated = if line.starts_with('!') { after_key(line) } else { in_title(line) };
        if let Some(rule) = stated {
            let without_remark = rule.split(['(', ')']).next().unwrap_or(rule);
            file.note_rule(without_remark.trim_matches([',', ';', '"', '.', ' ', '\t']));
        }
    }
}

/// What follows a `Rule:`, `rule =` or `#RULE` that starts the text. After a bare `rule` it must look like one.
fn after_key(text: &str) -> Option<&str> {
    let (key, rest) = text.trim_start_matches(['!', '#', '"', '(', ' ']).split_at_checked(KEY.len())?;
    let value = rest.trim_start_matches([' ', '\t', ',', ';', '"']);
    let is_rule = text.starts_with('#') && text[1..].starts_with(key) || has_slash(value);
    let after_sign = value.strip_prefix([':', '=']);
    after_sign.or((is_rule && value.len() < rest.len()).then_some(value)).filter(|_| key.eq_ignore_ascii_case(KEY))
}

/// A title may have the key after other words, or be just `Rule HighLife`, or have only a word such as `B36/S23`.
fn in_title(title: &str) -> Option<&str> {
    let mut words = title.split([' ', '\t', '(', ')', '"']).filter(|word| !word.is_empty());
    let is_birth_and_survival = |word: &&str| {
        let after_birth =
            word.strip_prefix(['B', 'b']).filter(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
        after_birth.is_some_and(|rest| rest.contains("/S") || rest.contains("/s"))
    };
    let has_key = |word: &&str| {
        word.trim_start_matches('#').get(..KEY.len()).is_some_and(|start| start.eq_ignore_ascii_case(KEY))
    };
    let keyed = words.clone().filter(has_key).find_map(|word| after_key(SourceText { text: title }.starting_at(word)));
    let named = match words.clone().take(3).collect::<Vec<_>>()[..] {
        [key, name] if key.eq_ignore_ascii_case(KEY) => Some(name),
        _ => None,
    };
    keyed.or(named).or_else(|| words.find(is_birth_and_survival))
}

/// Whether the first word is written like `23/36` or `B2/S`.
fn has_slash(text: &str) -> bool {
    let word = text[..text.floor_char_boundary(FileRule::LONGEST)].split_whitespace().next().unwrap_or_default();
    word.contains('/') && word.contains(|character: char| character.is_ascii_digit())
}
