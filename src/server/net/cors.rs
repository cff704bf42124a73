//! What pages of other sites may do.

use std::str::FromStr;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, Uri, header};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::front::REQUEST_ID;
use crate::error::Error;

/// An origin as a browser sends it, or `*`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write a scheme and a host with no path, such as https://example.com, or *";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let has_form = |uri: Uri| uri.scheme().is_some() && uri.path_and_query().is_none_or(|path| path == "/");
        if text != "*" && (text.contains('*') || !text.parse().is_ok_and(has_form)) {
            return Err(FORM);
        }
        let default_port = if text.starts_with("https:") { ":443" } else { ":80" };
        text.strip_suffix(default_port).unwrap_or(&text).parse().map(Self).map_err(|_| FORM)
    }
}

/// Refuses a write from a page of another origin, unless that origin is `allowed`. CORS alone only hides the answer.
///
/// The rules are those of Go's `CrossOriginProtection`, with two more for proxies that rewrite `Host`.
pub(super) fn check_write(request: &Request, allowed: &[Origin]) -> Result<(), Error> {
    if request.method().is_safe() {
        return Ok(());
    }
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let origin = header("origin");
    let is_own = match (header("sec-fetch-site"), origin) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, None) => true,
        // Browsers send no Sec-Fetch-Site over plain HTTP, except to localhost. Another site cannot add either `X-`
        // header unless CORS allows it, so both are trusted from any sender.
        (None, Some(origin)) => {
            let hosts = [header("host"), header("x-forwarded-host")].into_iter().flatten();
            let mut hosts = hosts.flat_map(|line| line.split(',')).map(str::trim);
            let is_at = |(scheme, _)| {
                hosts.any(|host| format!("{scheme}://{host}").parse().is_ok_and(|own: Origin| own.0 == origin))
            };
            origin.split_once("://").is_some_and(is_at) || header("x-requested-with") == Some("counterplay")
        }
    };
    if is_own || allowed.iter().any(|known| known.0 == "*" || origin.is_some_and(|origin| known.0 == origin)) {
        return Ok(());
    }
    let detail = "a page of another origin may not change anything here; start the server with that origin as \
                  --cors-origin, or, if the page is this server's own, have the proxy pass on the Host header";
    Err(Error::forbidden(detail))
}

pub(super) fn layer(origins: &[Origin]) -> Option<CorsLayer> {
    const EXPOSED: [HeaderName; 5] =
        [header::ETAG, header::LOCATION, header::RETRY_AFTER, header::CONTENT_DISPOSITION, REQUEST_ID];
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin.0 == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().map(|origin| origin.0.clone())),
    };
    let layer = CorsLayer::new().allow_origin(allowed).allow_methods([
        Method::GET,
        Method::POST,
        Method::PATCH,
        Method::DELETE,
    ]);
    Some(layer.allow_headers(AllowHeaders::mirror_request()).expose_headers(EXPOSED).max_age(Duration::from_secs(7200)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_read_as_a_browser_would_send_it() {
        assert_eq!(" HTTPS://Example.com:443/".parse::<Origin>().unwrap().0, "https://example.com");
        assert_eq!("http://localhost:8080".parse::<Origin>().unwrap().0, "http://localhost:8080");
        for text in ["example.com", "https://example.com/play", "https://*.example.com", ""] {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}
