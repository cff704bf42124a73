//! The middleware for every request: request ids, limits, panics, metrics and logs. All of it is one layer, because
//! axum clones and boxes each layer for each request.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request};
use axum::http::header::CONNECTION;
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use futures_util::future::{BoxFuture, FutureExt};
use tower::Service;

use super::NetOptions;
use super::body::TimedBody;
use super::client::{Proxies, subscriber};
use super::cors::{self, Origin};
use super::link::{Link, Upload};
use super::metrics::{Endpoint, Metrics};
use crate::error::{Code, Error};
use crate::server::api::auth::person_token;
use crate::server::api::keys::{Keys, SentKey};
use crate::server::api::known_query::{PROBES, Parameters};
use crate::server::pool::{Client, RateLimit};
use crate::server::session::KnownPeople;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// The status that is recorded when the client hangs up first. The number is nginx's.
const HUNG_UP: u16 = 499;

pub(super) struct Front {
    proxies: Proxies,
    origins: Vec<Origin>,
    keys: Arc<Keys>,
    people: Arc<KnownPeople>,
    parameters: Parameters,
    rate_limit: Option<RateLimit>,
    body_timeout: Duration,
    metrics: Metrics,
    /// The counter starts at a random value, so that the ids of different replicas do not collide.
    next_request_id: AtomicU64,
}

impl Front {
    pub(super) fn new(
        options: &NetOptions,
        keys: Arc<Keys>,
        people: Arc<KnownPeople>,
        parameters: Parameters,
        metrics: Metrics,
    ) -> Self {
        Self {
            proxies: Proxies(options.trusted_proxy.clone()),
            origins: options.cors_origin.clone(),
            keys,
            people,
            parameters,
            rate_limit: NonZeroU32::new(options.rate_limit).map(|rate| RateLimit::new(rate, rate)),
            body_timeout: Duration::from_secs(options.body_timeout),
            metrics,
            next_request_id: getrandom::u64().unwrap_or_default().into(),
        }
    }

    pub(super) fn wrap(self, router: Router) -> Router {
        let front = Arc::new(self);
        router.layer(tower::layer::layer_fn(move |route| Fronted { front: Arc::clone(&front), route }))
    }

    /// The caller's own request id, if it is safe to log, or else a new one.
    fn request_id(&self, headers: &HeaderMap) -> HeaderValue {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        let given =
            headers.get(REQUEST_ID).filter(|id| (1..=64).contains(&id.len()) && id.as_bytes().iter().all(is_plain));
        given.cloned().unwrap_or_else(|| {
            let number = self.next_request_id.fetch_add(1, Ordering::Relaxed);
            let digits: [u8; 16] =
                std::array::from_fn(|at| b"0123456789abcdef"[(number >> (60 - 4 * at) & 15) as usize]);
            HeaderValue::from_bytes(&digits).expect("hexadecimal digits are a header value")
        })
    }

    /// Counts the connection against its request's client, and refuses a client that is over a limit.
    fn admit(&self, visit: &Visit, client: Client, sender: &str, link: &Link) -> Result<(), Error> {
        let mut state = link.state();
        state.bytes.renew(client);
        if PROBES.contains(&visit.endpoint.route.as_str()) {
            return Ok(());
        }
        state.ticket.use_for(client)?;
        let Some(limit) = self.rate_limit.as_ref().filter(|limit| !limit.admits(client, 1)) else { return Ok(()) };
        let detail = format!("your {sender} sent more than {} requests a second; wait a second", limit.per_second);
        Err(Error::new(Code::RateLimited, detail))
    }
}

#[derive(Clone)]
struct Fronted {
    front: Arc<Front>,
    route: Route,
}

impl Service<Request> for Fronted {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let front = &self.front;
        let link = request.extensions().get::<Link>().expect("the acceptor names each request's connection").clone();
        let key = front.keys.sent(request.headers());
        let visit = Visit {
            app: key.as_ref().and_then(SentKey::app).map(|app| Arc::clone(&app.name)),
            id: front.request_id(request.headers()),
            client: front.proxies.client(link.state().ticket.address, request.headers()),
            endpoint: Endpoint::new(request.method(), request.extensions().get::<MatchedPath>().cloned()),
            began: Instant::now(),
            status: HUNG_UP,
            front: Arc::clone(front),
        };
        // An app or a person counts as one client, from however many addresses they call. A token that this server has
        // not seen yet counts against its sender, so that guessing at tokens is limited too.
        let person = person_token(request.headers()).and_then(|token| front.people.client_of(token));
        let (client, sender) = match (person, &visit.app) {
            (Some(person), _) => (person, "token"),
            (None, Some(app)) => (Client::named(app), "app"),
            (None, None) => (Client::named(subscriber(visit.client)), "address"),
        };
        request.extensions_mut().insert(client);
        if let Some(key) = key {
            request.extensions_mut().insert(key);
        }
        if request.body().is_end_stream() {
            link.state().upload = Upload::Whole;
        } else {
            request = request.map(|body| Body::new(TimedBody::new(body, front.body_timeout, link.clone())));
        }
        let admitted =
            front.admit(&visit, client, sender, &link).and_then(|()| cors::check_write(&request, &front.origins));
        let admitted = admitted.and_then(|()| front.parameters.check(&request));
        let finish = move |response| Ok(visit.end(after_body(response, &link)));
        if let Err(problem) = admitted {
            // Dropping the request at the first poll discards a body that came with the headers, which keeps the
            // connection usable.
            let refuse = async move {
                drop(request);
                finish(problem.into_response())
            };
            return refuse.boxed();
        }
        let answer = AssertUnwindSafe(self.route.call(request)).catch_unwind();
        answer.map(|answer| finish(answer.map_or_else(|_| failure(), IntoResponse::into_response))).boxed()
    }
}

fn failure() -> Response {
    let detail = "the server failed on this request; report it with the X-Request-Id header's value";
    Error::new(Code::Internal, detail).into_response()
}

/// A connection closes after a body that was not read to its end. The response says so, or the client would send its
/// next request on that connection.
fn after_body(response: Response, link: &Link) -> Response {
    let response = match link.state().upload {
        Upload::Whole => return response,
        Upload::TimedOut => {
            Error::new(Code::RequestTimeout, "the body stalled or came too slowly; send it again, all at once")
                .into_response()
        }
        Upload::Evicted => {
            let detail = "the server has as many bytes in flight as it allows; send fewer uploads at once";
            Error::new(Code::Busy, detail).into_response()
        }
        Upload::Arriving | Upload::Abandoned => response,
    };
    ([(CONNECTION, "close")], response).into_response()
}

/// One request. It is counted and logged when dropped, which also happens when its client hangs up.
struct Visit {
    id: HeaderValue,
    client: std::net::IpAddr,
    app: Option<Arc<str>>,
    endpoint: Endpoint,
    began: Instant,
    status: u16,
    front: Arc<Front>,
}

impl Visit {
    fn end(mut self, mut response: Response) -> Response {
        self.status = response.status().as_u16();
        response.headers_mut().insert(REQUEST_ID, self.id.clone());
        response
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let took = self.began.elapsed();
        self.front.metrics.observe(&self.endpoint, self.status, took);
        if let Some(app) = &self.app {
            self.front.metrics.count_for_app(app, self.status);
        }
        // The log shows the route's template, not the path: an id lets anyone read its game, and a query may hold
        // anything.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id.to_str().unwrap_or_default(),
                    client = %self.client,
                    app = self.app.as_deref(),
                    method = self.endpoint.method,
                    route = self.endpoint.route.as_str(),
                    status = self.status,
                    ms = took.as_micros() as f64 / 1000.0,
                    "request"
                )
            };
        }
        if self.status >= 500 { log!(warn) } else { log!(debug) }
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use clap::{Args, Command, FromArgMatches};
    use tower::ServiceExt;

    use super::super::connections::Connections;
    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_request_and_is_answered_as_a_problem() {
        let options =
            NetOptions::from_arg_matches(&NetOptions::augment_args(Command::new("test")).get_matches_from([""]));
        let routes =
            Router::new().route("/bug", get(async || -> () { panic!("a bug") })).route("/well", get(async || ()));
        let options = options.unwrap();
        let router = Front::new(
            &options,
            Arc::default(),
            Arc::default(),
            Parameters::default(),
            Metrics::register(&mut Default::default()),
        )
        .wrap(routes);
        let link = Connections::new(&options, Default::default()).admit(([127, 0, 0, 1], 1).into()).unwrap();
        let ask =
            |path| router.clone().oneshot(Request::get(path).extension(link.clone()).body(Body::empty()).unwrap());

        let failed = ask("/bug").await.unwrap();
        assert_eq!(failed.status(), 500);
        assert_eq!(failed.headers()["content-type"], "application/problem+json");
        assert!(failed.headers().contains_key(REQUEST_ID));
        assert_eq!(ask("/well").await.unwrap().status(), 200);
    }
}
