//! Clients that close their sending side after the request, as `nc -N` does.

use std::io::{Read, Write, read_to_string};
use std::net::Shutdown;

use serde_json::{Value, json};

use crate::support::{Server, wait_for};

fn search(time_ms: u32) -> String {
    json!({"game": "gomoku", "moves": ["a1", "o15"], "time_ms": time_ms}).to_string()
}

fn ask_and_half_close(server: &Server, target: &str, body: &str) -> String {
    let link = server.send_raw(target, &format!("Content-Length: {}", body.len()), body);
    link.shutdown(Shutdown::Write).unwrap();
    let answer = read_to_string(link).unwrap();
    assert!(answer.starts_with("HTTP/1.1 20"), "{target}: {answer:?}");
    answer.split_once("\r\n\r\n").unwrap().1.into()
}

#[test]
fn they_get_the_whole_answer_and_then_the_close() {
    let server = Server::with(&[("IDLE_TIMEOUT", "600")]);
    for (target, body) in [("POST /v1/games", r#"{"game": "nim"}"#), ("POST /v1/analysis", &search(100))] {
        let answer: Value = serde_json::from_str(&ask_and_half_close(&server, target, body)).unwrap();
        assert!(answer["game"].is_string());
    }
    let large = "/docs/swagger-ui-bundle.js";
    assert_eq!(ask_and_half_close(&server, &format!("GET {large}"), "").len(), server.get(large).body.len());
}

#[test]
fn a_client_that_has_really_gone_is_still_noticed() {
    let server = Server::start();
    let body = search(10_000);
    let headers = format!("Expect: 100-continue\r\nContent-Length: {}", body.len());
    let mut link = server.send_raw("POST /v1/analysis", &headers, "");
    link.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    link.write_all(body.as_bytes()).unwrap();
    drop(link);
    let counted = wait_for("the request to end", || {
        let metrics = server.get("/metrics").text();
        metrics.lines().find(|line| line.contains(r#"route="/v1/analysis",status"#)).map(String::from)
    });
    assert!(counted.contains("499"), "{counted}");
}
