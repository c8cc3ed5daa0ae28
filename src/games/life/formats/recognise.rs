//! Tells a text's format from its content, and reads it.

use super::picture::{self, is_picture};
use super::{life105, life106, macrocell, rle};
use crate::games::budget::Budget;
use crate::games::life::pattern::{FileRule, Pattern};
use crate::games::refusal::Refusal;
use crate::games::text::{SourceText, lines};

/// Said of a file whose lines seem to have been joined.
pub const FLATTENED: &str = "if curl sent this file, use --data-binary: -d strips the line breaks";

/// A file being read, and the rule that it has stated so far.
pub struct File<'a> {
    pub source: SourceText<'a>,
    rule: Option<&'a str>,
}

impl<'a> File<'a> {
    pub fn forget_rule(&mut self) {
        self.rule = None;
    }

    pub fn note_rule(&mut self, text: &'a str) {
        self.rule = Some(text.trim()).filter(|text| !text.is_empty()).or(self.rule);
    }
}

/// `may_be_flattened` is set when the text may have lost its line breaks on the way.
pub fn read(text: &str, may_be_flattened: bool, budget: &mut Budget) -> Result<Pattern, Refusal> {
    budget.spend(8 * text.len() as u64)?;
    let mut file = File { source: SourceText::new(text, "grid"), rule: None };
    let pattern = read_by_content(&mut file, may_be_flattened, budget);
    let rule = file.rule.map(|text| FileRule::parse(text, &file.source.place(text)));
    match (pattern, rule) {
        (Ok(pattern), rule) => Ok(Pattern { rule, ..pattern }),
        // A rule with more states explains the signs that could not be read.
        (Err(Refusal::Invalid { .. }), Some(FileRule { rule: Err(cause @ Refusal::UnsupportedRule { .. }), .. })) => {
            Err(cause)
        }
        (Err(fault), _) => Err(fault),
    }
}

fn read_by_content(file: &mut File, may_be_flattened: bool, budget: &mut Budget) -> Result<Pattern, Refusal> {
    let source = file.source;
    let filled = lines(source.text).map(str::trim).filter(|line| !line.is_empty());
    let first = filled.clone().next().unwrap_or_default();
    let first_of_body = filled.clone().find(|line| !line.starts_with('#')).unwrap_or_default();
    if first.starts_with("[M2]") {
        return macrocell::read(file, budget);
    }
    if let Some(version) = first.get(..5).filter(|start| start.eq_ignore_ascii_case("#Life")).map(|_| first[5..].trim())
    {
        return match version {
            "1.05" => life105::read(file, budget),
            "1.06" => life106::read(file, budget),
            _ => Err(source.fault(first, format!("the first line must be #Life 1.05 or #Life 1.06; {FLATTENED}"))),
        };
    }
    if rle::is_header(first_of_body) {
        return rle::read(file, budget);
    }
    let uncommented = filled.clone().filter(|line| !is_comment(line));
    if !first.is_empty() && uncommented.clone().next().is_none() {
        return Err(source.fault(first, format!("the file has nothing but comments; {FLATTENED}")));
    }
    if first.starts_with('!') {
        return picture::read(source, budget);
    }
    let is_a_block = !first_of_body.is_empty() && first_of_body.bytes().all(|sign| b".*".contains(&sign));
    if is_a_block && filled.clone().any(|line| line.starts_with("#P")) {
        return life105::read(file, budget);
    }
    let closes_on_its_own_line = || rle::is_runs(first_of_body) && filled.clone().any(|line| line == "!");
    if has_marks_of_rle(uncommented) || closes_on_its_own_line() {
        return rle::read(file, budget);
    }
    if may_be_flattened && lines(source.text).next().is_some_and(|line| line.len() == source.text.len()) {
        return Err(source.fault(first, format!("the picture has no line break; {FLATTENED}")));
    }
    picture::read(source, budget)
}

/// A `$`, or a `!` that closes the text or some runs. Any other `!` is a stray sign in a picture.
fn has_marks_of_rle<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut last = "";
    for line in lines {
        if line.contains('$') || line.split_once('!').is_some_and(|(runs, _)| rle::is_runs(runs)) {
            return true;
        }
        last = line;
    }
    last.ends_with('!')
}

/// `#` is also a live cell, so it starts a comment only where words follow.
fn is_comment(line: &str) -> bool {
    let has_words = |rest: &str| rest.starts_with(|sign: char| sign.is_ascii_uppercase() || " cr".contains(sign));
    line.starts_with('!') || line.strip_prefix('#').is_some_and(|rest| has_words(rest) && !is_picture(line))
}
