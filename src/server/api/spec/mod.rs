//! The OpenAPI document and its viewer. The document is built from the routes and the list of games.

pub(super) mod examples;
mod operations;
mod per_game;
mod viewer;

use std::sync::{Arc, OnceLock};

use axum::http::HeaderMap;
use axum::routing::get;
use axum::{Extension, Router};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{KnownFormat, ObjectBuilder, OpenApi, RefOr, Schema, SchemaFormat, Server, Type};
use utoipa::{OpenApi as _, PartialSchema, ToSchema};

use super::problem::Problem;
use super::static_file::StaticFile;
use super::{compact, routes};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Counterplay",
        description = "An opponent for tic-tac-toe, gomoku and Nim that explains its moves. Start a game, post a \
            move, and the answer holds the AI's reply and its reason.\n\n\
            Seat 0 moves first and is `x`, or black. Names and moves are read in any letter case. A JSON body is read \
            whatever its `Content-Type`, an empty one means `{}`, and an unknown field is refused. Answers may gain \
            fields. Every error is a problem document with a stable `code`, and changes nothing.",
    ),
    tags(
        (name = "games", description = "Stored games. Anyone with the id may read; writes need a token."),
        (name = "apps", description = "An app's games and players. These need an app's key."),
        (name = "people", description = "Tokens, ratings, seeks and changes for an app's people."),
        (name = "advice", description = "Thinking that changes nothing."),
        (name = "records", description = "Games as files and pictures."),
        (name = "models", description = "Train an agent, see what it learned, and play it."),
        (name = "server", description = "What this server offers, and how it is doing."),
    ),
    components(schemas(Problem)),
)]
struct Frame;

/// The bytes of a file.
pub(super) enum File {}

impl PartialSchema for File {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)))
            .into()
    }
}

impl ToSchema for File {}

/// A request extension that holds the server's path prefix, if there is one.
#[derive(Clone)]
pub(crate) struct ServedUnder(pub Arc<str>);

fn document(prefix: Option<Extension<ServedUnder>>) -> OpenApi {
    let mut api = Frame::openapi();
    if let Some(Extension(ServedUnder(prefix))) = prefix {
        api.servers = Some(vec![Server::new(&*prefix)]);
    }
    api.merge(routes::all().into_openapi());
    compact::describe(&mut api);
    api.paths.paths.iter_mut().for_each(|(path, item)| operations::complete(path, item));
    let components = api.components.get_or_insert_default();
    per_game::specialise(&mut components.schemas);
    let token = HttpBuilder::new()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("A token of the game or model, or a person's."));
    let key = ApiKeyValue::with_description("X-Api-Key", "The server's key, if it has one, or an app's.");
    components.add_security_scheme("token", SecurityScheme::Http(token.build()));
    components.add_security_scheme("apiKey", SecurityScheme::ApiKey(ApiKey::Header(key)));
    api
}

/// The YAML and the JSON are each built on first request, which most servers never get.
pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    static YAML: OnceLock<StaticFile> = OnceLock::new();
    static JSON: OnceLock<StaticFile> = OnceLock::new();
    const WRITABLE: &str = "the document has only string keys";
    let yaml = async |prefix: Option<Extension<ServedUnder>>, headers: HeaderMap| {
        let write = || StaticFile::new("openapi.yaml", document(prefix).to_yaml().expect(WRITABLE));
        YAML.get_or_init(write).serve(&headers)
    };
    let json = async |prefix: Option<Extension<ServedUnder>>, headers: HeaderMap| {
        let write = || StaticFile::new("openapi.json", document(prefix).to_json().expect(WRITABLE));
        JSON.get_or_init(write).serve(&headers)
    };
    viewer::router().route("/openapi.yaml", get(yaml)).route("/openapi.json", get(json))
}
