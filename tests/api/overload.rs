use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Answer, Events, Method, Server, wait_for};

fn search(time_ms: u32) -> Value {
    json!({"game": "gomoku", "moves": ["h8", "i9", "a1"], "time_ms": time_ms})
}

/// Holds the only search thread for ten seconds, or until the connection is dropped.
fn occupy(server: &Server) -> TcpStream {
    let body = search(10_000).to_string();
    wait_for("the search thread to be taken", || {
        let link = server.send_raw("POST /v1/analysis", &format!("Content-Length: {}", body.len()), &body);
        link.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
        let unanswered = || link.peek(&mut [0]).is_err();
        (unanswered() && server.post("/v1/analysis", search(1)).status == 503 && unanswered()).then_some(link)
    })
}

#[test]
fn a_full_search_queue_refuses_searches_whole_and_holds_up_nothing_else() {
    let server = Server::with(&[("THINK_THREADS", "1"), ("THINK_QUEUE", "0")]);
    let game = server.create(json!({"game": "gomoku", "players": [{"type": "human"}, {"type": "ai", "time_ms": 1}]}));
    let weak = json!({"game": "gomoku", "moves": ["h8"], "level": 1});
    let long_search = occupy(&server);
    server.act(&game, "moves", json!({"move": "h8"})).refused(503, "busy");
    assert_eq!(server.read(&game, "").ok(200)["moves"], json!([]));
    for request in [json!({"game": "tictactoe"}), json!({"game": "nim"}), weak] {
        server.post("/v1/analysis", request).ok(200);
    }

    drop(long_search);
    wait_for("the thread to be free", || {
        (server.act(&game, "moves", json!({"move": "h8"})).status == 200).then_some(())
    });
}

#[test]
fn a_move_takes_the_thread_from_advice_and_only_the_advice_is_shortened() {
    let server = Server::with(&[("THINK_THREADS", "1"), ("MAX_TIME_MS", "3600000")]);
    let request = server.request(Method::POST, "/v1/analysis").header("accept", "text/event-stream");
    let mut advice = Events::of(request.json(&search(3_600_000)));
    assert_eq!(advice.next().unwrap()["stats"].get("shortened"), None);

    let players = json!([{"type": "ai", "time_ms": 1}, {"type": "human"}]);
    let game = server.create(json!({"game": "gomoku", "players": players}));
    assert_eq!(game["reply"]["stats"].get("shortened"), None);
    assert_eq!(advice.last().unwrap()["stats"]["shortened"], true);
}

#[test]
fn a_search_by_nodes_gives_one_answer_whatever_else_runs() {
    let server = Server::with(&[("THINK_THREADS", "1")]);
    let request = json!({"game": "gomoku", "moves": ["h8", "i9"], "nodes": 40_000, "multipv": 2});
    let untimed = |mut answer: Value| {
        answer["stats"]["time_ms"].take();
        answer
    };
    let ask = || untimed(server.post("/v1/analysis", request.clone()).ok(200));
    let first = ask();
    assert!(first["stats"]["nodes"].as_u64().is_some_and(|nodes| (40_000..45_000).contains(&nodes)), "{first}");

    server.post("/v1/analysis", json!({"game": "gomoku", "moves": ["h8", "i9", "g9"], "nodes": 90_000})).ok(200);
    let players = json!([{"type": "ai", "time_ms": 20}, {"type": "human"}]);
    std::thread::scope(|scope| {
        scope.spawn(|| (0..5).for_each(|_| drop(server.create(json!({"game": "gomoku", "players": players})))));
        assert_eq!(ask(), first);
    });
    let streamed = server.request(Method::POST, "/v1/analysis").header("accept", "text/event-stream");
    assert_eq!(untimed(Events::of(streamed.json(&request)).last().unwrap()), first);
}

#[test]
fn a_move_does_not_wait_for_searches_by_nodes() {
    let server = Server::with(&[("THINK_THREADS", "1")]);
    let body = json!({"game": "gomoku", "nodes": 5_000_000}).to_string();
    let length = format!("Content-Length: {}", body.len());
    let _long: Vec<TcpStream> = (0..4).map(|_| server.send_raw("POST /v1/analysis", &length, &body)).collect();
    let long_ones_wait = || server.get("/metrics").text().contains(r#"{queue="counted"} 3"#);
    wait_for("long searches to queue", || long_ones_wait().then_some(()));
    server.create(json!({"game": "gomoku", "players": [{"type": "ai", "time_ms": 1}, {"type": "human"}]}));
    assert!(long_ones_wait());
}

#[test]
fn a_small_nim_table_is_learned_while_large_ones_wait() {
    let server = Server::with(&[("THINK_THREADS", "1")]);
    let _large: Vec<TcpStream> = (990..1000)
        .map(|heap| {
            let body = json!({"game": "nim", "options": {"heaps": [heap, 18], "max_take": null}}).to_string();
            server.send_raw("POST /v1/analysis", &format!("Content-Length: {}", body.len()), &body)
        })
        .collect();
    let large_ones_wait = || !server.get("/metrics").text().contains(r#"{queue="long_chores"} 0"#);
    wait_for("large tables to queue", || large_ones_wait().then_some(()));
    server.post("/v1/analysis", json!({"game": "nim", "options": {"heaps": [20]}})).ok(200);
    assert!(large_ones_wait());
}

#[test]
fn one_table_serves_every_max_take_that_plays_the_same() {
    let server = Server::start();
    let model = server.train(json!({"game": "nim", "options": {"heaps": [3, 5], "max_take": null}}));
    let analyse = |max_take: Value, model: &Value| {
        let options = json!({"heaps": [3, 5], "max_take": max_take});
        server.post("/v1/analysis", json!({"game": "nim", "options": options, "model": model}))
    };
    for max_take in [json!(5), json!(null), json!(900)] {
        for model in [&Value::Null, &model["id"]] {
            assert_eq!(analyse(max_take.clone(), model).ok(200)["move"], "b2");
        }
    }
    analyse(json!(4), &model["id"]).refused_with(422, "invalid_request", "max_take");
}

#[test]
fn metrics_take_the_key_as_a_bearer_token() {
    let server = Server::with(&[("API_KEY", "open-sesame")]);
    let with_token = |method, path, token| Answer::of(server.request(method, path).bearer_auth(token));
    with_token(Method::GET, "/metrics", "open-sesame").ok(200);
    with_token(Method::GET, "/metrics", "open-barley").refused(401, "unauthorized");
    with_token(Method::POST, "/v1/analysis", "open-sesame").refused(401, "unauthorized");
}

#[test]
fn metrics_show_think_time_and_queue_depth() {
    let server = Server::start();
    server.post("/v1/analysis", json!({"game": "nim", "agent": "perfect"})).ok(200);
    let metrics = server.get("/metrics").text();
    assert!(metrics.contains(r#"counterplay_think_duration_seconds_count{game="nim",agent="perfect"} 1"#), "{metrics}");
    assert!(metrics.contains(r#"counterplay_queue_depth{queue="search"} 0"#), "{metrics}");
}
