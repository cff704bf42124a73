//! Adds what many operations share: the `id` path parameter, `If-Match`, and the common errors.

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn, PathItem};
use utoipa::openapi::schema::{Object, Type};
use utoipa::openapi::security::SecurityRequirement;
use utoipa::openapi::{Content, Header, Ref, RefOr, Required, Response};

use crate::server::api::known_query::PROBES;
use crate::server::api::problem::MEDIA_TYPE;

pub(super) fn complete(path: &str, item: &mut PathItem) {
    for write in [&mut item.post, &mut item.patch, &mut item.delete].into_iter().flatten() {
        let_apps_act(write);
        let refusal = || Response::new("`forbidden`: it comes from a page on another site.").into();
        write.responses.responses.entry("403".into()).or_insert_with(refusal);
        if path.starts_with("/v1/games/{id}") {
            add_if_match(write);
        }
    }
    for operation in [&mut item.get, &mut item.post, &mut item.patch, &mut item.delete].into_iter().flatten() {
        add_common_errors(path, operation);
        describe_errors(operation);
        allow_empty_body(operation);
        if path.contains("{id}") {
            let id = ParameterBuilder::new()
                .name("id")
                .parameter_in(ParameterIn::Path)
                .required(Required::True)
                .description(Some("From the answer that created it."))
                .schema(Some(Object::with_type(Type::String)));
            operation.parameters.get_or_insert_default().insert(0, RefOr::T(id.build()));
        }
    }
}

fn add_if_match(operation: &mut Operation) {
    let header = ParameterBuilder::new()
        .name("If-Match")
        .parameter_in(ParameterIn::Header)
        .required(Required::False)
        .description(Some("An `ETag` of the game. The write is carried out only if the game is still at that version."))
        .schema(Some(Object::with_type(Type::String)));
    operation.parameters.get_or_insert_default().push(RefOr::T(header.build()));
    operation.responses.responses.insert("412".into(), Response::new("`precondition_failed`.").into());
}

/// Whatever takes only a token also takes the key of the app that owns the game or model.
fn let_apps_act(operation: &mut Operation) {
    let requirement = |name| SecurityRequirement::new(name, [""; 0]);
    if let Some(security) = operation.security.as_mut().filter(|security| **security == [requirement("token")]) {
        security.push(requirement("apiKey"));
        let refusal = || Response::new("`forbidden`: it is not this app's.").into();
        operation.responses.responses.entry("403".into()).or_insert_with(refusal);
    }
}

fn add_common_errors(path: &str, operation: &mut Operation) {
    let body = match &operation.request_body {
        Some(RefOr::T(body)) => Some(body),
        _ => None,
    };
    let takes_json = body.is_some_and(|body| body.content.contains_key("application/json"));
    let common = [
        ("400", takes_json, "`malformed_json`."),
        ("401", operation.security.is_some(), "`unauthorized`: no token or key, or a wrong one."),
        ("404", path.contains("{id}"), "`not_found`."),
        ("408", body.is_some(), "`request_timeout`: the body stalled."),
        ("413", body.is_some(), "`too_large`."),
        ("422", !PROBES.contains(&path), "`invalid_request`."),
        ("429", true, "`rate_limited`."),
        ("503", true, "`busy` or `storage_unavailable`."),
    ];
    for (status, _, description) in common.into_iter().filter(|&(_, applies, _)| applies) {
        operation.responses.responses.entry(status.into()).or_insert_with(|| Response::new(description).into());
    }
}

/// An empty body means `{}`, so a route whose example is `{}` needs none.
fn allow_empty_body(operation: &mut Operation) {
    if let Some(RefOr::T(body)) = &mut operation.request_body
        && let Some(RefOr::T(content)) = body.content.get("application/json")
        && content.example == Some(serde_json::json!({}))
    {
        body.required = Some(Required::False);
    }
}

fn describe_errors(operation: &mut Operation) {
    for (status, response) in operation.responses.responses.range_mut("400".to_owned()..) {
        let RefOr::T(response) = response else { continue };
        response.content.insert(MEDIA_TYPE.into(), RefOr::T(Content::new(Some(Ref::from_schema_name("Problem")))));
        if matches!(status.as_str(), "429" | "503") {
            response.headers.insert("Retry-After".into(), RefOr::T(Header::new(Object::with_type(Type::Integer))));
        }
    }
}
