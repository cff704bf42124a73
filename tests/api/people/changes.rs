use std::sync::mpsc;
use std::thread;

use serde_json::json;

use super::server;
use crate::support::{between, game_path};

#[test]
fn a_reader_sees_each_changed_game_as_it_stands_across_a_restart() {
    let mut server = server();
    server.chat().create(&json!({"game": "nim"}));
    let cursor = server.chat().cursor();
    let games = ["two", "two", "three"].map(|second| server.chat().create(&between("tictactoe", "one", second)));
    server.quiz().create(&between("nim", "one", "two"));
    server.chat().act(&games[2], "moves", json!({"move": "a1"})).ok(200);
    server.chat().act(&games[0], "resign", json!({"seat": 0})).ok(200);
    server.chat().delete(&game_path(&games[1])).ok(204);
    server.restart();

    let change = |n: usize, status, turn, refs, result| json!({"id": games[n]["id"], "game": "tictactoe", "version": 2, "status": status, "turn": turn, "refs": refs, "result": result});
    let resigned = json!({"winner": 1, "reason": "resignation", "cells": []});
    let first = server.chat().get(&format!("/v1/changes?after={cursor}&limit=1")).ok(200);
    assert_eq!(first["changes"], json!([change(2, "active", Some(1), [Some("one"), Some("three")], None)]));
    let rest = server.chat().get(&format!("/v1/changes?after={}", first["next"].as_str().unwrap())).ok(200);
    let of_two = |first| {
        json!([
            change(0, "finished", None, [first, Some("two")], Some(&resigned)),
            change(1, "deleted", None, [first, Some("two")], None)
        ])
    };
    assert_eq!(rest["changes"], of_two(Some("one")));
    assert_eq!(
        server.chat().sign_in("two").get(&format!("/v1/changes?after={cursor}")).ok(200)["changes"],
        of_two(None)
    );

    let idle = server.chat().get(&format!("/v1/changes?after={}&wait_ms=50", rest["next"].as_str().unwrap()));
    assert_eq!(idle.ok(200)["changes"], json!([]));
    server.chat().get("/v1/changes?after=7").refused_with(422, "invalid_request", "after");
    server.get("/v1/changes").refused(401, "unauthorized");
}

#[test]
fn a_person_has_eight_waiting_requests_which_end_at_their_own_change_or_when_they_are_revoked() {
    let server = server();
    let one = &server.chat().sign_in("one");
    for ending in ["a change", "a revocation"] {
        let path = &format!("/v1/changes?after={}&wait_ms=60000", server.chat().cursor());
        let (answered, answers) = mpsc::channel();
        thread::scope(|scope| {
            for answered in vec![answered; 9] {
                scope.spawn(move || answered.send(one.get(path)).unwrap());
            }
            // Once one is refused, the other eight are waiting.
            answers.recv().unwrap().refused_with(429, "rate_limited", "8 requests");
            server.chat().create(&between("nim", "two", "three"));
            if ending == "a change" {
                let game = server.chat().create(&between("nim", "two", "one"));
                answers.iter().for_each(|answer| assert_eq!(answer.ok(200)["changes"][0]["id"], game["id"]));
            } else {
                server.chat().delete("/v1/players/one/tokens").ok(204);
                answers.iter().for_each(|answer| drop(answer.refused(401, "unauthorized")));
            }
        });
    }
}
