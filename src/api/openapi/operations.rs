//! Adds to an operation what follows from its shape: who may call it, its errors, and its parameters' bounds.

use serde_json::{Value, json};

use super::schemas::{remove_null, resolve};
use crate::api::error::{self, Code, describe};
use crate::api::schemas::MAX_INTEGER;
use crate::engines::seed::Seed;

pub fn complete(path: &str, operation: &mut Value, schemas: &Value) {
    // Only a write lists `forbidden_origin` among its own errors.
    let is_write = operation["responses"].get("403").is_some();
    complete_security(operation);
    add_errors(operation, path);
    if let Some(body) = operation.get_mut("requestBody") {
        body["required"] = (body["required"] == true).into();
        remove_null(&mut body["content"]["application/json"]["schema"]);
    }
    let body = resolve(&operation["requestBody"]["content"]["application/json"]["schema"], schemas).clone();
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        let name = parameter["name"].as_str().unwrap_or_default();
        if let Some(field) = body["properties"].get(name).filter(|_| parameter["in"] == "query") {
            parameter["schema"] = query_schema(field, schemas);
            if let Some(description) = field.get("description") {
                parameter["description"] = description.clone();
            }
        }
        remove_null(&mut parameter["schema"]);
        if let Some(example) = parameter.as_object_mut().and_then(|parameter| parameter.shift_remove("example")) {
            parameter["examples"] = json!({"for instance": {"value": example}});
        }
        if parameter["in"] == "path" {
            // An example that is run untouched must not spoil what someone has stored.
            parameter["examples"] = match is_write {
                true => json!({"none: put an id of your own here": {"value": MAX_INTEGER}}),
                false => json!({"the first one created": {"value": 1}}),
            };
        }
    }
}

/// An operation needs a key, where there are keys, unless it says `security(())`.
fn complete_security(operation: &mut Value) {
    let declared = operation.as_object_mut().and_then(|operation| operation.shift_remove("security"));
    if declared != Some(json!([{}])) {
        let mut ways = vec![json!({}), json!({"api_key": []})];
        ways.extend(declared.iter().filter_map(Value::as_array).flatten().cloned());
        operation["security"] = ways.into();
    }
}

fn add_errors(operation: &mut Value, path: &str) {
    use Code::*;
    let has_tag = |tags: &[&str]| tags.iter().any(|&tag| operation["tags"][0] == tag);
    let has_body = operation.get("requestBody").is_some();
    let shared_errors: [(bool, &[Code]); 6] = [
        (operation.get("security").is_some(), &[Unauthorized, ForbiddenHost]),
        (path.contains("{id}"), &[NotFound]),
        (has_body, &[MalformedBody, BodyTimeout, BodyTooLarge, UnsupportedMediaType]),
        (!has_tag(&["Operations"]), &[InvalidRequest, WorkLimitExceeded, Overloaded]),
        (has_tag(&["Boards", "Games"]), &[DatabaseUnavailable]),
        (true, &[Internal]),
    ];
    let codes = shared_errors.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, codes)| codes);
    let responses = &mut operation["responses"];
    for &code in codes {
        let description = &mut responses[code.status().as_str()]["description"];
        let earlier = description.as_str().map(|text| format!("{text}\n\n")).unwrap_or_default();
        *description = format!("{earlier}{}", describe([code])).into();
    }
    let Some(responses) = responses.as_object_mut() else { return };
    responses.sort_keys();
    for (status, response) in responses.iter_mut().filter(|(status, _)| status.starts_with(['4', '5'])) {
        response["content"] = json!({error::MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}});
        if status == "503" {
            let seconds = json!({"type": "integer", "format": "int32"});
            response["headers"] = json!({"Retry-After": {"schema": seconds, "description": "In seconds."}});
        }
    }
}

/// The schema of a body's field as it is written in the query string.
fn query_schema(field: &Value, schemas: &Value) -> Value {
    let resolved = resolve(field, schemas);
    if resolved.get("oneOf").is_some() {
        return json!({"type": "string", "minLength": 1, "maxLength": Seed::LONGEST});
    }
    // A parameter is never in a response, so it can list today's values for a form to offer.
    if let Some(values) = resolved.get("x-extensible-enum") {
        return json!({"type": "string", "enum": values});
    }
    match resolved["maxItems"].as_u64() {
        Some(2) => json!({"type": "string", "pattern": "^-?[0-9]+,-?[0-9]+$"}),
        Some(_) => json!({"type": "string", "pattern": "^-?[0-9]+,-?[0-9]+,[0-9]+,[0-9]+$"}),
        None => field
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != "description")
            .map(|(key, value)| (key, value.clone()))
            .collect(),
    }
}
