use serde_json::{Value, json};

use crate::support::Server;
use crate::{begun, between_humans, fields};

#[test]
fn a_takeback_needs_consent_and_goes_back_to_before_the_askers_last_move() {
    let server = Server::start();
    let game = begun(&server, between_humans("gomoku", ""), "h8");
    let by = |seat: usize, action, body| server.act_as(&game, &game["seat_tokens"][seat], action, body);
    by(1, "takeback", json!({})).refused(409, "nothing_to_undo");
    by(1, "takeback", json!({"seat": 0})).refused(403, "forbidden");
    assert_eq!(fields(&by(0, "takeback", json!({})).ok(200), "takeback_offer moves"), json!([0, ["h8"]]));
    assert_eq!(by(1, "moves", json!({"move": "h9"})).ok(200)["takeback_offer"], Value::Null);
    by(0, "takeback", json!({})).ok(200);
    assert_eq!(by(0, "moves", json!({"move": "i8"})).ok(200)["takeback_offer"], Value::Null);
    by(1, "takeback", json!({})).ok(200);
    let accepted = by(0, "takeback", json!({})).ok(200);
    assert_eq!(fields(&accepted, "moves turn takeback_offer started"), json!([["h8"], 1, null, true]));
    by(0, "takeback", json!({})).ok(200);
    assert_eq!(by(1, "resign", json!({})).ok(200)["takeback_offer"], Value::Null);
    by(1, "takeback", json!({})).refused(409, "game_over");
    assert_eq!(server.act(&game, "undo", json!({})).ok(200)["takeback_offer"], Value::Null);
}

#[test]
fn an_ai_accepts_at_once_where_undo_is_allowed() {
    let server = Server::start();
    for allows in [true, false] {
        let game = begun(&server, json!({"game": "tictactoe", "allow": {"undo": allows}}), "a1");
        let answer = server.act_as(&game, &game["seat_tokens"][0], "takeback", json!({}));
        if allows {
            assert_eq!(fields(&answer.ok(200), "moves last_reply"), json!([[], null]));
        } else {
            answer.refused(403, "forbidden");
        }
    }
}

#[test]
fn takebacks_earn_no_time() {
    let server = Server::start();
    let game = begun(
        &server,
        json!({"game": "gomoku", "players": [{"type": "human"}, {"type": "ai", "level": 1}],
        "clock": {"initial_ms": 600_000, "increment_ms": 600_000}}),
        "h8",
    );
    for _ in 0..3 {
        let played = server.act(&game, "moves", json!({"move": "a1"})).ok(200);
        let back = server.act(&game, "takeback", json!({})).ok(200);
        for state in [played, back] {
            let mut remaining = state["clock"]["remaining_ms"].as_array().unwrap().iter();
            assert!(remaining.all(|ms| (600_001..=1_200_000).contains(&ms.as_u64().unwrap())), "{}", state["clock"]);
        }
    }
}
