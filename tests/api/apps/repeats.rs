use std::thread;

use serde_json::{Value, json};

use super::server;
use crate::support::{Answer, Method, Server, between, game_path};

#[test]
fn copies_of_a_request_make_one_game_and_all_get_its_tokens() {
    let mut server = server();
    let request = between("nim", "a", "b");
    let answers: Vec<Value> = thread::scope(|scope| {
        let copies = [(); 8].map(|()| scope.spawn(|| server.chat().post_once("/v1/games", "k", &request).ok(201)));
        copies.map(|copy| copy.join().unwrap()).into()
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    server.restart();
    let chat = server.chat();
    let respaced = chat.request(Method::POST, "/v1/games?view=full").header("idempotency-key", "k");
    assert_eq!(Answer::of(respaced.body(format!("{request:#}"))).ok(201), answers[0]);
    server.act_as(&answers[0], &answers[0]["seat_tokens"][0], "moves", json!({"move": 1})).ok(200);
    assert_eq!(chat.list("").len(), 1);

    chat.post_once("/v1/games", "k", &between("nim", "a", "c")).refused_with(422, "invalid_request", "Idempotency-Key");
    assert_ne!(server.quiz().post_once("/v1/games", "k", &request).ok(201)["id"], answers[0]["id"]);
}

#[test]
fn a_refused_request_does_not_use_up_its_key() {
    let server = server();
    server.chat().post_once("/v1/games", "k", &json!({"game": "chess"})).refused(422, "invalid_request");
    server.chat().post_once("/v1/games", "k", &json!({"game": "nim"})).ok(201);
}

#[test]
fn a_repeat_neither_revives_replaced_tokens_nor_stops_the_new_ones() {
    let server = server();
    let send = || server.chat().post_once("/v1/games", "k", &between("nim", "a", "b")).ok(201);
    let first = send();
    let renewed = server.chat().act(&first, "tokens", json!({})).ok(200);
    let repeated = send();
    let play = |tokens: &Value| server.act_as(&first, &tokens["token"], "moves", json!({"move": 1})).status;
    assert_eq!([&first, &renewed, &repeated].map(play), [401, 200, 200]);
    server.chat().act(&first, "tokens", json!({})).ok(200);
    assert_eq!([&renewed, &repeated].map(play), [401, 401]);
}

#[test]
fn imports_and_rematches_are_repeated_safely_too() {
    let server = server();
    let chat = server.chat();
    let game = chat.post_once("/v1/games/import", "file", &json!("h8 h9")).ok(201);
    assert_eq!(chat.post_once("/v1/games/import", "file", &json!("h8 h9")).ok(201), game);
    chat.post_once("/v1/games/import?size=19", "file", &json!("h8 h9")).refused(422, "invalid_request");

    chat.act(&game, "resign", json!({"seat": 0})).ok(200);
    let path = format!("/v1/games/{}/rematch", game["id"].as_str().unwrap());
    chat.post_once(&path, "file", &json!({})).refused(422, "invalid_request");
    assert_eq!(chat.post_once(&path, "again", &json!({})).ok(201), chat.post_once(&path, "again", &json!({})).ok(201));
    chat.post_once(&path, "again", &json!({"swap": false})).refused(422, "invalid_request");
    assert_eq!(chat.list("").len(), 2);
}

#[test]
fn a_deleted_game_says_so_and_no_repeat_brings_it_back() {
    let server = server();
    let chat = server.chat();
    let first = chat.create(&between("nim", "a", "b"));
    chat.act(&first, "resign", json!({"seat": 0})).ok(200);
    let rematch = format!("{}/rematch", game_path(&first));
    for (path, body) in
        [("/v1/games", json!({"game": "nim"})), ("/v1/games/import", json!("h8")), (&rematch, json!({}))]
    {
        let game = chat.post_once(path, path, &body).ok(201);
        Answer::of(chat.request(Method::DELETE, &game_path(&game))).ok(204);
        let moved = chat.act(&game, "moves", json!({"move": 1}));
        for answer in [chat.post_once(path, path, &body), server.read(&game, ""), server.read(&game, "/events"), moved]
        {
            assert_eq!(answer.refused(404, "not_found")["deleted"], true, "{path}");
        }
    }
    assert_eq!(chat.list(""), [first["id"].clone()]);
    assert_eq!(server.get(&format!("/v1/games/{}", "0".repeat(32))).refused(404, "not_found").get("deleted"), None);
    chat.act(&first, "rematch", json!({})).ok(201);
}

#[test]
fn without_an_app_a_key_works_if_it_is_long_enough_to_be_a_secret() {
    let server = Server::start();
    let send = |key: &str, game: &str| {
        Answer::of(
            server.request(Method::POST, "/v1/games").header("idempotency-key", key).json(&json!({"game": game})),
        )
    };
    let key = "k".repeat(32);
    let game = send(&key, "nim").ok(201);
    assert_eq!(send(&key, "nim").ok(201), game);
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    assert_ne!(send(&"l".repeat(32), "nim").ok(201)["token"], game["token"]);
    send(&key, "gomoku").refused_with(422, "invalid_request", "another request");
    send(&key[1..], "nim").refused_with(422, "invalid_request", "32 characters");
}
