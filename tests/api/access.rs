use serde_json::json;

use crate::between_humans;
use crate::support::{Answer, Method, Server, game_path};

#[test]
fn a_seats_token_acts_only_for_its_seat() {
    let server = Server::start();
    let game = server.create(between_humans("nim", ""));
    let other = server.create(json!({"game": "nim"}));
    let first = &game["seat_tokens"][0];
    let second = &game["seat_tokens"][1];
    let one = json!({"move": 1});
    assert_eq!(other["seat_tokens"][1], json!(null));
    let anonymous = server.post(&format!("{}/moves", game_path(&game)), one.clone());
    anonymous.refused_with(401, "unauthorized", "Bearer");
    assert_eq!(anonymous.header("www-authenticate"), "Bearer");
    server.act_as(&game, &other["token"], "moves", one.clone()).refused(401, "unauthorized");
    server.act_as(&game, second, "moves", one.clone()).refused(409, "not_your_turn");
    server.act_as(&game, first, "moves", one).ok(200);
    server.act_as(&game, first, "undo", json!({})).refused(403, "forbidden");
    server.act_as(&game, second, "resign", json!({"seat": 0})).refused(403, "forbidden");
    server.delete(&game_path(&game), first).refused(403, "forbidden");
    assert_eq!(server.act_as(&game, first, "resign", json!({})).ok(200)["result"]["winner"], 1);

    server.act(&other, "moves", json!({"move": 1, "reply": false})).ok(200);
    server.act_as(&other, &other["seat_tokens"][0], "ai-move", json!({})).ok(200);

    server.delete(&game_path(&game), &game["token"]).ok(204);
    server.read(&game, "").refused(404, "not_found");
    server.act(&game, "undo", json!({})).refused(404, "not_found");
}

#[test]
fn tokens_are_shown_once_and_kept_nowhere() {
    let server = Server::start();
    let game = server.create(between_humans("nim", ""));
    let model = server.train(json!({"game": "nim", "episodes": 1}));
    let mut seen = server.act(&game, "moves", json!({"move": 1})).text() + &server.read(&game, "").text();
    for file in std::fs::read_dir(server.folder()).unwrap() {
        seen += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    for token in [&game["token"], &game["seat_tokens"][0], &game["seat_tokens"][1], &model["token"]] {
        assert!(!seen.contains(token.as_str().unwrap()));
    }
}

#[test]
fn the_api_key_guards_what_costs_and_a_token_is_enough_for_its_own_game() {
    let server = Server::with(&[("API_KEY", "the-key\n")]);
    let send = |method, path: &str, key| {
        Answer::of(server.request(method, path).header("x-api-key", key).json(&json!({"game": "nim"})))
    };
    for path in ["/v1/games", "/v1/games/import", "/v1/analysis", "/v1/models"] {
        server.post(path, json!({"game": "nim"})).refused_with(401, "unauthorized", "X-Api-Key");
        send(Method::POST, path, "the-kez").refused(401, "unauthorized");
    }
    server.get("/metrics").refused(401, "unauthorized");
    send(Method::GET, "/metrics", "the-key").ok(200);

    let game = send(Method::POST, "/v1/games", "the-key").ok(201);
    for part in ["/hint", "/review"] {
        let path = game_path(&game) + part;
        server.get(&path).refused(401, "unauthorized");
        Answer::of(server.request(Method::GET, &path).bearer_auth("the-key")).refused(401, "unauthorized");
        send(Method::GET, &path, "the-key").ok(200);
        Answer::of(server.request(Method::GET, &path).bearer_auth(game["seat_tokens"][0].as_str().unwrap())).ok(200);
    }
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    server.read(&game, "").ok(200);
    assert_eq!(server.get("/v1/catalog").ok(200)["api_key_required"], true);
}

fn create_with(server: &Server, headers: &[(&str, &str)]) -> Answer {
    let request = server.request(Method::POST, "/v1/games").body(r#"{"game": "nim"}"#);
    Answer::of(headers.iter().fold(request, |request, &(name, value)| request.header(name, value)))
}

#[test]
fn a_page_of_another_origin_cannot_write_unless_it_is_allowed() {
    const STRANGER: (&str, &str) = ("origin", "https://stranger.example");
    const LAN: (&str, &str) = ("origin", "http://192.0.2.7:8080");
    const CROSS_SITE: (&str, &str) = ("sec-fetch-site", "cross-site");
    let server = Server::with(&[("CORS_ORIGIN", "https://friend.example")]);
    let open = Server::with(&[("CORS_ORIGIN", "*")]);
    for headers in [
        &[STRANGER, CROSS_SITE][..],
        &[STRANGER],
        &[CROSS_SITE],
        &[("origin", "null")],
        &[("origin", "https://friend.example.stranger.example")],
        &[("origin", "http://localhost:3000"), ("sec-fetch-site", "same-site")],
        &[LAN, ("host", "192.0.2.7")],
        &[LAN, ("host", "192.0.2.7:8080"), CROSS_SITE],
        &[STRANGER, ("x-requested-with", "com.example.browser")],
    ] {
        create_with(&server, headers).refused_with(403, "forbidden", "--cors-origin");
        create_with(&open, headers).ok(201);
    }
    create_with(&server, &[("origin", "https://friend.example"), CROSS_SITE]).ok(201);

    let game = server.create(json!({"game": "nim"}));
    let from_stranger = |method| {
        let request = server.request(method, &game_path(&game)).header(STRANGER.0, STRANGER.1);
        Answer::of(request.bearer_auth(game["token"].as_str().unwrap()))
    };
    from_stranger(Method::DELETE).refused(403, "forbidden");
    from_stranger(Method::GET).ok(200);
}

#[test]
fn the_servers_own_page_can_write_wherever_it_is_served() {
    const LAN: (&str, &str) = ("origin", "http://games.lan:8080");
    let server = Server::with(&[("PATH_PREFIX", "/games")]);
    for headers in [
        &[("origin", "https://example.com"), ("sec-fetch-site", "same-origin")][..],
        &[LAN, ("host", "games.lan:8080")],
        &[("origin", "http://games.lan"), ("host", "Games.lan:80")],
        &[("origin", "http://[2001:db8::1]:8080"), ("host", "[2001:db8::1]:8080")],
        &[LAN, ("x-forwarded-host", "games.lan:8080, inner.lan")],
        &[LAN, ("x-requested-with", "counterplay")],
    ] {
        create_with(&server, headers).ok(201);
    }
}
