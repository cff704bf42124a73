//! In each fault no answered move is lost, and no game is left stuck.

use rustix::process::Signal;
use serde_json::json;

use crate::players::play_through;
use crate::support::{Server, game_path};
use crate::tools::{begin_slow_move, begin_slow_training, eventually, metric, rest, send, signal, two_humans};

#[test]
fn kill_under_load() {
    let mut server = Server::start();
    for _ in 0..3 {
        let answered = play_through(&server.url, || signal(&server, Signal::KILL));
        server.restart();
        answered.assert_kept_by(&server);
    }
}

#[test]
fn kill_during_a_training() {
    let mut server = Server::start();
    let model = begin_slow_training(&server);
    server.kill();
    server.restart();
    let model = server.get(&model).ok(200);
    assert!(model["status"] == "failed" && model.to_string().contains("interrupted"), "{model}");
}

/// A limit on the size of files stands in for the disk, since filling a real one needs root.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let mut server = Server::start();
    let game = two_humans(&server);
    let room = getrlimit(Resource::Fsize);
    let leave = |room| prlimit(Some(crate::tools::pid(&server)), Resource::Fsize, room).unwrap();
    let answered = play_through(&server.url, || {
        leave(Rlimit { current: Some(4096), ..room });
        eventually("the server is not ready", || server.get("/readyz").status == 503);
    });
    server.act(&game, "moves", json!({"move": "h8"})).refused(503, "storage_unavailable");
    assert_eq!(server.get(&game_path(&game)).ok(200)["moves"], json!([]));
    assert_eq!(server.get("/healthz").status, 200);

    leave(room);
    assert_eq!(server.get("/readyz").status, 200);
    server.act(&game, "moves", json!({"move": "h8"})).ok(200);
    server.kill();
    server.restart();
    answered.assert_kept_by(&server);
    assert_eq!(server.get(&game_path(&game)).ok(200)["moves"], json!(["h8"]));
}

#[test]
fn a_client_that_hangs_up_during_the_reply() {
    let server = Server::start();
    let (game, connection) = begin_slow_move(&server, 10_000);
    drop(connection);
    let hung_up = r#"http_requests_total{method="POST",route="/v1/games/{id}/moves",status="499"}"#;
    eventually("the server notices", || metric(&server, hung_up) == 1.0);
    assert_eq!(server.get(&game_path(&game)).ok(200)["moves"], game["moves"]);
    server.act(&game, "moves", json!({"move": "j10", "version": game["version"], "reply": false})).ok(200);
}

#[test]
fn sigterm_finishes_moves_and_closes_streams_and_idlers() {
    let mut server = Server::with(&[("HEADER_TIMEOUT", "600"), ("SHUTDOWN_TIMEOUT", "50")]);
    let mut events = server.events(&two_humans(&server));
    events.next().unwrap();
    let _idlers = ["", "GET /healthz HT"].map(|text| send(&server, text));
    let (game, connection) = begin_slow_move(&server, 1000);
    assert!(server.terminate().success());
    assert!(rest(connection).starts_with("HTTP/1.1 200"));
    assert_eq!(events.next(), None);
    assert!(!server.log().contains("dropping"), "{}", server.log());
    server.restart();
    assert_eq!(server.get(&game_path(&game)).ok(200)["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn sigterm_under_load_and_during_a_training() {
    let mut server = Server::start();
    let url = server.url.clone();
    let model = begin_slow_training(&server);
    let answered = play_through(&url, || assert!(server.terminate().success()));
    server.restart();
    answered.assert_kept_by(&server);
    assert_ne!(server.get(&model).ok(200)["status"], "running");
}

#[test]
fn sigterm_does_not_wait_for_ever_on_a_stalled_client() {
    let mut server = Server::with(&[("BODY_TIMEOUT", "600"), ("SHUTDOWN_TIMEOUT", "1")]);
    let mut stalled = send(&server, "POST /v1/games HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n");
    std::io::Read::read_exact(&mut stalled, &mut [0; 12]).unwrap();
    assert!(server.terminate().success());
    assert!(server.log().contains("--shutdown-timeout"));
}

#[test]
fn sigterm_closes_storage_under_a_search_that_outlasts_the_timeout() {
    let mut server = Server::with(&[("MAX_TIME_MS", "60000"), ("SHUTDOWN_TIMEOUT", "1")]);
    let (game, connection) = begin_slow_move(&server, 60_000);
    assert!(server.terminate().success());
    assert_eq!(rest(connection), "");
    assert!(!server.folder().join("counterplay.db-wal").exists(), "{}", server.log());
    server.restart();
    assert_eq!(server.get(&game_path(&game)).ok(200)["moves"], game["moves"]);
}

#[test]
fn sigterm_does_not_wait_for_a_database_that_hangs() {
    let mut server = Server::with(&[("SHUTDOWN_TIMEOUT", "0")]);
    let game = two_humans(&server);
    let model = begin_slow_training(&server);
    let lock = rusqlite::Connection::open(server.folder().join("counterplay.db")).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(server.terminate().success());
    assert!(server.log().contains("did not close in time"), "{}", server.log());
    drop(lock);
    server.restart();
    server.get(&game_path(&game)).ok(200);
    assert_eq!(server.get(&model).ok(200)["status"], "failed");
}
