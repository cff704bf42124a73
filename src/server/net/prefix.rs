//! Serving under a path such as `/games`, whether or not the proxy in front strips it.

use std::str::FromStr;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::header::LOCATION;
use axum::http::{HeaderValue, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use tower::ServiceExt;

use crate::server::api::spec::ServedUnder;

/// The first segments of the server's own paths. A prefix that began with one would be ambiguous.
const OWN_PATHS: [&str; 9] =
    ["v1", "mcp", "assets", "docs", "healthz", "readyz", "metrics", "openapi.yaml", "openapi.json"];

/// A prefix starts with a slash and does not end with one. The prefix `/` is stored as empty.
#[derive(Clone)]
pub(super) struct PathPrefix(Arc<str>);

impl FromStr for PathPrefix {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.trim().split('/').filter(|part| !part.is_empty()).collect();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.~".contains(letter);
        if !parts.iter().all(|part| part.chars().all(is_plain) && !matches!(*part, "." | "..")) {
            return Err("write a path of letters, digits and - _ . ~, such as /games".into());
        }
        if let Some(first) = parts.first().filter(|first| OWN_PATHS.contains(first)) {
            return Err(format!("the server has a path /{first} of its own; begin the prefix otherwise"));
        }
        Ok(Self(parts.iter().map(|part| format!("/{part}")).collect::<String>().into()))
    }
}

impl PathPrefix {
    pub(super) fn wrap(self, routes: Router) -> Router {
        if self.0.is_empty() {
            return routes;
        }
        Router::new().fallback(move |request: Request| self.answer(routes, request))
    }

    async fn answer(self, routes: Router, mut request: Request) -> Response {
        let prefix = &*self.0;
        if request.uri().path() == prefix {
            // The page's links are relative, so its address must end in a slash.
            return Redirect::permanent(&format!("{prefix}/")).into_response();
        }
        if let Some(inner) = self.strip(request.uri()) {
            *request.uri_mut() = inner;
        }
        request.extensions_mut().insert(ServedUnder(Arc::clone(&self.0)));
        let Ok(mut response) = routes.oneshot(request).await;
        if let Some(location) = response.headers_mut().get_mut(LOCATION)
            && location.as_bytes().starts_with(b"/")
            && let Ok(outer) = HeaderValue::from_bytes(&[prefix.as_bytes(), location.as_bytes()].concat())
        {
            *location = outer;
        }
        response
    }

    fn strip(&self, uri: &Uri) -> Option<Uri> {
        let rest = uri.path_and_query()?.as_str().strip_prefix(&*self.0)?;
        rest.starts_with('/').then(|| rest.parse().ok())?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_tidied_or_refused() {
        for (text, prefix) in [("games", "/games"), (" /a/b/ ", "/a/b"), ("/", "")] {
            assert_eq!(&*text.parse::<PathPrefix>().unwrap().0, prefix);
        }
        for text in ["https://example.com/games", "/a b", "/a/../b", "/v1/games"] {
            assert!(text.parse::<PathPrefix>().is_err(), "{text}");
        }
    }
}
