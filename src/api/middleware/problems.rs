//! Turns the refusals of actix's router and of the CORS middleware into problems, like every other error.

use actix_cors::CorsError;
use actix_web::HttpResponse;
use actix_web::http::{StatusCode, header};

use crate::api::error::{ApiError, Code};

/// In the order in which `Allow` lists them.
const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

pub fn as_problem(response: HttpResponse) -> HttpResponse {
    let error = match (response.error(), response.status()) {
        (Some(error), _) if error.as_error::<CorsError>().is_some() => {
            let detail = "this origin is not listed in PARLOR_CORS_ORIGINS, or its preflight is not valid";
            ApiError::new(Code::ForbiddenOrigin, detail)
        }
        (None, StatusCode::NOT_FOUND) => ApiError::no_such_route(),
        (None, StatusCode::METHOD_NOT_ALLOWED) => ApiError::MethodNotAllowed(allowed_methods(&response)),
        _ => return response,
    };
    // The CORS middleware has already added its headers.
    let mut problem = HttpResponse::from_error(error);
    for (name, value) in response.headers() {
        if !problem.headers().contains_key(name) {
            problem.headers_mut().insert(name.clone(), value.clone());
        }
    }
    problem
}

/// actix does not know that `HEAD` is served wherever `GET` is.
fn allowed_methods(response: &HttpResponse) -> String {
    let listed = response.headers().get(header::ALLOW).and_then(|methods| methods.to_str().ok()).unwrap_or_default();
    let methods: Vec<&str> = METHODS.into_iter().filter(|method| listed.contains(method)).collect();
    methods.join(", ").replace("GET", "GET, HEAD")
}
