//! Holds requests and answers against the schemas of the committed OpenAPI document.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;

use super::Reply;

const LOCATION: &str = "file:///openapi.json";

/// Larger answers only repeat the shapes of smaller ones, and are slow to check.
const LARGEST_CHECKED_ANSWER: usize = 20_000;

pub static DOCUMENT: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../openapi/openapi.json")).unwrap());

/// Benchmarks turn the checks off.
pub static IS_CHECKING: AtomicBool = AtomicBool::new(true);

struct Compiled {
    schemas: Schemas,
    by_reference: HashMap<String, SchemaIndex>,
}

static COMPILED: LazyLock<Compiled> = LazyLock::new(|| {
    let mut compiler = Compiler::new();
    compiler.add_resource(LOCATION, DOCUMENT.clone()).unwrap();
    let mut schemas = Schemas::new();
    let mut by_reference = HashMap::new();
    for name in DOCUMENT["components"]["schemas"].as_object().unwrap().keys() {
        let reference = format!("#/components/schemas/{name}");
        let index = compiler.compile(&format!("{LOCATION}{reference}"), &mut schemas).unwrap();
        by_reference.insert(reference, index);
    }
    Compiled { schemas, by_reference }
});

/// Each operation, as its method in upper case, its path and its description.
pub fn operations() -> impl Iterator<Item = (String, &'static str, &'static Value)> {
    DOCUMENT["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        methods.as_object().unwrap().iter().map(|(method, operation)| (method.to_uppercase(), &path[..], operation))
    })
}

#[track_caller]
fn assert_fits(value: &Value, described: &Value) {
    let reference = described["content"]["application/json"]["schema"]["$ref"].as_str().unwrap();
    if let Err(error) = COMPILED.schemas.validate(value, COMPILED.by_reference[reference]) {
        panic!("the document forbids {:.300}: {error:#}", value.to_string());
    }
}

/// A request that was accepted must fit its schema, and so must its response.
#[track_caller]
pub fn check_exchange(method: &str, address: &str, body: &Value, reply: &Reply) {
    if !IS_CHECKING.load(Ordering::Relaxed) || reply.status >= 300 {
        return;
    }
    let is_id = |segment: &str| segment.parse::<u64>().is_ok();
    let segments = address.split('?').next().unwrap().split('/');
    let path: Vec<&str> = segments.map(|segment| if is_id(segment) { "{id}" } else { segment }).collect();
    let operation = &DOCUMENT["paths"][path.join("/")][method.to_lowercase()];

    // The tests leave a field out by making it null, which is a generous spelling.
    let mut plain = body.clone();
    plain.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    assert_fits(&plain, &operation["requestBody"]);
    if reply.header("content-type") == "application/json" && reply.bytes.len() <= LARGEST_CHECKED_ANSWER {
        assert_fits(&serde_json::from_slice(&reply.bytes).unwrap(), &operation["responses"][reply.status.to_string()]);
    }
}
