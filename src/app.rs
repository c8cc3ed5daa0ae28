//! The actix `App`: what it shares, its middleware in order, and each folder's routes.

use std::error::Error;

use actix_web::App;
use actix_web::body::MessageBody;
use actix_web::dev::{Service, ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Condition, from_fn};
use actix_web::web::{Data, PathConfig};
use futures_util::TryFutureExt;
use serde_json::Value;
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::api::error::{ApiError, Code};
use crate::api::metrics::Metrics;
use crate::api::middleware::{compress, cors, host, observe};
use crate::api::openapi::{self, Overview};
use crate::api::pages::{self, Pages};
use crate::api::{boards, games, life, operations, shells};
use crate::config::Settings;
use crate::jobs::Scheduler;
use crate::store::Store;

/// The documented routes, in the order of the document.
fn routes(config: &mut ServiceConfig) {
    config
        .configure(shells::routes)
        .configure(life::routes)
        .configure(boards::routes)
        .configure(games::routes)
        .configure(operations::routes);
}

/// The OpenAPI document.
pub fn document(settings: &Settings) -> Result<Value, serde_json::Error> {
    let (_, generated) = App::new().into_utoipa_app().openapi(Overview::openapi()).configure(routes).split_for_parts();
    openapi::complete(generated, settings.public_url.as_ref())
}

/// What all workers share. No request leaves anything in it for another.
#[derive(Clone)]
pub struct AppState {
    pub store: Data<Store>,
    settings: Settings,
    scheduler: Scheduler,
    metrics: Metrics,
    pages: Data<Pages>,
}

impl AppState {
    pub fn new(settings: &Settings, store: Store) -> Result<Self, Box<dyn Error>> {
        let document = document(settings)?;
        Ok(Self {
            store: Data::new(store),
            settings: settings.clone(),
            scheduler: Scheduler::new(&settings.limits),
            metrics: Metrics::default(),
            pages: Data::new(Pages::new(format!("{document:#}\n"))),
        })
    }
}

pub fn app(
    state: AppState,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = actix_web::Error,
        InitError = (),
    >,
> {
    let origins = &state.settings.cors_origins;
    // The last middleware is the first to see a request.
    App::new()
        .into_utoipa_app()
        .configure(routes)
        .into_app()
        .configure(pages::routes)
        .wrap_fn(|request, service| service.call(request).map_ok(compress::gzip_large_text))
        .wrap(Condition::new(state.settings.api_keys.is_empty(), from_fn(host::own_names_only)))
        .wrap(Condition::new(!origins.is_empty(), cors::for_origins(origins)))
        .wrap(from_fn(observe::observe))
        // An id that is no number, or too large for 64 bits, is one that nothing has.
        .app_data(PathConfig::default().error_handler(|_, _| ApiError::from(Code::NotFound).into()))
        .app_data(state.store)
        .app_data(state.pages)
        // Every request uses these. Each worker has its own `Data`, so that cores do not contend for one reference count.
        .app_data(Data::new(state.settings))
        .app_data(Data::new(state.scheduler))
        .app_data(Data::new(state.metrics))
}
