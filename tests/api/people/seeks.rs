use std::collections::HashSet;
use std::thread;

use serde_json::json;

use super::{human_seat, matched_game, seek_path, server};
use crate::fields;
use crate::support::{Answer, Method, game_path};

#[test]
fn two_people_on_equal_terms_get_one_game_however_they_spell_them() {
    let server = server();
    let [one, two] = ["one", "two"].map(|player| server.chat().sign_in(player));
    let first = one.post("/v1/seeks", &json!({"game": "gomoku", "rated": true, "ai_after_ms": 900_000})).ok(201);
    assert_eq!(fields(&first, "status game_id"), json!(["waiting", null]));
    for (app, other_terms) in [
        (server.quiz(), json!({"game": "gomoku", "rated": true, "ref": "a"})),
        (server.chat(), json!({"game": "gomoku", "ref": "b"})),
        (server.chat(), json!({"game": "gomoku", "rated": true, "options": {"size": 19}, "ref": "c"})),
        (server.chat(), json!({"game": "gomoku", "rated": true, "clock": {"move_ms": 1000}, "ref": "d"})),
    ] {
        assert_eq!(app.post("/v1/seeks", &other_terms).ok(201)["status"], "waiting");
    }
    two.get(&seek_path(&first)).refused(404, "not_found");
    server.quiz().get(&seek_path(&first)).refused(404, "not_found");

    let spelled_out = json!({"game": "Gomoku", "rated": true, "balanced": false, "options": {"size": 15, "rule": "FREESTYLE"},
        "clock": {"move_ms": 86_400_000, "first_move_ms": 30_000}});
    let (waited, second) = thread::scope(|scope| {
        let waiting = scope.spawn(|| one.get(&(seek_path(&first) + "?wait_ms=60000")).ok(200));
        let second = two.post("/v1/seeks", &spelled_out).ok(201);
        (waiting.join().unwrap(), second)
    });
    assert_eq!(matched_game(&waited), matched_game(&second));
    let game = server.chat().get(&game_path(&matched_game(&second))).ok(200);
    let players: HashSet<_> = (0..2).map(|seat| fields(&game["players"][seat], "ref name")).collect();
    assert_eq!((players, &game["rated"]), ([json!(["one", "ONE"]), json!(["two", "TWO"])].into(), &json!(true)));
    Answer::of(one.request(Method::DELETE, &seek_path(&first))).refused(409, "already_matched");
}

#[test]
fn seats_are_drawn_by_lot_and_an_ai_in_the_first_has_moved() {
    let server = server();
    let seat = |n| {
        let seek = server.chat().post("/v1/seeks", &json!({"game": "nim", "ref": format!("p{n}"), "ai_after_ms": 0}));
        let game = server.read(&matched_game(&seek.ok(201)), "").ok(200);
        assert_eq!(
            [&game["turn"], &game["players"][1 - human_seat(&game)]["adaptive"]],
            [&json!(human_seat(&game)), &json!(true)]
        );
        human_seat(&game)
    };
    assert_eq!((0..30).map(seat).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn the_ai_steps_in_after_a_restart_although_nobody_asks() {
    let mut server = server();
    let cursor = server.chat().cursor();
    let seek = server.chat().post("/v1/seeks", &json!({"game": "nim", "ref": "one", "ai_after_ms": 500})).ok(201);
    server.restart();
    let changes = server.chat().get(&format!("/v1/changes?after={cursor}&wait_ms=60000")).ok(200);
    assert_eq!(changes["changes"][0]["id"], server.chat().get(&seek_path(&seek)).ok(200)["game_id"]);
}

#[test]
fn a_repeated_seek_is_the_same_seek_and_never_comes_back() {
    let server = server();
    let seek = || server.chat().post_once("/v1/seeks", "key", &json!({"game": "nim", "ref": "one"})).ok(201);
    let first = seek();
    assert_eq!(seek(), first);
    server.chat().delete(&seek_path(&first)).ok(204);
    let late = seek();
    assert_eq!([&late["id"], &late["status"]], [&first["id"], &json!("expired")]);
    assert_eq!(server.chat().sign_in("two").post("/v1/seeks", &json!({"game": "nim"})).ok(201)["status"], "waiting");
}

#[test]
fn a_seek_that_is_withdrawn_replaced_or_impossible_is_never_matched() {
    let server = server();
    let [one, two] = ["one", "two"].map(|player| server.chat().sign_in(player));
    let replaced = one.post("/v1/seeks", &json!({"game": "nim"})).ok(201);
    let withdrawn = one.post("/v1/seeks", &json!({"game": "tictactoe"})).ok(201);
    assert_eq!(one.get(&(seek_path(&replaced) + "?wait_ms=60000")).ok(200)["status"], "expired");
    Answer::of(one.request(Method::DELETE, &seek_path(&withdrawn))).ok(204);
    one.get(&seek_path(&withdrawn)).refused(404, "not_found");
    for game in ["nim", "tictactoe"] {
        assert_eq!(two.post("/v1/seeks", &json!({"game": game})).ok(201)["status"], "waiting");
    }
    for (impossible, word) in [
        (json!({"game": "nim", "rated": true, "options": {"heaps": [5]}, "ai_after_ms": 1}), "default options"),
        (json!({"game": "nim", "balanced": true}), "balanced"),
        (json!({"game": "nim", "clock": {}}), "clock"),
    ] {
        one.post("/v1/seeks", &impossible).refused_with(422, "invalid_request", word);
    }
    server.chat().post("/v1/seeks", &json!({"game": "nim"})).refused_with(422, "invalid_request", "ref");
    server.post("/v1/seeks", json!({"game": "nim"})).refused(401, "unauthorized");
}

#[test]
fn a_repeated_request_makes_one_seek_and_one_game() {
    let server = server();
    let asked = json!({"game": "nim", "ref": "one", "ai_after_ms": 0});
    let [first, again] = [(); 2].map(|()| server.chat().post_once("/v1/seeks", "key", &asked).ok(201));
    assert_eq!((server.chat().list(""), &first), (vec![matched_game(&again)["id"].clone()], &again));
}
