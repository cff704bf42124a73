//! `?view=compact`, which every route that answers with a game takes.

use axum::http::Uri;
use serde::Deserialize;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::{OpenApi, RefOr, Required};

use super::extract::Query;
use crate::error::Error;
use crate::json::schema;
use crate::server::wire::View;

const DESCRIPTION: &str =
    "`compact` leaves out `legal_moves`, and a reply's `candidates`, `line`, `details` and `stats`. Default: `full`.";

pub(super) fn view_of(uri: &Uri) -> Result<View, Error> {
    #[derive(Deserialize)]
    struct ViewQuery {
        view: Option<View>,
    }

    Ok(Query::<ViewQuery>::read(uri)?.0.view.unwrap_or_default())
}

/// Adds the parameter to each operation whose answer has a schema with `Game` in its name.
pub(super) fn describe(api: &mut OpenApi) {
    let items = api.paths.paths.values_mut();
    let operations = items.flat_map(|item| [&mut item.get, &mut item.post, &mut item.patch]).flatten();
    for operation in operations.filter(|operation| answers_with_a_game(operation)) {
        let view = ParameterBuilder::new()
            .name("view")
            .parameter_in(ParameterIn::Query)
            .required(Required::False)
            .schema(Some(schema::one_of(DESCRIPTION, ["full", "compact"])));
        operation.parameters.get_or_insert_default().push(RefOr::T(view.build()));
    }
}

fn answers_with_a_game(operation: &Operation) -> bool {
    let responses = operation.responses.responses.values().filter_map(inline);
    let mut contents = responses.flat_map(|response| response.content.values()).filter_map(inline);
    contents.any(|content| matches!(&content.schema, Some(RefOr::Ref(schema)) if schema.ref_location.contains("Game")))
}

fn inline<T>(item: &RefOr<T>) -> Option<&T> {
    match item {
        RefOr::T(item) => Some(item),
        RefOr::Ref(_) => None,
    }
}
