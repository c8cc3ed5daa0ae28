//! What a request's headers say of its body.

use std::borrow::Cow;

use actix_web::HttpRequest;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_TYPE, HeaderName};

use crate::api::error::{ApiError, Code};
use crate::api::route_table::BodyKind;
use crate::engines::text::Excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StatedType {
    Json,
    File,
    None,
    /// What curl sends when it is told no type.
    CurlDefault,
}

fn lowercase_header(request: &HttpRequest, name: HeaderName) -> Cow<'_, str> {
    let value = request.headers().get(name).map(|value| value.as_bytes()).unwrap_or_default();
    let text = String::from_utf8_lossy(value);
    if value.iter().any(u8::is_ascii_uppercase) { text.to_ascii_lowercase().into() } else { text }
}

impl StatedType {
    pub fn of(request: &HttpRequest, kind: BodyKind) -> Result<Self, ApiError> {
        let content_type = lowercase_header(request, CONTENT_TYPE);
        let essence = content_type.split(';').next().unwrap_or_default().trim();
        match essence {
            "application/json" | "text/json" => Ok(Self::Json),
            "" => Ok(Self::None),
            "application/x-www-form-urlencoded" => Ok(Self::CurlDefault),
            _ if essence.ends_with("+json") => Ok(Self::Json),
            _ if kind == BodyKind::JsonOrFile && is_file_type(essence) => Ok(Self::File),
            _ => {
                let mut detail =
                    format!("\"{}\" is not read here; send Content-Type: application/json", Excerpt::of(essence));
                if kind == BodyKind::JsonOrFile {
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

pub fn is_stated_as_gzip(request: &HttpRequest) -> Result<bool, ApiError> {
    match lowercase_header(request, CONTENT_ENCODING).trim() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("\"{}\" is not read here; send Content-Encoding: gzip, or none", Excerpt::of(other));
            Err(ApiError::new(Code::UnsupportedMediaType, detail))
        }
    }
}
