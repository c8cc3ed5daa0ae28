//! The OpenAPI document. Each route describes itself; what they all share is added here.

mod operation;

use std::collections::BTreeMap;

use actix_web::http::{Method, StatusCode};
use utoipa::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Components, Content, Header, HttpMethod, ResponseBuilder, Server};

pub use self::operation::{OperationDoc, Tag};
use super::json::JsonValue;
use super::problem::{self, ProblemBody};
use super::route::Route;
use super::routes;
use super::schema::{self, Schemas};
use crate::config::PublicUrl;

const KEY_SCHEME: &str = "api_key";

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
)]
struct Overview;

/// As indented JSON, with a final line break.
pub fn document(public_url: Option<&PublicUrl>) -> Result<String, serde_json::Error> {
    let mut document = Overview::openapi();
    document.info.license = None;
    document.info.contact = None;

    if let Some(url) = public_url {
        document.servers = Some(vec![Server::new(format!("{}{}", url.origin, url.path))]);
    }

    let mut schemas = Schemas::default();
    for mut route in routes::all() {
        let shared = shared_part(&route, &mut schemas);
        let Some(doc) = route.doc.take() else { continue };
        let operation = doc.finish(shared, &mut schemas);
        document.paths.add_path_operation(route.template(), vec![http_method(&route.method)], operation);
    }

    let mut components = Components::new();
    components.schemas = schemas.0;
    let description = "Needed only where the operator has set `PARLOR_API_KEYS`.";
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(description));
    components.add_security_scheme(KEY_SCHEME, SecurityScheme::Http(bearer.build()));
    document.components = Some(components);
    Ok(document.to_pretty_json()? + "\n")
}

fn http_method(method: &Method) -> HttpMethod {
    match *method {
        Method::POST => HttpMethod::Post,
        Method::PUT => HttpMethod::Put,
        Method::PATCH => HttpMethod::Patch,
        Method::DELETE => HttpMethod::Delete,
        _ => HttpMethod::Get,
    }
}

/// An operation with only the route's key and its errors.
fn shared_part(route: &Route, schemas: &mut Schemas) -> Operation {
    let mut operation = Operation::new();
    if route.needs_key {
        let with_key = SecurityRequirement::new(KEY_SCHEME, Vec::<String>::new());
        operation.security = Some(vec![SecurityRequirement::default(), with_key]);
    }
    let mut meanings: BTreeMap<StatusCode, Vec<String>> = BTreeMap::new();
    for code in route.errors() {
        meanings.entry(code.status()).or_default().push(format!("`{}`: {}.", code.name(), code.meaning()));
    }
    for (status, meanings) in meanings {
        let content = Content::new(Some(ProblemBody::schema(schemas)));
        let mut response =
            ResponseBuilder::new().description(meanings.join("\n\n")).content(problem::MEDIA_TYPE, content);
        if status == StatusCode::SERVICE_UNAVAILABLE {
            let mut retry_after = Header::new(schema::int32());
            retry_after.description = Some("In seconds.".into());
            response = response.header("Retry-After", retry_after);
        }
        operation.responses.responses.insert(status.as_str().to_owned(), response.into());
    }
    operation
}
