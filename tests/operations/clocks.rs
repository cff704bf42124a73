//! Clocks through outages, and on replicas that share a PostgreSQL database.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::commands::serve;
use crate::support::Server;
use crate::tools::{eventually, run, signal};

/// Longer than the clocks of these games.
const OUTAGE: Duration = Duration::from_millis(4500);

/// A game in which seat 0's clock is running.
fn started(server: &Server, move_ms: u64) -> Value {
    let humans = json!([{"type": "human"}, {"type": "human"}]);
    let game = server.create(json!({"game": "nim", "players": humans, "clock": {"move_ms": move_ms}}));
    for _ in 0..2 {
        server.act(&game, "moves", json!({"move": 1})).ok(200);
    }
    game
}

/// The player can still move, and after that the clock runs out as usual.
fn assert_goes_on(server: &Server, game: &Value) {
    assert_eq!(server.read(game, "").ok(200)["status"], "active");
    server.act(game, "moves", json!({"move": 1})).ok(200);
    let ended = server.events(game).find(|state| state["status"] == "finished").unwrap();
    assert_eq!((&ended["result"]["winner"], &ended["result"]["reason"]), (&json!(0), &json!("timeout")));
}

#[test]
fn a_killed_server_costs_nobody_time() {
    let mut server = Server::start();
    let game = started(&server, 3500);
    server.kill();
    sleep(OUTAGE);
    server.restart();
    assert_goes_on(&server, &game);
}

#[test]
fn a_frozen_server_costs_nobody_time() {
    let server = Server::start();
    let game = started(&server, 3500);
    signal(&server, Signal::STOP);
    sleep(OUTAGE);
    signal(&server, Signal::CONT);
    assert_goes_on(&server, &game);
}

#[test]
fn a_restored_backup_and_a_transfer_cost_nobody_time() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "counterplay.db");
    let game = started(&server, 3500);
    run(&folder, &["backup", "copy.db"]).unwrap();
    run(&folder, &["transfer", "--database", "copy.db", "moved.db"]).unwrap();
    server.events(&game).find(|state| state["status"] == "finished").unwrap();
    std::thread::scope(|scope| {
        for file in ["copy.db", "moved.db"] {
            scope.spawn(|| assert_goes_on(&serve(&folder, file), &game));
        }
    });
}

/// A limit on the size of files stands in for the disk, since filling a real one needs root.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_costs_nobody_time_and_reads_go_on() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let server = Server::with(&[crate::support::APP_KEYS, ("PUBLIC", "play")]);
    let game = started(&server, 3500);
    let overdue = server.chat().create(&json!({"game": "nim", "clock": {"move_ms": 1, "first_move_ms": 1}}));
    let room = getrlimit(Resource::Fsize);
    let leave = |room| prlimit(Some(crate::tools::pid(&server)), Resource::Fsize, room).unwrap();
    leave(Rlimit { current: Some(4096), ..room });
    server.read(&overdue, "").ok(200);
    sleep(OUTAGE);
    server.act(&game, "moves", json!({"move": 1})).refused(503, "storage_unavailable");
    assert_eq!(server.chat().list(""), [overdue["id"].clone()]);
    assert_ne!(server.read(&game, "").ok(200)["clock"]["remaining_ms"][0], 0);
    leave(room);
    assert_goes_on(&server, &game);
}

#[test]
#[ignore = "needs PostgreSQL installed; .ci/run does that"]
fn a_postgres_that_is_down_costs_nobody_time_on_any_replica() {
    let cluster = Cluster::start();
    let [first, second] = [(); 2].map(|()| Server::with(&[("DATABASE", &cluster.url())]));
    let game = started(&first, 3500);
    cluster.crash();
    sleep(OUTAGE);
    cluster.resume("");
    eventually("the replica is back", || second.get("/readyz").status == 200);
    assert_goes_on(&second, &game);
}

#[test]
#[ignore = "needs PostgreSQL installed; .ci/run does that"]
fn on_postgres_each_flag_falls_once_even_if_the_replica_that_started_its_clock_is_gone() {
    let cluster = Cluster::start();
    let [mut starter, first, second] = [(); 3].map(|()| Server::with(&[("DATABASE", &cluster.url())]));
    let games = [(); 8].map(|()| started(&starter, 500));
    starter.kill();
    for game in &games {
        let ended = first.events(game).find(|state| state["status"] == "finished").unwrap();
        assert_eq!((&ended["version"], &ended["result"]["reason"]), (&json!(4), &json!("timeout")));
        assert_eq!(second.read(game, "").ok(200), ended);
    }
}
