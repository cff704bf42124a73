use serde_json::{Value, json};

use crate::support::Server;
use crate::{between_humans, fields};

#[test]
fn a_board_and_its_moves_get_the_same_decision() {
    let server = Server::start();
    let board = json!({"rows": ["...", ".o.", "xx."]});
    for position in [("moves", json!(["a1", "b2", "b1"])), ("board", board.clone())] {
        let request = json!({"game": "tictactoe", position.0: position.1, "turn": 1, "candidates": 2});
        let decision = server.post("/v1/analysis", request).ok(200);
        assert_eq!(fields(&decision, "move at reason"), json!(["c1", {"row": 2, "col": 2}, "block"]));
        assert_eq!(fields(&decision["position"], "turn board"), json!([1, board]));
        assert_eq!(decision["details"]["unacceptable"], json!(["a3", "b3", "c3", "a2", "c2"]));
        assert_eq!(decision["candidates"][0]["move"], "c1");
        assert!(decision["candidates"].as_array().unwrap().len() <= 2);
    }
}

#[test]
fn a_nim_board_needs_no_starting_heaps_but_must_fit_those_given() {
    let server = Server::start();
    let analyse = |options: Value| {
        server
            .post("/v1/analysis", json!({"game": "nim", "options": options, "board": {"heaps": [0, 2, 5]}, "turn": 1}))
    };
    let decision = analyse(json!({"max_take": null})).ok(200);
    assert_eq!(fields(&decision, "move at agent"), json!(["c3", {"heap": 2, "take": 3}, "learned"]));
    assert_eq!(decision["position"]["turn"], 1);
    analyse(json!({"heaps": [1, 2, 5]})).ok(200);
    for heaps in [json!([10]), json!([1, 2, 4])] {
        analyse(json!({"heaps": heaps})).refused_with(422, "invalid_request", "heaps");
    }
}

#[test]
fn impossible_positions_are_refused_before_finished_ones() {
    let server = Server::start();
    let rows = |rows: &str| json!({"game": "tictactoe", "board": {"rows": rows.split('/').collect::<Vec<_>>()}});
    for impossible in ["xxx/.../...", "../../..", ".../...", "q../.../..."] {
        server.post("/v1/analysis", rows(impossible)).refused(422, "invalid_request");
    }
    for finished in [rows("xxx/oo./..."), json!({"game": "nim", "board": {"heaps": [0]}})] {
        server.post("/v1/analysis", finished).refused(409, "game_over");
    }
}

#[test]
fn weights_candidates_show_both_weights() {
    let request =
        json!({"game": "gomoku", "agent": "weights", "moves": ["h8", "a1", "i8", "g8", "j8"], "candidates": 225});
    let decision = Server::start().post("/v1/analysis", request).ok(200);
    assert_eq!(fields(&decision["candidates"][0], "move own opponent"), json!(["k8", 0, 3]));
}

#[test]
fn a_search_gets_no_more_threads_than_the_operator_allows() {
    let server = Server::with(&[("THINK_THREADS", "4"), ("MAX_SEARCH_THREADS", "2"), ("SEARCH_MEMORY_MB", "4")]);
    let request = json!({"game": "gomoku", "moves": ["h8", "h9"], "time_ms": 20, "threads": 8});
    assert_eq!(server.post("/v1/analysis", request).ok(200)["stats"]["threads"], 2);
    assert_eq!(server.get("/v1/catalog").ok(200)["limits"]["max_search_threads"], 2);
}

#[test]
fn a_hint_is_at_full_strength_and_changes_nothing() {
    let server = Server::start();
    let weak = json!([{"type": "human"}, {"type": "ai", "agent": "random"}]);
    let nim = json!({"game": "nim", "players": weak, "options": {"heaps": [12]}});
    let gomoku = between_humans("gomoku", "h8 g8 i8 a1 j8 a15 k8");
    for (request, best) in [(nim, "a3"), (gomoku, "l8"), (between_humans("tictactoe", "a1"), "b2")] {
        let game = server.create(request);
        assert_eq!(server.read(&game, "/hint?time_ms=20").ok(200)["move"], best);
        assert_eq!(server.act(&game, "resign", json!({"version": 1, "seat": 0})).ok(200)["moves"], game["moves"]);
        server.read(&game, "/hint").refused(409, "game_over");
    }
}

#[test]
fn a_review_finds_the_move_that_lost() {
    let server = Server::start();
    for (name, moves, ply) in [("tictactoe", "a1 b2 c3 a3 c1 b1 c2", 3), ("nim", "2 3 1 3 1", 0)] {
        let game = server.create(between_humans(name, moves));
        let review = server.read(&game, "/review").ok(200);
        assert_eq!(review["decisive_ply"], ply);
        assert_eq!(fields(&review["moves"][ply], "ply move judgement"), json!([ply, game["moves"][ply], "blunder"]));
        assert!(review["moves"][ply]["better"].is_string());
    }
    let game = server.create(between_humans("gomoku", "h8 h9 i8 i10 j8 a1 k8 o14 l8"));
    assert_eq!(server.read(&game, "/review?time_ms=100").ok(200)["moves"].as_array().unwrap().len(), 9);
    let unplayed = server.create(json!({"game": "gomoku"}));
    assert_eq!(fields(&server.read(&unplayed, "/review").ok(200), "moves decisive_ply"), json!([[], null]));
}

#[test]
fn a_review_gives_each_fault_as_data_and_repeats() {
    let server = Server::start();
    let game = server.create(between_humans("gomoku", "h8 g8 h9 a1 h10 h11 h7 o15"));
    let review = server.read(&game, "/review?time_ms=20").ok(200);
    assert_eq!(
        fields(&review["moves"][7], "seat kind better line outcome win_probability"),
        json!([1, "missed_block", "h6", ["h6"], "loss", 0.0])
    );
    assert_eq!(server.read(&game, "/review?time_ms=20").ok(200), review);

    let review = server.read(&server.create(between_humans("tictactoe", "a1 b2 c3 a3")), "/review").ok(200);
    assert_eq!(fields(&review["moves"][3], "kind cells"), json!(["allowed_win", ["c1", "b3"]]));
    assert_eq!(fields(&review["moves"][1], "kind better better_line line"), json!([null, null, [], []]));
    assert_eq!(review["moves"][1]["text"], "Takes the centre b2, the only move that does not lose.");
    assert_eq!(review["summary"][1], json!({"best": 1, "good": 0, "mistake": 0, "blunder": 1, "lost": 0}));
}

#[test]
fn a_review_needs_no_stored_game() {
    let server = Server::start();
    for (name, moves) in [("gomoku", "h8 a1 h9 a15 h10 o1 h11 o15 h12"), ("tictactoe", "b2 a2 a1 c3"), ("nim", "1 1")] {
        let moves_sent: Vec<&str> = moves.split(' ').collect();
        let request = json!({"game": name, "moves": moves_sent, "time_ms": 30, "lang": "ru"});
        let review = server.post("/v1/review", request).ok(200);
        let game = server.create(between_humans(name, moves));
        assert_eq!(review, server.read(&game, "/review?time_ms=30&lang=ru").ok(200));
        assert!(review["summary"][1]["lost"].as_u64() >= Some(1), "{review}");
    }
    let from_board = json!({"game": "tictactoe", "board": {"rows": ["xx.", "oo.", "..."]}, "moves": ["c1"]});
    let review = server.post("/v1/review", from_board).ok(200);
    assert_eq!(fields(&review["moves"][0], "kind loss"), json!(["missed_win", 1.0]));
    assert_eq!(review["accuracy"], json!([0.0, null]));

    let refused = |request| server.post("/v1/review", request);
    refused(json!({"game": "gomoku", "moves": ["h8", "h8"]})).refused_with(422, "illegal_move", "moves[1]");
    refused(json!({"game": "gomoku", "time_ms": 10_001})).refused_with(422, "invalid_request", "time_ms");
    let closed = Server::with(&[("API_KEY", "open-sesame")]);
    closed.post("/v1/review", json!({"game": "nim"})).refused(401, "unauthorized");
}

#[test]
fn a_hint_says_when_the_game_is_lost_anyway() {
    let server = Server::start();
    for (name, moves) in [("gomoku", "h8 a1 h9 a15 h10"), ("tictactoe", "b2 a2 a1")] {
        let hint = server.read(&server.create(between_humans(name, moves)), "/hint?time_ms=10000").ok(200);
        let text = hint["text"].as_str().unwrap();
        assert!(hint["reason"] == "block" && text.starts_with("Blocks") && text.ends_with("lost anyway."), "{hint}");
    }
}

#[test]
fn nodes_are_refused_past_the_limit_or_beside_what_would_not_repeat() {
    let server = Server::with(&[("MAX_TIME_MS", "1000")]);
    assert_eq!(server.get("/v1/catalog").ok(200)["limits"]["max_nodes"], 500_000);
    for (request, cause) in [
        (json!({"game": "gomoku", "nodes": 500_001}), "1 to 500000"),
        (json!({"game": "gomoku", "nodes": 0}), "nodes"),
        (json!({"game": "gomoku", "nodes": 100, "time_ms": 100}), "time_ms"),
        (json!({"game": "gomoku", "nodes": 100, "threads": 2}), "threads"),
    ] {
        server.post("/v1/analysis", request).refused_with(422, "invalid_request", cause);
    }
}
