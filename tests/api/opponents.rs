//! `strength`, `weights` and the catalog's levels.

use reqwest::Method;
use serde_json::{Value, json};

use crate::fields;
use crate::support::{Answer, Server, game_path};

fn against(game: &str, mut ai: Value) -> Value {
    ai["type"] = "ai".into();
    json!({"game": game, "players": [ai, {"type": "human"}]})
}

#[test]
fn strength_is_kept_in_tenths_and_level_shows_its_whole_part() {
    let server = Server::start();
    for game in ["tictactoe", "gomoku", "nim"] {
        let created = server.create(against(game, json!({"strength": 3.7})));
        let player = &server.read(&created, "").ok(200)["players"][0];
        assert_eq!(fields(player, "level strength"), json!([3, 3.7]));
        assert_eq!(&server.create(against(game, player.clone()))["players"][0], player);
    }
    for (ai, cause) in [
        (json!({"strength": 3.25}), "tenths"),
        (json!({"strength": 10.1}), "10.0"),
        (json!({"strength": 3.5, "level": 4}), "only one"),
        (json!({"strength": 9.9, "agent": "random"}), "level"),
    ] {
        server.post("/v1/games", against("nim", ai)).refused_with(422, "invalid_request", cause);
    }
}

#[test]
fn summed_weights_value_a_double_threat_in_analysis_and_in_a_stored_game() {
    let server = Server::start();
    let moves: Vec<&str> = "f8 a15 g8 c15 h6 e15 h7 g15 a1 i15 b1 k15 c1 m15".split(' ').collect();
    let weights = |combine| json!({"own": [0, 1, 10, 15, 99], "opponent": [0, 0, 0, 0, 0], "combine": combine});
    let analyse = |combine| {
        server
            .post(
                "/v1/analysis",
                json!({"game": "gomoku", "moves": moves, "weights": weights(combine), "agent": "weights"}),
            )
            .ok(200)
    };
    assert_eq!(analyse("max")["move"], "d1");
    let summed = analyse("sum");
    assert_eq!((&summed["move"], &summed["why"]["key"]), (&json!("h8"), &json!("weights.summed")));

    let players = json!([{"type": "ai", "weights": weights("sum")}, {"type": "human"}]);
    let game = server.create(json!({"game": "gomoku", "moves": moves[..13], "players": players}));
    let played = server.act(&game, "moves", json!({"move": "m15"})).ok(200);
    assert_eq!((&played["reply"]["move"], &played["players"][0]["weights"]["combine"]), (&json!("h8"), &json!("sum")));
}

#[test]
fn the_callers_weights_choose_the_move_in_analysis_and_in_a_stored_game() {
    let server = Server::start();
    let moves = ["h8", "a1", "i8", "a2", "j8", "o15", "o1"];
    let selfish = json!({"opponent": [0, 0, 0, 0, 0]});
    let analyse = |weights| {
        server.post("/v1/analysis", json!({"game": "gomoku", "agent": "weights", "moves": moves, "weights": weights}))
    };
    assert_eq!(analyse(&Value::Null).ok(200)["reason"], "block");
    assert_eq!(analyse(&selfish).ok(200)["move"], "a3");

    let players = json!([{"type": "human"}, {"type": "ai", "weights": selfish}]);
    let game = server.create(json!({"game": "gomoku", "moves": moves[..6], "players": players}));
    assert_eq!(game["players"][1]["weights"]["own"], json!([1.0, 3.0, 5.0, 7.0, 9.0]));
    assert_eq!(server.act(&game, "moves", json!({"move": "o1"})).ok(200)["reply"]["move"], "a3");

    for (ai, cause) in [
        (json!({"weights": {"own": [1, 2]}}), "five numbers"),
        (json!({"weights": {"own": [1, 2, 3, 4, 1e300]}}), "billion"),
        (json!({"weights": {"combine": "mean"}}), "weights.combine is \"mean\"; use max or sum"),
        (json!({"weights": selfish, "agent": "search"}), "takes no weights"),
    ] {
        server.post("/v1/games", against("gomoku", ai)).refused_with(422, "invalid_request", cause);
    }
    server.post("/v1/games", against("nim", json!({"weights": selfish}))).refused_with(
        422,
        "invalid_request",
        "weights",
    );
}

#[test]
fn the_catalog_names_and_rates_each_level() {
    for game in Server::start().get("/v1/catalog").ok(200)["games"].as_array().unwrap() {
        let levels = game["levels"].as_array().unwrap();
        assert!(levels.len() == 10 && levels.iter().all(|level| level["name"].is_string()));
        assert!(levels.is_sorted_by(|one, other| one["rating"].as_i64() < other["rating"].as_i64()));
        assert!(
            game["agents"].as_array().unwrap().iter().any(|agent| agent["name"] == game["rating_baseline"]["agent"])
        );
    }
}

#[test]
fn a_win_that_was_proven_is_won_on_any_budget() {
    let server = Server::start();
    let moves =
        "h1 g2 c3 e1 i2 i4 g6 d4 e5 f5 e6 e7 d6 f6 f4 c7 h4 g8 f9 i7 d7 e8 d8 d9 i8 c10 b11 j6 k5 j5 h3 h5 j7 c8 c9";
    let moves: Vec<&str> = moves.split(' ').chain(["e10", "f11"]).collect();
    for poor in [json!({"type": "ai", "level": 4}), json!({"type": "ai", "time_ms": 1})] {
        let players = json!([{"type": "ai", "level": 7}, {"type": "ai", "time_ms": 10_000}]);
        let game = server.create(json!({"game": "gomoku", "moves": moves, "players": players, "seed": 1}));
        let mut played = server.act(&game, "ai-move", json!({})).ok(200);
        let change = server.request(Method::PATCH, &format!("{}/players/1", game_path(&game)));
        Answer::of(change.bearer_auth(game["token"].as_str().unwrap()).json(&poor)).ok(200);
        while played["status"] == "active" {
            assert_eq!(played["reply"]["evaluation"]["outcome"], "win", "{poor} in {}", played["moves"]);
            server.act(&game, "ai-move", json!({})).ok(200);
            played = server.act(&game, "ai-move", json!({})).ok(200);
        }
        assert_eq!(played["result"]["winner"], 1);
    }
}
