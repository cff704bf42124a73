//! A game's board as SVG, PNG and text.

use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa::openapi::Object;

use super::records::named;
use crate::json::Digits;
use crate::json::schema::one_of;
use crate::picture::Picture;
use crate::server::api::extract::{GameId, Query};
use crate::server::api::respond::Answer;
use crate::server::api::{State, respond};
use crate::server::session::Caller;

const DEFAULT_WIDTH: u32 = 600;

fn styles() -> Object {
    one_of("`ascii` is for a fixed-width block, and `emoji` for a plain message.", ["ascii", "emoji"])
}

/// The parameters that all three routes take.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct BoardQuery {
    /// How many moves to show. Default: all.
    #[param(value_type = Option<u32>, maximum = 10000)]
    ply: Option<Digits<0, 10_000>>,
    /// Cells to highlight, separated by commas. In Nim, give moves.
    #[param(example = "a1,b2")]
    marks: Option<String>,
}

impl BoardQuery {
    fn ply(&self) -> Option<usize> {
        self.ply.as_ref().map(|ply| ply.0 as usize)
    }

    fn marks(&self) -> Vec<&str> {
        let names = self.marks.as_deref().unwrap_or_default().split([',', ' ']);
        names.filter(|name| !name.is_empty()).collect()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PngQuery {
    /// In pixels. Default: 600.
    #[param(value_type = Option<u32>, minimum = 100, maximum = 1600)]
    width: Option<Digits<{ *Picture::WIDTHS.start() as u64 }, { *Picture::WIDTHS.end() as u64 }>>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct TextQuery {
    /// Default: `ascii`.
    #[param(schema_with = styles)]
    style: Option<String>,
}

/// Draw the board
///
/// With coordinates, move numbers, the last move and the winning line.
#[utoipa::path(
    get, path = "/v1/games/{id}/board.svg", operation_id = "getBoardPicture", tag = "records", params(BoardQuery),
    responses((status = 200, description = "The picture.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn svg(app: State, GameId(id): GameId, Query(query): Query<BoardQuery>) -> Answer {
    let session = app.service.load(id).await?;
    let picture = session.picture(query.ply(), &query.marks())?;
    Ok(respond::svg(picture.svg(session.names())))
}

/// Draw the board for a chat
///
/// The drawing of `board.svg`, as a PNG.
#[utoipa::path(
    get, path = "/v1/games/{id}/board.png", operation_id = "getBoardImage", tag = "records",
    params(BoardQuery, PngQuery),
    responses((status = 200, description = "The picture.",
        content_type = "image/png", body = inline(crate::server::api::spec::File))),
)]
pub(super) async fn png(
    app: State,
    caller: Caller,
    GameId(id): GameId,
    Query(query): Query<BoardQuery>,
    Query(png): Query<PngQuery>,
) -> Answer {
    let width = png.width.map_or(DEFAULT_WIDTH, |width| width.0 as u32);
    let picture = app.service.load(id).await?.picture(query.ply(), &query.marks())?;
    uncached("image/png", app.service.chore(&caller, move || picture.png(width)).await?)
}

/// Write the board as text
///
/// With coordinates, the last move and whose turn it is.
#[utoipa::path(
    get, path = "/v1/games/{id}/board.txt", operation_id = "getBoardText", tag = "records",
    params(BoardQuery, TextQuery),
    responses((status = 200, description = "The board.", content_type = "text/plain", body = String)),
)]
pub(super) async fn text(
    app: State,
    GameId(id): GameId,
    Query(query): Query<BoardQuery>,
    Query(text): Query<TextQuery>,
) -> Answer {
    let style = named(text.style)?.unwrap_or_default();
    let picture = app.service.load(id).await?.picture(query.ply(), &query.marks())?;
    uncached("text/plain; charset=utf-8", picture.text(style).into())
}

/// The picture changes while its URL stays the same, so caches must revalidate it.
fn uncached(media_type: &'static str, body: Vec<u8>) -> Answer {
    let headers = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    Ok((headers, respond::typed(media_type, body)).into_response())
}
