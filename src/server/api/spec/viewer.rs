//! `/docs`: Swagger UI, served from the binary so that it works offline.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::Redirect;
use axum::routing::get;
use utoipa_swagger_ui::Config;

use crate::server::api::no_route;
use crate::server::api::respond::{self, Answer};
use crate::server::api::static_file::StaticFile;

const PAGE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Counterplay API</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="swagger-ui"></div>
<p><a href="docs/LICENSE.txt">The licences of Swagger UI</a></p>
<noscript>This viewer needs JavaScript. The document is <a href="openapi.yaml">openapi.yaml</a>.</noscript>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/swagger-ui-standalone-preset.js"></script>
<script src="docs/swagger-initializer.js"></script>
</html>
"#;
const LICENCES: &str = include_str!("../../../../licences/swagger-ui.txt");
const POLICY: &str =
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/// The files that [`PAGE`] needs. Swagger UI's own pages are left out, as they would be served without [`POLICY`].
static FILES: LazyLock<HashMap<&str, StaticFile>> = LazyLock::new(|| {
    let config = Config::new(["openapi.yaml"]).use_base_layout().validator_url("none").default_models_expand_depth(0);
    let config = Arc::new(config);
    let load = |name| {
        let file = utoipa_swagger_ui::serve(name, Arc::clone(&config)).ok()??;
        Some((name, StaticFile::new(name, file.bytes.into_owned())))
    };
    let scripts = ["swagger-ui-bundle.js", "swagger-ui-standalone-preset.js", "swagger-initializer.js"];
    // The first line of each bundle names a licence file of its own, so the licences are served under each name.
    let licences = ["LICENSE.txt", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui-standalone-preset.js.LICENSE.txt"];
    let licences = licences.map(|name| (name, StaticFile::new(name, LICENCES)));
    ["favicon-32x32.png", "swagger-ui.css"].into_iter().chain(scripts).filter_map(load).chain(licences).collect()
});

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let page = async || ([(CONTENT_SECURITY_POLICY, POLICY)], respond::typed("text/html; charset=utf-8", PAGE));
    Router::new()
        .route("/docs", get(page))
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .route("/docs/{file}", get(file))
}

async fn file(name: Result<Path<String>, PathRejection>, request: HeaderMap) -> Answer {
    let file = name.ok().and_then(|name| FILES.get(name.as_str())).ok_or_else(no_route)?;
    Ok(file.serve(&request))
}
