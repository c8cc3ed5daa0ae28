//! The OpenAPI document. Each route describes itself, and what they all share is added here.

mod operations;
mod schemas;

use serde_json::{Map, Value};
use utoipa::openapi::Server;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::{Modify, OpenApi};

use super::boards::LayoutFormat;
use super::error::Problem;
use crate::config::PublicUrl;

#[derive(OpenApi)]
#[openapi(
    info(title = "Parlor", description = include_str!("overview.md")),
    servers((url = "http://127.0.0.1:8080", description = "Parlor with its default settings")),
    tags(
        (name = "Boards", description = "Design and record Minesweeper boards"),
        (name = "Games", description = "Play Minesweeper, with the moves and the time kept by Parlor"),
        (name = "Life", description = "Run the Game of Life and other birth/survival rules"),
        (name = "Shells", description = "Follow the ball in the shell game"),
        (name = "Operations", description = "Health checks and metrics"),
    ),
    components(schemas(Problem, LayoutFormat)),
    modifiers(&BearerSchemes),
)]
pub struct Overview;

struct BearerSchemes;

impl Modify for BearerSchemes {
    fn modify(&self, document: &mut utoipa::openapi::OpenApi) {
        let bearer = |description| {
            SecurityScheme::Http(
                HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(description)).build(),
            )
        };
        let components = document.components.get_or_insert_default();
        components.add_security_scheme("api_key", bearer("Needed only where the operator has set `PARLOR_API_KEYS`."));
        components
            .add_security_scheme("game_token", bearer("The `token` of a game opens that game, in place of a key."));
        let invitation =
            "The `token` of a board's invitation starts games on it and reads its leaderboard, in place of a key.";
        components.add_security_scheme("invitation", bearer(invitation));
    }
}

/// Completes what utoipa has generated from the routes.
pub fn complete(
    mut generated: utoipa::openapi::OpenApi,
    public_url: Option<&PublicUrl>,
) -> Result<Value, serde_json::Error> {
    generated.info.license = None;
    generated.info.contact = None;
    if let Some(url) = public_url {
        generated.servers = Some(vec![Server::new(format!("{}{}", url.origin, url.path))]);
    }
    let mut document = serde_json::to_value(generated)?;
    schemas::simplify(&mut document["components"]["schemas"]);
    let named_schemas = document["components"]["schemas"].clone();
    for (path, methods) in document["paths"].as_object_mut().into_iter().flatten() {
        for operation in methods.as_object_mut().into_iter().flat_map(Map::values_mut) {
            operations::complete(path, operation, &named_schemas);
        }
    }
    schemas::remove_unused(&mut document);
    Ok(document)
}
