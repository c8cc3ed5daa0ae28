//! Which route a path belongs to, even when the request never reaches it.

use actix_web::http::header::{ALLOW, HeaderValue};
use actix_web::{HttpRequest, HttpResponse, web};
use serde_json::Value;

use super::pages;
use crate::api::State;

struct Route {
    template: String,
    allow: String,
}

pub struct RouteTable(Vec<Route>);

impl RouteTable {
    pub fn of(document: &Value) -> Self {
        let keys =
            |object: &Value| object.as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect::<Vec<_>>();
        let documented = keys(&document["paths"]).into_iter().map(|template| {
            let allow = keys(&document["paths"][&template]).join(", ").to_uppercase().replace("GET", "GET, HEAD");
            Route { template, allow }
        });
        let pages = pages::TEMPLATES.map(|template| Route { template: template.into(), allow: "GET, HEAD".into() });
        Self(documented.chain(pages).collect())
    }

    fn find(&self, path: &str) -> Option<&Route> {
        let fits = |template: &str| {
            let mut segments = path.split('/');
            let all_fit = template.split('/').all(|wanted| {
                segments.next().is_some_and(|segment| match wanted {
                    "{id}" => !segment.is_empty() && segment.bytes().all(|byte| byte.is_ascii_digit()),
                    _ => wanted == segment || wanted == "{file}",
                })
            });
            all_fit && segments.next().is_none()
        };
        self.0.iter().find(|route| route.template == path).or_else(|| self.0.iter().find(|route| fits(&route.template)))
    }

    /// For logs and metrics, where a caller's own text must not appear.
    pub fn template(&self, path: &str) -> &str {
        self.find(path).map_or("unmatched", |route| &route.template)
    }
}

/// The middleware turns these bare statuses into problems.
pub async fn no_route(request: HttpRequest, state: web::Data<State>) -> HttpResponse {
    match state.routes.find(request.match_info().as_str()).and_then(|route| HeaderValue::from_str(&route.allow).ok()) {
        Some(allow) => HttpResponse::MethodNotAllowed().insert_header((ALLOW, allow)).finish(),
        None => HttpResponse::NotFound().finish(),
    }
}
