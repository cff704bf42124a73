//! People who wait on the feed of changes: their memory, and how soon one hears of a move.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::load::{Link, block_on};
use crate::parts::print_times;
use crate::process::Server;

pub fn crowd(server: &Server) {
    const PEOPLE: usize = 10_000;
    let files = rlimit::increase_nofile_limit(2 * PEOPLE as u64).unwrap_or(0);
    assert!(files as usize > PEOPLE + 500, "raise the limit on open files: ulimit -n 20000");
    wait_and_move(server, server, PEOPLE, 500);
}

pub fn across_replicas(reading: &Server, writing: &Server) {
    wait_and_move(reading, writing, 100, 100);
}

/// `people` wait on one server, each with a token and a game of their own. Then some of those games get a move.
fn wait_and_move(reading: &Server, writing: &Server, people: usize, moves: usize) {
    let idle = reading.resident_mb();
    block_on(async {
        let wait = async |n| {
            let mut link = Link::open(reading.address).await;
            let players = json!([{"type": "human", "ref": format!("waiter{n}")}, {"type": "human"}]);
            let game = link.post_as_app("/v1/games", json!({"game": "nim", "players": players})).await;
            let issued = link.post_as_app(&format!("/v1/players/waiter{n}/tokens"), json!({})).await;
            let now = link.get_as_app("/v1/changes").await;
            let [id, token, cursor] =
                [&game["id"], &issued["token"], &now["next"]].map(|text| text.as_str().expect("it is text"));
            let head = format!("Host: bench\r\nAuthorization: Bearer {token}");
            link.send(&format!("GET /v1/changes?after={cursor}&wait_ms=60000 HTTP/1.1\r\n{head}\r\n\r\n")).await;
            (id.to_owned(), link)
        };
        let mut waiting: Vec<_> = stream::iter(0..people).map(wait).buffer_unordered(64).collect().await;
        tokio::time::sleep(Duration::from_secs(1)).await;
        println!("  {people} people wait on the feed in {:.0} MB, from {idle:.0} MB before", reading.resident_mb());

        let mut mover = Link::open(writing.address).await;
        let mut times_ms = Vec::new();
        for (n, (id, link)) in waiting.iter_mut().rev().take(moves).enumerate() {
            // The pauses vary, so that the moves do not fall in step with a replica's polling.
            tokio::time::sleep(Duration::from_millis(n as u64 % 13)).await;
            let began = Instant::now();
            mover.post_as_app(&format!("/v1/games/{id}/moves"), json!({"move": 1})).await;
            link.expect(id).await;
            times_ms.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        print_times("from a move to its reader", times_ms);
    });
}
