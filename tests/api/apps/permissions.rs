//! Who may see and do what, as one table over every route.

use std::io::{BufRead, BufReader};

use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use crate::support::{APP_KEYS, Method, Server, between, game_path, model_path, person};

/// The game and the model belong to the app `chat`, and seat 0 is to move. The person has that seat, and the seek. Each
/// caller sends one key or one token.
const CALLERS: [&str; 8] = ["nobody", "API key", "owning app", "other app", "owner", "seat 0", "seat 1", "person"];

const ANYONE: [u16; 8] = [200; 8];
const WITH_A_KEY: [u16; 8] = [401, 200, 200, 200, 401, 401, 401, 403];
const WITH_A_KEY_OR_AS_A_PERSON: [u16; 8] = [401, 200, 200, 200, 401, 401, 401, 200];
const WITH_AN_APPS_KEY: [u16; 8] = [401, 401, 200, 200, 401, 401, 401, 403];
const APPS_AND_PEOPLE: [u16; 8] = [401, 401, 200, 200, 401, 401, 401, 200];
const WITH_A_KEY_OR_TOKEN: [u16; 8] = [401, 200, 200, 200, 200, 200, 200, 200];
const OWNERS: [u16; 8] = [401, 401, 200, 403, 200, 403, 403, 403];
const PLAYERS: [u16; 8] = [401, 401, 200, 403, 200, 200, 200, 200];

/// 200 stands for any success. A route that is missing here fails the test.
fn expected(method: &str, path: &str) -> [u16; 8] {
    let (resource, part) = path.split_once("/{id}").unwrap_or((path, ""));
    match (method, resource, part) {
        ("get", "/healthz" | "/readyz" | "/v1/catalog", _) => ANYONE,
        ("get", "/metrics", _) => WITH_A_KEY,
        ("post", "/v1/review" | "/v1/games/import" | "/v1/analysis" | "/v1/models" | "/v1/models/import", "") => {
            WITH_A_KEY
        }
        ("get", "/v1/puzzles", _) | ("post", "/v1/games", "") => WITH_A_KEY_OR_AS_A_PERSON,
        ("get", "/v1/games", "") if path == resource => APPS_AND_PEOPLE,
        ("get", "/v1/players" | "/v1/players/{ref}" | "/v1/changes", _) | ("post", "/v1/seeks", _) => APPS_AND_PEOPLE,
        ("delete", "/v1/players/{ref}", _) | (_, "/v1/players/{ref}/tokens", _) => WITH_AN_APPS_KEY,
        ("get" | "delete", "/v1/seeks", _) => [401, 401, 200, 404, 401, 401, 401, 200],
        ("get", "/v1/games", "" | "/history" | "/events" | "/record" | "/board.svg" | "/board.png" | "/board.txt") => {
            ANYONE
        }
        ("get", "/v1/games", "/hint" | "/review") => WITH_A_KEY_OR_TOKEN,
        ("post", "/v1/games", "/moves") => [401, 401, 200, 403, 200, 200, 409, 200],
        // Those who may ask are told that a human is to move.
        ("post", "/v1/games", "/ai-move") => [401, 401, 409, 403, 409, 409, 409, 409],
        ("post", "/v1/games", "/resign" | "/draw" | "/takeback" | "/abort" | "/rematch") => PLAYERS,
        ("post", "/v1/games", "/undo" | "/tokens") | ("patch", "/v1/games", "/players/{seat}") => OWNERS,
        ("delete", "/v1/games", "") => OWNERS,
        ("get", "/v1/models", "" | "/values.csv" | "/log.csv" | "/curve.svg" | "/snapshots.csv" | "/file") => ANYONE,
        ("delete", "/v1/models", "") => [401, 401, 200, 403, 200, 401, 401, 403],
        _ => panic!("say who may use {method} {path}"),
    }
}

fn train(server: &Server) -> Value {
    server.await_model(&server.chat().post("/v1/models", &json!({"game": "nim", "episodes": 1})).ok(202), "ready")
}

fn request(server: &Server, model: &Value, method: &str, path: &str, caller: &str) -> RequestBuilder {
    let mut asked = between("nim", "someone", "private-b");
    asked["moves"] = json!([1, 1]);
    let game = server.chat().create(&asked);
    if path.ends_with("rematch") {
        server.chat().act(&game, "resign", json!({"seat": 0})).ok(200);
    }
    let is_model = path.starts_with("/v1/models/{id}");
    let model = if is_model && method == "delete" { &train(server) } else { model };
    let url = path.replace("/v1/models/{id}", &model_path(model)).replace("/v1/games/{id}", &game_path(&game));
    let seek = json!({"game": "nim", "ref": "someone"});
    let url = match path {
        "/v1/seeks/{id}" => server.chat().post("/v1/seeks", &seek).header("location").into(),
        "/v1/players" | "/v1/puzzles" => url + "?game=nim",
        _ => url,
    };
    let url = url.replace("{seat}", "1").replace("{ref}", "someone");
    let request = server.request(method.to_uppercase().parse::<Method>().unwrap(), &url);
    let request = match (method, path) {
        ("get" | "delete", _) => request,
        (_, "/v1/games/import") => request.body("h8 h9"),
        (_, "/v1/models/import") => request.body(server.get(&(model_path(model) + "/file")).body),
        (_, "/v1/games" | "/v1/analysis" | "/v1/review" | "/v1/models") => request.json(&json!({"game": "nim"})),
        (_, "/v1/seeks") => request.json(&seek),
        (_, "/v1/games/{id}/moves") => request.json(&json!({"move": 1})),
        (_, "/v1/games/{id}/resign" | "/v1/games/{id}/draw" | "/v1/games/{id}/takeback")
            if !caller.contains("seat") =>
        {
            request.json(&json!({"seat": 0}))
        }
        ("patch", _) => request.json(&json!({"type": "human"})),
        _ => request.json(&json!({})),
    };
    let token = match caller {
        "nobody" => return request,
        "API key" => return request.header("x-api-key", "api-secret"),
        "owning app" => return request.header("x-api-key", server.chat().secret),
        "other app" => return request.header("x-api-key", server.quiz().secret),
        "person" => return request.bearer_auth(server.chat().sign_in("someone").token),
        "owner" if is_model => &model["token"],
        "owner" => &game["token"],
        "seat 0" => &game["seat_tokens"][0],
        _ => &game["seat_tokens"][1],
    };
    request.bearer_auth(token.as_str().unwrap())
}

/// The status, and the body; of a stream, its first event.
fn send(request: RequestBuilder) -> (u16, String) {
    let response = request.send().unwrap();
    let status = if response.status().is_success() { 200 } else { response.status().as_u16() };
    if response.headers().get("content-type").is_some_and(|kind| kind == "text/event-stream") {
        let mut lines = BufReader::new(response).lines().map(Result::unwrap);
        return (status, lines.find(|line| line.starts_with("data:")).unwrap());
    }
    (status, String::from_utf8_lossy(&response.bytes().unwrap()).into())
}

#[test]
fn each_caller_may_do_and_see_only_what_is_theirs() {
    let server = Server::with(&[APP_KEYS, ("API_KEY", "api-secret"), ("LOG_LEVEL", "trace")]);
    let model = train(&server);
    let spec = server.get("/openapi.json").ok(200);
    for (path, operations) in spec["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let answers = CALLERS.map(|caller| send(request(&server, &model, method, path, caller)));
            let statuses = answers.each_ref().map(|(status, _)| *status);
            assert_eq!(statuses, expected(method, path), "{method} {path}: {answers:#?}");

            let success = operation["responses"].as_object().unwrap().values().next().unwrap();
            let schema = success["content"]["application/json"]["schema"]["$ref"].as_str().unwrap_or_default();
            let shows_the_game = schema.contains("Game") && (path.contains("{id}") || method == "get");
            for (caller, (status, body)) in CALLERS.into_iter().zip(answers) {
                let may_see = caller == "owning app" && shows_the_game && status == 200;
                assert_eq!(body.contains("private-"), may_see, "{caller} at {method} {path}: {body}");
            }
        }
    }
    server.chat().get("/v1/players/private-a").ok(200);
    server.chat().get("/v1/games?ref=private-a").ok(200);
    let log = server.log();
    assert!(log.contains("chat") && !log.contains("private-") && !log.contains("-secret"));
}

#[test]
fn what_is_private_stays_out_of_later_events_and_of_conflicts() {
    let server = Server::with(&[APP_KEYS]);
    let game = server.chat().create(&json!({"game": "nim", "players": [person("private-a"), {"type": "ai"}]}));
    let mut events = crate::support::Events::of(server.chat().request(Method::GET, &(game_path(&game) + "/events")));
    server.chat().act(&game, "moves", json!({"move": 1})).ok(200);
    assert!(events.by_ref().take(2).all(|event| event["players"][0] == json!({"type": "human", "name": "Player"})));

    let stale = json!({"move": 1, "version": 1});
    assert!(!server.act(&game, "moves", stale.clone()).refused(409, "stale_version").to_string().contains("private-"));
    assert!(server.chat().act(&game, "moves", stale).refused(409, "stale_version").to_string().contains("private-"));
}
