//! The HTTP API: routes, errors, the OpenAPI document and the playing page.

pub(super) mod auth;
pub(super) mod body;
mod compact;
mod extract;
mod idempotency;
pub(super) mod keys;
pub(super) mod known_query;
mod live;
pub(crate) mod mcp;
mod page;
mod problem;
pub(super) mod respond;
mod routes;
mod settings;
pub(super) mod spec;
mod static_file;

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::http::{Method, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use prometheus_client::registry::Registry;

use self::keys::{Keys, Public};
use self::known_query::Parameters;
pub(crate) use self::problem::Problem;
pub(crate) use self::settings::{EngineSettings, ServiceSettings};
use crate::error::{Code, Error};
use crate::server::session::{KnownPeople, Service};
use crate::server::store::Store;

/// Everything that answers requests.
pub(crate) struct App(Arc<Shared>);

struct Shared {
    service: Arc<Service>,
    keys: Arc<Keys>,
    metrics: Registry,
    catalog: routes::Catalog,
}

type State = axum::extract::State<Arc<Shared>>;

impl App {
    /// Adds the API's own metrics to `metrics`. `/v1/catalog` lists `server_limits` beside the API's own limits.
    pub(crate) fn start(
        store: Store,
        settings: ServiceSettings,
        mut metrics: Registry,
        server_limits: Vec<(&'static str, u64)>,
    ) -> io::Result<Self> {
        let capacity = settings.capacity();
        let keys = Arc::new(settings.keys().map_err(io::Error::other)?);
        let needs_key = !keys.is_empty() && keys.public != Public::Play;
        let languages = settings.engine.languages().map_err(io::Error::other)?;
        let memory = settings.engine.search_memory().map_err(io::Error::other)?;
        let service = Arc::new(Service::start(store, capacity, memory, languages, &mut metrics)?);
        let catalog = routes::Catalog::new(capacity, server_limits, needs_key, languages);
        tokio::spawn(Arc::clone(&service).watch_clocks());
        if keys.apps().next().is_some() {
            tokio::spawn(Arc::clone(&service).serve_people());
        }
        Ok(Self(Arc::new(Shared { service, keys, metrics, catalog })))
    }

    /// The routes, and the query parameters that each takes.
    pub(super) fn router(&self) -> (Router, Parameters) {
        let bare_errors = async |response: Response| match response.status() {
            StatusCode::NOT_FOUND | StatusCode::BAD_REQUEST => no_route().into_response(),
            _ => response,
        };
        let page = page::router().layer(map_response(bare_errors));
        let (api, mut described) = routes::all().split_for_parts();
        compact::describe(&mut described);
        let router = api
            .route("/mcp", post(mcp::answer))
            .merge(spec::router())
            .merge(page)
            .fallback(async || no_route())
            .method_not_allowed_fallback(async |method: Method| {
                Error::new(Code::MethodNotAllowed, format!("this route takes no {method}; see the Allow header"))
            })
            .with_state(Arc::clone(&self.0));
        (router, Parameters::of(&described))
    }

    pub(super) fn keys(&self) -> Arc<Keys> {
        Arc::clone(&self.0.keys)
    }

    pub(super) fn people(&self) -> Arc<KnownPeople> {
        Arc::clone(&self.0.service.people)
    }

    /// Ends event streams and downloads. Call this before waiting for connections to close.
    pub(crate) fn close_streams(&self) {
        self.0.service.close_streams();
    }

    /// Ends the background work. Call it before closing the store.
    pub(crate) async fn stop(&self) {
        self.0.service.stop().await;
    }
}

fn no_route() -> Error {
    Error::new(Code::NotFound, "there is nothing at this path; /docs lists the routes")
}
