use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Server, wait_for};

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
fn metrics_show_think_time_and_queue_depth() {
    let server = Server::start();
    server.post("/v1/analysis", json!({"game": "nim", "agent": "perfect"})).ok(200);
    let metrics = server.get("/metrics").text();
    assert!(metrics.contains(r#"counterplay_think_duration_seconds_count{game="nim",agent="perfect"} 1"#), "{metrics}");
    assert!(metrics.contains(r#"counterplay_queue_depth{queue="search"} 0"#), "{metrics}");
}
