//! People: their tokens, ratings and seeks, and the feed of changes.

mod changes;
mod cheats;
mod ratings;
mod seeks;
mod tokens;

use serde_json::{Value, json};

use crate::support::{APP_KEYS, Server};

fn server() -> Server {
    Server::with(&[APP_KEYS])
}

/// A rated game against `ai`, as a person's token asks for it.
fn rated_against(game: &str, ai: Value) -> Value {
    json!({"game": game, "rated": true, "players": [{"type": "human"}, ai]})
}

fn human_seat(game: &Value) -> usize {
    usize::from(game["players"][1]["type"] == "human")
}

fn seek_path(seek: &Value) -> String {
    format!("/v1/seeks/{}", seek["id"].as_str().unwrap())
}

fn matched_game(seek: &Value) -> Value {
    assert_eq!(seek["status"], "matched");
    json!({"id": seek["game_id"]})
}
