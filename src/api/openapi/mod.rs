//! The OpenAPI document. Each route describes itself; what they all share is added here.

mod errors;
pub mod schemas;

use actix_web::App;
use serde_json::{Map, Value, json};
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;

use super::middleware::doors::needs_key;
use super::problem::ProblemBody;
use super::routes;

#[derive(OpenApi)]
#[openapi(
    info(title = "Parlor", description = include_str!("overview.md")),
    servers((url = "http://127.0.0.1:8080", description = "Parlor with its default settings")),
    tags(
        (name = "Boards", description = "Design and record Minesweeper boards"),
        (name = "Life", description = "Run the Game of Life and other birth/survival rules"),
        (name = "Shells", description = "Follow the ball in the shell game"),
        (name = "Operations", description = "Health checks and metrics"),
    ),
    components(schemas(ProblemBody))
)]
struct Overview;

pub fn document() -> Result<Value, serde_json::Error> {
    let (_, mut document) =
        App::new().into_utoipa_app().openapi(Overview::openapi()).configure(routes::documented).split_for_parts();
    (document.info.license, document.info.contact) = (None, None);
    let mut document = serde_json::to_value(document)?;
    let schemas = flattened(&document["components"]["schemas"]);
    for (path, methods) in entries(&mut document["paths"]) {
        for (method, operation) in entries(methods) {
            if path.starts_with("/life") {
                operation["parameters"] = scalars_as_parameters(operation, &schemas);
            }
            name_parameter_examples(operation);
            if needs_key(path) {
                operation["security"] = json!([{}, {"api_key": []}]);
            }
            errors::add(path, &method.to_uppercase(), operation);
        }
    }
    let description = "Needed only where the operator has set `PARLOR_API_KEYS`.";
    let bearer = json!({"type": "http", "scheme": "bearer", "description": description});
    document["components"] = json!({"schemas": schemas, "securitySchemes": {"api_key": bearer}});
    drop_unused_schemas(&mut document);
    Ok(document)
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn resolved<'a>(schema: &'a Value, schemas: &'a Value) -> &'a Value {
    schema["$ref"].as_str().and_then(|link| link.rsplit('/').next()).map_or(schema, |name| &schemas[name])
}

/// Merges what `#[serde(flatten)]` leaves as `allOf`, since only a plain object can forbid
/// unknown fields, and generated clients are simpler for it.
fn flattened(schemas: &Value) -> Value {
    fn collect(schema: &Value, schemas: &Value, properties: &mut Map<String, Value>, required: &mut Vec<Value>) {
        let schema = resolved(schema, schemas);
        items(&schema["allOf"]).for_each(|part| collect(part, schemas, properties, required));
        properties.extend(schema["properties"].as_object().cloned().unwrap_or_default());
        required.extend(items(&schema["required"]).cloned());
    }
    let mut all = schemas.clone();
    for (name, schema) in entries(&mut all) {
        if schema.get("allOf").is_some() {
            let (mut properties, mut required) = Default::default();
            collect(schema, schemas, &mut properties, &mut required);
            let description = schema.get("description").cloned();
            *schema = json!({"type": "object", "required": required, "properties": properties});
            description.into_iter().for_each(|description| schema["description"] = description);
        }
        if name.ends_with("Request") || name == "CupConstraint" {
            schema["additionalProperties"] = false.into();
        }
    }
    all
}

/// utoipa can give a parameter only one example, and no name for it.
fn name_parameter_examples(operation: &mut Value) {
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        match parameter["name"].as_str() {
            Some("id") => parameter["examples"] = json!({"the first board created": {"value": 1}}),
            Some("limit") => parameter["examples"] = json!({"a short page": {"value": 5}}),
            _ => {}
        }
    }
}

/// The parts of flattened objects, which nothing refers to any more.
fn drop_unused_schemas(document: &mut Value) {
    let text = document.to_string();
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| text.contains(&format!("\"#/components/schemas/{name}\"")));
    }
}

/// A Life route takes each scalar field in the query string too. There it has no default, because
/// a client that sent the default would override the body.
fn scalars_as_parameters(operation: &Value, schemas: &Value) -> Value {
    let body = resolved(&operation["requestBody"]["content"]["application/json"]["schema"], schemas);
    let parameters = body["properties"].as_object().into_iter().flatten().filter_map(|(name, property)| {
        let mut schema = items(&property["oneOf"]).find(|option| option["type"] != "null").unwrap_or(property).clone();
        let mut description =
            schema.as_object_mut()?.shift_remove("description").or(property.get("description").cloned());
        schema.as_object_mut()?.shift_remove("default");
        if let Some(kind) = schema["type"].get(0).cloned() {
            schema["type"] = kind;
        }
        if name == "seed" {
            schema = json!({"type": "string", "minLength": 1, "maxLength": 128});
        }
        let is_scalar = resolved(&schema, schemas)["type"].as_str().is_some_and(|kind| kind != "array");
        let is_ignored = description.as_ref()?.as_str()?.starts_with("Ignored");
        (is_scalar && !is_ignored)
            .then(|| json!({"name": name, "in": "query", "description": description.take(), "schema": schema}))
    });
    parameters.collect()
}
