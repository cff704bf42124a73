//! `backup`, `transfer` and `admin`, beside a running server.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::players::play_through;
use crate::support::{Server, game_path};
use crate::tools::{run, two_humans};

/// A server on a file in the folder; `counterplay.db` is where the commands look by default.
pub fn serve(folder: &TempDir, file: &str) -> Server {
    Server::with(&[("DATABASE", folder.path().join(file).to_str().unwrap())])
}

#[test]
fn a_backup_under_load_holds_all_that_was_answered_before_it() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "counterplay.db");
    let before = play_through(&server.url, || ());
    let during = play_through(&server.url, || drop(run(&folder, &["backup", "copy.db"]).unwrap()));
    before.assert_kept_by(&serve(&folder, "copy.db"));
    during.assert_kept_by(&server);
}

#[test]
fn an_operator_lists_and_deletes_without_tokens() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "counterplay.db");
    let game = two_humans(&server);
    let model = server.train(json!({"game": "nim"}));
    let [game_id, model_id] = [&game, &model].map(|made| made["id"].as_str().unwrap());
    let user = server.create(json!({"game": "nim", "players": [{"type": "human"}, {"type": "ai", "model": model_id}]}));

    assert!(run(&folder, &["admin", "list", "games"]).unwrap().contains(&format!("{game_id}  gomoku")));
    assert_eq!(run(&folder, &["admin", "list", "games", "--limit", "1"]).unwrap().lines().count(), 2);
    let listed = run(&folder, &["admin", "list", "models", "--json", "--database", "counterplay.db"]).unwrap();
    let listed: Value = serde_json::from_str(&listed).unwrap();
    assert_eq!([&listed["id"], &listed["game"], &listed["status"]], [model_id, "nim", "ready"]);

    let mut events = server.events(&game);
    events.next().unwrap();
    run(&folder, &["admin", "delete", "game", game_id]).unwrap();
    server.get(&game_path(&game)).refused(404, "not_found");
    server.act(&game, "moves", json!({"move": "h8"})).refused(404, "not_found");
    assert!(events.all(|event| event.get("moves").is_none()));
    assert!(run(&folder, &["admin", "delete", "game", game_id]).unwrap_err().contains("no game has the id"));

    run(&folder, &["admin", "delete", "model", model_id]).unwrap();
    server.get(&format!("/v1/models/{model_id}")).refused(404, "not_found");
    let restarted = serve(&folder, "counterplay.db");
    assert!(restarted.act(&user, "moves", json!({"move": 1})).ok(200)["reply"].is_object());
}

#[test]
fn a_mistyped_database_is_an_error_and_makes_no_file() {
    let folder = TempDir::new().unwrap();
    for command in [&["backup", "copy.db"][..], &["transfer", "other.db"], &["admin", "list", "games"]] {
        assert!(run(&folder, command).unwrap_err().contains("no such file"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_second_transfer_is_refused_and_brings_nothing_back() {
    let folder = TempDir::new().unwrap();
    let game = two_humans(&serve(&folder, "counterplay.db"));
    run(&folder, &["transfer", "moved.db"]).unwrap();
    let server = serve(&folder, "moved.db");
    server.delete(&game_path(&game), &game["token"]).ok(204);
    assert!(run(&folder, &["transfer", "moved.db"]).unwrap_err().contains("name an empty database"));
    server.read(&game, "").refused(404, "not_found");
}
