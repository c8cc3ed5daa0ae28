//! What `/metrics` reports.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::jobs::Scheduler;
use crate::store::Store;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RouteLabels {
    pub method: &'static str,
    /// The pattern, such as `/boards/{id}`, and never a caller's own text.
    pub route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct StatusLabels {
    status: u16,
    #[prometheus(flatten)]
    route: RouteLabels,
}

#[derive(Clone)]
pub struct Metrics {
    requests: Family<StatusLabels, Counter>,
    latency: Family<RouteLabels, Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        let buckets: fn() -> Histogram = || Histogram::new(exponential_buckets(0.000_25, 4.0, 9));
        Self { requests: Family::default(), latency: Family::new_with_constructor(buckets) }
    }
}

impl Metrics {
    pub fn record(&self, route: RouteLabels, status: u16, latency: Duration) {
        self.latency.get_or_create(&route).observe(latency.as_secs_f64());
        self.requests.get_or_create(&StatusLabels { route, status }).inc();
    }
}

/// In version 0.0.4 of Prometheus's text format.
pub fn report(metrics: &Metrics, scheduler: &Scheduler, store: &Store) -> Result<String, std::fmt::Error> {
    let load = scheduler.load();
    let pool = store.pool_use();
    let mut registry = Registry::with_prefix("parlor");
    registry.register("http_requests", "Requests served", metrics.requests.clone());
    registry.register("http_request_duration_seconds", "Time until the response began", metrics.latency.clone());
    registry.register("work_units", "Work counted for jobs on threads", ConstCounter::new(load.work_done));
    for (name, help, value) in [
        ("short_queue_length", "Short requests waiting for a turn", load.short_waiting as i64),
        ("heavy_running", "Heavy requests being worked on", load.heavy_running as i64),
        ("heavy_queue_length", "Heavy requests waiting for a slot", load.heavy_waiting as i64),
        ("memory_in_flight_bytes", "Memory reserved for bodies, work and responses", load.memory_bytes as i64),
        ("job_peak_bytes", "The most memory that one job has reserved", load.most_job_bytes as i64),
        ("db_pool_connections", "Open database connections", pool.open.into()),
        ("db_pool_idle_connections", "Open database connections not in use", pool.idle as i64),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode_registry(&mut text, &registry)?;
    Ok(with_full_counter_names(text))
}

/// The encoder writes OpenMetrics, where a counter is described under its name without `_total`.
fn with_full_counter_names(text: String) -> String {
    let counters = text.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"));
    counters.fold(text.clone(), |text, name| text.replace(&format!(" {name} "), &format!(" {name}_total ")))
}
