use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa::openapi::Object;

use crate::error::Error;
use crate::json::Digits;
use crate::json::schema::one_of;
use crate::record::{Format, ImportOptions, Source};
use crate::rules::Rule;
use crate::rules::gomoku::SIZES;
use crate::server::api::auth::{MayAnalyse, MayPlay};
use crate::server::api::body::Incoming;
use crate::server::api::extract::{GameId, Query};
use crate::server::api::idempotency::{IdempotencyHeader, IdempotencyKey};
use crate::server::api::respond::Answer;
use crate::server::api::{State, body, respond};
use crate::server::session::Caller;
use crate::server::wire::{ImportedGame, ReviewQuery};

fn formats() -> Object {
    one_of("`csv` holds any game; the others are for gomoku.", Format::ALL.map(Format::name))
}

fn sources() -> Object {
    one_of("A format that is read.", Source::names())
}

fn rules() -> Object {
    one_of("A gomoku rule.", Rule::ALL.map(Rule::name))
}

fn origins() -> Object {
    one_of("A corner of the board.", ["bottom-left", "top-left"])
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportQuery {
    /// Default: `csv`.
    #[param(schema_with = formats)]
    format: Option<String>,
    /// With `sgf`: adds a review as comments, marks and variations. This needs the same permission as a review, and
    /// takes the same `time_ms` and `lang`.
    review: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ImportQuery {
    /// Default: recognised from the content.
    #[param(schema_with = sources)]
    format: Option<String>,
    /// The board's size, for a file that does not state it.
    #[param(value_type = Option<u32>, minimum = 5, maximum = 22)]
    size: Option<Digits<{ *SIZES.start() as u64 }, { *SIZES.end() as u64 }>>,
    /// The rule, for a file that does not state it.
    #[param(schema_with = rules)]
    rule: Option<String>,
    /// Where `a1` is in a `pos` move list. Default: `bottom-left`.
    #[param(schema_with = origins)]
    origin: Option<String>,
    /// Which game to import from a file that holds several, counted from 0.
    #[param(value_type = Option<u32>, maximum = 1000000)]
    index: Option<Digits<0, 1_000_000>>,
}

pub(super) fn named<T: FromStr<Err: Display>>(name: Option<String>) -> Result<Option<T>, Error> {
    name.map(|name| name.parse().map_err(|error: T::Err| Error::invalid(error.to_string()))).transpose()
}

/// Download a game's record
#[utoipa::path(
    get, path = "/v1/games/{id}/record", operation_id = "getRecord", tag = "records", params(ExportQuery, ReviewQuery),
    security((), ("apiKey" = []), ("token" = [])),
    responses(
        (status = 200, description = "The file.",
            content((String = "text/csv"), (String = "application/x-go-sgf"), (String = "text/plain"))),
        (status = 403, description = "`forbidden`: a review was asked for, and the game allows no hints."),
    ),
)]
pub(super) async fn export(
    app: State,
    GameId(id): GameId,
    key: Result<MayPlay, Error>,
    caller: Caller,
    Query(query): Query<ExportQuery>,
    Query(review): Query<ReviewQuery>,
) -> Answer {
    let format = named(query.format)?.unwrap_or(Format::Csv);
    let (game, file) = if query.review == Some(true) {
        let session = super::advice::admit(&app, GameId(id), key.ok(), &caller).await?;
        (session.name(), app.service.reviewed_record(&caller, &session, format, review).await?)
    } else {
        let session = app.service.load(id).await?;
        (session.name(), session.record(format, &[])?)
    };
    Ok(respond::file(format.media_type(), &format!("{game}-{id}.{format}"), file))
}

/// Import a record
///
/// The body is the file, of up to 1 MiB, whatever its `Content-Type`. It may also be the one field of a
/// `multipart/form-data` form, be compressed with gzip, or be a JSON string. It becomes a game between two humans.
#[utoipa::path(
    post, path = "/v1/games/import", operation_id = "importGame", tag = "records", params(ImportQuery, IdempotencyHeader),
    security((), ("apiKey" = [])),
    request_body(content_type = "application/octet-stream", content = inline(crate::server::api::spec::File),
        example = "(;FF[4]GM[4]SZ[15];B[hh];W[hg];B[ih])"),
    responses(
        (status = 201, description = "The game and its tokens.", body = ImportedGame, headers(("Location" = String))),
        (status = 422, description = "`invalid_record`, with the place and the cause, or `invalid_request`."),
    ),
)]
pub(super) async fn import(
    app: State,
    _: MayAnalyse,
    key: IdempotencyKey,
    caller: Caller,
    Query(query): Query<ImportQuery>,
    file: Incoming,
) -> Answer {
    let options = ImportOptions {
        format: named(query.format)?,
        size: query.size.map(|size| size.0 as usize),
        rule: named(query.rule)?,
        origin: named(query.origin)?,
        index: query.index.map(|index| index.0 as usize),
    };
    let file = body::unquoted(file.collect_file(body::RECORD, &app.service, &caller).await?);
    let repeat = key.of_file(&caller, &file)?;
    let imported = app.service.import(&caller, file, options, repeat).await?;
    Ok(super::games::created(&imported.created.played, &imported))
}
