//! Gives the routes to actix, and does what every request needs round its handler: an id, the
//! checks of access, one shape of error, a log line and metrics.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use actix_web::dev::{Service, ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{Method, Uri};
use actix_web::{App, Error, HttpRequest, HttpResponse, web};
use futures_util::FutureExt;

use super::call::Call;
use super::problem::{Code, Problem};
use super::record::Record;
use super::route::Route;
use super::{State, identity, routes, unread_body};

/// The routes that share a pattern.
struct Endpoint {
    pattern: String,
    label: String,
    /// The `Allow` header.
    methods: String,
    routes: Vec<Route>,
    /// For a method that no route has.
    needs_key: bool,
}

impl Endpoint {
    fn of(routes: Vec<Route>) -> Self {
        let names =
            |route: &Route| if route.method == Method::GET { "GET, HEAD".into() } else { route.method.to_string() };
        Self {
            pattern: routes[0].pattern.to_owned(),
            label: routes[0].template(),
            methods: routes.iter().map(names).collect::<Vec<String>>().join(", "),
            needs_key: routes.iter().any(|route| route.needs_key),
            routes,
        }
    }

    fn unmatched(pattern: String) -> Self {
        Self { pattern, label: "unmatched".into(), methods: String::new(), routes: Vec::new(), needs_key: false }
    }

    /// For `HEAD`, the connection itself leaves the body out.
    fn route_for(&self, method: &Method) -> Option<&Route> {
        let method = if method == Method::HEAD { &Method::GET } else { method };
        self.routes.iter().find(|route| route.method == method)
    }
}

/// In the order in which they are tried.
fn endpoints(routes: Vec<Route>) -> Vec<Endpoint> {
    let mut groups: Vec<Vec<Route>> = Vec::new();
    let mut guarded_folders = Vec::new();
    for route in routes {
        let folder = route.pattern.split('/').nth(1).unwrap_or_default();
        if route.needs_key && !guarded_folders.contains(&folder) {
            guarded_folders.push(folder);
        }
        match groups.iter_mut().find(|group| group[0].pattern == route.pattern) {
            Some(group) => group.push(route),
            None => groups.push(vec![route]),
        }
    }
    // Without a key, a path beside a guarded route does not show whether it exists.
    let beside_guarded = format!("/{{folder:{}}}{{rest:(?:/.*)?}}", guarded_folders.join("|"));
    let mut endpoints: Vec<Endpoint> = groups.into_iter().map(Endpoint::of).collect();
    endpoints.push(Endpoint { needs_key: true, ..Endpoint::unmatched(beside_guarded) });
    endpoints
}

/// Everything that the HTTP workers share.
#[derive(Clone)]
pub struct Router {
    state: Arc<State>,
    endpoints: Vec<Arc<Endpoint>>,
}

impl Router {
    pub fn new(state: Arc<State>) -> Self {
        Self::with_routes(state, routes::all())
    }

    fn with_routes(state: Arc<State>, routes: Vec<Route>) -> Self {
        Self { state, endpoints: endpoints(routes).into_iter().map(Arc::new).collect() }
    }

    pub fn app(
        &self,
    ) -> App<
        impl ServiceFactory<ServiceRequest, Config = (), Response = ServiceResponse, Error = Error, InitError = ()> + use<>,
    > {
        let mut app = App::new();
        for endpoint in &self.endpoints {
            app = app.service(web::resource(&endpoint.pattern).route(self.service(endpoint.clone())));
        }
        let unmatched = Arc::new(Endpoint::unmatched(String::new()));
        app.default_service(self.service(unmatched)).wrap_fn(|mut request, next| {
            drop_trailing_slashes(&mut request);
            next.call(request)
        })
    }

    fn service(&self, endpoint: Arc<Endpoint>) -> actix_web::Route {
        let state = self.state.clone();
        web::to(move |request, payload| serve(state.clone(), endpoint.clone(), request, payload))
    }
}

/// Only for matching. The request keeps its own path.
fn drop_trailing_slashes(request: &mut ServiceRequest) {
    let path = request.path().trim_end_matches('/');
    if !path.is_empty()
        && path.len() < request.path().len()
        && let Ok(uri) = path.parse::<Uri>()
    {
        request.match_info_mut().get_mut().update(&uri);
    }
}

async fn serve(
    state: Arc<State>,
    endpoint: Arc<Endpoint>,
    request: HttpRequest,
    mut payload: web::Payload,
) -> HttpResponse {
    let mut record = Record::begin(&request, &endpoint.label, &state.metrics);
    let answered = AssertUnwindSafe(answer(&state, &endpoint, &request, &mut payload)).catch_unwind().await;
    let mut response = match answered.unwrap_or_else(|panic| Err(crate::jobs::JobError::from_panic(&*panic).into())) {
        Ok(response) => response,
        Err(problem) => {
            record.code = Some(problem.code.name());
            refuse(&problem, &endpoint, record.identity.request_id())
        }
    };
    let headers = response.headers_mut();
    state.access.add_cors_headers(request.headers(), headers);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(identity::REQUEST_ID, record.identity.request_id.clone());
    record.status = response.status().as_u16();
    unread_body::hold_until_answered(&request, payload, response)
}

async fn answer(
    state: &State,
    endpoint: &Endpoint,
    request: &HttpRequest,
    payload: &mut web::Payload,
) -> Result<HttpResponse, Problem> {
    if !["/healthz", "/readyz"].contains(&endpoint.pattern.as_str()) {
        state.access.check_host(request.headers())?;
    }
    if let Some(preflight) = state.access.preflight(request, &endpoint.methods) {
        return Ok(preflight);
    }
    let route = endpoint.route_for(request.method());
    if route.map_or(endpoint.needs_key, |route| route.needs_key) {
        state.access.check_key(request.headers())?;
    }
    let Some(route) = route else {
        return Err(if endpoint.routes.is_empty() { Problem::no_such_route() } else { Code::MethodNotAllowed.into() });
    };
    if route.is_write {
        state.access.check_origin(request.headers())?;
    }
    (route.handler)(Call { request, payload, state, route }).await
}

fn refuse(problem: &Problem, endpoint: &Endpoint, request_id: &str) -> HttpResponse {
    if let Some(cause) = &problem.cause {
        tracing::error!(request_id, code = problem.code.name(), cause, "request failed");
    }
    let mut response = problem.response(request_id);
    if problem.code == Code::MethodNotAllowed
        && let Ok(methods) = HeaderValue::from_str(&endpoint.methods)
    {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

#[cfg(test)]
mod tests {
    use actix_web::test::{self, TestRequest};
    use clap::Parser;

    use super::*;
    use crate::config::Settings;
    use crate::games::budget::Budget;
    use crate::store::Store;

    /// No real route is known to panic, or is declared as barely as this.
    async fn panics_after_work(call: Call<'_>) -> Result<HttpResponse, Problem> {
        let work: u64 = call.request.match_info().query("work").parse().unwrap();
        let job = move |budget: &mut Budget| -> Result<(), Problem> {
            budget.spend(work)?;
            panic!("on purpose")
        };
        call.run(job).await?;
        Ok(HttpResponse::Ok().finish())
    }

    async fn router(arguments: &[&str]) -> Router {
        let store = Store::open("sqlite::memory:", 1).await.unwrap();
        let state = State::new(&Settings::parse_from(arguments), store).unwrap();
        Router::with_routes(Arc::new(state), vec![Route::new(Method::POST, "/games/{work}", panics_after_work)])
    }

    #[actix_web::test]
    async fn a_new_route_needs_a_key_and_keeps_foreign_pages_out() {
        let app = test::init_service(router(&["parlor", "--api-keys", "key"]).await.app()).await;
        let post = || TestRequest::post().uri("/games/0");
        assert_eq!(test::call_service(&app, post().to_request()).await.status(), 401);
        let foreign =
            post().insert_header(("authorization", "Bearer key")).insert_header(("origin", "https://a.example"));
        assert_eq!(test::call_service(&app, foreign.to_request()).await.status(), 403);
    }

    #[actix_web::test]
    async fn a_panic_in_any_lane_is_a_problem_that_keeps_its_cause_private() {
        let router = router(&["parlor"]).await;
        let app = test::init_service(router.app()).await;
        for path in ["/games/0", "/games/1000000", "/games/1000000000"] {
            let response = test::call_service(&app, TestRequest::post().uri(path).to_request()).await;
            assert_eq!(response.status(), 500);
            assert!(response.headers().contains_key("x-request-id"));
            let text = String::from_utf8(test::read_body(response).await.into()).unwrap();
            assert!(text.contains(r#""code":"internal""#) && !text.contains("on purpose"), "{text}");
        }
        assert_eq!(router.state.admission.load().heavy_running, 0);
    }
}
