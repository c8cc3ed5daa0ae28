//! Words why a text is not a pattern.

use crate::api::input::{BodyFile, RequestFields};
use crate::api::problem::{Code, Detail, Problem, quoted, quoted_excerpt};
use crate::api::routes::life::rule_wording::file_rule_problem;
use crate::games::budget::BudgetError;
use crate::games::life::area::{MAX_COORDINATE, PLANE_SIDE};
use crate::games::life::formats::error::{Alphabet, ReadError, SyntaxError};

pub const USE_DATA_BINARY: &str = "if curl sent this file, use --data-binary: -d strips the line breaks";

pub fn syntax(error: &SyntaxError) -> String {
    match error {
        SyntaxError::StraySign(sign, alphabet) => {
            let expected = match alphabet {
                Alphabet::Picture => "a cell; live are # * @ O o X x 1 ■ █ TRUE, and dead are . - _ 0 □ ░ FALSE",
                Alphabet::Rle => "a sign of RLE, which has counts, b, o, $ and !",
                Alphabet::RleWithStates => "a sign of RLE with states, which has counts, ., A to X, $ and !",
                Alphabet::Dblife => "a sign of dblife, which has counts, . and O",
                Alphabet::Apgcode => "a sign of an apgcode, which has 0 to 9 and a to z",
                Alphabet::Life105 => "a cell of Life 1.05, which is . or *",
                Alphabet::MacrocellLeaf => "a sign of an 8x8 square, which has ., * and $",
            };
            format!("{} is not {expected}", quoted(&sign.to_string()))
        }
        SyntaxError::OnlyComments => "the file has nothing but comments".into(),
        SyntaxError::UnknownLifeVersion => "the first line must be #Life 1.05 or #Life 1.06".into(),
        SyntaxError::CrowdedField => {
            "this field has a second cell; give each cell a field, or write the dead ones as .".into()
        }
        SyntaxError::NotABit(word) => format!("{} is not 0, 1, false or true", quoted_excerpt(word)),
        SyntaxError::MissingBracket => "the matrix needs a ] here".into(),
        SyntaxError::AfterMatrix(rest) => format!("{} follows the matrix", quoted_excerpt(rest)),
        SyntaxError::UnfinishedGap => "in an apgcode y needs a sign after it".into(),
        SyntaxError::WrongPopulation(found) => {
            format!("this apgcode has {found} live cells, so it must start with xs{found}")
        }
        SyntaxError::NotAnMcellLine => "a line of MCell starts with a word like #L or #D, and a space".into(),
        SyntaxError::BadBoard => "write the board's size like 60x40".into(),
        SyntaxError::BadWrap => "#WRAP must be 0 or 1".into(),
        SyntaxError::MissingCoordinate => "two coordinates are needed".into(),
        SyntaxError::BadCoordinate(word) => {
            format!("{} is not a whole number within ±{MAX_COORDINATE}", quoted_excerpt(word))
        }
        SyntaxError::AfterCoordinates(word) => format!("{} follows the two coordinates", quoted_excerpt(word)),
        SyntaxError::BadPositionComment => "write Pos=x,y".into(),
        SyntaxError::MissingSide(key) => format!("the header needs \"{key} =\" here"),
        SyntaxError::BadSide(key) => format!("{key} must be a whole number from 0 to {PLANE_SIDE}"),
        SyntaxError::MisspeltRuleKey(key) => format!("{} is not \"rule\"", quoted_excerpt(key)),
        SyntaxError::HeaderRunsOn(rest) => format!("the header runs on into {}", quoted_excerpt(rest)),
        SyntaxError::CutShort { rows, promised_rows } => {
            format!(
                "the file is cut short: it ends with no ! after {rows} of the {promised_rows} rows that its header gives"
            )
        }
        SyntaxError::ZeroCount => "a count must be at least 1".into(),
        SyntaxError::DanglingCount => "this count has no sign after it to repeat".into(),
        SyntaxError::RunBeyondPlane => format!("this run reaches beyond ±{MAX_COORDINATE}"),
        SyntaxError::FirstLineRunsOn => "the first line runs on into the pattern".into(),
        SyntaxError::CellOutsideLeaf => "this cell lies outside its 8x8 square".into(),
        SyntaxError::TooFewQuarters => "a node is a level and four quarters".into(),
        SyntaxError::TooManyQuarters => "a node has only four quarters".into(),
        SyntaxError::BadNodeNumber(word) => format!("{} is not a node's number", quoted_excerpt(word)),
        SyntaxError::BadLevel { most } => format!("a node's level must be from 1 to {most}"),
        SyntaxError::BadState(state) => format!("state {state} is neither dead nor live"),
        SyntaxError::WrongLevel { node, found, wanted } => format!("node {node} has level {found}, not {wanted}"),
        SyntaxError::UndefinedNode(node) => format!("node {node} has not been defined yet"),
        SyntaxError::SquareBeyondPlane => format!("this square has live cells beyond ±{MAX_COORDINATE}"),
    }
}

fn may_be_curls_doing(error: &SyntaxError, file: BodyFile) -> bool {
    // Under curl's default type a picture on one line is refused even if its signs are right.
    let is_in_a_picture = matches!(error, SyntaxError::StraySign(_, Alphabet::Picture));
    (file.may_have_lost_line_breaks && error.may_come_of_joined_lines())
        || (is_in_a_picture && file.is_suspected_of_curl())
}

/// `field` holds the pattern that could not be read.
pub fn read_problem(error: ReadError, field: &str, fields: &mut RequestFields) -> Problem {
    match error {
        ReadError::Syntax(at, SyntaxError::StraySign('\0' | char::REPLACEMENT_CHARACTER, _)) => {
            let detail = Detail::at(at, "this is not UTF-8 text");
            return fields.faults_or(Problem::new(Code::MalformedBody, detail.text()));
        }
        ReadError::Syntax(at, error) => {
            let mut sentence = syntax(&error);
            if fields.file.is_some_and(|file| may_be_curls_doing(&error, file)) {
                sentence = format!("{sentence}; {USE_DATA_BINARY}");
            }
            fields.fault(field, Detail::at(at, sentence));
        }
        ReadError::Rule(at, error) => return file_rule_problem(&error, at, fields),
        ReadError::BoundaryCell(at) => {
            let sentence = "this is a boundary cell (state 6); Parlor runs History and Super rules only without them";
            return fields
                .faults_or(Problem::about(Code::UnsupportedRule, fields.locate(field, Detail::at(at, sentence))));
        }
        ReadError::Budget(BudgetError::Memory) => {
            fields.fault(field, "has too many live cells to hold; send a smaller pattern");
        }
        ReadError::Budget(error) => return fields.faults_or(error),
    }
    fields.problem()
}
