//! `/docs`: Swagger UI, served from the binary so that it works offline.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use crate::http::no_route;
use crate::http::respond::{self, Answer};

const PAGE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Counterplay API</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="swagger-ui"></div>
<noscript>This viewer needs JavaScript. The document is <a href="openapi.yaml">openapi.yaml</a>.</noscript>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/swagger-ui-standalone-preset.js"></script>
<script src="docs/swagger-initializer.js"></script>
</html>
"#;
const POLICY: &str =
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let page = async || ([(CONTENT_SECURITY_POLICY, POLICY)], respond::typed("text/html; charset=utf-8", PAGE));
    Router::new()
        .route("/docs", get(page))
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .route("/docs/{file}", get(file))
}

async fn file(name: Result<Path<String>, PathRejection>) -> Answer {
    // Swagger UI's own pages are left out: they would be served without the policy.
    let name = name.ok().filter(|name| !name.ends_with(".html") && !name.contains('/')).ok_or_else(no_route)?;
    let config = Config::new(["openapi.yaml"]).use_base_layout().validator_url("none").default_models_expand_depth(0);
    let file = utoipa_swagger_ui::serve(&name, Arc::new(config)).ok().flatten().ok_or_else(no_route)?;
    let bytes: Cow<'static, [u8]> = file.bytes;
    Ok(([(CONTENT_TYPE, file.content_type)], bytes).into_response())
}
