//! http

mod page;
pub(crate) mod server;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(clap::Args)]
pub(crate) struct Settings {}
pub(crate) struct App;
impl App {
    fn start(
        _: crate::store::Store,
        _: Settings,
        _: prometheus_client::registry::Registry,
        _: Vec<(&'static str, u64)>,
    ) -> std::io::Result<Self> {
        Ok(Self)
    }
    fn router(&self) -> axum::Router {
        page::router()
    }
    fn close_streams(&self) {}
    async fn stop(&self) {}
}
enum Code {
    RateLimited,
    Busy,
    Internal,
    RequestTimeout,
}
struct Problem(String);
impl Problem {
    fn new(_: Code, detail: impl Into<String>) -> Self {
        Self(detail.into())
    }
}
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (StatusCode::SERVICE_UNAVAILABLE, self.0).into_response()
    }
}
