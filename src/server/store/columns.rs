//! The columns of `games`, listed once. Every statement that writes a whole game is made from this list.

use super::sql::Value;
use super::{GameSummary, Id, Outcome, StoredGame};

pub(super) struct Column {
    pub(super) name: &'static str,
    pub(super) kind: ColumnType,
}

pub(super) enum ColumnType {
    Bytes,
    Integer,
    Text,
}

const fn column(name: &'static str, kind: ColumnType) -> Column {
    Column { name, kind }
}

/// The key comes first, then the columns that every move changes, then the result's columns, and then the rest.
pub(super) const ALL: [Column; 19] = [
    column("id", ColumnType::Bytes),
    column("version", ColumnType::Integer),
    column("updated_at", ColumnType::Integer),
    column("data", ColumnType::Bytes),
    column("deadline", ColumnType::Integer),
    column("ai_due", ColumnType::Integer),
    column("finished", ColumnType::Integer),
    column("winner", ColumnType::Integer),
    column("uncounted", ColumnType::Integer),
    column("abandoned_by", ColumnType::Integer),
    column("created_at", ColumnType::Integer),
    column("kind", ColumnType::Text),
    column("first_model", ColumnType::Bytes),
    column("second_model", ColumnType::Bytes),
    column("strength", ColumnType::Integer),
    column("rated", ColumnType::Integer),
    column("app", ColumnType::Text),
    column("first_ref", ColumnType::Text),
    column("second_ref", ColumnType::Text),
];
/// A move changes only the columns before this index in [`ALL`].
pub(super) const END_OF_MOVE: usize = 6;
/// The move that ends a game changes only the columns before this index.
pub(super) const END_OF_RESULT: usize = 10;
pub(super) const KIND: usize = 11;
/// The index of `app`, which the two refs follow.
pub(super) const APP: usize = 16;

/// A game's values, in the order of [`ALL`].
pub(super) fn values(id: Id, game: &StoredGame, summary: GameSummary) -> [Value; ALL.len()] {
    let [first_model, second_model] = summary.models;
    let [first_ref, second_ref] = summary.refs;
    let winner = match summary.outcome {
        Outcome::Won(seat) => Some(seat as i64),
        Outcome::Active | Outcome::Drawn | Outcome::Uncounted => None,
    };
    [
        id.into(),
        (game.version as i64).into(),
        game.updated_at.into(),
        game.data.clone().into(),
        summary.deadline.into(),
        summary.ai_due.into(),
        i64::from(summary.outcome != Outcome::Active).into(),
        winner.into(),
        (summary.outcome == Outcome::Uncounted).then_some(1).into(),
        summary.abandoned_by.map(|seat| seat as i64).into(),
        game.created_at.into(),
        summary.kind.into(),
        first_model.into(),
        second_model.into(),
        summary.strength.map(i64::from).into(),
        summary.is_rated.then_some(1).into(),
        summary.app.as_deref().into(),
        first_ref.as_deref().into(),
        second_ref.as_deref().into(),
    ]
}

/// Writes `pattern` once for each column at `places`, with its `{name}`, `{type}` and parameter `{number}`.
pub(super) fn each(places: impl std::ops::RangeBounds<usize>, pattern: &str, separator: &str) -> String {
    let mut parts = Vec::new();
    for (place, column) in ALL.iter().enumerate().filter(|(place, _)| places.contains(place)) {
        let postgres_type = match column.kind {
            ColumnType::Bytes => "bytea",
            ColumnType::Integer => "bigint",
            ColumnType::Text => "text",
        };
        let part = pattern.replace("{name}", column.name).replace("{type}", postgres_type);
        parts.push(part.replace("{number}", &(place + 1).to_string()));
    }
    parts.join(separator)
}

/// `INSERT` with a parameter for each column.
pub(super) fn insert() -> String {
    format!("INSERT INTO games ({}) VALUES ({})", each(.., "{name}", ", "), each(.., "${number}", ", "))
}
