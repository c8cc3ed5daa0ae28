//! The home page, Swagger UI and the OpenAPI document, all embedded in the binary.

use std::sync::Arc;

use actix_web::http::Method;
use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::{HttpResponse, HttpResponseBuilder};

use crate::api::answer::{Answer, JSON, SVG};
use crate::api::call::Call;
use crate::api::problem::Problem;
use crate::api::route::Route;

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
    "boards.js": SCRIPT,
    "camera.js": SCRIPT,
    "curl.js": SCRIPT,
    "design.js": SCRIPT,
    "docs.js": SCRIPT,
    "dom.js": SCRIPT,
    "forms.js": SCRIPT,
    "gestures.js": SCRIPT,
    "grid-view.js": SCRIPT,
    "key.js": SCRIPT,
    "lane.js": SCRIPT,
    "life-canvas.js": SCRIPT,
    "life-extras.js": SCRIPT,
    "life-identify.js": SCRIPT,
    "life-load.js": SCRIPT,
    "life-picture.js": SCRIPT,
    "life-plot.js": SCRIPT,
    "life-universe.js": SCRIPT,
    "life.js": SCRIPT,
    "mine-painter.js": SCRIPT,
    "minefield.js": SCRIPT,
    "palette.js": SCRIPT,
    "play-advice.js": SCRIPT,
    "play-store.js": SCRIPT,
    "play.js": SCRIPT,
    "shells.js": SCRIPT,
    "swaps.js": SCRIPT,
    "wording.js": SCRIPT,
    "icon.svg": SVG,
    "controls.css": CSS,
    "games.css": CSS,
    "style.css": CSS,
};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(Method::GET, "/", home).public(),
        Route::new(Method::GET, "/assets/{file}", asset).public(),
        Route::new(Method::GET, "/docs", docs).public(),
        Route::new(Method::GET, "/docs/{file}", swagger_file).public(),
        Route::new(Method::GET, "/openapi.json", document).public(),
    ]
}

async fn send_file(
    call: &Call<'_>,
    media_type: &str,
    bytes: Vec<u8>,
    response: HttpResponseBuilder,
) -> Result<HttpResponse, Problem> {
    let media_type = HeaderValue::from_str(media_type).map_err(|error| Problem::internal(error.to_string()))?;
    Ok(call.send(call.without_work(Answer::embedded(media_type, bytes)), response).await)
}

fn cached(caching: &'static str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.insert_header((header::CACHE_CONTROL, caching));
    response
}

async fn page(call: &Call<'_>, html: String, styles_and_pictures: &str) -> Result<HttpResponse, Problem> {
    let mut response = cached("no-cache");
    response.insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}; {styles_and_pictures}")));
    send_file(call, HTML, html.into(), response).await
}

async fn home(call: Call<'_>) -> Result<HttpResponse, Problem> {
    page(&call, include_str!("../../web/index.html").into(), "style-src 'self'; img-src 'self' blob:").await
}

async fn asset(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let wanted = call.request.match_info().query("file");
    let &(_, media_type, text) = ASSETS.iter().find(|(name, ..)| *name == wanted).ok_or_else(Problem::no_such_route)?;
    send_file(&call, media_type, text.into(), cached("no-cache")).await
}

/// The pages' links are relative, so that they work under any prefix. At `/docs/` they need a step up.
async fn docs(call: Call<'_>) -> Result<HttpResponse, Problem> {
    const DEEPEST: usize = 8;
    let depth = call.request.path().bytes().rev().take_while(|&byte| byte == b'/').count().min(DEEPEST);
    let html = include_str!("../../web/docs.html").replace("=\"./", &format!("=\"./{}", "../".repeat(depth)));
    page(&call, html, "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:").await
}

/// Swagger UI's own page is left out: `docs.html` takes its place.
async fn swagger_file(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let name = call.request.match_info().query("file");
    if name == "index.html" {
        let docs = format!("{}/docs", call.state.path_prefix);
        return Ok(HttpResponse::PermanentRedirect().insert_header((header::LOCATION, docs)).finish());
    }
    let config = utoipa_swagger_ui::Config::from("../openapi.json").validator_url("none");
    let file = utoipa_swagger_ui::serve(name, Arc::new(config)).ok().flatten().ok_or_else(Problem::no_such_route)?;
    let mut response = cached("max-age=3600");
    if file.gzpipped {
        response.insert_header(ContentEncoding::Gzip).content_type(file.content_type);
        return Ok(response.body(file.bytes.into_owned()));
    }
    send_file(&call, &file.content_type, file.bytes.into_owned(), response).await
}

async fn document(call: Call<'_>) -> Result<HttpResponse, Problem> {
    send_file(&call, JSON, call.state.document.clone().into(), HttpResponse::Ok()).await
}
