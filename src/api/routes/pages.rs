//! The home page, Swagger UI and the OpenAPI document, all embedded in the binary.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::{Method, header};

use crate::api::answer::{JSON, SVG};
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

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(Method::GET, "/", home).public(),
        Route::new(Method::GET, "/assets/{file}", asset).public(),
        Route::new(Method::GET, "/docs", docs).public(),
        Route::new(Method::GET, "/docs/{file}", swagger_file).public(),
        Route::new(Method::GET, "/openapi.json", document).public(),
    ]
}

fn page(html: &'static str, styles_and_pictures: &str) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(HTML)
        .insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}; {styles_and_pictures}")))
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .body(html)
}

async fn home(_: Call<'_>) -> Result<HttpResponse, Problem> {
    Ok(page(include_str!("../../web/index.html"), "style-src 'self'; img-src 'self' blob:"))
}

async fn asset(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let wanted = call.request.match_info().query("file");
    let &(_, media_type, text) = ASSETS.iter().find(|(name, ..)| *name == wanted).ok_or_else(Problem::no_such_route)?;
    Ok(HttpResponse::Ok().content_type(media_type).insert_header((header::CACHE_CONTROL, "no-cache")).body(text))
}

async fn docs(_: Call<'_>) -> Result<HttpResponse, Problem> {
    Ok(page(include_str!("../../web/docs.html"), "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:"))
}

/// Swagger UI's own page is left out: `docs.html` takes its place.
async fn swagger_file(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let name = call.request.match_info().query("file");
    if name == "index.html" {
        return Ok(HttpResponse::PermanentRedirect().insert_header((header::LOCATION, "/docs")).finish());
    }
    let config = utoipa_swagger_ui::Config::from("/openapi.json").validator_url("none");
    let file = utoipa_swagger_ui::serve(name, Arc::new(config)).ok().flatten().ok_or_else(Problem::no_such_route)?;
    let mut response = HttpResponse::Ok();
    if file.gzpipped {
        response.insert_header((header::CONTENT_ENCODING, "gzip"));
    }
    response.content_type(file.content_type).insert_header((header::CACHE_CONTROL, "max-age=3600"));
    Ok(response.body(file.bytes.into_owned()))
}

async fn document(call: Call<'_>) -> Result<HttpResponse, Problem> {
    Ok(HttpResponse::Ok().content_type(JSON).body(call.state.document.clone()))
}
