//! The HTTP contract, tested against a real server process.

#[path = "../support/mod.rs"]
mod support;

mod aborts;
mod access;
mod advice;
mod apps;
mod caching;
mod clocks;
mod errors;
mod events;
mod fair_play;
mod games;
mod half_close;
mod languages;
mod lines;
mod mcp;
mod models;
mod opponents;
mod overload;
mod people;
mod positions;
mod puzzles;
mod records;
mod spec;
mod takebacks;
mod tournament;
mod uploads;
mod versions;

use serde_json::{Value, json};

fn humans() -> Value {
    json!([{"type": "human"}, {"type": "human"}])
}

/// A request for a game between two humans, after `moves`.
fn between_humans(game: &str, moves: &str) -> Value {
    json!({"game": game, "players": humans(), "moves": moves.split_whitespace().collect::<Vec<_>>()})
}

/// Creates a game between two humans, and has each seat in turn play `moves` with its own token.
fn begun(server: &support::Server, request: Value, moves: &str) -> Value {
    let game = server.create(request);
    for (ply, mv) in moves.split_whitespace().enumerate() {
        server.act_as(&game, &game["seat_tokens"][ply % 2], "moves", json!({"move": mv})).ok(200);
    }
    game
}

/// The named fields of an object, as a list.
fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| object.get(name).unwrap_or_else(|| panic!("no {name} in {object}")).clone()).collect()
}

/// Has two AIs play a game to its end.
fn play_out(server: &support::Server, game: &Value) -> Value {
    let mut states = std::iter::repeat_with(|| server.act(game, "ai-move", json!({})).ok(200));
    states.find(|state| state["status"] == "finished").unwrap()
}
