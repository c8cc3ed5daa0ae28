//! The home page, Swagger UI and the OpenAPI document, all embedded in the binary.

use std::sync::Arc;

use actix_web::http::header;
use actix_web::{HttpResponse, get, web};

use crate::api::State;
use crate::api::answer::{JSON, SVG};

pub const TEMPLATES: [&str; 5] = ["/", "/assets/{file}", "/docs", "/docs/{file}", "/openapi.json"];

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

macro_rules! assets {
    ($($name:literal: $media_type:expr),* $(,)?) => {
        &[$(($name, $media_type, include_str!(concat!("../../web/", $name)))),*]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets! {
    "api.js": SCRIPT,
    "app.js": SCRIPT,
    "board-form.js": SCRIPT,
    "board-lists.js": SCRIPT,
    "board-view.js": SCRIPT,
    "curl.js": SCRIPT,
    "docs.js": SCRIPT,
    "dom.js": SCRIPT,
    "forms.js": SCRIPT,
    "life-canvas.js": SCRIPT,
    "life.js": SCRIPT,
    "shells.js": SCRIPT,
    "icon.svg": SVG,
    "style.css": CSS,
};

pub fn register(routes: &mut web::ServiceConfig) {
    routes.service((home, asset, docs, swagger_file, document));
}

fn page(html: &'static str, styles_and_pictures: &str) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(HTML)
        .insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}; {styles_and_pictures}")))
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .body(html)
}

#[get("/")]
async fn home() -> HttpResponse {
    page(include_str!("../../web/index.html"), "style-src 'self'; img-src 'self' blob:")
}

#[get("/assets/{file}")]
async fn asset(file: web::Path<String>) -> Option<HttpResponse> {
    let &(_, media_type, text) = ASSETS.iter().find(|(name, ..)| *name == *file)?;
    Some(HttpResponse::Ok().content_type(media_type).insert_header((header::CACHE_CONTROL, "no-cache")).body(text))
}

#[get("/docs")]
async fn docs() -> HttpResponse {
    page(include_str!("../../web/docs.html"), "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:")
}

/// Swagger UI's own page is left out: `docs.html` takes its place.
#[get("/docs/{file}")]
async fn swagger_file(name: web::Path<String>) -> Option<HttpResponse> {
    if *name == "index.html" {
        return Some(HttpResponse::PermanentRedirect().insert_header((header::LOCATION, "/docs")).finish());
    }
    let config = utoipa_swagger_ui::Config::from("/openapi.json").validator_url("none");
    let file = utoipa_swagger_ui::serve(&name, Arc::new(config)).ok()??;
    let mut response = HttpResponse::Ok();
    if file.gzpipped {
        response.insert_header((header::CONTENT_ENCODING, "gzip"));
    }
    response.content_type(file.content_type).insert_header((header::CACHE_CONTROL, "max-age=3600"));
    Some(response.body(file.bytes.into_owned()))
}

#[get("/openapi.json")]
async fn document(state: web::Data<State>) -> HttpResponse {
    HttpResponse::Ok().content_type(JSON).body(state.document.clone())
}
