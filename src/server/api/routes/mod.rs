//! The routes. One registration gives both the router and the OpenAPI document.
//!
//! A route lists only its own errors. [`super::spec`] adds the common ones, such as 404 for a path with an id.

mod advice;
mod apps;
mod boards;
mod catalog;
mod events;
mod games;
mod health;
mod models;
mod people;
mod puzzles;
mod records;
mod seats;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(super) use self::catalog::Catalog;
use super::Shared;

pub(super) fn all() -> OpenApiRouter<Arc<Shared>> {
    games::routes()
        .routes(routes!(seats::renew_tokens))
        .routes(routes!(seats::rematch))
        .routes(routes!(seats::change_player))
        .routes(routes!(apps::totals, apps::erase))
        .merge(people::routes())
        .routes(routes!(events::follow))
        .routes(routes!(advice::analyse))
        .routes(routes!(advice::hint))
        .routes(routes!(advice::review))
        .routes(routes!(advice::review_moves))
        .routes(routes!(puzzles::read))
        .routes(routes!(records::export))
        .routes(routes!(records::import))
        .routes(routes!(boards::svg))
        .routes(routes!(boards::png))
        .routes(routes!(boards::text))
        .routes(routes!(models::create))
        .routes(routes!(models::import))
        .routes(routes!(models::read, models::delete))
        .routes(routes!(models::file))
        .routes(routes!(models::values))
        .routes(routes!(models::log))
        .routes(routes!(models::snapshots))
        .routes(routes!(models::curve))
        .routes(routes!(catalog::read))
        .routes(routes!(health::alive))
        .routes(routes!(health::ready))
        .routes(routes!(health::metrics))
}
