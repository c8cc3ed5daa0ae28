//! The HTTP service round the games.

mod access;
mod answer;
mod call;
mod choice;
mod compression;
mod identity;
mod input;
mod json;
mod metrics;
pub mod openapi;
mod problem;
mod record;
mod route;
pub mod router;
mod routes;
mod schema;
mod unread_body;

use self::access::AccessControl;
use self::metrics::Metrics;
use crate::config::{Limits, Settings};
use crate::jobs::Scheduler;
use crate::store::Store;

/// The largest integer that every JSON reader holds exactly.
const MAX_INTEGER: u64 = (1 << 53) - 1;

/// What all requests share. No request leaves anything in it for another.
pub struct State {
    pub store: Store,
    limits: Limits,
    admission: Scheduler,
    access: AccessControl,
    metrics: Metrics,
    document: String,
    /// What goes before a path that is sent to a caller.
    path_prefix: String,
}

impl State {
    pub fn new(settings: &Settings, store: Store) -> Result<Self, serde_json::Error> {
        let public_url = settings.public_url.as_ref();
        Ok(Self {
            store,
            limits: settings.limits,
            admission: Scheduler::new(&settings.limits),
            access: AccessControl::new(settings),
            metrics: Metrics::default(),
            document: openapi::document(public_url)?,
            path_prefix: public_url.map(|url| url.path.clone()).unwrap_or_default(),
        })
    }
}
