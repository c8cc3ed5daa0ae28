//! What stands before an RLE file's runs: comments, the size, the rule and the position.

use crate::engines::budget::Budget;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::area::{PLANE_SIDE, Point};
use crate::engines::life::formats::error::{ReadError, SyntaxError};
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::pattern::FileRule;
use crate::engines::life::rule::{RuleError, suffix};
use crate::engines::text::{Excerpt, filled_lines};

const COMMENT_COST: u64 = 100;
const SETTING_COST: u64 = 100;

/// Trying a comment as a rule, of every family.
const RULE_COST: u64 = 10_000;
const RULE_BYTE_COST: u64 = 30;

#[derive(Default)]
pub struct RleHeader<'a> {
    pub size: Option<[u64; 2]>,
    pub position: Option<Point>,
    /// The rest of the file, from its first run on.
    pub body: &'a str,
}

pub fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

pub fn read<'a>(file: &mut OpenFile<'a>, budget: &mut Budget) -> Result<RleHeader<'a>, ReadError> {
    let mut header = RleHeader::default();
    for line in filled_lines(file.source.text) {
        if line.starts_with('#') {
            header.position = read_comment(file, line, budget)?.or(header.position);
            continue;
        }
        let runs = if header.size.is_none() && is_header(line) {
            let (width, rest) = read_side(file, "x", line)?;
            let (height, rest) = read_side(file, "y", rest)?;
            header.size = Some([width, height]);
            read_settings(file, rest, budget)?
        } else if header.size.is_some() && value_of("rule", line).is_some() {
            read_settings(file, line, budget)?
        } else {
            line
        };
        if !runs.is_empty() {
            header.body = file.source.starting_at(runs);
            break;
        }
    }
    Ok(header)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// Splits `key = …` into the key and all that follows.
fn setting(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let key_length = text.find(|character: char| !character.is_ascii_alphabetic()).filter(|&length| length > 0)?;
    let (key, rest) = text.split_at(key_length);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start()))
}

fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (found, value) = setting(text)?;
    found.eq_ignore_ascii_case(key).then_some(value)
}

/// Notes the rule or gives the position, if the comment states one.
fn read_comment<'a>(file: &mut OpenFile<'a>, line: &'a str, budget: &mut Budget) -> Result<Option<Point>, ReadError> {
    budget.spend(COMMENT_COST)?;
    let Some((mark, rest)) = line.split_at_checked(2) else { return Ok(None) };
    let is_numeric =
        rest.trim_start().starts_with(|character: char| character.is_ascii_digit() || "+-".contains(character));
    if mark.eq_ignore_ascii_case("#R") {
        budget.spend(RULE_COST + RULE_BYTE_COST * rest.len().min(FileRule::LONGEST) as u64)?;
    }
    match mark {
        "#C" if rest.starts_with("XRLE") => return read_extended_comment(file, rest),
        // Golly writes a rule after #R in other formats, and some people do so here.
        "#R" | "#r" if starts_like_a_rule(rest) => file.note_rule(rest),
        "#r" if rest.starts_with(char::is_whitespace) || is_numeric => file.note_rule(rest),
        "#P" | "#R" if is_numeric => return file.read_point(rest).map(Some),
        _ => {}
    }
    Ok(None)
}

/// Golly's `#CXRLE Pos=x,y Gen=n`.
fn read_extended_comment(file: &OpenFile, comment: &str) -> Result<Option<Point>, ReadError> {
    let Some(at) = comment.find("Pos").or(comment.find("pos")) else { return Ok(None) };
    let setting = &comment[at..];
    let value = value_of("Pos", setting).ok_or_else(|| file.error(setting, SyntaxError::BadPositionComment))?;
    let position = value.split("Gen").next().unwrap_or(value);
    file.read_point(position).map(Some)
}

fn starts_like_a_rule(text: &str) -> bool {
    let text = text.trim_start();
    let start = &text[..text.floor_char_boundary(FileRule::LONGEST)];
    let first_word = start.split_whitespace().next().unwrap_or_default();
    let has_counts = first_word.contains(|character: char| character.is_ascii_digit());
    let (rule, _) = suffix::split(start);
    has_counts && !matches!(AnyRule::parse(rule, None), Err(RuleError::NotARule(_) | RuleError::UnknownName(_)))
}

/// Reads `x = 3`, and gives what follows it too.
fn read_side<'a>(file: &OpenFile, key: &'static str, text: &'a str) -> Result<(u64, &'a str), ReadError> {
    let value = value_of(key, text).ok_or_else(|| file.error(text, SyntaxError::MissingSide(key)))?;
    let digit_count = value.find(|character: char| !character.is_ascii_digit()).unwrap_or(value.len());
    let (digits, rest) = value.split_at(digit_count);
    match digits.parse() {
        Ok(side) if side <= PLANE_SIDE => Ok((side, rest)),
        _ => Err(file.error(value, SyntaxError::BadSide(key))),
    }
}

/// Reads the rule, and skips the settings of other programs, such as `h = 4`. Gives what follows.
///
/// A rule may have commas and spaces of its own. So a value ends at a comma before another setting;
/// failing that, at a space if runs follow on the line; and else with the line.
fn read_settings<'a>(file: &mut OpenFile<'a>, line: &'a str, budget: &mut Budget) -> Result<&'a str, ReadError> {
    // Both are kept from one setting to the next, so that the line is scanned only once.
    let last_run_mark = line.rfind(['$', '!']);
    let mut next_comma = comma_before_setting(line, 0);
    let mut rest = line;
    while let Some((key, value)) = setting(rest) {
        budget.spend(SETTING_COST)?;
        let start = line.len() - value.len();
        if next_comma.is_some_and(|at| at < start) {
            next_comma = comma_before_setting(line, start);
        }
        let length = match next_comma {
            Some(at) => at - start,
            None if last_run_mark.is_some_and(|at| at >= start) => value.find(char::is_whitespace).unwrap_or(0),
            None => value.len(),
        };
        if key.eq_ignore_ascii_case("rule") {
            file.note_rule(value[..length].trim_end_matches(','));
        } else if key.len() > 1 && key.starts_with(['r', 'R']) {
            return Err(file.error(key, SyntaxError::MisspeltRuleKey(Excerpt::of(key))));
        }
        rest = &value[length..];
        if length == 0 && next_comma.is_none() {
            break;
        }
    }
    let runs = rest.trim_start_matches(is_separator);
    if !runs.is_empty() && runs.len() == rest.len() {
        return Err(file.error(rest, SyntaxError::HeaderRunsOn(Excerpt::of(rest))));
    }
    Ok(runs)
}

fn comma_before_setting(line: &str, mut from: usize) -> Option<usize> {
    loop {
        let comma = from + line[from..].find(',')?;
        let after = line[comma..].trim_start_matches(is_separator);
        if setting(after).is_some() {
            return Some(comma);
        }
        from = line.len() - after.len();
    }
}
