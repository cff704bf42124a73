use serde_json::{Value, json};

use crate::support::Server;
use crate::{between_humans, fields, humans};

fn after(server: &Server, options: Value, steps: &str) -> Value {
    let mut asked = between_humans("gomoku", steps);
    asked["options"] = options;
    server.create(asked)
}

fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn an_opening_is_shown_stored_and_told_in_the_history() {
    let mut server = Server::start();
    let options = json!({"rule": "renju", "opening": "soosyrv8"});
    let game = after(&server, options, "h8 i9 j10 black a1 declare2 black g9 h9");
    server.restart();
    let read = server.read(&game, "").ok(200);
    assert_eq!(read["options"], json!({"size": 15, "rule": "renju", "opening": "soosyrv8", "passes": true}));
    assert_eq!(fields(&read, "phase turn colours offers"), json!(["pick", 0, ["white", "black"], ["g9", "h9"]]));
    server.act(&game, "moves", json!({"move": "a2"})).refused_with(
        422,
        "illegal_move",
        "pick one of the offers g9, h9",
    );
    server.act(&game, "moves", json!({"move": "h9"})).ok(200);
    let passed = server.act(&game, "moves", json!({"move": "pass"})).ok(200);
    assert_eq!(fields(&passed, "phase turn offers"), json!(["play", 1, []]));

    let history = &server.read(&game, "/history").ok(200)["moves"];
    assert_eq!(column(history, "seat"), json!([0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0]));
    let actions = ["place", "place", "place", "choose", "place", "declare", "choose", "offer", "offer", "pick", "pass"];
    assert_eq!(column(history, "action"), json!(actions));
    let colours = json!(["black", "white", "black", null, "white", null, null, null, null, "black", null]);
    assert_eq!(column(history, "colour"), colours);

    let ended = server.act(&game, "moves", json!({"move": "pass"})).ok(200);
    assert_eq!(fields(&ended["result"], "winner reason"), json!([null, "passes"]));
}

#[test]
fn a_game_with_no_opening_has_no_phase() {
    let server = Server::start();
    let game = after(&server, json!({"opening": "none", "passes": false}), "h8 h9 h10");
    assert_eq!(game["options"], json!({"size": 15, "rule": "freestyle", "opening": "none", "passes": false}));
    assert!(["phase", "colours", "offers", "replies"].iter().all(|name| game.get(name).is_none()), "{game}");
    server.act(&game, "moves", json!({"move": "pass"})).refused_with(422, "illegal_move", "option passes");
    let without = after(&server, json!({"rule": "renju", "opening": "taraguchi10", "passes": false}), "");
    assert_eq!(server.read(&without, "").ok(200)["options"]["passes"], false);
}

#[test]
fn an_ai_takes_its_whole_turn_in_one_write_and_undo_returns_the_step_to_the_person() {
    let server = Server::start();
    let options = json!({"opening": "swap2"});
    let players = json!([{"type": "ai", "level": 5}, {"type": "human"}]);
    let opened = server.create(json!({"game": "gomoku", "options": options, "players": players}));
    assert_eq!(column(&opened["replies"], "move"), opened["moves"]);
    assert_eq!(fields(&opened, "phase turn version"), json!(["choose", 1, 1]));
    assert_eq!(opened["reply"]["why"]["key"], "opening.evens");

    let players = json!([{"type": "human"}, {"type": "ai", "level": 5}]);
    let game = server.create(json!({"game": "gomoku", "options": options, "players": players, "moves": ["a1", "h8"]}));
    let played = server.act(&game, "moves", json!({"move": "o15"})).ok(200);
    assert_eq!(fields(&played["replies"][0], "move at"), json!(["white", null]));
    assert_eq!(played["replies"][1], played["reply"]);
    assert_eq!(server.act(&game, "undo", json!({})).ok(200)["moves"], json!(["a1", "h8"]));
}

#[test]
fn hints_reviews_and_events_work_in_an_opening() {
    let server = Server::start();
    let game = after(&server, json!({"opening": "swap"}), "h8 a1 h9");
    let hint = server.read(&game, "/hint?time_ms=20&lang=ru").ok(200);
    assert_eq!(fields(&hint, "move at"), json!(["black", null]));
    assert!(hint["text"].as_str().unwrap().starts_with("Выбирает чёрный цвет"), "{hint}");
    let mut events = server.events(&game);
    assert_eq!(events.next().unwrap()["phase"], "choose");
    server.act(&game, "moves", json!({"move": "white"})).ok(200);
    assert_eq!(events.next().unwrap()["phase"], "play");
    let review = server.read(&game, "/review?time_ms=50").ok(200);
    assert_eq!(fields(&review["moves"][3], "judgement better seat"), json!(["blunder", "black", 1]));
}

#[test]
fn a_balanced_start_is_a_setup_that_the_seed_repeats() {
    let server = Server::start();
    let setup = |seed: u64| {
        let game = server.create(json!({"game": "gomoku", "balanced": true, "seed": seed, "players": humans()}));
        assert_eq!(fields(&game, "board moves"), json!([game["setup"]["board"], []]));
        server.read(&game, "").ok(200)["setup"].clone()
    };
    let first = setup(1);
    assert_eq!(first, setup(1));
    assert_ne!(first, setup(2));
    for (asked, cause) in [
        (json!({"game": "nim", "balanced": true}), "for gomoku"),
        (json!({"game": "gomoku", "balanced": true, "options": {"opening": "swap"}}), "opening swap"),
        (json!({"game": "gomoku", "balanced": true, "board": first["board"]}), "board"),
        (json!({"game": "gomoku", "options": {"opening": "swap"}, "board": first["board"]}), "empty board"),
        (json!({"game": "gomoku", "options": {"opening": "rif"}}), "soosyrv8"),
    ] {
        server.post("/v1/games", asked).refused_with(422, "invalid_request", cause);
    }
}
