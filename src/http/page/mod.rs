//! The playing page: static files embedded in the binary, which call only the public API.

use std::collections::HashMap;
use std::sync::LazyLock;

use axum::Router;
use axum::extract::Path;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// Nothing inline and nothing foreign. Trusted Types with no policy means that no string can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("assets/", $path))),)*] };
}

const FILES: &[(&str, &str)] = embed![
    "css/base.css",
    "css/controls.css",
    "css/gomoku.css",
    "css/grid.css",
    "css/lobby.css",
    "css/nim.css",
    "css/table.css",
    "css/tictactoe.css",
    "icon.svg",
    "index.html",
    "js/access.js",
    "js/api.js",
    "js/boards/cells.js",
    "js/boards/gomoku.js",
    "js/boards/grid-keys.js",
    "js/boards/grid.js",
    "js/boards/index.js",
    "js/boards/nim-heap.js",
    "js/boards/nim.js",
    "js/boards/tictactoe.js",
    "js/controls.js",
    "js/curve.js",
    "js/dom.js",
    "js/forms/ai-fields.js",
    "js/forms/game-picker.js",
    "js/forms/import.js",
    "js/forms/new-game.js",
    "js/key.js",
    "js/live.js",
    "js/main.js",
    "js/notices.js",
    "js/play/actions.js",
    "js/play/narration.js",
    "js/play/notes.js",
    "js/play/sharing.js",
    "js/play/table.js",
    "js/play/thinking.js",
    "js/saved.js",
    "js/views/game.js",
    "js/views/home.js",
    "js/views/model.js",
    "js/views/review.js",
    "js/views/saved-list.js",
    "js/views/train.js",
    "js/words.js",
];

struct Asset {
    body: &'static str,
    media_type: &'static str,
    etag: String,
}

static ASSETS: LazyLock<HashMap<&str, Asset>> = LazyLock::new(|| {
    let asset = |path, body: &'static str| Asset {
        body,
        media_type: media_type(path),
        etag: format!("\"{}\"", URL_SAFE_NO_PAD.encode(&Sha256::digest(body)[..12])),
    };
    FILES.iter().map(|&(path, body)| (path, asset(path, body))).collect()
});

pub(crate) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async |headers: HeaderMap| serve("index.html", &headers)))
        .route("/assets/{*path}", get(async |Path(path): Path<String>, headers: HeaderMap| serve(&path, &headers)))
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}

fn serve(path: &str, request: &HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(path) else { return StatusCode::NOT_FOUND.into_response() };
    // Browsers revalidate each time, so that an upgrade never mixes old modules with new.
    let headers = [
        (CACHE_CONTROL, "no-cache"),
        (ETAG, asset.etag.as_str()),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let cached = request.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if cached.is_some_and(|tags| tags.contains(&asset.etag)) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, [(CONTENT_TYPE, asset.media_type)], asset.body).into_response()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn count_files(folder: &Path) -> usize {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let visible = paths.filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        visible.map(|path| if path.is_dir() { count_files(&path) } else { 1 }).sum()
    }

    #[test]
    fn every_file_in_the_folder_is_embedded() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/http/page/assets");
        assert_eq!(ASSETS.len(), count_files(&folder), "list each new asset in FILES");
    }

    #[test]
    fn an_unchanged_file_is_not_sent_again() {
        let first = serve("js/main.js", &HeaderMap::new());
        assert_eq!(first.headers()[CONTENT_TYPE], "text/javascript; charset=utf-8");
        let cached = HeaderMap::from_iter([(IF_NONE_MATCH, first.headers()[ETAG].clone())]);
        assert_eq!(serve("js/main.js", &cached).status(), StatusCode::NOT_MODIFIED);
        assert_eq!(serve("js/api.js", &cached).status(), StatusCode::OK);
    }

    #[test]
    fn only_listed_files_are_served() {
        assert_eq!(serve("../mod.rs", &HeaderMap::new()).status(), StatusCode::NOT_FOUND);
    }
}
