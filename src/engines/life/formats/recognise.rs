//! Tells a text's format from its content, and reads it.

use super::error::{ReadError, SyntaxError};
use super::file::OpenFile;
use super::picture::Picture;
use super::text_format::TextFormat;
use super::{apgcode, dblife, life105, life106, macrocell, mcell, picture, rle, titles};
use crate::engines::budget::Budget;
use crate::engines::cost;
use crate::engines::grid::{self, GridError, GridText, symbols};
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::cells::Cells;
use crate::engines::life::pattern::{FileRule, Pattern};
use crate::engines::text::{SourceText, filled_lines};

const RECOGNISING_BYTE_COST: u64 = 2;

/// A title has a word within so many bytes. A line of runs may be a whole file.
const TITLE_BYTES: usize = 200;

pub struct PatternFile {
    pub pattern: Pattern,
    /// The format in which to write it back: its own, or else RLE for one that is only read.
    pub format: TextFormat,
    /// Whether it would be read as another pattern if its line breaks were lost.
    pub needs_line_breaks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Macrocell,
    Life105,
    Life106,
    Mcell,
    Apgcode,
    Rle,
    Dblife,
    EmptyPlaintext,
    Picture,
}

/// The caller's rule may give a meaning to state letters. A file that states a rule with B0 is read only with one.
pub fn read(sent: &GridText, callers_rule: Option<AnyRule>, budget: &mut Budget) -> Result<PatternFile, ReadError> {
    let text = &*sent.text;
    budget.spend(RECOGNISING_BYTE_COST * text.len() as u64)?;
    let file = &mut OpenFile::new(text, callers_rule.clone());
    let syntax = recognise(file)?;
    if syntax != Syntax::Picture {
        budget.spend((cost::BYTE_READ - RECOGNISING_BYTE_COST) * text.len() as u64)?;
    }
    let mut needs_line_breaks = false;
    let (pattern, format) = match syntax {
        Syntax::Macrocell => (macrocell::read(file, budget), TextFormat::Macrocell),
        Syntax::Life105 => (life105::read(file, budget), TextFormat::Rle),
        Syntax::Life106 => (life106::read(file, budget), TextFormat::Life106),
        Syntax::Rle => (rle::read(file, budget), TextFormat::Rle),
        Syntax::Mcell => (mcell::read(file, budget), TextFormat::Rle),
        Syntax::Apgcode => (apgcode::read(file, budget), TextFormat::Rle),
        Syntax::Dblife => (dblife::read(file, budget), TextFormat::Rle),
        Syntax::EmptyPlaintext => {
            titles::note_rule(file.source.text, file);
            (Ok(Pattern::from_top_left(Cells::default(), [0, 0])), TextFormat::Plaintext)
        }
        Syntax::Picture => {
            let picture = read_picture(sent, file, budget)?;
            needs_line_breaks = picture.needs_line_breaks;
            (Ok(picture.pattern), picture.format)
        }
    };
    match (pattern, file.rule()) {
        (Ok(_), Some(FileRule { at, rule: Ok(AnyRule::TwoState(rule)), .. }))
            if rule.has_b0() && callers_rule.is_none() =>
        {
            Err(ReadError::StatesB0(at))
        }
        (Ok(pattern), rule) => Ok(PatternFile { pattern: Pattern { rule, ..pattern }, format, needs_line_breaks }),
        (Err(ReadError::Syntax(..)), Some(FileRule { at, rule: Err(cause), .. }))
            if cause.is_unsupported() && callers_rule.is_none() =>
        {
            Err(ReadError::Rule(at, cause))
        }
        (Err(error), _) => Err(error),
    }
}

/// A title may state a rule with other states than were expected, and then the picture is read again.
fn read_picture<'a>(
    sent: &'a GridText,
    file: &mut OpenFile<'a>,
    budget: &mut Budget,
) -> Result<Picture<'a>, GridError> {
    let text = file.source.text;
    let starts_with_comment = text.trim_start().starts_with('!');
    let expected_states = file.states().count();
    let picture = picture::read(sent, starts_with_comment, expected_states, budget);
    match &picture {
        Ok(picture) => titles::note_rule(picture.heading, file),
        Err(GridError::Mistakes(_)) if !sent.is_array => {
            let first_row = filled_lines(text).find(|line| !grid::has_word(line, &picture::PICTURE));
            titles::note_rule(first_row.map_or(text, |row| file.source.before(row)), file);
        }
        Err(_) => {}
    }
    match file.states().count() {
        states if states == expected_states => picture,
        states => picture::read(sent, starts_with_comment, states, budget),
    }
}

fn recognise(file: &mut OpenFile) -> Result<Syntax, ReadError> {
    let lines = filled_lines(file.source.text);
    let first = lines.clone().next().unwrap_or_default();
    if first.starts_with("[M2]") {
        return Ok(Syntax::Macrocell);
    }
    if let Some(syntax) = find_life_signature(file)? {
        return Ok(syntax);
    }
    if after_word(first, mcell::FIRST_WORD).is_some() {
        return Ok(Syntax::Mcell);
    }
    if apgcode::is_apgcode(file.source.text) {
        return Ok(Syntax::Apgcode);
    }
    let first_of_body = lines.clone().find(|line| !line.starts_with('#')).unwrap_or_default();
    if rle::is_header(first_of_body) {
        return Ok(Syntax::Rle);
    }
    let uncommented = lines.clone().filter(|line| !is_comment(line));
    // An empty plane under another rule than Life is written in plaintext as its rule alone.
    if first.starts_with("!Rule: ") && file.source.text.strip_prefix(first) == Some("\n") {
        return Ok(Syntax::EmptyPlaintext);
    }
    if !first.is_empty() && uncommented.clone().next().is_none() {
        return Err(file.error(first, SyntaxError::OnlyComments));
    }
    if first.starts_with('!') {
        return Ok(if lines.clone().any(dblife::is_command) { Syntax::Dblife } else { Syntax::Picture });
    }
    let is_a_block = !first_of_body.is_empty() && first_of_body.bytes().all(|character| b".*".contains(&character));
    if is_a_block && lines.clone().any(|line| line.starts_with("#P") && !grid::has_word(line, &picture::PICTURE)) {
        return Ok(Syntax::Life105);
    }
    let closes_on_its_own_line = || rle::is_runs(first_of_body) && lines.clone().any(|line| line == "!");
    if has_marks_of_rle(uncommented) || closes_on_its_own_line() {
        return Ok(Syntax::Rle);
    }
    Ok(Syntax::Picture)
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// `#Life` and a version, perhaps with a space after the `#` and with comments above. The file then starts there.
fn find_life_signature(file: &mut OpenFile) -> Result<Option<Syntax>, ReadError> {
    let lines = filled_lines(file.source.text);
    let is_title = |line: &str| grid::has_word(&line[..line.floor_char_boundary(TITLE_BYTES)], &picture::PICTURE);
    let is_above_cells = |line: &&str| line.starts_with(['#', '!']) || (!rle::is_header(line) && is_title(line));
    for (index, line) in lines.clone().take_while(is_above_cells).enumerate() {
        let Some(version) = line.strip_prefix('#').and_then(|rest| after_word(rest.trim_start(), "Life")) else {
            continue;
        };
        let syntax = match version.trim() {
            "1.05" => Syntax::Life105,
            "1.06" => Syntax::Life106,
            _ if index == 0 && after_word(line, "#Life").is_some() => {
                return Err(file.error(line, SyntaxError::UnknownLifeVersion));
            }
            // Such as `# Life is a game`.
            _ => continue,
        };
        // A file that was converted to RLE may have kept its old first line among its comments.
        if lines.clone().find(|line| !line.starts_with('#')).is_some_and(rle::is_header) {
            break;
        }
        let comments = file.source.before(line);
        filled_lines(comments).filter_map(|comment| comment.strip_prefix("#R ")).for_each(|rule| file.note_rule(rule));
        titles::note_rule(comments, file);
        file.source = SourceText { text: file.source.starting_at(line) };
        return Ok(Some(syntax));
    }
    Ok(None)
}

/// A `$`, or a `!` that closes the text or some runs. Any other `!` is a stray character in a picture.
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
    let has_words = |rest: &str| rest.starts_with(|first: char| first.is_ascii_uppercase() || " cr".contains(first));
    let is_foreign = |letter: char| letter.is_alphabetic() && !picture::PICTURE.is_cell(symbols::of_character(letter));
    line.starts_with('!') || line.strip_prefix('#').is_some_and(|rest| has_words(rest) && rest.contains(is_foreign))
}
