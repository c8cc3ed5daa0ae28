//! The OpenAPI document.

use serde_json::{Value, json};

use crate::beginner;
use crate::harness::Server;
use crate::harness::document::{DOCUMENT, operations};

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The query string that Swagger UI fills in.
fn example_query(operation: &Value) -> String {
    let parameters =
        operation["parameters"].as_array().into_iter().flatten().filter(|parameter| parameter["in"] == "query");
    let pair = |parameter: &Value| {
        let (_, example) = entries(&parameter["examples"]).next()?;
        Some(format!("{}={}", parameter["name"].as_str()?, example["value"].as_str()?))
    };
    parameters.filter_map(pair).collect::<Vec<_>>().join("&")
}

#[test]
fn the_committed_document_is_the_served_one() {
    let is_current = Server::start().get("/openapi.json").text() == include_str!("../../openapi/openapi.json");
    assert!(is_current, "regenerate it with: cargo run -- openapi > openapi/openapi.json");
}

#[test]
fn every_operation_has_a_summary_and_examples_that_succeed() {
    let server = Server::start();
    server.post("/boards", &beginner()).ok();
    (0..2).for_each(|_| drop(server.post("/games", &json!({"preset": "beginner"})).ok()));
    for (path, methods) in entries(&server.get("/openapi.json").json()["paths"]) {
        for (method, operation) in entries(methods) {
            assert!(operation["summary"].is_string(), "{method} {path}");
            let mut bodies = Vec::new();
            for (media_type, content) in entries(&operation["requestBody"]["content"]) {
                let texts = entries(&content["examples"]).map(|(_, example)| &example["value"]);
                bodies.extend(
                    texts.map(|value| (&media_type[..], value.as_str().map_or_else(|| value.to_string(), Into::into))),
                );
            }
            assert_eq!(bodies.is_empty(), operation.get("requestBody").is_none(), "{method} {path}");
            // Only a game that has ended has a review.
            if (method == "delete" && path.contains("{id}")) || path.ends_with("/review") {
                continue;
            }
            // A resigned game would take no hint.
            let id = if path.ends_with("/resign") { "2" } else { "1" };
            let address = format!("{}?{}", path.replace("{id}", id), example_query(operation));
            bodies.resize(bodies.len().max(1), ("application/json", String::new()));
            for (media_type, body) in bodies {
                let reply = server.send(&method.to_uppercase(), &address, &[("content-type", media_type)], body).ok();
                assert!(operation["responses"].get(reply.status.to_string()).is_some(), "{method} {path}");
            }
        }
    }
}

#[test]
fn no_example_changes_or_deletes_what_is_stored() {
    let server = Server::start();
    let board = server.post("/boards", &beginner()).ok();
    server.post("/games", &json!({"board_id": 1})).ok();
    let is_a_change =
        |method: &str, template: &str| method != "GET" && template.contains("{id}") && !template.ends_with("/play");
    for (method, template, operation) in operations().filter(|(method, template, _)| is_a_change(method, template)) {
        let (_, id) = entries(&operation["parameters"][0]["examples"]).next().unwrap();
        let body = entries(&operation["requestBody"]["content"]["application/json"]["examples"]).next();
        let body = body.map(|(_, example)| example["value"].to_string()).unwrap_or_default();
        server.send(&method, &template.replace("{id}", &id["value"].to_string()), &[], body).problem(404, "not_found");
    }
    assert_eq!(server.get("/boards/1").text(), board.text());
    let delete_games = format!("/games?{}", example_query(&DOCUMENT["paths"]["/games"]["delete"]));
    assert_eq!(server.send("DELETE", &delete_games, &[], "").json(), json!({"deleted": 0}));
}

#[test]
fn every_documented_field_and_parameter_is_one_that_the_route_knows() {
    let server = Server::start();
    server.post("/boards", &beginner()).ok();
    server.post("/games", &json!({"preset": "beginner"})).ok();
    let document = server.get("/openapi.json").json();
    for (path, methods) in entries(&document["paths"]) {
        let Some(link) = methods["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str()
        else {
            continue;
        };
        let body: Value = entries(&document.pointer(&link[1..]).unwrap()["properties"])
            .map(|(name, _)| (name, Value::Null))
            .collect();
        let path = path.replace("{id}", "1");
        let parameters = methods["post"]["parameters"].as_array().into_iter().flatten();
        let queries = parameters
            .filter(|parameter| parameter["in"] == "query")
            .map(|parameter| format!("?{}=", parameter["name"].as_str().unwrap()));
        for query in queries.chain([String::new()]) {
            let response = server.post_loosely(&format!("{path}{query}"), &body).text();
            assert!(!response.contains("not a known") && !response.contains("belongs in"), "{path}{query}: {response}");
        }
        server.post(&path, &json!({"unknown": 1})).blames(&["/unknown"]);
        server.post(&format!("{path}?unknown="), &json!({})).mentions("unknown is not a known parameter");
    }
}

/// A field that lacks `#[garde(dive)]` would take an unknown name, or a seed that is too long, for one left out.
#[test]
fn every_choice_refuses_an_unknown_name_and_every_seed_a_long_one() {
    let server = Server::start();
    server.post("/boards", &beginner()).ok();
    server.post("/games", &json!({"preset": "beginner"})).ok();
    let unknown = "x".repeat(200);
    let resolved =
        |schema: &'static Value| schema["$ref"].as_str().map_or(schema, |link| DOCUMENT.pointer(&link[1..]).unwrap());
    let is_a_choice = |name: &str, schema: &'static Value| {
        let is_used = !schema["description"].as_str().unwrap_or_default().starts_with("Not used");
        is_used
            && (name == "seed" || ["enum", "x-extensible-enum"].iter().any(|key| resolved(schema).get(key).is_some()))
    };
    let mut checked = 0;
    for (method, template, operation) in operations() {
        let path = template.replace("{id}", "1");
        let fields =
            entries(&resolved(&operation["requestBody"]["content"]["application/json"]["schema"])["properties"]);
        for (name, _) in fields.filter(|(name, schema)| is_a_choice(name, schema)) {
            server
                .send(&method, &path, &[], json!({name: unknown}).to_string())
                .mentions(&format!(r#""pointer":"/{name}""#));
            checked += 1;
        }
        for parameter in operation["parameters"].as_array().into_iter().flatten() {
            let name = parameter["name"].as_str().unwrap();
            if is_a_choice(name, &parameter["schema"]) {
                server
                    .send(&method, &format!("{path}?{name}={unknown}"), &[], "{}")
                    .mentions(&format!(r#""parameter":"{name}""#));
                checked += 1;
            }
        }
    }
    assert!(checked > 30);
}

#[test]
fn each_operation_is_guarded_as_its_description_says() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key")]);
    let mut open = Vec::new();
    let mut writes = Vec::new();
    for (method, template, operation) in operations() {
        let path = template.replace("{id}", "1");
        let documents = |status: &str| operation["responses"].get(status).is_some();

        let needs_key = server.send(&method, &path, &[], "").status == 401;
        assert_eq!([documents("401"), operation.get("security").is_some()], [needs_key; 2], "{method} {template}");
        if !needs_key {
            open.push(template);
        }
        let from_elsewhere = [("authorization", "Bearer key"), ("origin", "https://elsewhere.example")];
        let is_write = server.send(&method, &path, &from_elsewhere, "").status == 403;
        let description = operation["responses"]["403"]["description"].as_str().unwrap_or_default();
        assert_eq!(description.contains("forbidden_origin"), is_write, "{method} {template}");
        if is_write {
            writes.push(format!("{method} {template}"));
        }
    }
    assert_eq!(open, ["/healthz", "/readyz"]);
    writes.sort();
    assert_eq!(
        writes,
        [
            "DELETE /boards/{id}",
            "DELETE /boards/{id}/invitation",
            "DELETE /games",
            "DELETE /games/{id}",
            "PATCH /boards/{id}",
            "PATCH /games/{id}",
            "POST /boards",
            "POST /boards/{id}/games",
            "POST /boards/{id}/invitation",
            "POST /games",
            "POST /games/{id}/hint",
            "POST /games/{id}/moves",
            "POST /games/{id}/resign",
        ]
    );
}

#[test]
fn each_operation_is_allowed_and_counted_under_its_own_path() {
    let server = Server::start();
    for (method, template, operation) in operations() {
        let path = template.replace("{id}", "1");
        let status = server.send(&method, &path, &[], "").status;
        assert!(operation["responses"].get(status.to_string()).is_some(), "{method} {template}: {status}");
        let labels = format!(r#"status="{status}",method="{method}",route="{template}""#);
        assert!(server.metric(&format!("parlor_http_requests_total{{{labels}}}")) >= 1.0);

        let refusal = server.send("TRACE", &path, &[], "");
        let mut allowed: Vec<&str> = refusal.header("allow").split(", ").filter(|&name| name != "HEAD").collect();
        let mut documented: Vec<String> =
            entries(&DOCUMENT["paths"][template]).map(|(name, _)| name.to_uppercase()).collect();
        allowed.sort_unstable();
        documented.sort_unstable();
        assert_eq!(allowed, documented);
    }
}

#[test]
fn every_reference_leads_to_a_schema() {
    for link in DOCUMENT.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = link.split('"').next().unwrap();
        assert!(DOCUMENT.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn each_number_is_refused_just_outside_its_documented_bounds() {
    let server = Server::start();
    let mut checked = 0;
    for (method, template, operation) in operations().filter(|(_, template, _)| !template.contains("{id}")) {
        let Some(link) = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str() else {
            continue;
        };
        for (name, schema) in entries(&DOCUMENT.pointer(&link[1..]).unwrap()["properties"]) {
            if schema["type"] != "integer" || schema["description"].as_str().unwrap().starts_with("Not used") {
                continue;
            }
            let [least, most] = ["minimum", "maximum"].map(|bound| schema[bound].as_i64().expect(name));
            for number in [json!(least - 1), json!(most + 1), json!(1e30)] {
                let problem = server
                    .send(&method, template, &[], json!({name: number}).to_string())
                    .problem(422, "invalid_request");
                let errors = problem["errors"].as_array().unwrap();
                let is_blamed = |error: &Value| error["pointer"] == format!("/{name}");
                assert!(errors.iter().any(is_blamed), "{template} {name}={number}: {problem}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn the_schemas_avoid_what_generators_misread() {
    fn check(schema: &Value) {
        assert!(schema.get("default").is_none() && schema.get("anyOf").is_none(), "{schema}");
        assert!(schema["type"] != "integer" || schema["format"].is_string(), "{schema}");
        let inner = entries(schema).map(|(_, value)| value).chain(schema.as_array().into_iter().flatten());
        inner.for_each(check);
    }
    check(&DOCUMENT);
    let schemas = &DOCUMENT["components"]["schemas"];
    assert_eq!(schemas["Pair"]["items"], json!({"type": "integer", "format": "int64"}));
    for growing in ["Kind", "GridFormat", "BlockReason"] {
        assert!(schemas[growing].get("enum").is_none() && schemas[growing]["x-extensible-enum"].is_array());
    }
    assert_eq!(DOCUMENT["paths"]["/life/random"]["post"]["requestBody"]["required"], false);
}
