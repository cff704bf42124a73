use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Server, game_path};
use crate::tools::{metric, text};

#[test]
fn every_answer_has_a_request_id_and_a_plain_one_is_kept() {
    let server = Server::start();
    let id_for = |given: &str| {
        Answer::of(server.request(Method::GET, "/nowhere").header("x-request-id", given)).headers["x-request-id"]
            .clone()
    };
    assert_eq!(id_for("from-the.proxy_1"), "from-the.proxy_1");
    assert_eq!(id_for("a \"quote").len(), 16);
    assert_eq!(id_for(&"a".repeat(65)).len(), 16);
    assert_ne!(server.get("/healthz").headers["x-request-id"], server.get("/healthz").headers["x-request-id"]);
}

#[test]
fn logs_name_each_request_and_no_secret() {
    const KEY: &str = "a-long-enough-key-for-a-test";
    for format in ["text", "json"] {
        let mut server = Server::with(&[("LOG_FORMAT", format), ("LOG_LEVEL", "trace"), ("API_KEY", KEY)]);
        let create = server.request(Method::POST, "/v1/games").header("x-api-key", KEY).json(&json!({"game": "nim"}));
        let game = Answer::of(create).ok(201);
        let moved = server.act(&game, "moves", json!({"move": 1}));
        server.get(&format!("/{KEY}?key={KEY}"));
        assert!(server.terminate().success());

        let log = server.log();
        let id = moved.headers["x-request-id"].to_str().unwrap();
        for secret in [&json!(KEY), &game["token"], &game["seat_tokens"][0], &game["id"]] {
            assert!(!log.contains(secret.as_str().unwrap()), "{log}");
        }
        assert!(log.lines().any(|line| line.contains(id) && line.contains("/v1/games/{id}/moves")), "{log}");
        if format == "json" {
            let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            assert!(lines.iter().any(|line| line["request_id"] == id && line["status"] == 200));
        }
    }
}

#[test]
fn metrics_count_by_route_template() {
    let server = Server::start();
    let commits = || metric(&server, "commit_duration_seconds_count");
    crate::support::wait_for("the two commits of a first start", || (commits() == 2.0).then_some(()));
    let game = server.create(json!({"game": "tictactoe"}));
    server.act(&game, "moves", json!({"move": "a1"})).ok(200);
    server.act(&game, "moves", json!({"move": "a1"})).refused(422, "illegal_move");
    Answer::of(server.request(Method::from_bytes(b"BREW").unwrap(), &format!("{}/tea", game_path(&game))));

    let moves = r#"{method="POST",route="/v1/games/{id}/moves""#;
    assert_eq!(metric(&server, &format!(r#"http_requests_total{moves},status="422"}}"#)), 1.0);
    assert_eq!(metric(&server, &format!("http_request_duration_seconds_count{moves}")), 2.0);
    assert_eq!(metric(&server, r#"http_requests_total{method="other",route="unmatched",status="404"}"#), 1.0);
    assert_eq!(commits(), 4.0);
    assert!(!text(&server, "/metrics").contains(game["id"].as_str().unwrap()));
}
