//! The HTTP service round the games.

mod admission;
mod answer;
mod input;
mod metrics;
mod middleware;
pub mod openapi;
mod problem;
mod routes;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::from_fn;
use actix_web::{App, Error, web};
use utoipa_actix_web::AppExt;

use self::admission::Admission;
use self::metrics::Metrics;
use self::middleware::doors::AccessControl;
use self::routes::table::RouteTable;
use crate::config::{Limits, Settings};
use crate::store::Store;

/// What all requests share. No request leaves anything in it for another.
pub struct State {
    pub store: Store,
    limits: Limits,
    admission: Admission,
    doors: AccessControl,
    metrics: Metrics,
    routes: RouteTable,
    document: web::Bytes,
}

impl State {
    pub fn new(settings: Settings, store: Store) -> Result<Self, serde_json::Error> {
        let document = openapi::document()?;
        Ok(Self {
            store,
            limits: settings.limits,
            admission: Admission::new(&settings.limits),
            doors: AccessControl::new(&settings.api_keys, settings.cors_origins),
            metrics: Metrics::default(),
            routes: RouteTable::of(&document),
            document: format!("{document:#}\n").into(),
        })
    }
}

pub fn app(
    state: web::Data<State>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    let app = App::new().into_utoipa_app().configure(routes::documented).into_app();
    app.app_data(state)
        .configure(routes::pages::register)
        .default_service(web::to(routes::table::no_route))
        .wrap(from_fn(middleware::around))
}
