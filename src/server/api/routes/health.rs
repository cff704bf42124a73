use axum::response::Response;
use prometheus_client::encoding::text::encode;

use crate::error::Error;
use crate::server::api::auth::ScraperKey;
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};

fn ok() -> Response {
    respond::typed("text/plain; charset=utf-8", "ok\n")
}

/// Check that the server is alive
#[utoipa::path(
    get, path = "/healthz", operation_id = "getHealth", tag = "server",
    responses((status = 200, description = "It is.", body = String, example = "ok\n")),
)]
pub(super) async fn alive() -> Response {
    ok()
}

/// Check that storage answers
#[utoipa::path(
    get, path = "/readyz", operation_id = "getReadiness", tag = "server",
    responses((status = 200, description = "It does.", body = String, example = "ok\n")),
)]
pub(super) async fn ready(app: State) -> Answer {
    app.service.ping().await?;
    Ok(ok())
}

/// Read the Prometheus metrics
///
/// The key may also be sent as a bearer token.
#[utoipa::path(
    get, path = "/metrics", operation_id = "getMetrics", tag = "server", security((), ("apiKey" = []), ("token" = [])),
    responses((status = 200, description = "The metrics.", content_type = "application/openmetrics-text", body = String)),
)]
pub(super) async fn metrics(app: State, _: ScraperKey) -> Answer {
    let mut text = String::new();
    encode(&mut text, &app.metrics).map_err(|_| Error::internal("a metric could not be written"))?;
    Ok(respond::typed("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}
