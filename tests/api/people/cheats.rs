//! Ways to a rating that was not earned.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::{human_seat, matched_game, rated_against, seek_path, server};
use crate::support::{Answer, Method, game_path, person};

#[test]
fn nobody_chooses_the_ais_seed_time_or_agent_or_their_own_position_or_help() {
    let server = server();
    let one = server.chat().sign_in("one");
    let refused = |asked: &Value, word| one.post("/v1/games", asked).refused_with(422, "invalid_request", word);
    for (field, value) in
        [("time_ms", json!(1)), ("agent", json!("random")), ("assist", json!(false)), ("explain", json!(false))]
    {
        refused(&rated_against("tictactoe", json!({"type": "ai", field: value})), field);
    }
    for (field, value) in [
        ("seed", json!(1)),
        ("options", json!({"heaps": [2]})),
        ("moves", json!([1])),
        ("board", json!({"heaps": [2]})),
        ("allow", json!({"undo": true})),
    ] {
        refused(&json!({"game": "nim", "rated": true, field: value}), field);
    }

    let game = server.chat().start_rated("one", "two");
    one.get(&(game_path(&game) + "/hint")).refused(403, "forbidden");
    one.act(&game, "takeback", json!({})).refused(403, "forbidden");
    server.chat().act(&game, "undo", json!({})).refused(403, "forbidden");
    let replace = server.chat().request(Method::PATCH, &(game_path(&game) + "/players/1"));
    Answer::of(replace.json(&json!({"type": "ai", "level": 1}))).refused(403, "forbidden");
}

#[test]
fn nobody_plays_themselves() {
    let server = server();
    for players in [
        json!([person("one"), person("one")]),
        json!([person("one"), {"type": "human"}]),
        json!([{"type": "ai"}, {"type": "ai"}]),
    ] {
        let asked = json!({"game": "nim", "rated": true, "players": players});
        server.chat().post("/v1/games", &asked).refused_with(422, "invalid_request", "ref");
    }
    for _ in 0..2 {
        let seek = server.chat().sign_in("one").post("/v1/seeks", &json!({"game": "nim", "rated": true})).ok(201);
        assert_eq!(seek["status"], "waiting");
    }
}

#[test]
fn a_second_game_is_no_oracle_while_a_rated_one_is_active() {
    let server = server();
    let one = server.chat().sign_in("one");
    let casual = |game| game_path(&one.post("/v1/games", &json!({"game": game})).ok(201));
    let (same_kind, other_kind) = (casual("tictactoe"), casual("nim"));
    let help = || {
        [
            one.get(&format!("{same_kind}/hint")),
            one.get(&format!("{same_kind}/review")),
            one.post("/v1/games", &json!({"game": "tictactoe", "moves": ["a1"]})),
            one.post("/v1/games", &json!({"game": "tictactoe", "board": {"rows": ["x..", "...", "..."]}})),
        ]
        .map(|answer| answer.status)
    };
    let rated = server.chat().start_rated("two", "one");
    assert_eq!(help(), [403; 4]);
    one.get(&format!("{other_kind}/hint")).ok(200);
    one.act(&rated, "resign", json!({})).ok(200);
    assert_eq!(help(), [200, 200, 201, 201]);

    server.chat().create(&json!({"game": "gomoku", "rated": true, "players": [person("one"), person("two")]}));
    one.post("/v1/games", &json!({"game": "gomoku", "balanced": true, "seed": 1})).refused(403, "forbidden");
}

#[test]
fn aborting_does_not_keep_anyone_in_the_first_seat_against_an_ai() {
    let server = server();
    let one = server.chat().sign_in("one");
    let mut seats = Vec::new();
    for _ in 0..40 {
        let game = one.post("/v1/games", &rated_against("tictactoe", json!({"type": "ai"}))).ok(201);
        seats.push(human_seat(&game));
        if human_seat(&game) == 0 {
            one.act(&game, "moves", json!({"move": "b2"})).ok(200);
        }
        one.act(&game, "resign", json!({})).ok(200);
    }
    assert_eq!(seats.iter().filter(|&&seat| seat == 0).count(), 3, "{seats:?}");

    let second = one.post("/v1/games", &rated_against("tictactoe", json!({"type": "ai"}))).ok(201);
    one.act(&second, "resign", json!({})).ok(200);
    one.act(&second, "rematch", json!({})).refused_with(403, "forbidden", "first seat");
}

#[test]
fn nobody_puts_off_more_than_five_losses_to_an_ai() {
    let server = server();
    let one = server.chat().sign_in("one");
    let games = [(); 6].map(|()| one.post("/v1/games", &rated_against("tictactoe", json!({"type": "ai"}))).ok(201));
    let begin = |game: &Value| one.act(game, "moves", json!({"move": game["legal_moves"][0]})).status;
    assert_eq!(games.each_ref().map(begin), [200, 200, 200, 200, 200, 403]);
    one.act(&games[0], "resign", json!({})).ok(200);
    assert_eq!(begin(&games[5]), 200);
}

#[test]
fn first_moves_that_are_sent_together_open_no_more_games() {
    let server = server();
    let one = server.chat().sign_in("one");
    let games = [(); 12].map(|()| one.post("/v1/games", &rated_against("tictactoe", json!({"type": "ai"}))).ok(201));
    let play = |game: &Value| one.act(game, "moves", json!({"move": game["legal_moves"][0]})).status;
    thread::scope(|scope| games.iter().for_each(|game| _ = scope.spawn(|| play(game))));
    let going_on = games.iter().filter(|game| play(&one.get(&game_path(game)).ok(200)) == 200).count();
    assert!(going_on <= 5, "{going_on}");
}

#[test]
fn declining_rematches_counts_against_nobody() {
    let server = server();
    let [one, two] = ["one", "two"].map(|player| server.chat().sign_in(player));
    for _ in 0..3 {
        let rematch = one.act(&server.chat().beat("one", "two"), "rematch", json!({})).ok(201);
        two.act(&rematch, "abort", json!({})).ok(200);
    }
    one.post("/v1/seeks", &json!({"game": "nim"})).ok(201);
    matched_game(&two.post("/v1/seeks", &json!({"game": "nim"})).ok(201));
}

#[test]
fn someone_who_keeps_leaving_waits_longer_to_be_matched() {
    let server = server();
    let [leaver, patient, newcomer] = ["leaver", "patient", "newcomer"].map(|player| server.chat().sign_in(player));
    let terms = json!({"game": "nim"});
    for way in ["abort", "resign", "abort"] {
        patient.post("/v1/seeks", &terms).ok(201);
        leaver.act(&matched_game(&leaver.post("/v1/seeks", &terms).ok(201)), way, json!({})).ok(200);
    }
    let held_back = leaver.post("/v1/seeks", &json!({"game": "nim", "ai_after_ms": 0})).ok(201);
    assert_eq!([&held_back["status"], &patient.post("/v1/seeks", &terms).ok(201)["status"]], ["waiting"; 2]);
    matched_game(&newcomer.post("/v1/seeks", &terms).ok(201));
    matched_game(&leaver.get(&(seek_path(&held_back) + "?wait_ms=60000")).ok(200));
}

#[test]
fn a_resignation_that_races_a_timeout_is_rated_once() {
    let server = server();
    let chat = server.chat();
    let race = |n: u64| {
        let players = [person("one"), person(&format!("rival{n}"))];
        let game =
            chat.create(&json!({"game": "tictactoe", "rated": true, "players": players, "clock": {"move_ms": 400}}));
        for cell in ["a1", "b1"] {
            chat.act(&game, "moves", json!({"move": cell})).ok(200);
        }
        // The resignations come before the deadline, within its grace, and as the timeout is stored.
        thread::sleep(Duration::from_millis(300 + 60 * n));
        assert!([200, 409].contains(&chat.act(&game, "resign", json!({"seat": 1})).status));
        chat.get(&game_path(&game)).ok(200)
    };
    let ended: Vec<Value> = thread::scope(|scope| {
        let racers: Vec<_> = (0..12).map(|n| scope.spawn(move || race(n))).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    let change = |game: &Value, seat: usize| game["rating_changes"][seat].as_i64().unwrap();
    assert_eq!(chat.totals("one")["rating"], 1500 + ended.iter().map(|game| change(game, 0)).sum::<i64>());
    for (n, game) in ended.iter().enumerate() {
        assert_eq!(chat.totals(&format!("rival{n}"))["rating"], 1500 + change(game, 1));
        assert_eq!(change(game, 1) > 0, game["result"]["reason"] == "timeout");
    }
}
