//! Words what is wrong with a rule.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem};
use crate::games::life::rule::RuleError;
use crate::games::text::TextPosition;

/// A mistake is noted beside the other faults. An unsupported rule is a problem of its own.
pub fn note_rule_error(
    error: &RuleError,
    field: &str,
    at: Option<TextPosition>,
    fields: &mut RequestFields,
) -> Result<(), Problem> {
    let detail = match at {
        Some(position) => Detail::at(position, error.to_string()),
        None => Detail::Sentence(error.to_string()),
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
