//! Rewrites the derived schemas into the plain forms that client generators read well.

use serde_json::{Map, Value, json};

/// Enums to which later releases may add values. A generated enum would reject a response with a new one.
const GROWING_ENUMS: [&str; 5] = ["BlockReason", "FileFormat", "GridFormat", "Kind", "ObjectKind"];

pub fn simplify(schemas: &mut Value) {
    let derived = schemas.clone();
    for (name, schema) in schemas.as_object_mut().into_iter().flatten() {
        if GROWING_ENUMS.contains(&name.as_str()) {
            open_enum(schema);
        }
        if schema.get("allOf").or(schema.get("properties")).is_some() {
            flatten(schema, &derived);
        }
        // In a request, null is only a generous spelling of a field that is left out.
        if schema["additionalProperties"] == false {
            schema["properties"].as_object_mut().into_iter().flat_map(Map::values_mut).for_each(remove_null);
        }
    }
}

/// The schema that a `$ref` names, or else the schema itself.
pub fn resolve<'a>(schema: &'a Value, schemas: &'a Value) -> &'a Value {
    schema["$ref"].as_str().and_then(|link| schemas.get(link.rsplit('/').next()?)).unwrap_or(schema)
}

fn open_enum(schema: &mut Value) {
    let values = schema.as_object_mut().and_then(|schema| schema.shift_remove("enum")).unwrap_or_default();
    let names: Vec<&str> = values.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let description = schema["description"].as_str().unwrap_or_default();
    schema["description"] =
        format!("One of `{}`; later releases may add more. {description}", names.join("`, `")).into();
    schema["examples"] = values.clone();
    schema["x-extensible-enum"] = values;
}

/// Makes one object of a schema with flattened fields.
fn flatten(schema: &mut Value, schemas: &Value) {
    let mut properties = Map::new();
    let mut required = Vec::new();
    gather(schema, schemas, &mut properties, &mut required);
    let Some(object) = schema.as_object_mut() else { return };
    object.retain(|key, _| key != "allOf" && key != "required");
    object.insert("type".into(), "object".into());
    object.insert("properties".into(), properties.into());
    if !required.is_empty() {
        object.insert("required".into(), required.into());
    }
}

fn gather(schema: &Value, schemas: &Value, properties: &mut Map<String, Value>, required: &mut Vec<String>) {
    let schema = resolve(schema, schemas);
    // utoipa lists a struct's own fields after the flattened ones.
    let mut parts: Vec<&Value> = schema["allOf"].as_array().into_iter().flatten().collect();
    parts.sort_by_key(|part| part.get("$ref").is_some());
    for part in parts {
        gather(part, schemas, properties, required);
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        properties.insert(name.clone(), property.clone());
        if schema["required"].as_array().is_some_and(|names| names.contains(&json!(name))) {
            required.push(name.clone());
        }
    }
}

pub fn remove_null(schema: &mut Value) {
    if let Some([kind, _null]) = schema["type"].as_array().map(Vec::as_slice) {
        schema["type"] = kind.clone();
    }
    if let Some(options @ [_, _]) = schema["oneOf"].as_array().map(Vec::as_slice)
        && let Some(null) = options.iter().position(|option| option["type"] == "null")
    {
        *schema = options[1 - null].clone();
    }
}

/// Drops the schemas that were only parts of others.
pub fn remove_unused(document: &mut Value) {
    let text = document.to_string();
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| text.contains(&format!("\"#/components/schemas/{name}\"")));
    }
}
