use axum::body::Body;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::error::{Code, Error};
use crate::games::training::LogQuery;
use crate::json::schema;
use crate::model_file::MAX_BYTES as MAX_FILE_BYTES;
use crate::server::api::auth::ApiKey;
use crate::server::api::body::{Incoming, Limit};
use crate::server::api::extract::{ModelId, Query};
use crate::server::api::respond::Answer;
use crate::server::api::spec::examples;
use crate::server::api::{State, body, respond};
use crate::server::session::Caller;
use crate::server::wire::{CreatedModel, Model};

/// The media types that programs use for a CSV file, or for a wrapper around one. Browsers on Windows use Excel's.
const LOG_TYPES: &[&str] = &[
    "text/csv",
    "application/csv",
    "text/tab-separated-values",
    "application/vnd.ms-excel",
    "multipart/form-data",
    "application/gzip",
    "application/x-gzip",
];
/// Settings never come near this limit, so a larger body must be a log with the wrong media type.
const SETTINGS: Limit = Limit { fix: "to train on a log, send it with `Content-Type: text/csv`", ..body::JSON };
const MODEL_FILE: Limit = Limit { bytes: MAX_FILE_BYTES as u64, fix: "no model file is as large as 1 MiB" };

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ModelQuery {
    /// The language of the insight. Default: `en`.
    lang: Option<String>,
}

/// Train a model
///
/// Send settings as JSON, or a tic-tac-toe game log of up to 256 MiB as `text/csv` or as the one field of a
/// `multipart/form-data` form. A log may be compressed with gzip, and may be game records in CSV, one after another.
/// Training goes on in the background. Read the model until its `status` is `ready`, and then name it as `model` in a
/// game or an analysis.
#[utoipa::path(
    post, path = "/v1/models", operation_id = "createModel", tag = "models", params(LogQuery),
    security((), ("apiKey" = [])),
    request_body(content(
        (schema::NewModel = "application/json", examples(
            ("Nim" = (value = json!({"game": "nim", "options": {"heaps": [21]}, "episodes": 200, "seed": 1}))),
            ("Tic-tac-toe" = (value = json!({"game": "tictactoe", "episodes": 1000, "seed": 1}))),
        )),
        (String = "text/csv"),
    )),
    responses(
        (status = 202, description = "The queued model and its token.", body = CreatedModel, headers(("Location" = String))),
        (status = 422, description = "`invalid_request`, or `invalid_record` with the line of the log that is wrong."),
        (status = 507, description = "`storage_full`: the stored models have reached the server's limit."),
    ),
)]
pub(super) async fn create(
    app: State,
    _: ApiKey,
    caller: Caller,
    Query(query): Query<LogQuery>,
    mut body: Incoming,
) -> Answer {
    // A body that starts like JSON is read as JSON, whatever its `Content-Type`.
    let created = if body.is_called(LOG_TYPES) && !body.starts_as_json(body::LOG).await? {
        let reservation = app.service.reserve_for_upload(&caller).await?;
        let log = body.spool(body::LOG).await?;
        app.service.train_on_log(&caller, reservation, log, query).await?
    } else if let Some(name) = query.first_given() {
        let detail = format!(
            "{name} in the query is for a log sent as text/csv; set that Content-Type, or put {name} in the JSON"
        );
        return Err(Error::invalid(detail));
    } else {
        let request = body.collect(SETTINGS).await?;
        app.service.train(&caller, &body::json_text(&request)?).await.map_err(|error| match error.code {
            Code::MalformedJson => Error { detail: format!("{}, or a log as text/csv", error.detail), ..error },
            _ => error,
        })?
    };
    Ok(respond::located(StatusCode::ACCEPTED, format!("/v1/models/{}", created.model.id), &created))
}

/// Upload a model
///
/// Send a file from `counterplay train --model` or from `/v1/models/{id}/file`, as it is or as the one field of a form.
#[utoipa::path(
    post, path = "/v1/models/import", operation_id = "importModel", tag = "models", security((), ("apiKey" = [])),
    request_body(content = inline(FileBytes), content_type = "application/octet-stream"),
    responses(
        (status = 201, description = "The ready model and its token.", body = CreatedModel, headers(("Location" = String))),
        (status = 422, description = "`invalid_request`: the file is damaged, or is no model."),
        (status = 507, description = "`storage_full`: the stored models have reached the server's limit."),
    ),
)]
pub(super) async fn import(app: State, _: ApiKey, caller: Caller, body: Incoming) -> Answer {
    let file = body.collect_file(MODEL_FILE, &app.service, &caller).await?;
    let created = app.service.import_model(&caller, file).await?;
    Ok(respond::located(StatusCode::CREATED, format!("/v1/models/{}", created.model.id), &created))
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body")]
struct FileBytes(Vec<u8>);

/// Read a model
#[utoipa::path(
    get, path = "/v1/models/{id}", operation_id = "getModel", tag = "models", params(ModelQuery),
    responses((status = 200, description = "The model, with its progress and its curve so far.", body = Model,
        example = json!(examples::model()))),
)]
pub(super) async fn read(app: State, ModelId(id): ModelId, Query(query): Query<ModelQuery>) -> Answer {
    Ok(respond::json(&app.service.model(id, query.lang.as_deref()).await?))
}

/// Delete a model
///
/// Any training of the model stops. Games that use the model can still be played.
#[utoipa::path(
    delete, path = "/v1/models/{id}", operation_id = "deleteModel", tag = "models", security(("token" = [])),
    responses((status = 204, description = "The model is gone.")),
)]
pub(super) async fn delete(app: State, ModelId(id): ModelId, caller: Caller) -> Result<StatusCode, Error> {
    app.service.delete_model(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download a model
///
/// The file that `counterplay train --model` writes, for `play`, `arena` and `/v1/models/import`.
#[utoipa::path(
    get, path = "/v1/models/{id}/file", operation_id = "getModelFile", tag = "models",
    responses(
        (status = 200, description = "The file.", content_type = "application/octet-stream", body = inline(FileBytes)),
        (status = 409, description = "`model_not_ready`."),
    ),
)]
pub(super) async fn file(app: State, ModelId(id): ModelId) -> Answer {
    let (game, bytes) = app.service.model_file(id).await?;
    Ok(respond::file("application/octet-stream", &format!("{game}.model"), bytes))
}

/// Download what a model learned
#[utoipa::path(
    get, path = "/v1/models/{id}/values.csv", operation_id = "getModelValues", tag = "models",
    responses(
        (status = 200, description = "The learned values.", content_type = "text/csv", body = String),
        (status = 409, description = "`model_not_ready`."),
    ),
)]
pub(super) async fn values(app: State, caller: Caller, ModelId(id): ModelId) -> Answer {
    Ok(respond::file(respond::CSV, "values.csv", Body::from_stream(app.service.values_csv(&caller, id).await?)))
}

/// Download the games that a model learned from
#[utoipa::path(
    get, path = "/v1/models/{id}/log.csv", operation_id = "getModelLog", tag = "models",
    responses(
        (status = 200, description = "One row a move.", content_type = "text/csv", body = String),
        (status = 409, description = "`model_not_ready`."),
    ),
)]
pub(super) async fn log(app: State, caller: Caller, ModelId(id): ModelId) -> Answer {
    Ok(respond::file(respond::CSV, "log.csv", Body::from_stream(app.service.log_csv(&caller, id).await?)))
}

/// Download a Nim model's values as it learned them
#[utoipa::path(
    get, path = "/v1/models/{id}/snapshots.csv", operation_id = "getModelSnapshots", tag = "models",
    responses(
        (status = 200, description = "Every position at each step of the curve.", content_type = "text/csv", body = String),
        (status = 409, description = "`model_not_ready`."),
    ),
)]
pub(super) async fn snapshots(app: State, caller: Caller, ModelId(id): ModelId) -> Answer {
    Ok(respond::file(respond::CSV, "snapshots.csv", Body::from_stream(app.service.snapshots_csv(&caller, id).await?)))
}

/// Draw a model's learning curve
#[utoipa::path(
    get, path = "/v1/models/{id}/curve.svg", operation_id = "getModelCurve", tag = "models",
    responses((status = 200, description = "The curve so far.", content_type = "image/svg+xml", body = String)),
)]
pub(super) async fn curve(app: State, caller: Caller, ModelId(id): ModelId) -> Answer {
    Ok(respond::svg(app.service.curve_svg(&caller, id).await?))
}
