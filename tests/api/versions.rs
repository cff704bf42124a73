use serde_json::{Value, json};

use crate::between_humans;
use crate::support::Server;

fn race(server: &Server, game: &Value, body: impl Fn(usize) -> Value + Sync) -> Vec<u16> {
    let body = &body;
    std::thread::scope(|scope| {
        let racers: Vec<_> = (0..12).map(|n| scope.spawn(move || server.act(game, "moves", body(n)).status)).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

#[test]
fn a_retry_never_plays_twice_and_learns_what_happened() {
    let server = Server::start();
    let game = server.create(json!({"game": "nim"}));
    let request = json!({"move": 1, "version": game["version"]});
    let played = server.act(&game, "moves", request.clone()).ok(200);
    let problem = server.act(&game, "moves", request).refused(409, "stale_version");
    assert_eq!(problem["game"], server.read(&game, "").ok(200));
    assert_eq!(problem["game"]["last_reply"]["text"], played["reply"]["text"]);
    for action in ["ai-move", "undo", "resign"] {
        server.act(&game, action, json!({"version": game["version"]})).refused(409, "stale_version");
    }
    assert_eq!(server.read(&game, "").ok(200)["moves"], played["moves"]);
}

#[test]
fn one_racing_move_wins_a_version() {
    let server = Server::start();
    let game = server.create(between_humans("gomoku", ""));
    let mut statuses = race(&server, &game, |n| json!({"move": game["legal_moves"][n], "version": 1}));
    statuses.sort_unstable();
    assert_eq!(statuses, [&[200][..], &[409; 11]].concat());
    assert_eq!(server.read(&game, "").ok(200)["version"], 2);
}

#[test]
fn racing_moves_without_a_version_are_stored_exactly_when_they_are_accepted() {
    let server = Server::start();
    let game = server.create(between_humans("gomoku", ""));
    let cell = |n: usize| game["legal_moves"][n * 17].clone();
    let statuses = race(&server, &game, |n| json!({"move": cell(n)}));
    let stored = server.read(&game, "").ok(200);
    for (n, status) in statuses.into_iter().enumerate() {
        assert_eq!(status, if stored["moves"].as_array().unwrap().contains(&cell(n)) { 200 } else { 409 });
    }
}
