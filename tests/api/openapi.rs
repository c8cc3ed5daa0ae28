//! The OpenAPI document.

use serde_json::Value;

use crate::beginner;
use crate::harness::Server;

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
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
            assert_eq!(bodies.is_empty(), method != "post", "{method} {path}");
            bodies.resize(bodies.len().max(1), ("text/plain", String::new()));
            for (media_type, body) in bodies {
                let reply = server
                    .send(&method.to_uppercase(), &path.replace("{id}", "1"), &[("content-type", media_type)], body)
                    .ok();
                assert!(operation["responses"].get(reply.status.to_string()).is_some(), "{method} {path}");
            }
        }
    }
}

#[test]
fn every_documented_field_and_parameter_is_one_that_the_route_knows() {
    let server = Server::start();
    let document = server.get("/openapi.json").json();
    for (path, methods) in entries(&document["paths"]) {
        let Some(link) = methods["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str()
        else {
            continue;
        };
        let body: Value = entries(&document.pointer(&link[1..]).unwrap()["properties"])
            .map(|(name, _)| (name, Value::Null))
            .collect();
        let parameters = methods["post"]["parameters"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|parameter| parameter["in"] == "query");
        let query: String = parameters.map(|parameter| format!("{}=&", parameter["name"].as_str().unwrap())).collect();
        let answer = server.post(&format!("{path}?{query}"), &body).problem(422, "invalid_request").to_string();
        assert!(!answer.contains("not a known") && !answer.contains("belongs in"), "{answer}");
    }
}
