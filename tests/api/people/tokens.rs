use serde_json::{Value, json};

use super::server;
use crate::support::{APP_KEYS, Answer, Method, Server, between, game_path, person, wait_for};

#[test]
fn a_token_has_its_persons_seats_and_sees_nothing_of_the_others() {
    let server = server();
    let [one, three] = ["one", "three"].map(|player| server.chat().sign_in(player));
    let game = server.chat().create(&between("tictactoe", "one", "private-two"));
    for stranger in [three, server.quiz().sign_in("one")] {
        stranger.act(&game, "moves", json!({"move": "a1"})).refused(403, "forbidden");
        assert_eq!(stranger.get("/v1/games").ok(200)["games"], json!([]));
    }
    let played = one.act(&game, "moves", json!({"move": "a1"}));
    assert_eq!(played.ok(200)["players"], json!([person("one"), {"type": "human", "name": "Player", "ref": null}]));
    one.act(&game, "moves", json!({"move": "b2"})).refused(409, "not_your_turn");
    let stale = one.act(&game, "resign", json!({"version": 1}));
    stale.refused(409, "stale_version");
    one.act(&game, "resign", json!({"seat": 1})).refused(403, "forbidden");
    one.act(&game, "resign", json!({})).ok(200);
    let rematch = one.act(&game, "rematch", json!({}));
    one.act(&rematch.ok(201), "abort", json!({})).ok(200);
    let listed = one.get("/v1/games");
    assert_eq!(listed.ok(200)["games"].as_array().unwrap().len(), 2);
    for answer in [played, stale, rematch, listed, one.get(&game_path(&game))] {
        assert!(!answer.text().contains("private"), "{}", answer.text());
    }

    let alone = server.chat().create(&between("tictactoe", "one", "one"));
    for cell in ["a1", "b2"] {
        one.act(&alone, "moves", json!({"move": cell})).ok(200);
    }
}

#[test]
fn a_token_can_do_nothing_else_even_beside_the_apps_key_or_on_an_open_server() {
    let server = Server::with(&[APP_KEYS, ("PUBLIC", "play")]);
    let one = server.chat().sign_in("one");
    let path = game_path(&server.chat().create(&between("nim", "one", "two")));
    let others = game_path(&server.chat().create(&between("nim", "two", "three")));
    let nim = json!({"game": "nim"});
    for (method, path, body) in [
        (Method::POST, "/v1/analysis".into(), nim.clone()),
        (Method::POST, "/v1/review".into(), nim.clone()),
        (Method::POST, "/mcp".into(), json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})),
        (Method::POST, "/v1/models".into(), nim.clone()),
        (Method::POST, "/v1/games/import".into(), json!("h8 h9")),
        (Method::POST, "/v1/games".into(), json!({"game": "nim", "metadata": {}})),
        (Method::POST, "/v1/games".into(), json!({"game": "nim", "players": [person("two"), {"type": "ai"}]})),
        (Method::POST, "/v1/games".into(), json!({"game": "nim", "players": crate::humans()})),
        (Method::POST, "/v1/seeks".into(), json!({"game": "nim", "ref": "two"})),
        (Method::POST, "/v1/players/one/tokens".into(), json!({})),
        (Method::DELETE, "/v1/players/one/tokens".into(), json!({})),
        (Method::DELETE, "/v1/players/one".into(), json!({})),
        (Method::GET, "/v1/players/two".into(), json!({})),
        (Method::GET, "/v1/games?ref=two".into(), json!({})),
        (Method::GET, "/metrics".into(), json!({})),
        (Method::GET, format!("{others}/hint"), json!({})),
        (Method::POST, format!("{path}/undo"), json!({})),
        (Method::POST, format!("{path}/tokens"), json!({})),
        (Method::PATCH, format!("{path}/players/1"), json!({"type": "ai"})),
        (Method::DELETE, path.clone(), json!({})),
    ] {
        let request = || one.request(method.clone(), &path).json(&body);
        assert_eq!(Answer::of(request()).status, 403, "{method} {path}");
        assert_eq!(Answer::of(request().header("x-api-key", "chat-secret")).status, 403, "{method} {path}");
    }
    for path in ["/v1/players/one", "/v1/players?game=nim", "/v1/puzzles?game=nim", &format!("{path}/hint")] {
        one.get(path).ok(200);
    }
}

#[test]
fn a_persons_game_has_their_ref_and_name_and_no_tokens_however_often_it_is_asked_for() {
    let server = server();
    let [one, two] = ["one", "two"].map(|player| server.chat().sign_in(player));
    let asked = json!({"game": "nim", "players": [{"type": "ai", "adaptive": true}, {"type": "human", "name": "TWO"}]});
    let create = |person: &crate::support::Person| {
        Answer::of(person.request(Method::POST, "/v1/games").header("idempotency-key", "short").json(&asked)).ok(201)
    };
    let games = [
        create(&one),
        create(&one),
        create(&two),
        server.chat().post_once("/v1/games", "short", &json!({"game": "nim"})).ok(201),
    ];
    assert_eq!(games.each_ref().map(|game| game["id"] == games[0]["id"]), [true, true, false, false]);
    for game in &games[..2] {
        assert_eq!(game["players"][1], json!({"type": "human", "name": "ONE", "ref": "one"}));
        assert_eq!([game.get("token"), game.get("seat_tokens")], [None, None]);
    }
    server.chat().delete(&game_path(&games[0])).ok(204);
}

#[test]
fn a_token_ends_when_it_expires_is_revoked_or_is_the_oldest_of_too_many() {
    let mut server = Server::with(&[APP_KEYS, ("LOG_LEVEL", "trace")]);
    let issue = |body: Value| server.chat().post("/v1/players/brief/tokens", &body);
    issue(json!({"ttl_s": 30 * 86_400 + 1})).refused_with(422, "invalid_request", "ttl_s");
    issue(json!({"name": "x".repeat(65)})).refused_with(422, "invalid_request", "65");
    let brief = issue(json!({"ttl_s": 1})).ok(201)["token"].as_str().unwrap().to_owned();
    let revoked = server.chat().sign_in("revoked");
    revoked.get("/v1/games").ok(200);
    server.chat().delete("/v1/players/revoked/tokens").ok(204);
    revoked.get("/v1/games").refused(401, "unauthorized");
    let oldest = server.chat().sign_in("many").token;
    std::thread::sleep(std::time::Duration::from_millis(5));
    let newer: Vec<String> = (0..32).map(|_| server.chat().sign_in("many").token).collect();
    assert!(!server.log().contains("person_"));

    server.restart();
    let status = |token: &str| Answer::of(server.request(Method::GET, "/v1/games").bearer_auth(token)).status;
    assert_eq!([status(&oldest), status(&newer[0]), status("person_guess")], [401, 200, 401]);
    wait_for("the token to expire", || (status(&brief) == 401).then_some(()));
    for file in ["counterplay.db", "counterplay.db-wal"] {
        let stored = std::fs::read(server.folder().join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&stored).contains(&newer[0]["person_".len()..]));
    }
}

#[test]
fn a_person_uses_up_only_their_own_rate_limit() {
    let server = Server::with(&[APP_KEYS, ("RATE_LIMIT", "5")]);
    let [greedy, other] = ["greedy", "other"].map(|player| server.chat().sign_in(player));
    let with_key = || Answer::of(greedy.request(Method::GET, "/v1/games").header("x-api-key", "chat-secret"));
    wait_for("the limit", || (0..10).any(|_| with_key().status == 429).then_some(()));
    other.get("/v1/games").ok(200);
    server.chat().get("/v1/games").ok(200);
    server.get("/v1/catalog").ok(200);

    server.chat().delete("/v1/players/other/tokens").ok(204);
    (0..10).for_each(|_| drop(other.get("/v1/games")));
    server.chat().sign_in("other").get("/v1/games").ok(200);
}

#[test]
fn a_person_cannot_store_games_faster_than_a_player_could() {
    let server = server();
    let [greedy, other] = ["greedy", "other"].map(|player| server.chat().sign_in(player));
    let long = json!({"game": "nim", "options": {"heaps": [1000]}, "moves": vec![1; 900],
        "players": [{"type": "human"}, {"type": "ai", "agent": "random"}]});
    assert_eq!([(); 5].map(|()| greedy.post("/v1/games", &long).status), [201, 201, 201, 201, 429]);
    let statuses = [(); 20].map(|()| greedy.post("/v1/seeks", &json!({"game": "nim"})).status);
    assert!(statuses.contains(&429), "{statuses:?}");
    other.post("/v1/games", &long).ok(201);
}

#[test]
fn erasing_a_player_leaves_no_token_seek_rating_or_ref_in_the_feed() {
    let server = server();
    let chat = server.chat();
    let cursor = chat.cursor();
    let gone = chat.sign_in("gone");
    chat.beat("gone", "stays");
    chat.delete(&game_path(&chat.beat("stays", "gone"))).ok(204);
    let active = chat.start_rated("stays", "gone");
    let seek = gone.post("/v1/seeks", &json!({"game": "nim"})).ok(201);
    let kept = chat.totals("stays")["rating"].clone();

    chat.delete("/v1/players/gone").ok(204);
    gone.get("/v1/games").refused(401, "unauthorized");
    chat.get(&super::seek_path(&seek)).refused(404, "not_found");
    assert_eq!(chat.act(&active, "resign", json!({"seat": 1})).ok(200)["rating_changes"], json!(null));
    assert_eq!(chat.act(&active, "rematch", json!({})).ok(201)["rated"], false);
    assert_eq!([&chat.totals("gone"), &chat.totals("stays")["rating"]], [&json!(null), &kept]);
    for path in ["/v1/players?game=tictactoe&provisional=true", "/v1/games", &format!("/v1/changes?after={cursor}")] {
        let text = chat.get(path).text().to_lowercase();
        assert!(text.contains("stays") && !text.contains("gone"), "{text}");
    }
}
