use serde_json::json;

use crate::support::{APP_KEYS, Server, between, person};
use crate::{begun, between_humans, fields};

#[test]
fn anyone_in_a_game_may_abort_it_until_each_seat_has_moved() {
    let server = Server::start();
    for token in ["/token", "/seat_tokens/0", "/seat_tokens/1"] {
        let game = begun(&server, between_humans("nim", "1 1"), "1");
        let token = game.pointer(token).unwrap();
        let aborted = server.act_as(&game, token, "abort", json!({})).ok(200);
        let result = json!({"winner": null, "reason": "aborted", "cells": []});
        assert_eq!(fields(&aborted, "status result"), json!(["finished", result]));
        server.act_as(&game, token, "abort", json!({})).refused(409, "game_over");
        server.act(&game, "undo", json!({})).refused_with(403, "forbidden", "aborted");
        server.act_as(&game, &game["seat_tokens"][0], "rematch", json!({})).refused(403, "forbidden");
        assert_eq!(server.act(&game, "rematch", json!({})).ok(201)["started"], false);
    }
}

#[test]
fn a_game_has_started_for_good() {
    let server = Server::start();
    let game = begun(&server, between_humans("nim", ""), "1 1");
    for _ in 0..2 {
        server.act(&game, "undo", json!({})).ok(200);
        server.act(&game, "abort", json!({})).refused(409, "already_started");
    }
}

#[test]
fn an_aborted_game_counts_in_no_total_and_in_no_choice_of_strength() {
    let server = Server::with(&[APP_KEYS]);
    let chat = server.chat();
    let asked = json!({"game": "nim", "players": [person("a"), {"type": "ai", "level": 10}]});
    chat.act(&chat.create(&asked), "resign", json!({})).ok(200);
    let before = chat.get("/v1/players/a").ok(200);
    assert_eq!(before["games"]["nim"]["lost"], 1);
    chat.act(&chat.create(&asked), "abort", json!({})).ok(200);
    assert_eq!(chat.get("/v1/players/a").ok(200), before);
    assert_eq!(chat.list("status=finished").len(), 2);
}

#[test]
fn rematches_that_are_won_before_the_other_person_moves_count_nowhere() {
    let server = Server::with(&[APP_KEYS]);
    let mut asked = between("nim", "a", "b");
    asked["options"] = json!({"heaps": [3], "misere": false});
    let mut game = server.chat().create(&asked);
    let token = game["seat_tokens"][0].clone();
    for _ in 0..3 {
        assert_eq!(server.act_as(&game, &token, "moves", json!({"move": 3})).ok(200)["result"]["winner"], 0);
        game = server.act_as(&game, &token, "rematch", json!({"swap": false})).ok(201);
    }
    assert_eq!(server.chat().get("/v1/players/b").ok(200)["games"]["nim"]["played"], 1);
}
