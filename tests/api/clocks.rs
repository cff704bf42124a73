use serde_json::{Value, json};

use crate::support::{Server, game_path, wait_for};
use crate::{begun, between_humans, fields, play_out};

const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;

fn nim_on(clock: Value) -> Value {
    let mut asked = between_humans("nim", "");
    asked["clock"] = clock;
    asked
}

fn pause(ms: u64) {
    std::thread::sleep(std::time::Duration::from_millis(ms));
}

fn remaining(game: &Value, seat: usize) -> u64 {
    game["clock"]["remaining_ms"][seat].as_u64().unwrap()
}

#[test]
fn the_clock_starts_once_both_have_moved_and_each_later_move_earns_the_increment() {
    let server = Server::start();
    let game = server.create(nim_on(json!({"initial_ms": HOUR, "increment_ms": HOUR})));
    let idle = json!({"initial_ms": HOUR, "increment_ms": HOUR, "first_move_ms": DAY, "remaining_ms": [HOUR, HOUR],
        "running": null});
    assert_eq!(fields(&game, "started clock"), json!([false, idle]));
    let play = || server.act(&game, "moves", json!({"move": 1})).ok(200);
    assert_eq!(fields(&play(), "started clock"), json!([false, idle]));
    pause(20);
    let second = play();
    assert_eq!((&second["started"], &second["clock"]["running"]), (&json!(true), &json!(0)));
    assert_eq!(second["clock"]["remaining_ms"], idle["remaining_ms"]);
    wait_for("the clock to run", || (remaining(&server.read(&game, "").ok(200), 0) < HOUR - 20).then_some(()));
    assert!((HOUR + 1..=2 * HOUR).contains(&remaining(&play(), 0)));
    assert_eq!(server.act(&game, "undo", json!({})).ok(200)["clock"]["running"], 0);
    assert!(remaining(&play(), 0) <= 2 * HOUR, "the move earned a second increment");
    assert_eq!(server.act(&game, "resign", json!({"seat": 0})).ok(200)["clock"]["running"], Value::Null);
}

#[test]
fn a_flag_falls_once_with_no_request() {
    let server = Server::start();
    let game = begun(&server, nim_on(json!({"move_ms": 50})), "1 1");
    let ended = server.events(&game).find(|state| state["status"] == "finished").unwrap();
    let clock = json!({"move_ms": 50, "first_move_ms": DAY, "remaining_ms": [0, 50], "running": null});
    let result = json!({"winner": 1, "reason": "timeout", "cells": []});
    assert_eq!(fields(&ended, "version result clock legal_moves"), json!([4, result, clock, []]));
    server.act(&game, "moves", json!({"move": 1})).refused(409, "game_over");
    server.act(&game, "undo", json!({})).refused_with(403, "forbidden", "on time");
    assert_eq!(server.read(&game, "").ok(200), ended);
}

#[test]
fn the_clock_waits_for_a_friend_who_comes_late() {
    let server = Server::start();
    let game = begun(&server, nim_on(json!({"move_ms": 50})), "1");
    pause(700);
    assert_eq!(server.act_as(&game, &game["seat_tokens"][1], "moves", json!({"move": 1})).ok(200)["started"], true);
    assert_eq!(server.create(nim_on(json!({"move_ms": 2 * DAY})))["clock"]["first_move_ms"], 2 * DAY);
}

#[test]
fn a_game_that_somebody_never_joins_is_aborted_whatever_is_offered_meanwhile() {
    let server = Server::start();
    let mut asked = nim_on(json!({"initial_ms": HOUR, "first_move_ms": 1}));
    asked["moves"] = json!([1, 1]);
    let untouched = server.create(asked);
    let half_begun = begun(&server, nim_on(json!({"initial_ms": HOUR, "first_move_ms": 3000})), "1");
    for game in [untouched, half_begun] {
        let offer = || server.act_as(&game, &game["seat_tokens"][0], "draw", json!({})).status;
        wait_for("the abort", || (offer() == 409).then_some(()));
        assert_eq!(server.read(&game, "").ok(200)["result"], json!({"winner": null, "reason": "aborted", "cells": []}));
    }
}

#[test]
fn the_server_plays_a_turn_that_is_left_waiting_on_a_clock_and_no_other() {
    let server = Server::start();
    let untimed = server.create(json!({"game": "tictactoe"}));
    let timed = server.create(json!({"game": "tictactoe", "clock": {"move_ms": HOUR}}));
    let players = json!([{"type": "ai"}, {"type": "human"}]);
    let ai_first =
        server.create(json!({"game": "nim", "players": players, "clock": {"move_ms": HOUR}, "reply": false}));
    for game in [&untimed, &timed] {
        assert_eq!(server.act(game, "moves", json!({"move": "a1", "reply": false})).ok(200)["reply"], Value::Null);
    }
    let replied = server.events(&timed).find(|state| state["turn"] == 0).unwrap();
    assert_eq!((&replied["last_reply"]["move"], &replied["clock"]["running"]), (&json!("b2"), &json!(0)));
    server.events(&ai_first).find(|state| state["turn"] == 1).unwrap();
    assert_eq!(server.read(&untimed, "").ok(200)["moves"], json!(["a1"]));
}

#[test]
fn a_move_that_the_ai_cannot_answer_is_stored_and_answered_later() {
    let server = Server::with(&[("THINK_THREADS", "1"), ("THINK_QUEUE", "0")]);
    let game = server.create(json!({"game": "gomoku", "clock": {"initial_ms": HOUR}}));
    let body = r#"{"game": "gomoku", "moves": ["h8", "h9"], "time_ms": 10000}"#;
    let headers = format!("Accept: text/event-stream\r\nContent-Length: {}", body.len());
    let mut analysis = server.send_raw("POST /v1/analysis", &headers, body);
    std::io::Read::read_exact(&mut analysis, &mut [0; 12]).unwrap();
    let played = server.act(&game, "moves", json!({"move": "h8"})).ok(200);
    assert_eq!(fields(&played, "moves reply"), json!([["h8"], null]));
    drop(analysis);
    assert_eq!(server.events(&game).find(|state| state["turn"] == 0).unwrap()["version"], 3);
}

/// A game that has started, in which the AI will not find its reply to `j10` clear, and so thinks long.
fn before_a_slow_reply(server: &Server, clock: Value) -> Value {
    let players = json!([{"type": "human"}, {"type": "human"}]);
    let game = begun(server, json!({"game": "gomoku", "players": players, "clock": clock}), "h8 h9");
    let change = server.request(reqwest::Method::PATCH, &format!("{}/players/1", game_path(&game)));
    let ai = json!({"type": "ai", "time_ms": 10_000});
    crate::support::Answer::of(change.bearer_auth(game["token"].as_str().unwrap()).json(&ai)).ok(200);
    game
}

#[test]
fn someone_who_hangs_up_does_not_pay_for_the_ais_thinking() {
    let server = Server::start();
    let game = before_a_slow_reply(&server, json!({"initial_ms": HOUR}));
    let headers = format!("Authorization: Bearer {}\r\nContent-Length: 14", game["token"].as_str().unwrap());
    let link = server.send_raw(&format!("POST {}/moves", game_path(&game)), &headers, r#"{"move":"j10"}"#);
    let mut states = server.events(&game);
    let alone = states.find(|state| state["moves"][2] == "j10").unwrap();
    drop(link);
    assert_eq!((&alone["turn"], &alone["clock"]["running"]), (&json!(1), &Value::Null));
    assert_eq!(remaining(&states.find(|state| state["turn"] == 0).unwrap(), 0), remaining(&alone, 0));
}

#[test]
fn a_stream_that_reconnects_is_told_how_a_running_clock_stands() {
    let server = Server::start();
    let game = begun(&server, nim_on(json!({"move_ms": HOUR})), "1 1");
    let again = server.request(reqwest::Method::GET, &format!("{}/events", game_path(&game)));
    assert_eq!(crate::support::Events::of(again.header("last-event-id", "3")).next().unwrap()["version"], 3);
}

#[test]
fn a_quick_reply_is_stored_with_its_move() {
    let server = Server::start();
    let game = server.create(json!({"game": "tictactoe", "clock": {"move_ms": HOUR}}));
    assert_eq!(fields(&server.act(&game, "moves", json!({"move": "a1"})).ok(200), "version started"), json!([2, true]));
}

#[test]
fn an_ai_is_charged_only_for_thinking_and_never_loses_on_time() {
    let server = Server::start();
    let players = json!([{"type": "ai", "time_ms": 10_000}, {"type": "ai", "level": 9}]);
    let clock = json!({"initial_ms": 20});
    let game = server.create(json!({"game": "gomoku", "options": {"size": 7}, "players": players, "clock": clock}));
    assert_eq!(server.act(&game, "ai-move", json!({})).ok(200)["clock"]["running"], Value::Null);
    pause(50);
    let ended = play_out(&server, &game);
    assert_ne!(ended["result"]["reason"], "timeout");
    assert!((1..20).contains(&ended["clock"]["remaining_ms"][0].as_u64().unwrap()), "{ended}");
}

#[test]
fn a_move_in_time_stands_though_the_reply_comes_after_the_movers_deadline() {
    let server = Server::start();
    let game = before_a_slow_reply(&server, json!({"move_ms": 8000}));
    // The AI thinks for up to half of its eight seconds, and usually for longer than the person then has left.
    pause(6500);
    let played = server.act(&game, "moves", json!({"move": "j10"})).ok(200);
    assert_eq!((&played["status"], played["moves"].as_array().unwrap().len()), (&json!("active"), 4));
}

#[test]
fn a_clock_is_of_one_kind() {
    let server = Server::start();
    for (clock, cause) in [
        (json!({}), "add initial_ms or move_ms"),
        (json!({"increment_ms": 5}), "add initial_ms or move_ms"),
        (json!({"initial_ms": 5, "move_ms": 5}), "one kind"),
        (json!({"initial_ms": 0}), "clock.initial_ms"),
        (json!({"move_ms": 5, "first_move_ms": 0}), "clock.first_move_ms"),
        (json!([5, 5]), "an object"),
    ] {
        server.post("/v1/games", nim_on(clock)).refused_with(422, "invalid_request", cause);
    }
}
