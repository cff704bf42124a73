//! Databases that an earlier release wrote, and that a newer one did.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::commands::serve;
use crate::support::{Server, game_path, model_path};
use crate::tools::{eventually, run, text, two_humans};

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

#[test]
fn the_timed_games_that_a_release_left_without_a_deadline_get_one_and_keep_their_version() {
    let folder = TempDir::new().unwrap();
    let file = rusqlite::Connection::open(folder.path().join("old.db")).unwrap();
    file.execute_batch(include_str!("released/0.2.0.sqlite.sql")).unwrap();
    let ask = |query: &str| file.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    let state = || [ask("SELECT count(deadline) FROM games"), ask("SELECT sum(version) FROM games")];
    let [deadlines, versions] = state();
    let _server = serve(&folder, "old.db");
    eventually("the games were gone through", || ask("SELECT has_unwatched_clocks FROM instance") == 0);
    assert_eq!(state(), [deadlines + 1, versions]);
}

#[test]
fn an_old_server_that_goes_on_after_a_command_migrated_its_file_gives_nobody_time() {
    let folder = TempDir::new().unwrap();
    let file = rusqlite::Connection::open(folder.path().join("counterplay.db")).unwrap();
    file.execute_batch(include_str!("released/0.2.0.sqlite.sql")).unwrap();
    run(&folder, &["admin", "list", "games"]).unwrap();
    // As if the migration had come long before the old server's last move.
    file.execute_batch("UPDATE heartbeat SET beat_at = 0").unwrap();
    let _server = serve(&folder, "counterplay.db");
    let ask = |query: &str| file.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    eventually("the outage is booked", || ask("SELECT outage_ms FROM heartbeat") > 0);
    assert!(ask("SELECT min(deadline) FROM games") - ask("SELECT beat_at - outage_ms FROM heartbeat") <= 30_000);
}

#[test]
#[ignore = "needs PostgreSQL installed; .ci/run does that"]
fn on_postgres_an_old_replica_cannot_write_to_a_running_clock() {
    let cluster = Cluster::start();
    cluster.psql(include_str!("released/0.2.0.postgres.sql"));
    run(cluster.folder.path(), &["admin", "list", "games", "--database", &cluster.url()]).unwrap();
    cluster.psql("UPDATE games SET version = version + 1 WHERE deadline IS NULL");
    cluster.psql(
        "DO $$ BEGIN UPDATE games SET deadline = NULL; ASSERT false; EXCEPTION WHEN raise_exception THEN NULL; END $$",
    );
}
