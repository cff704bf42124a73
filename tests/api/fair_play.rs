use serde_json::{Value, json};

use crate::support::Server;
use crate::{begun, between_humans, fields};

#[test]
fn an_offer_stands_until_the_other_seat_moves_or_accepts() {
    let server = Server::start();
    let game = server.create(between_humans("nim", ""));
    let by = |seat: usize, action, body| server.act_as(&game, &game["seat_tokens"][seat], action, body);
    by(0, "draw", json!({"seat": 1})).refused(403, "forbidden");
    for _ in 0..2 {
        assert_eq!(fields(&by(0, "draw", json!({})).ok(200), "draw_offer status"), json!([0, "active"]));
    }
    assert_eq!(by(0, "moves", json!({"move": 1})).ok(200)["draw_offer"], 0);
    assert_eq!(by(1, "moves", json!({"move": 1})).ok(200)["draw_offer"], Value::Null);
    by(1, "draw", json!({})).ok(200);
    by(0, "draw", json!({"version": 1})).refused(409, "stale_version");
    let agreed = json!({"winner": null, "reason": "agreement", "cells": []});
    assert_eq!(fields(&by(0, "draw", json!({})).ok(200), "draw_offer result"), json!([null, agreed]));
    by(0, "draw", json!({})).refused(409, "game_over");
    assert_eq!(fields(&server.act(&game, "undo", json!({})).ok(200), "status moves"), json!(["active", ["a1", "a1"]]));
}

#[test]
fn an_ai_accepts_only_where_it_does_not_stand_better() {
    let server = Server::start();
    for (game, moves, accepts) in [
        ("tictactoe", "", true),
        ("tictactoe", "a2 a1 c3 b1 b2", false),
        ("nim", "", true),
        ("nim", "1", true),
        ("nim", "2", false),
        ("nim", "2 3", false),
        ("gomoku", "h8 a1 i8 a3 j8 a5", true),
        ("gomoku", "a1 h8 a3 i8 a5 j8 o1 k8", false),
    ] {
        let moves: Vec<_> = moves.split_whitespace().collect();
        let game = server.create(json!({"game": game, "moves": moves, "reply": false}));
        let answered = server.act(&game, "draw", json!({})).ok(200);
        assert_eq!(answered["result"]["reason"] == "agreement", accepts, "{moves:?}");
        assert_eq!(fields(&answered, "draw_offer version"), json!([null, if accepts { 2 } else { 1 }]));
    }
}

#[test]
fn help_that_is_not_allowed_is_refused() {
    let server = Server::start();
    let game = server.create(json!({"game": "tictactoe", "allow": {"hints": false}, "moves": ["a1"]}));
    assert_eq!(game["allow"], json!({"hints": false, "undo": true}));
    server.read(&game, "/hint").refused(403, "forbidden");
    server.read(&game, "/review").refused(403, "forbidden");
    server.act(&game, "undo", json!({})).ok(200);
    server.act(&game, "resign", json!({})).ok(200);
    server.read(&game, "/review").ok(200);

    let game = server.create(json!({"game": "tictactoe", "allow": {"undo": false}, "moves": ["a1"]}));
    server.act(&game, "undo", json!({})).refused(403, "forbidden");
    server.read(&game, "/hint").ok(200);
}

#[test]
fn no_mix_of_offers_makes_a_move_stale_more_than_twice() {
    let server = Server::start();
    let game = begun(&server, between_humans("gomoku", ""), "h8 h9");
    let offer = |action| server.act_as(&game, &game["seat_tokens"][1], action, json!({})).ok(200)["version"].clone();
    assert_eq!(["draw", "draw", "takeback", "draw", "takeback", "draw"].map(offer), [4, 4, 5, 5, 5, 5]);
    let played = server.act_as(&game, &game["seat_tokens"][0], "moves", json!({"move": "i8", "version": 5})).ok(200);
    assert_eq!(fields(&played, "draw_offer takeback_offer"), json!([null, null]));
}

#[test]
fn between_two_people_the_owner_must_name_a_seat() {
    let server = Server::start();
    let game = begun(&server, between_humans("gomoku", ""), "h8");
    for action in ["resign", "draw", "takeback"] {
        server.act(&game, action, json!({})).refused_with(422, "invalid_request", "seat");
    }
    assert_eq!(server.read(&game, "").ok(200)["version"], 2);
}

#[test]
fn a_game_with_a_rematch_cannot_be_undone_even_in_a_race() {
    let server = Server::start();
    for round in 0..20 {
        let game = server.create(between_humans("nim", ""));
        server.act(&game, "resign", json!({"seat": 0})).ok(200);
        let statuses = std::thread::scope(|scope| {
            let rematch = scope.spawn(|| server.act(&game, "rematch", json!({})).status);
            if round == 0 {
                server.events(&game).find(|state| state["rematch"].is_string());
            }
            [server.act(&game, "undo", json!({})).status, rematch.join().unwrap()]
        });
        assert!([[403, 201], [200, 409]].contains(&statuses), "{statuses:?}");
    }
}

#[test]
fn without_hints_a_reply_holds_its_sentence_and_no_analysis_until_the_end() {
    let server = Server::start();
    let players = json!([{"type": "ai"}, {"type": "human"}]);
    let game = server.create(json!({"game": "tictactoe", "players": players, "allow": {"hints": false}}));
    let opening = json!({"game": "gomoku", "options": {"opening": "swap2"}, "allow": {"hints": false},
        "players": [{"type": "ai", "level": 5}, {"type": "human"}]});
    let steps = server.create(opening)["replies"].as_array().unwrap().clone();
    let mut replies = [vec![game["reply"].clone()], steps].concat();
    let mut state = game.clone();
    let last = loop {
        state = server.act(&game, "moves", json!({"move": state["legal_moves"][0]})).ok(200);
        if state["status"] == "finished" {
            break &state["reply"];
        }
        replies.push(state["reply"].clone());
    };
    assert_eq!(last["evaluation"]["outcome"], "win");
    for reply in replies {
        let nothing = json!({"outcome": null, "plies": null, "win_probability": null});
        assert_eq!(fields(&reply, "line candidates details evaluation"), json!([[reply["move"]], [], {}, nothing]));
        assert_ne!(reply["why"]["key"], "common.played", "{reply}");
    }
}
