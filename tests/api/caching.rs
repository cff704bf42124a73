use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Answer, Events, Method, Server, game_path};

fn get_with(server: &Server, path: &str, header: &str, value: &str) -> Answer {
    Answer::of(server.request(Method::GET, path).header(header, value))
}

#[test]
fn static_files_are_compressed_for_those_who_ask_and_are_not_sent_twice() {
    let server = Server::start();
    for path in ["/openapi.yaml", "/openapi.json", "/docs/swagger-ui.css", "/assets/js/main.js"] {
        let plain = server.get(path);
        let packed = get_with(&server, path, "accept-encoding", "br, GZIP;q=0.5");
        assert_eq!([packed.header("content-encoding"), packed.header("vary")], ["gzip", "accept-encoding"]);
        assert!(packed.body.len() < plain.body.len() / 2, "{path}");
        let mut unpacked = Vec::new();
        GzDecoder::new(&*packed.body).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, plain.body);
        assert_eq!(get_with(&server, path, "accept-encoding", "gzip; q=0").body, plain.body);

        assert_eq!(get_with(&server, path, "if-none-match", plain.header("etag")).status, 304);
        assert_eq!(get_with(&server, "/", "if-none-match", plain.header("etag")).status, 200);
    }
}

#[test]
fn a_game_is_not_sent_again_until_it_changes() {
    let server = Server::start();
    let game = server.create(json!({"game": "nim"}));
    let first = server.read(&game, "");
    assert_eq!(first.header("cache-control"), "private, no-cache");
    let again = || get_with(&server, &game_path(&game), "if-none-match", &format!("\"x\", {}", first.header("etag")));
    let unchanged = again();
    assert_eq!((unchanged.status, unchanged.header("etag")), (304, first.header("etag")));
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    assert_eq!(again().ok(200)["version"], 2);
}

#[test]
fn the_compact_view_leaves_out_the_bulk_and_nothing_else() {
    let server = Server::start();
    let is_compact = |game: &Value| game["moves"].is_array() && game.get("legal_moves").is_none();
    let game = server.post("/v1/games?view=compact", json!({"game": "tictactoe"})).ok(201);
    assert!(is_compact(&game));
    let mut events = Events::of(server.request(Method::GET, &format!("{}/events?view=compact", game_path(&game))));
    assert!(is_compact(&events.next().unwrap()));

    let played = server.act(&game, "moves?view=compact", json!({"move": "a1"})).ok(200);
    assert!(is_compact(&played) && played["reply"]["text"].is_string() && played["reply"]["evaluation"].is_object());
    assert!(["candidates", "line", "details", "stats"].iter().all(|name| played["reply"].get(name).is_none()));
    assert!(is_compact(&server.act(&game, "undo?view=compact", json!({"version": 9})).ok(409)["game"]));
    for action in ["undo", "draw", "resign"] {
        let game = server.create(json!({"game": "nim", "moves": [1, 1]}));
        assert!(is_compact(&server.act(&game, &format!("{action}?view=compact"), json!({})).ok(200)));
    }
    assert!(is_compact(&Answer::of(server.request(Method::POST, "/v1/games/import?view=compact").body("h8")).ok(201)));

    let mut full = server.read(&game, "?view=full").ok(200);
    full.as_object_mut().unwrap().remove("legal_moves").unwrap();
    assert_eq!(server.read(&game, "?lang=en&view=compact").ok(200), full);
    server.read(&game, "?view=small").refused_with(422, "invalid_request", "compact");
}

#[test]
fn every_write_heeds_if_match_whatever_view_the_tag_is_from() {
    let server = Server::start();
    let game = server.create(json!({"game": "tictactoe", "clock": {"move_ms": 3_600_000}}));
    let tag = |query: &str| server.read(&game, query).header("etag").to_owned();
    let write = |method, part: &str, body: Value, tags: &str| {
        let request = server.request(method, &format!("{}{part}", game_path(&game))).header("if-match", tags);
        Answer::of(request.bearer_auth(game["token"].as_str().unwrap()).json(&body))
    };
    let old = tag("?lang=ru&view=compact");
    write(Method::POST, "/moves", json!({"move": "a1"}), &old).ok(200);
    for tags in [&old, "\"nonsense\"", ""] {
        let posts = ["/ai-move", "/undo", "/resign", "/draw", "/takeback", "/abort", "/tokens", "/rematch"];
        let mut writes = Vec::from(posts.map(|part| (Method::POST, part, json!({}))));
        writes.push((Method::POST, "/moves", json!({"move": "a2"})));
        writes.push((Method::PATCH, "/players/1", json!({"type": "human"})));
        writes.push((Method::DELETE, "", json!({})));
        for (method, part, body) in writes {
            assert_eq!(write(method, part, body, tags).refused(412, "precondition_failed")["game"]["version"], 2);
        }
    }
    write(Method::POST, "/undo", json!({}), &format!("{old}, {}", tag(""))).ok(200);
    write(Method::DELETE, "", json!({}), "*").ok(204);
}
