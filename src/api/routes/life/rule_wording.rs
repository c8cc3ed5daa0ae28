//! Words what is wrong with a rule.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem, quoted_excerpt};
use crate::games::life::rule::RuleError;
use crate::games::life::rule::families::Family;
use crate::games::life::rule::suffix::Topology;
use crate::games::text::TextPosition;

fn rule(error: &RuleError) -> String {
    match error {
        RuleError::NotARule(text) => {
            format!("{} is not a rule; write one like B3/S23, with counts from 0 to 8", quoted_excerpt(text))
        }
        RuleError::NotAGrid(text) => {
            format!("{} is not a grid; write one like :T30,20 or :P30,20", quoted_excerpt(text))
        }
        RuleError::TooLong { most_bytes } => format!("a rule must be at most {most_bytes} bytes long"),
        RuleError::UnknownName(text) => format!("{} is not a birth/survival rule", quoted_excerpt(text)),
        RuleError::OtherFamily(text, family) => {
            let family = match family {
                Family::OtherNeighbourhood => "a rule for another neighbourhood",
                Family::LargerThanLife => "a Larger than Life rule",
                Family::Generations => "a Generations rule",
                Family::NonTotalistic => "a non-totalistic rule",
                Family::OneDimensional => "a one-dimensional rule",
                Family::Named => "a rule known by its name",
            };
            let text = quoted_excerpt(text);
            format!("{text} is {family}; Parlor runs two-state birth/survival rules over eight neighbours")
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
