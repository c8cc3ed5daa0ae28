//! Mirek Wójtowicz's MCell: lines of settings, and `#L` lines of runs. It is only read.

use super::error::{ReadError, SyntaxError};
use super::file::OpenFile;
use super::rle;
use super::states::States;
use crate::engines::budget::Budget;
use crate::engines::life::area::{Area, PLANE_SIDE, Point};
use crate::engines::life::pattern::{FileRule, Pattern, PatternKind};
use crate::engines::life::rule::RuleError;
use crate::engines::text::{Excerpt, filled_lines};

pub const FIRST_WORD: &str = "#MCell";

const LINE_COST: u64 = 60;

/// The games whose `#RULE` is written as Golly writes it. In others the same text means another rule.
const GAMES_IN_USUAL_NOTATION: [&str; 3] = ["Life", "Generations", "Larger than Life"];

#[derive(Default)]
struct McellSettings<'a> {
    game: Option<&'a str>,
    rule: Option<&'a str>,
    /// Golly's own line, which overrides the game and the rule.
    golly_rule: Option<&'a str>,
    board: Option<([u64; 2], &'a str)>,
    wraps: bool,
}

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let settings = McellSettings::read(file, budget)?;
    let rule = settings.file_rule(file);
    let has_known_states = rule.rule.is_ok();
    file.set_rule(rule);
    let states = match file.states() {
        States::Two if has_known_states => States::Ages(2),
        States::Numbered(count) => States::Ages(count),
        states => states,
    };
    let lines = filled_lines(file.source.text).map(key_and_value);
    let lines = lines.filter(|&(key, runs)| key == "#L" && !runs.is_empty()).map(|(_, runs)| runs);
    let cells = rle::read_runs(file, lines, Some(states), 0, budget)?;
    let Some((board, _)) = settings.board else { return Ok(Pattern::from_top_left(cells, [0, 0])) };
    let offset = offset_on_board(cells.bounds().unwrap_or_default(), board);
    Ok(Pattern::scattered(PatternKind::PositionedFile, cells.moved(offset, budget)?))
}

fn key_and_value(line: &str) -> (&str, &str) {
    let (key, value) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (key, value.trim_start())
}

/// Centres the cells, with any odd margin above and to the left. Positions count from the middle.
fn offset_on_board(live: Area, board: [u64; 2]) -> Point {
    live.offset_to([0, 1].map(|axis| {
        let side = board[axis] as i64;
        (side + 1 - live.size()[axis] as i64) / 2 - side / 2
    }))
}

impl<'a> McellSettings<'a> {
    fn read(file: &OpenFile<'a>, budget: &mut Budget) -> Result<Self, ReadError> {
        let mut lines = filled_lines(file.source.text);
        if let Some(first) = lines.next().filter(|first| first.matches('#').count() > 1) {
            return Err(file.error(first, SyntaxError::FirstLineRunsOn));
        }
        let mut settings = Self::default();
        for line in lines {
            budget.spend(LINE_COST)?;
            let (key, value) = key_and_value(line);
            match key {
                "#GAME" => settings.game = Some(value),
                "#RULE" => settings.rule = Some(value),
                "#GOLLY" => settings.golly_rule = Some(value),
                "#BOARD" => {
                    let size = board_size(value).ok_or_else(|| file.error(value, SyntaxError::BadBoard))?;
                    settings.board = (size != [0, 0]).then_some((size, value));
                }
                "#WRAP" if matches!(value, "0" | "1") => settings.wraps = value == "1",
                "#WRAP" => return Err(file.error(value, SyntaxError::BadWrap)),
                // To pass over such a line might be to lose cells.
                _ if !key.starts_with('#') || (key.starts_with("#L") && key.contains(['.', '$'])) => {
                    return Err(file.error(line, SyntaxError::NotAnMcellLine));
                }
                _ => {}
            }
        }
        Ok(settings)
    }

    /// The rule, with the board as its suffix.
    fn file_rule(&self, file: &OpenFile) -> FileRule {
        let stated = self.golly_rule.or(self.rule);
        let place = stated.or(self.board.map(|(_, text)| text)).unwrap_or(file.source.text);
        let mut rule = FileRule::parse(stated.unwrap_or_default(), file.position_of(place));
        if let Some(([width, height], _)) = self.board {
            let edges = if self.wraps { 'T' } else { 'P' };
            rule.bounds = FileRule::parse(&format!(":{edges}{width},{height}"), rule.at).bounds;
        }
        let is_usual = |game: &str| GAMES_IN_USUAL_NOTATION.iter().any(|usual| usual.eq_ignore_ascii_case(game));
        if let Some(game) = self.game.filter(|&game| !is_usual(game) && self.golly_rule.is_none()) {
            rule.at = file.position_of(game);
            rule.name = Excerpt::of(game).to_string();
            rule.rule = Err(RuleError::UnknownName(Excerpt::of(game)));
        }
        rule
    }
}

fn board_size(text: &str) -> Option<[u64; 2]> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side <= PLANE_SIDE);
    let (width, height) = text.split_once(['x', 'X'])?;
    Some([side(width)?, side(height)?])
}
