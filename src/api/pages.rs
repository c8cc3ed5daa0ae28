//! The home page, Swagger UI and the OpenAPI document, all embedded in the binary. They need no key.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentEncoding, ETag, EntityTag, IfNoneMatch};
use actix_web::web::{Bytes, Data, Path, Redirect, ServiceConfig};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, Responder, get};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::error::ApiError;
use super::middleware::compress::accepts_gzip;
use super::response::JSON;
use crate::config::Settings;

const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub fn routes(config: &mut ServiceConfig) {
    config.service((home, asset, docs, docs_index, swagger_file, document));
}

#[derive(Embed)]
#[folder = "src/web"]
struct WebFolder;

/// Each file is hashed and gzipped once, when it is first asked for.
pub struct Pages {
    document: String,
    files: Mutex<HashMap<String, Arc<File>>>,
}

struct File {
    media_type: String,
    tag: EntityTag,
    plain: Bytes,
    gzipped: Bytes,
}

impl File {
    fn new(media_type: &str, plain: Vec<u8>) -> Option<Self> {
        let mut gzipped = Vec::new();
        GzEncoder::new(&plain[..], Compression::default()).read_to_end(&mut gzipped).ok()?;
        let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
        Some(Self {
            media_type: format!("{media_type}{charset}"),
            tag: EntityTag::new_weak(BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&plain))),
            plain: plain.into(),
            gzipped: gzipped.into(),
        })
    }

    fn embedded(name: &str) -> Option<Self> {
        let file = WebFolder::get(name)?;
        Self::new(file.metadata.mimetype(), file.data.to_vec())
    }
}

impl Pages {
    pub fn new(document_text: String) -> Self {
        Self { document: document_text, files: Mutex::default() }
    }

    fn serve(
        &self,
        request: &HttpRequest,
        key: &str,
        load: impl FnOnce() -> Option<File>,
    ) -> Result<HttpResponse, ApiError> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = files().get(key).cloned();
        let file = cached.or_else(|| load().map(Arc::new)).ok_or_else(ApiError::no_such_route)?;
        files().insert(key.to_owned(), file.clone());

        let mut response = HttpResponse::Ok();
        response.insert_header(ETag(file.tag.clone())).insert_header((header::CACHE_CONTROL, "no-cache"));
        response.insert_header((header::VARY, "accept-encoding"));
        if let Some(IfNoneMatch::Items(tags)) = request.get_header()
            && tags.iter().any(|tag| tag.weak_eq(&file.tag))
        {
            return Ok(response.status(StatusCode::NOT_MODIFIED).finish());
        }
        response.content_type(file.media_type.as_str());
        if accepts_gzip(request) {
            return Ok(response.insert_header(ContentEncoding::Gzip).body(file.gzipped.clone()));
        }
        Ok(response.body(file.plain.clone()))
    }
}

fn with_policy(page: HttpResponse, styles_and_pictures: &str) -> impl Responder + use<> {
    page.customize().insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}; {styles_and_pictures}")))
}

#[get("/")]
async fn home(pages: Data<Pages>, request: HttpRequest) -> Result<impl Responder, ApiError> {
    let page = pages.serve(&request, "home", || File::embedded("index.html"))?;
    Ok(with_policy(page, "style-src 'self'; img-src 'self' blob:"))
}

/// The two pages are left out, since they must not be served without their policy.
#[get("/assets/{file:.*}")]
async fn asset(pages: Data<Pages>, request: HttpRequest, name: Path<String>) -> Result<HttpResponse, ApiError> {
    pages.serve(&request, &format!("assets/{name}"), || File::embedded(&name).filter(|_| !name.ends_with(".html")))
}

/// The page's links are relative, so that they work under any prefix. At `/docs/` they need a step up.
#[get("/docs")]
async fn docs(pages: Data<Pages>, request: HttpRequest) -> Result<impl Responder, ApiError> {
    const DEEPEST: usize = 8;
    let depth = request.path().bytes().rev().take_while(|&byte| byte == b'/').count().min(DEEPEST);
    let page = pages.serve(&request, &format!("docs at depth {depth}"), || {
        let html = String::from_utf8(WebFolder::get("docs.html")?.data.to_vec()).ok()?;
        File::new("text/html", html.replace("=\"./", &format!("=\"./{}", "../".repeat(depth))).into())
    })?;
    Ok(with_policy(page, "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:"))
}

/// `docs.html` takes the place of Swagger UI's own page.
#[get("/docs/index.html")]
async fn docs_index(settings: Data<Settings>) -> Redirect {
    Redirect::to(format!("{}/docs", settings.path_prefix())).permanent()
}

#[get("/docs/{file:.*}")]
async fn swagger_file(pages: Data<Pages>, request: HttpRequest, name: Path<String>) -> Result<HttpResponse, ApiError> {
    pages.serve(&request, &format!("docs/{name}"), || {
        let config = utoipa_swagger_ui::Config::from("../openapi.json").validator_url("none");
        let file = utoipa_swagger_ui::serve(&name, Arc::new(config)).ok()??;
        File::new(&file.content_type, file.bytes.into_owned())
    })
}

#[get("/openapi.json")]
async fn document(pages: Data<Pages>, request: HttpRequest) -> Result<HttpResponse, ApiError> {
    pages.serve(&request, "document", || File::new(JSON, pages.document.clone().into()))
}
