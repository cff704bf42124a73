use serde_json::{Value, json};

use crate::support::{Answer, Method, Server, game_path};
use crate::{between_humans, fields, humans, play_out};

#[test]
fn a_move_is_answered_with_the_reply_and_its_reason() {
    let server = Server::start();
    let created = server.post("/v1/games", json!({"game": "tictactoe", "seed": 7}));
    let game = created.ok(201);
    assert_eq!(created.header("location"), game_path(&game));
    assert_eq!(
        fields(&game, "game options seed version status turn result moves reply last_reply"),
        json!(["tictactoe", {}, 7, 1, "active", 0, null, [], null, null])
    );
    assert_eq!(
        game["players"],
        json!([{"type": "human"}, {"type": "ai", "agent": "neural", "level": 10, "strength": 10.0}])
    );

    let state = server.act(&game, "moves", json!({"move": "a1"})).ok(200);
    assert_eq!(fields(&state, "version moves board"), json!([2, ["a1", "b2"], {"rows": ["...", ".o.", "x.."]}]));
    assert_eq!(state["legal_moves"], json!(["a3", "b3", "c3", "a2", "c2", "b1", "c1"]));
    assert_eq!(fields(&state["reply"], "move at agent"), json!(["b2", {"row": 1, "col": 1}, "neural"]));
    let why = "move reason text cells";
    assert_eq!(fields(&state["last_reply"], why), fields(&state["reply"], why));

    let mut without_reply = state.clone();
    without_reply.as_object_mut().unwrap().remove("reply");
    assert_eq!(server.read(&game, "").ok(200), without_reply);
}

#[test]
fn every_agent_of_every_game_plays_to_the_end_and_a_seed_repeats_it() {
    let server = Server::start();
    for listed in server.get("/v1/catalog").ok(200)["games"].as_array().unwrap() {
        for agent in listed["agents"].as_array().unwrap() {
            let options = if listed["name"] == "gomoku" { json!({"size": 6, "rule": "renju"}) } else { json!({}) };
            let ai =
                json!({"type": "ai", "agent": agent["name"], "level": if agent["levels"] == true { 2 } else { 10 }});
            let request = json!({"game": listed["name"], "options": options, "players": [ai, ai], "seed": 3});
            let [first, again] = [(); 2].map(|()| play_out(&server, &server.create(request.clone())));
            assert_eq!(first["moves"], again["moves"], "{request}");
            assert_eq!(fields(&first, "turn legal_moves"), json!([null, []]));
            assert_eq!(first["version"], first["moves"].as_array().unwrap().len() + 1);
        }
    }
}

#[test]
fn each_ending_has_its_result() {
    let server = Server::start();
    let result = |game, moves| server.create(between_humans(game, moves))["result"].clone();
    assert_eq!(
        result("tictactoe", "a1 a2 b1 b2 c1"),
        json!({"winner": 0, "reason": "line", "cells": ["a1", "b1", "c1"]})
    );
    assert_eq!(
        result("tictactoe", "b2 a1 c1 a3 a2 c2 b1 b3 c3"),
        json!({"winner": null, "reason": "no_moves", "cells": []})
    );
    assert_eq!(result("nim", "3 3 3 1"), json!({"winner": 0, "reason": "last_move", "cells": []}));
    let over = server.create(between_humans("nim", "3 3 3 1"));
    for (action, body) in [("moves", json!({"move": 1})), ("ai-move", json!({})), ("resign", json!({}))] {
        server.act(&over, action, body).refused(409, "game_over");
    }
}

#[test]
fn moves_and_names_are_read_as_people_write_them() {
    let server = Server::start();
    let grid = [json!("a3"), json!(" A3 "), json!("1"), json!(1), json!(1.0), json!({"row": 0, "col": 0})];
    let nim = [json!("A3"), json!("3"), json!(3), json!({"heap": 0, "take": 3})];
    for (name, forms) in [(" Tic-Tac-Toe ", &grid[..]), ("NIM", &nim)] {
        for form in forms {
            let game = server.create(between_humans(name, ""));
            assert_eq!(server.act(&game, "moves", json!({"move": form})).ok(200)["moves"], json!(["a3"]), "{form}");
        }
    }
    let game = server.create(json!({"game": "Gomoku", "options": {"rule": " Renju", "size": 9.0},
        "players": [{"type": "Human"}, {"type": " AI ", "agent": "WEIGHTS"}]}));
    assert_eq!(game["options"], json!({"size": 9, "rule": "renju", "opening": "none", "passes": false}));
    assert_eq!(game["players"][1], json!({"type": "ai", "agent": "weights", "level": 10}));
}

#[test]
fn a_body_is_json_whatever_its_type_or_byte_order_mark() {
    let server = Server::start();
    let utf16: Vec<u8> = "\u{feff}{\"game\":\"nim\"}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for body in [b"\xef\xbb\xbf {\"game\":\"nim\"}\r\n".to_vec(), utf16] {
        let request = server.request(Method::POST, "/v1/games").header("content-type", "text/plain");
        let game = Answer::of(request.body(body)).ok(201);
        let empty = server.request(Method::POST, &format!("{}/resign", game_path(&game)));
        Answer::of(empty.bearer_auth(game["token"].as_str().unwrap())).ok(200);
    }
}

#[test]
fn the_ai_moves_at_once_only_against_a_human_who_wants_it() {
    let server = Server::start();
    let plies = |request: Value| server.create(request)["moves"].as_array().unwrap().len();
    let ai_first = json!([{"type": "ai"}, {"type": "human"}]);
    assert_eq!(plies(json!({"game": "nim", "players": ai_first})), 1);
    assert_eq!(plies(json!({"game": "nim", "players": ai_first, "reply": false})), 0);
    assert_eq!(plies(json!({"game": "nim", "moves": [1]})), 2);
    assert_eq!(plies(json!({"game": "nim", "players": [{"type": "ai"}, {"type": "ai"}]})), 0);

    let game = server.create(json!({"game": "nim"}));
    server.act(&game, "ai-move", json!({})).refused(409, "not_your_turn");
    let state = server.act(&game, "moves", json!({"move": 2, "reply": false})).ok(200);
    assert_eq!(fields(&state, "reply last_reply turn"), json!([null, null, 1]));
    server.act(&game, "moves", json!({"move": 1})).refused(409, "not_your_turn");
    assert_eq!(server.act(&game, "ai-move", json!({})).ok(200)["board"], json!({"heaps": [5]}));
}

#[test]
fn undo_goes_back_to_where_a_human_had_the_move() {
    let server = Server::start();
    let undo = |game: &Value| server.act(game, "undo", json!({}));
    let game = server.create(json!({"game": "nim", "players": [{"type": "ai"}, {"type": "human"}]}));
    undo(&game).refused(409, "nothing_to_undo");
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    assert_eq!(fields(&undo(&game).ok(200), "moves version last_reply"), json!([["a1"], 3, null]));

    let over = server.create(between_humans("nim", "3 3 3 1"));
    assert_eq!(fields(&undo(&over).ok(200), "moves status"), json!([["a3", "a3", "a3"], "active"]));
    let ais = server.create(json!({"game": "nim", "players": [{"type": "ai"}, {"type": "ai"}], "moves": [1, 2]}));
    assert_eq!(undo(&ais).ok(200)["moves"], json!(["a1"]));
}

#[test]
fn a_resignation_is_the_humans_by_default_and_is_undone_alone() {
    let server = Server::start();
    let game = server.create(json!({"game": "nim", "moves": [1], "reply": false}));
    let state = server.act(&game, "resign", json!({})).ok(200);
    assert_eq!(state["result"], json!({"winner": 1, "reason": "resignation", "cells": []}));
    assert_eq!(fields(&state, "status turn legal_moves"), json!(["finished", null, []]));
    assert_eq!(fields(&server.act(&game, "undo", json!({})).ok(200), "status moves"), json!(["active", ["a1"]]));
    assert_eq!(server.act(&game, "resign", json!({"seat": 1})).ok(200)["result"]["winner"], 0);
    let friends = server.create(between_humans("nim", "1"));
    assert_eq!(server.act(&friends, "resign", json!({"seat": 1})).ok(200)["result"]["winner"], 0);
}

#[test]
fn renju_lists_and_refuses_blacks_forbidden_points() {
    let server = Server::start();
    let moves = ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"];
    let game =
        server.create(json!({"game": "gomoku", "options": {"rule": "renju"}, "players": humans(), "moves": moves}));
    assert_eq!(game["forbidden"], json!(["h8"]));
    assert!(!game["legal_moves"].as_array().unwrap().contains(&json!("h8")));
    server.act(&game, "moves", json!({"move": "h8"})).refused(422, "forbidden_move");
    assert_eq!(server.act(&game, "moves", json!({"move": "o15"})).ok(200)["forbidden"], json!([]));
    assert!(server.create(between_humans("gomoku", "")).get("forbidden").is_none());
}

#[test]
fn nim_that_is_too_large_to_learn_defaults_to_perfect() {
    let server = Server::start();
    let options = json!({"heaps": [100, 100, 100], "max_take": null});
    assert_eq!(server.create(json!({"game": "nim", "options": options}))["players"][1]["agent"], "perfect");
    let players = json!([{"type": "human"}, {"type": "ai", "agent": "learned"}]);
    let named = server.post("/v1/games", json!({"game": "nim", "options": options, "players": players}));
    named.refused_with(422, "invalid_request", "perfect");
}

#[test]
fn a_game_is_the_same_after_a_kill() {
    let mut server = Server::start();
    let game = server
        .create(json!({"game": "gomoku", "moves": ["h8"], "players": [{"type": "human"}, {"type": "ai", "level": 1}]}));
    let before = server.read(&game, "").ok(200);
    server.restart();
    assert_eq!(server.read(&game, "").ok(200), before);
    server.act_as(&game, &game["seat_tokens"][0], "moves", json!({"move": before["legal_moves"][0]})).ok(200);
}
