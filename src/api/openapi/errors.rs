//! The errors that each operation can really answer with.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::api::middleware::doors::{changes_boards, needs_key};
use crate::api::problem::{Code, MEDIA_TYPE};

fn codes(path: &str, method: &str) -> impl Iterator<Item = Code> {
    let is_post = method == "POST";
    let is_board = path.starts_with("/boards");
    let uses_database = (is_board && path != "/boards/preview") || path == "/readyz";
    let is_game = needs_key(path) && path != "/metrics";
    let does_work = is_post || (method == "GET" && path.contains("{id}"));
    let applying = [
        (Code::MalformedBody, is_post),
        (Code::Unauthorized, needs_key(path)),
        (Code::ForbiddenOrigin, changes_boards(method, path)),
        (Code::NotFound, path.contains("{id}")),
        (Code::BodyTimeout, is_post),
        (Code::BodyTooLarge, is_post),
        (Code::UnsupportedMediaType, is_post),
        (Code::InvalidRequest, is_game),
        (Code::UnsupportedRule, path.starts_with("/life") && path != "/life/random"),
        (Code::WorkLimitExceeded, does_work),
        (Code::NoGuessUnreachable, is_post && is_board),
        (Code::IdempotencyMismatch, is_post && path == "/boards"),
        (Code::Internal, true),
        (Code::Overloaded, does_work),
        (Code::DatabaseUnavailable, uses_database),
    ];
    applying.into_iter().filter_map(|(code, applies)| applies.then_some(code))
}

pub fn add(path: &str, method: &str, operation: &mut Value) {
    let mut meanings: BTreeMap<u16, Vec<String>> = BTreeMap::new();
    for code in codes(path, method) {
        let (status, meaning) = code.entry();
        meanings.entry(status).or_default().push(format!("`{}`: {meaning}.", json!(code).as_str().unwrap_or_default()));
    }
    for (status, meanings) in meanings {
        let content = json!({MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}});
        let mut response = json!({"description": meanings.join("\n\n"), "content": content});
        if status == Code::Overloaded.status() {
            response["headers"] = json!({"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}});
        }
        operation["responses"][status.to_string()] = response;
    }
}
