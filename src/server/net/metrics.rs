//! Request metrics. Every label comes from a fixed set, so no client can make them grow.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::time::Duration;

use axum::extract::MatchedPath;
use axum::http::Method;
use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

#[derive(Clone)]
pub(super) struct Metrics {
    requests: Family<Answered, Counter>,
    app_requests: Family<AnsweredApp, Counter>,
    durations: Family<Endpoint, Histogram, fn() -> Histogram>,
    pub(super) connections: Gauge,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub(super) struct Endpoint {
    pub(super) method: &'static str,
    pub(super) route: Route,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    method: &'static str,
    route: Route,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct AnsweredApp {
    app: String,
    status: u16,
}

impl Metrics {
    pub(super) fn register(registry: &mut Registry) -> Self {
        let metrics = Self {
            requests: Family::default(),
            app_requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.0, 17))),
            connections: Gauge::default(),
        };
        registry.register("http_requests", "Requests; status 499 is a client that hung up", metrics.requests.clone());
        registry.register("app_requests", "Requests with an app's key", metrics.app_requests.clone());
        let help = "Time from a request's headers to its answer's";
        registry.register_with_unit("http_request_duration", help, Unit::Seconds, metrics.durations.clone());
        registry.register("http_connections", "Open connections", metrics.connections.clone());
        metrics
    }

    pub(super) fn count_for_app(&self, app: &str, status: u16) {
        self.app_requests.get_or_create(&AnsweredApp { app: app.into(), status }).inc();
    }

    pub(super) fn observe(&self, endpoint: &Endpoint, status: u16, took: Duration) {
        self.durations.get_or_create(endpoint).observe(took.as_secs_f64());
        self.requests.get_or_create(&Answered { method: endpoint.method, route: endpoint.route.clone(), status }).inc();
    }
}

impl Endpoint {
    pub(super) fn new(method: &Method, route: Option<MatchedPath>) -> Self {
        let known = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "PUT", "PATCH"];
        Self { method: known.into_iter().find(|name| method == name).unwrap_or("other"), route: Route(route) }
    }
}

/// A route's template, such as `/v1/games/{id}`.
#[derive(Clone, Debug)]
pub(super) struct Route(Option<MatchedPath>);

impl Route {
    pub(super) fn as_str(&self) -> &str {
        self.0.as_ref().map_or("unmatched", MatchedPath::as_str)
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Route {}

impl Hash for Route {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl EncodeLabelValue for Route {
    fn encode(&self, encoder: &mut LabelValueEncoder) -> fmt::Result {
        encoder.write_str(self.as_str())
    }
}
