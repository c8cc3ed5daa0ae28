//! Run-length encoding, the usual format of Golly and LifeWiki.

use super::recognise::{FLATTENED, File};
use super::{Format, read_point};
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::cells::{Area, Cells, CellsBuilder, MAX_COORDINATE, Point};
use crate::games::life::pattern::{Anchor, Pattern};
use crate::games::life::rule::{self, Bounds, Rule, RuleError};
use crate::games::output::Output;
use crate::games::refusal::{Refusal, quoted};
use crate::games::text::{SourceText, lines};

const LONGEST_SIDE: u64 = 2 * MAX_COORDINATE as u64 + 1;
const LINE_LENGTH: usize = 70;

pub fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

pub fn is_runs(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || "bo$".contains(sign))
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || sign == ','
}

/// Splits `key = …` into the key and all that follows.
fn setting(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let (key, rest) = text.split_at(text.find(|sign: char| !sign.is_ascii_alphabetic()).filter(|&end| end > 0)?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start()))
}

fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    setting(text).filter(|(found, _)| found.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

pub fn read(file: &mut File, budget: &mut Budget) -> Result<Pattern, Refusal> {
    let source = file.source;
    let (mut position, mut size, mut body) = (None, None, "");
    for line in lines(source.text).map(str::trim).filter(|line| !line.is_empty()) {
        let mut runs = "";
        if line.starts_with('#') {
            budget.spend(500)?;
            position = read_comment(file, line)?.or(position);
        } else if size.is_none() && is_header(line) {
            (size, runs) = read_header(file, line).map(|(size, runs)| (Some(size), runs))?;
        } else if size.is_some() && value_of("rule", line).is_some() {
            runs = read_settings(file, line)?;
        } else {
            runs = line;
        }
        if !runs.is_empty() {
            body = source.from(runs);
            break;
        }
    }
    let cells = read_runs(source, body, size.is_some(), budget)?;
    let ([width, height], [right, bottom]) = (size.unwrap_or_default(), cells.bounds().end());
    let area = Area::sized(width.max(right as u64), height.max(bottom as u64));
    let (anchor, offset) = position.map_or((Anchor::Loose, [0, 0]), |position| (Anchor::Middle, position));
    Ok(Pattern::new(Format::Rle, cells.moved(offset), area.moved(offset), anchor))
}

/// Gives the position, if the comment states one.
fn read_comment<'a>(file: &mut File<'a>, line: &'a str) -> Result<Option<Point>, Refusal> {
    let is_numeric =
        |rest: &str| rest.trim_start().starts_with(|sign: char| sign.is_ascii_digit() || "+-".contains(sign));
    let is_a_rule = |rest: &str| {
        let has_counts =
            rest.split_whitespace().next().is_some_and(|word| word.contains(|sign: char| sign.is_ascii_digit()));
        has_counts && rest.len() < 1000 && !matches!(Rule::parse(rule::split(rest).0), Err(RuleError::Invalid(_)))
    };
    match line.split_at_checked(2) {
        Some(("#C", rest)) if rest.starts_with("XRLE") => {
            let Some(at) = rest.find("Pos").or(rest.find("pos")) else { return Ok(None) };
            let position =
                value_of("Pos", &rest[at..]).ok_or_else(|| file.source.fault(&rest[at..], "write Pos=x,y"))?;
            return read_point(file.source, &position[..position.find("Gen").unwrap_or(position.len())]).map(Some);
        }
        // Golly writes a rule after #R in other formats, and some people do so here.
        Some(("#R" | "#r", rule)) if is_a_rule(rule) => file.note_rule(rule),
        Some(("#r", rule)) if rule.starts_with(char::is_whitespace) || is_numeric(rule) => file.note_rule(rule),
        Some(("#P" | "#R", position)) if is_numeric(position) => return read_point(file.source, position).map(Some),
        _ => {}
    }
    Ok(None)
}

/// Gives the size, and any runs that stand on the header's own line.
fn read_header<'a>(file: &mut File<'a>, line: &'a str) -> Result<([u64; 2], &'a str), Refusal> {
    let source = file.source;
    let side = |key: &str, text: &'a str| {
        let value =
            value_of(key, text).ok_or_else(|| source.fault(text, format!("the header needs \"{key} =\" here")))?;
        let (digits, rest) = value.split_at(value.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(value.len()));
        let number = digits.parse().ok().filter(|&number| number <= LONGEST_SIDE);
        let fault = || source.fault(value, format!("{key} must be a whole number from 0 to {LONGEST_SIDE}"));
        number.map(|number| (number, rest)).ok_or_else(fault)
    };
    let (width, rest) = side("x", line)?;
    let (height, rest) = side("y", rest)?;
    Ok(([width, height], read_settings(file, rest)?))
}

/// Reads the rule, and skips the settings of other programs, such as `h = 4`. Gives what follows.
fn read_settings<'a>(file: &mut File<'a>, mut rest: &'a str) -> Result<&'a str, Refusal> {
    while let Some((key, value)) = setting(rest) {
        // A rule may have commas and spaces of its own.
        let next = value.match_indices(',').take(20).map(|(at, _)| at).find(|&at| setting(&value[at..]).is_some());
        let before_runs = || value.contains(['$', '!']).then(|| value.find(char::is_whitespace).unwrap_or(0));
        let end = next.or_else(before_runs).unwrap_or(value.len());
        if key.eq_ignore_ascii_case("rule") {
            file.note_rule(value[..end].trim_end_matches(','));
        } else if key.len() > 1 && key.starts_with(['r', 'R']) {
            return Err(file.source.fault(key, format!("{} is not \"rule\"", quoted(key))));
        }
        rest = &value[end..];
    }
    let runs = rest.trim_start_matches(is_separator);
    if !runs.is_empty() && runs.len() == rest.len() {
        return Err(file.source.fault(rest, format!("the header runs on into {}; {FLATTENED}", quoted(rest))));
    }
    Ok(runs)
}

/// Under a header, `.` and `A` are also cells, as Golly writes them for some algorithms.
fn read_runs(source: SourceText, body: &str, has_header: bool, budget: &mut Budget) -> Result<Cells, Refusal> {
    let mut cells = CellsBuilder::default();
    let (mut x, mut y) = (0, 0);
    // The count so far, and where it starts.
    let mut count: Option<(u64, &str)> = None;
    'lines: for line in lines(body).filter(|line| !line.trim_start().starts_with('#')) {
        for (at, sign) in line.char_indices() {
            let here = &line[at..];
            if let Some(digit) = sign.to_digit(10) {
                let (number, start) = count.unwrap_or((0, here));
                count = Some((number.saturating_mul(10).saturating_add(digit.into()), start));
                continue;
            }
            let (length, start) = count.unwrap_or((1, here));
            match sign {
                '!' => break 'lines,
                'b' | 'o' => x = length.saturating_add(x),
                '.' | 'A' if has_header => x = length.saturating_add(x),
                '$' => (x, y) = (0, length.saturating_add(y)),
                _ if sign.is_whitespace() => continue,
                _ => return Err(source.stray(here, "a sign of RLE, which has counts, b, o, $ and !")),
            }
            if length == 0 {
                return Err(source.fault(start, "a count must be at least 1"));
            }
            if x.max(y) > LONGEST_SIDE {
                return Err(source.fault(start, format!("this run reaches beyond ±{MAX_COORDINATE}")));
            }
            if matches!(sign, 'o' | 'A') {
                cells.add_run([(x - length) as i64, y as i64], length, budget)?;
            }
            count = None;
        }
    }
    match count {
        Some((_, start)) => Err(source.fault(start, "this count has no b, o or $ after it")),
        None => Ok(cells.finish()),
    }
}

pub fn write(
    cells: &Cells,
    area: Area,
    rule: Rule,
    bounds: Option<Bounds>,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Area { left, top, width, height } = area;
    if bounds.is_none() {
        out.text(&format!("#CXRLE Pos={left},{top}")).end_line();
    }
    let suffix = bounds.map(|bounds| bounds.to_string()).unwrap_or_default();
    out.text(&format!("x = {width}, y = {height}, rule = {rule}{suffix}")).end_line();
    let mut text = Wrapped { line_start: out.bytes.len(), out };
    let (mut x, mut y) = (left, top);
    for run in cells.runs() {
        text.out.pay(8, budget)?;
        if run.y > y {
            text.add(run.y - y, b'$');
            (x, y) = (left, run.y);
        }
        text.add(run.x - x, b'b');
        text.add(run.length, b'o');
        x = run.x + run.length;
    }
    text.add(1, b'!');
    out.end_line();
    Ok(())
}

/// Breaks lines between runs.
struct Wrapped<'a> {
    out: &'a mut Output,
    line_start: usize,
}

impl Wrapped<'_> {
    #[inline]
    fn add(&mut self, count: i64, sign: u8) {
        if count == 0 {
            return;
        }
        let digits = if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if self.out.bytes.len() - self.line_start + digits >= LINE_LENGTH {
            self.line_start = self.out.end_line().bytes.len();
        }
        if count > 1 {
            self.out.number(count);
        }
        self.out.bytes.push(sign);
    }
}
