//! Words what is wrong with a rule.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem, quoted_excerpt};
use crate::games::life::rule::families::Family;
use crate::games::life::rule::suffix::Topology;
use crate::games::life::rule::{RuleError, notation};
use crate::games::text::TextPosition;

const WHAT_RUNS: &str = "Parlor runs two-state rules on the 3x3 neighbourhood";

fn rule(error: &RuleError) -> String {
    match error {
        RuleError::NotARule(text) => {
            format!("{} is not a rule; write one like B3/S23, with counts from 0 to 8", quoted_excerpt(text))
        }
        RuleError::NotAGrid(text) => {
            format!("{} is not a grid; write one like :T30,20 or :P30,20", quoted_excerpt(text))
        }
        RuleError::TooLong { most_bytes } => format!("a rule must be at most {most_bytes} bytes long"),
        RuleError::CountTooHigh(text, neighbourhood) => {
            let most = neighbourhood.highest_count();
            format!(
                "{} has a count over {most}, which is all the neighbours that a cell has there",
                quoted_excerpt(text)
            )
        }
        RuleError::NoSuchLetter { rule, count, letter } => {
            let letters = notation::letters_of(*count);
            let letters = if letters.is_empty() { "no letters".into() } else { format!("only the letters {letters}") };
            format!("{} has {count}{letter}, but {count} takes {letters}", quoted_excerpt(rule))
        }
        RuleError::BadMap { rule, has_spaces } => {
            let advice = if *has_spaces { "; in a query string, write + as %2B" } else { "" };
            format!("{} must have 86, 22 or 6 characters of base64 after MAP{advice}", quoted_excerpt(rule))
        }
        RuleError::MisspeltName(text, name) => {
            format!("{} is not a rule; the nearest name is \"{name}\"", quoted_excerpt(text))
        }
        RuleError::UnknownName(text) => {
            format!("{} is no rule that Parlor knows, and may be a rule table; {WHAT_RUNS}", quoted_excerpt(text))
        }
        RuleError::OtherFamily(text, family) => {
            let family = match family {
                Family::Triangular => "a rule for a triangular grid",
                Family::LargerThanLife => "a Larger than Life rule",
                Family::Generations => "a Generations rule",
                Family::HexagonalWithLetters => "a non-totalistic hexagonal rule, which is read only as a MAP",
                Family::OneDimensional => "one of Wolfram's one-dimensional rules",
                Family::Table => "a rule table, or a name that Parlor does not know",
            };
            format!("{} is {family}; {WHAT_RUNS}", quoted_excerpt(text))
        }
        RuleError::OtherTopology(text, topology) => {
            let topology = match topology {
                Topology::ShiftedTorus => "a shifted torus",
                Topology::KleinBottle => "a Klein bottle",
                Topology::CrossSurface => "a cross-surface",
                Topology::Sphere => "a sphere",
                Topology::EndlessSide => "a grid with an endless side",
            };
            format!("{} is {topology}; Parlor runs the torus, the box and the plane", quoted_excerpt(text))
        }
    }
}

/// A mistake is noted beside the other faults. An unsupported rule is a problem of its own.
pub fn note_rule_error(
    error: &RuleError,
    field: &str,
    at: Option<TextPosition>,
    fields: &mut RequestFields,
) -> Result<(), Problem> {
    let detail = match at {
        Some(position) => Detail::at(position, rule(error)),
        None => Detail::Sentence(rule(error)),
    };
    if error.is_unsupported() {
        return Err(fields.faults_or(Problem::about(Code::UnsupportedRule, fields.locate(field, detail))));
    }
    fields.fault(field, detail);
    Ok(())
}

pub fn file_rule_problem(error: &RuleError, at: TextPosition, fields: &mut RequestFields) -> Problem {
    match note_rule_error(error, "grid", Some(at), fields) {
        Ok(()) => fields.problem(),
        Err(unsupported) => unsupported,
    }
}
