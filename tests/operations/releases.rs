//! Databases that an earlier release wrote, and that a newer one did.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::commands::serve;
use crate::support::{Server, game_path, model_path};
use crate::tools::{run, text, two_humans};

/// The dump that a release wrote, and its answers.
macro_rules! released {
    ($database:literal: $($release:literal),*) => {
        [$((
            include_str!(concat!("released/", $release, ".", $database, ".sql")),
            include_str!(concat!("released/", $release, ".", $database, ".json")),
        )),*]
    };
}

#[test]
fn a_released_sqlite_database_opens_and_plays_on() {
    for (dump, answers) in released!("sqlite": "0.1.0", "0.2.0") {
        let folder = TempDir::new().unwrap();
        rusqlite::Connection::open(folder.path().join("old.db")).unwrap().execute_batch(dump).unwrap();
        assert_plays_on(serve(&folder, "old.db"), answers);
    }
}

#[test]
#[ignore = "needs PostgreSQL installed; .ci/run does that"]
fn a_released_postgres_database_opens_and_plays_on() {
    for (dump, answers) in released!("postgres": "0.1.0", "0.2.0") {
        let cluster = Cluster::start();
        cluster.psql(dump);
        assert_plays_on(Server::with(&[("DATABASE", &cluster.url())]), answers);
    }
}

/// `answers` holds what the release said of each game and model, with their tokens. The timed games' deadlines
/// passed long ago, while no server ran.
fn assert_plays_on(mut server: Server, answers: &str) {
    let answers: Value = serde_json::from_str(answers).unwrap();
    let games = answers["games"].as_array().unwrap();
    for game in games {
        let mut now = server.get(&game_path(game)).ok(200);
        assert_holds(&now, game);
        if let Some(seat) = now["clock"]["running"].as_u64() {
            assert!(now["clock"]["remaining_ms"][seat as usize].as_u64().unwrap() <= 30_000, "{now}");
        }
        if now["status"] == "finished" {
            now = server.act(game, "undo", json!({})).ok(200);
        }
        while now["status"] == "active" {
            let token = &game["seat_tokens"][now["turn"].as_u64().unwrap() as usize];
            now = server.act_as(game, token, "moves", json!({"move": now["legal_moves"][0]})).ok(200);
        }
    }
    server.restart();
    for game in games {
        assert_eq!(server.get(&game_path(game)).ok(200)["status"], "finished");
        server.delete(&game_path(game), &game["token"]).ok(204);
    }
    for model in answers["models"].as_array().unwrap() {
        let path = model_path(model);
        assert_holds(&server.get(&path).ok(200), model);
        assert!(text(&server, &format!("{path}/log.csv")).lines().count() > 5);
        server.delete(&path, &model["token"]).ok(204);
    }
}

/// An answer may gain fields, but keeps those that it had.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => {
            for (name, value) in fields.iter().filter(|(name, _)| !name.contains("token")) {
                assert_holds(&now[name], value);
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{now} was {then}");
            for (place, item) in items.iter().enumerate() {
                assert_holds(&now[place], item);
            }
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn a_newer_database_is_refused_untouched_by_every_command() {
    let mut server = Server::start();
    two_humans(&server);
    let file = server.folder().join("counterplay.db");
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    // Killed, it leaves the news in the write-ahead log, which opening and closing would normally fold in.
    server.kill();
    let contents = || [&file, &file.with_extension("db-wal")].map(|path| std::fs::read(path).unwrap());
    let before = contents();
    let serve = ["serve", "--listen", "127.0.0.1:0"];
    for command in [&serve[..], &["backup", "copy.db"], &["transfer", "copy.db"], &["admin", "list", "games"]] {
        let error = run(server.folder(), command).unwrap_err();
        assert!(error.contains("newer release") && error.lines().count() == 1, "{error}");
        assert!(contents() == before);
    }
}
