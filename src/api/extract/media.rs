//! What a request's headers say of its body.

use std::borrow::Cow;

use actix_web::HttpRequest;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_TYPE, HeaderName, ORIGIN};

use crate::api::error::{ApiError, Code};
use crate::engines::text::Excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StatedType {
    Json,
    File,
    None,
    /// What curl sends when it is told no type.
    CurlDefault,
}

#[derive(Clone, Copy)]
pub struct BodyHeaders {
    pub stated_type: StatedType,
    pub is_gzip: bool,
    /// A browser sends a file as it is, so advice about curl would mislead.
    pub is_from_a_page: bool,
    pub takes_files: bool,
}

impl BodyHeaders {
    pub fn of(request: &HttpRequest, takes_files: bool) -> Result<Self, ApiError> {
        let stated_type = StatedType::of(request, takes_files)?;
        let is_gzip = is_stated_as_gzip(request)?;
        Ok(Self { stated_type, is_gzip, is_from_a_page: request.headers().contains_key(ORIGIN), takes_files })
    }

    /// A bare matrix or array of rows is a file too, under any type.
    pub fn is_file(self, text: &str) -> bool {
        let start = text.trim_start();
        match self.stated_type {
            _ if !self.takes_files || start.starts_with('{') => false,
            StatedType::Json => start.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with(['[', '"'])),
            StatedType::File => true,
            StatedType::None | StatedType::CurlDefault => !text.is_empty(),
        }
    }
}

fn lowercase_header(request: &HttpRequest, name: HeaderName) -> Cow<'_, str> {
    let value = request.headers().get(name).map(|value| value.as_bytes()).unwrap_or_default();
    let text = String::from_utf8_lossy(value);
    if value.iter().any(u8::is_ascii_uppercase) { text.to_ascii_lowercase().into() } else { text }
}

impl StatedType {
    fn of(request: &HttpRequest, takes_files: bool) -> Result<Self, ApiError> {
        let content_type = lowercase_header(request, CONTENT_TYPE);
        let essence = content_type.split(';').next().unwrap_or_default().trim();
        match essence {
            "application/json" | "text/json" => Ok(Self::Json),
            "" => Ok(Self::None),
            "application/x-www-form-urlencoded" => Ok(Self::CurlDefault),
            _ if essence.ends_with("+json") => Ok(Self::Json),
            _ if takes_files && is_file_type(essence) => Ok(Self::File),
            _ => {
                let mut detail =
                    format!("\"{}\" is not read here; send Content-Type: application/json", Excerpt::of(essence));
                if takes_files {
                    detail += ", or a file as the whole body with Content-Type: text/plain";
                }
                Err(ApiError::new(Code::UnsupportedMediaType, detail))
            }
        }
    }
}

/// A browser makes up an upload's type from its name: `.rle` is `image/rle`, and `.csv` may be
/// `application/vnd.ms-excel`. So every type passes but those that surely hold something else.
fn is_file_type(essence: &str) -> bool {
    let (family, name) = essence.split_once('/').unwrap_or((essence, ""));
    // HTML, XML, YAML and their kin.
    let is_markup = name.ends_with("ml");
    match family {
        "text" => !is_markup,
        "application" => !is_markup && !["pdf", "zip", "cbor", "msgpack"].contains(&name),
        "image" => name.ends_with("rle") || name.ends_with("lif"),
        _ => false,
    }
}

fn is_stated_as_gzip(request: &HttpRequest) -> Result<bool, ApiError> {
    match lowercase_header(request, CONTENT_ENCODING).trim() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("\"{}\" is not read here; send Content-Encoding: gzip, or none", Excerpt::of(other));
            Err(ApiError::new(Code::UnsupportedMediaType, detail))
        }
    }
}
