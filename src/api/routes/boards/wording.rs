//! Words Minesweeper's errors for callers, and points each to its field.

use crate::api::choice::Choice;
use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem, quoted_excerpt};
use crate::games::mines::formats::error::{BoardError, Form, MbfError, TextFault};
use crate::games::mines::minefield::{Cell, MAX_SIDE, Size};
use crate::games::mines::recipe::{MakeError, RecipeError};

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

/// Gives what was read, or notes why the field `name` holds none. In a list, each line is an item.
pub fn drawn<T>(
    read: Result<T, BoardError>,
    name: &str,
    is_list: bool,
    fields: &mut RequestFields,
) -> Result<Option<T>, Problem> {
    match read {
        Ok(value) => return Ok(Some(value)),
        Err(BoardError::Budget(error)) => return Err(fields.faults_or(error)),
        Err(BoardError::SizeOutOfRange) => {
            fields.fault(name, format!("must have 1 to {MAX_SIDE} rows of 1 to {MAX_SIDE} cells"));
        }
        Err(BoardError::At(at, fault)) => {
            let path = if is_list { format!("{name}/{}", at.line - 1) } else { name.to_owned() };
            fields.fault(path, Detail::at(at, text_fault(fault)));
        }
        Err(BoardError::Ambiguous(first, second)) => {
            let [first, second] = [first, second].map(form);
            fields.fault(name, format!("could be {first} or {second}, which differ; draw it with * and . instead"));
        }
        Err(BoardError::Mbf(error)) => fields.fault(name, format!("looks like MBF, but {}", mbf_error(error))),
    }
    Ok(None)
}

fn text_fault(fault: TextFault) -> String {
    match fault {
        TextFault::NotACell(sign) => {
            format!("{} is not a cell; a mine is *, and safe are ., -, a digit or a space", quoted_excerpt(&sign))
        }
        TextFault::Ragged { length, first_length } => {
            format!("this row has {length} cells, but the first row has {first_length}")
        }
        TextFault::WrongCount { shown, count } => format!("this cell shows {shown}, but its count of mines is {count}"),
        TextFault::WrongSizeLine { size: Size { width, height }, mines } => {
            let with_mines = mines.map(|mines| format!(" with {}", counted(mines, "mine"))).unwrap_or_default();
            format!("this size does not fit the rows under it, which are {width}x{height}{with_mines}")
        }
        TextFault::FrameNotClosed => "the frame is not closed here".into(),
        TextFault::NotAGameId => "a game id is WxH:x,y, then u or m, then hex digits; a random seed is not read".into(),
        TextFault::GameIdLength { digits } => format!("a game id of this size has {digits} hex digits"),
        TextFault::StartOffBoard => "the first click is off the board".into(),
        TextFault::NotACellOfAPosition(sign) => {
            format!("{} is not a cell; an open one is 0 to 8, and covered are ?, H, # and F", quoted_excerpt(&sign))
        }
        TextFault::DotBesideZero => "a . is an open zero beside ?, H or #, but this position writes zeros as 0".into(),
    }
}

fn form(form: Form) -> &'static str {
    match form {
        Form::Tatham => "a game id",
        Form::Emoji => "emoji",
        Form::Frame => "a framed drawing",
        Form::SizeLine => "a drawing under a size line",
        Form::MbfHex => "MBF in hex",
        Form::Counts => "a matrix of counts",
        Form::Letters => "a drawing",
        Form::Bits => "a matrix of 0 and 1",
    }
}

fn mbf_error(error: MbfError) -> String {
    match error {
        MbfError::Length { found, expected } => format!("has {found} bytes where its header calls for {expected}"),
        MbfError::NoCells => "its width or height is 0".into(),
        MbfError::MineOffBoard([x, y]) => format!("its mine at [{x}, {y}] is off the board"),
        MbfError::RepeatedMine([x, y]) => format!("it has the mine at [{x}, {y}] twice"),
    }
}

pub fn note_recipe_error(error: RecipeError, fields: &mut RequestFields) {
    match error {
        RecipeError::NoMines => fields.fault("mines", "must be at least 1 on a random board"),
        RecipeError::TooManyMines { most, size: Size { width, height }, start } => {
            let opening = start.map(|[x, y]| format!(" that opens at [{x}, {y}]")).unwrap_or_default();
            fields.fault("mines", format!("must be at most {most} on a {width}x{height} board{opening}"));
        }
        RecipeError::SeedOnDesign => fields.fault("seed", "is only for random boards, not for a design"),
        RecipeError::StartIsMine([x, y]) => {
            fields.fault("start", format!("must be a safe cell, but [{x}, {y}] is a mine"));
        }
    }
}

impl From<MakeError> for Problem {
    fn from(error: MakeError) -> Self {
        let unreachable = |detail: &str| Self::new(Code::NoGuessUnreachable, detail);
        match error {
            MakeError::NoBoardFound(None) => {
                unreachable("no board that needs no guess was found; lower mines, or move start")
            }
            MakeError::NoBoardFound(Some(difficulty)) => {
                unreachable(&format!("no {} board was found; change mines, the size or difficulty", difficulty.name()))
            }
            MakeError::DesignNeedsGuess(position) => {
                unreachable("this design needs a guess: deduction alone gets from start to position, and no further")
                    .with_position(position.rows())
            }
            MakeError::DesignTooTangled(position) => {
                unreachable("this design is not proven: deduction gets from start to position, which is too tangled")
                    .with_position(position.rows())
            }
            MakeError::WrongGrade { asked, found } => {
                unreachable(&format!("this design is {}, not {}", found.name(), asked.name()))
            }
            MakeError::WrongDeduction => Self::internal("the solver made a wrong deduction"),
            MakeError::Budget(error) => error.into(),
        }
    }
}
