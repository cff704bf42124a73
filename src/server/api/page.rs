//! The playing page: static files embedded in the binary, which call only the public API.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use axum::Router;
use axum::extract::Path;
use axum::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::static_file::StaticFile;

/// The Content Security Policy allows nothing inline and nothing from other origins. Trusted Types with no policy means
/// that no string can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

#[derive(Embed)]
#[folder = "page/assets"]
struct Assets;

static FILES: LazyLock<HashMap<Cow<str>, StaticFile>> = LazyLock::new(|| {
    let load = |path: Cow<'static, str>| {
        let file = StaticFile::new(&path, Assets::get(&path)?.data.into_owned());
        Some((path, file))
    };
    Assets::iter().filter_map(load).collect()
});

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async |headers: HeaderMap| serve("index.html", &headers)))
        .route("/assets/{*path}", get(async |Path(path): Path<String>, headers: HeaderMap| serve(&path, &headers)))
}

fn serve(path: &str, request: &HeaderMap) -> Response {
    let Some(file) = FILES.get(path) else { return StatusCode::NOT_FOUND.into_response() };
    // Scripts and styles run under the policies of the document that loads them, so copies would only add bytes.
    let is_document = path.ends_with(".html") || path.ends_with(".svg");
    let policies = is_document.then_some([(CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "no-referrer")]);
    (policies, file.serve(request)).into_response()
}
