//! What the middleware must know of each route. It is read from the OpenAPI document, so the two cannot disagree.

use actix_web::http::Method;
use serde_json::Value;

/// The extension that marks an operation which stores nothing, although its method is not `GET`.
const READ_ONLY: &str = "x-read-only";

/// Health checks come from load balancers, which may send any `Host`.
const PROBES: [&str; 2] = ["/healthz", "/readyz"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BodyKind {
    #[default]
    Json,
    /// No body at all stands for `{}`.
    OptionalJson,
    JsonOrFile,
}

#[derive(Default)]
pub struct Route {
    /// Such as `/boards/{id}`. Logs and metrics show this, and never a caller's own text.
    pub template: String,
    method: Method,
    pub needs_key: bool,
    /// Whether the token of the game in its path will do in place of a key.
    pub takes_game_token: bool,
    pub is_write: bool,
    pub is_probe: bool,
    pub body: BodyKind,
    pub query_parameters: Vec<String>,
}

/// What a request's method and path lead to.
#[derive(Clone)]
pub enum Destination {
    Route(&'static Route),
    /// It has a route of the same path, and the `Allow` header.
    WrongMethod(&'static Route, String),
    /// Without a key, a path beside a guarded route does not show whether it exists.
    Nothing {
        needs_key: bool,
    },
}

/// It is made once, and lasts as long as the process.
#[derive(Clone, Copy)]
pub struct RouteTable(&'static [Route]);

impl RouteTable {
    /// `pages` are not in the document, and are open to all.
    pub fn new(document: &Value, pages: &[&str]) -> Self {
        let mut routes = Vec::new();
        for (template, operations) in document["paths"].as_object().into_iter().flatten() {
            for (method, operation) in operations.as_object().into_iter().flatten() {
                routes.push(Route::of_operation(template, method, operation));
            }
        }
        routes.extend(pages.iter().map(|&page| Route { template: page.to_owned(), ..Route::default() }));
        Self(routes.leak())
    }

    pub fn find(&self, method: &Method, path: &str) -> Destination {
        if let Some(route) = self.0.iter().find(|route| route.method == method && route.matches(path)) {
            return Destination::Route(route);
        }
        let others: Vec<&Route> = self.0.iter().filter(|route| route.matches(path)).collect();
        let Some(&other) = others.first() else {
            let is_in_folder = |route: &Route| route.template.split('/').nth(1) == path.split('/').nth(1);
            return Destination::Nothing {
                needs_key: self.0.iter().any(|route| route.needs_key && is_in_folder(route)),
            };
        };
        let methods = [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE];
        let allowed = methods.iter().filter(|&method| others.iter().any(|route| route.method == method));
        let names: Vec<&str> = allowed.map(Method::as_str).collect();
        Destination::WrongMethod(other, names.join(", ").replace("GET", "GET, HEAD"))
    }
}

impl Destination {
    pub fn route(&self) -> Option<&'static Route> {
        match *self {
            Self::Route(route) | Self::WrongMethod(route, _) => Some(route),
            Self::Nothing { .. } => None,
        }
    }
}

impl Route {
    fn of_operation(template: &str, method: &str, operation: &Value) -> Self {
        let body = &operation["requestBody"];
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        let in_query = parameters.filter(|parameter| parameter["in"] == "query");
        Self {
            template: template.to_owned(),
            method: method.to_uppercase().parse().unwrap_or(Method::TRACE),
            needs_key: operation.get("security").is_some(),
            takes_game_token: operation["security"]
                .as_array()
                .is_some_and(|ways| ways.iter().any(|way| way.get("game_token").is_some())),
            is_write: is_write(method, operation),
            is_probe: PROBES.contains(&template),
            body: match (body["content"].get("text/plain"), body["required"].as_bool()) {
                (Some(_), _) => BodyKind::JsonOrFile,
                (None, Some(true)) => BodyKind::Json,
                (None, _) => BodyKind::OptionalJson,
            },
            query_parameters: in_query.filter_map(|parameter| Some(parameter["name"].as_str()?.to_owned())).collect(),
        }
    }

    fn matches(&self, path: &str) -> bool {
        let Some((start, variable)) = self.template.split_once('{') else { return self.template == path };
        let (name, end) = variable.split_once('}').unwrap_or_default();
        match path.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) {
            None | Some("") => false,
            Some(value) => name != "id" || value.bytes().all(|byte| byte.is_ascii_digit()),
        }
    }
}

/// Any method but `GET` is a write, unless the operation says that it is not.
pub fn is_write(method: &str, operation: &Value) -> bool {
    method != "get" && operation.get(READ_ONLY).is_none()
}
