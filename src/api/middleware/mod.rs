//! What happens to every request: an id, the doors, one error shape, a log line and metrics.

pub mod doors;
mod identity;
mod record;

use std::panic::AssertUnwindSafe;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::InternalError;
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{Method, Uri};
use actix_web::middleware::Next;
use actix_web::{Error, HttpResponse, web};
use futures_util::FutureExt;

use self::record::Record;
use super::State;

use super::problem::Problem;

pub async fn around(
    state: web::Data<State>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    drop_trailing_slashes(&mut request);
    let (mut record, origin) = (Record::begin(&request, &state), state.doors.listed_origin(&request));
    // The connection remembers that it was HEAD, and leaves the body out.
    if request.method() == Method::HEAD {
        request.head_mut().method = Method::GET;
    }

    let routed = match state.doors.answer_instead(&request) {
        Some(answer) => Ok(ServiceResponse::new(request.into_parts().0, answer)),
        None => AssertUnwindSafe(next.call(request))
            .catch_unwind()
            .await
            .unwrap_or_else(|panic| Err(Problem::of_panic(&*panic).into())),
    };
    let (request, mut response) = match routed.map(ServiceResponse::into_parts) {
        Ok((request, response)) => (Some(request), response),
        Err(error) => (None, HttpResponse::from_error(error)),
    };
    if response.status().as_u16() >= 400 {
        response = as_problem(&response, record.identity.request_id());
    }
    let headers = response.headers_mut();
    state.doors.add_cors_headers(origin, headers);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(identity::REQUEST_ID, record.identity.request_id.clone());

    record.status = response.status().as_u16();
    match request {
        Some(request) => Ok(ServiceResponse::new(request, response)),
        // A panic takes the request with it, and only an error can be answered without one.
        None => Err(InternalError::from_response("", response).into()),
    }
}

fn drop_trailing_slashes(request: &mut ServiceRequest) {
    let path = request.path().trim_end_matches('/');
    if !path.is_empty()
        && path.len() < request.path().len()
        && let Ok(uri) = format!("{path}?{}", request.query_string()).parse::<Uri>()
    {
        request.match_info_mut().get_mut().update(&uri);
        request.head_mut().uri = uri;
    }
}

fn as_problem(failure: &HttpResponse, request_id: &str) -> HttpResponse {
    let of_status = Problem::of_status(failure.status());
    let problem = failure.error().and_then(Error::as_error).unwrap_or(&of_status);
    if let Some(cause) = &problem.cause {
        tracing::error!(request_id, cause, "request failed");
    }
    let mut response = problem.response(request_id);
    if let Some(allowed) = failure.headers().get(header::ALLOW) {
        response.headers_mut().insert(header::ALLOW, allowed.clone());
    }
    response
}

#[cfg(test)]
mod tests {
    use actix_web::middleware::from_fn;
    use actix_web::{App, body, test};
    use clap::Parser;

    use super::*;
    use crate::config::Settings;
    use crate::games::budget::Budget;
    use crate::store::Store;

    /// No route is known to panic, so this one is the test's own.
    async fn panics_after(work: web::Path<u64>, state: web::Data<State>) -> Result<HttpResponse, Problem> {
        let job = move |budget: &mut Budget| -> Result<(), Problem> {
            budget.spend(*work)?;
            panic!("on purpose")
        };
        state.admission.run(job).await.map(|_| HttpResponse::Ok().finish())
    }

    #[actix_web::test]
    async fn a_panic_in_any_lane_is_a_problem_that_keeps_its_cause_private() {
        let state = State::new(Settings::parse_from(["parlor"]), Store::open("sqlite::memory:", 1).await.unwrap());
        let state = web::Data::new(state.unwrap());
        let app =
            App::new().app_data(state.clone()).wrap(from_fn(around)).route("/{work}", web::get().to(panics_after));
        let app = test::init_service(app).await;
        for path in ["/0", "/1000000", "/1000000000"] {
            let response = match test::try_call_service(&app, test::TestRequest::get().uri(path).to_request()).await {
                Ok(response) => response.into_parts().1,
                Err(error) => error.error_response(),
            };
            assert_eq!(response.status(), 500);
            assert!(response.headers().contains_key("x-request-id"));
            let text = String::from_utf8(body::to_bytes(response.into_body()).await.unwrap().into()).unwrap();
            assert!(text.contains(r#""code":"internal""#) && !text.contains("on purpose"), "{text}");
        }
        assert_eq!(state.admission.load().running, 0);
    }
}
