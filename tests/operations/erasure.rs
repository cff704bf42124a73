//! What is left of an erased player, and who can read the database.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{APP_KEYS, Answer, Method, Server};
use crate::tools::run;

fn erase(server: &Server, player: &str) {
    Answer::of(server.chat().request(Method::DELETE, &format!("/v1/players/{player}"))).ok(204);
}

#[test]
fn no_copy_of_an_erased_player_is_in_a_later_backup_or_in_the_file_after_a_stop() {
    let mut server = Server::with(&[APP_KEYS]);
    let create = |n: usize| {
        let person = json!({"type": "human", "name": format!("zyxq {}", n % 10), "ref": format!("zyxq-{}", n % 10)});
        server.chat().create(&json!({"game": "tictactoe", "players": [person, {"type": "ai"}]}))
    };
    // Games that grow make SQLite move rows from page to page.
    for game in (0..200).map(create).collect::<Vec<_>>() {
        server.act(&game, "moves", json!({"move": "a1"})).ok(200);
    }
    let copies = |server: &Server, name: &str| {
        let bytes = std::fs::read(server.folder().join(name)).unwrap_or_default();
        bytes.windows(4).filter(|window| window == b"zyxq").count()
    };
    assert!(copies(&server, "counterplay.db") + copies(&server, "counterplay.db-wal") > 0);
    (0..10).for_each(|n| erase(&server, &format!("zyxq-{n}")));
    run(server.folder(), &["backup", "copy.db"]).unwrap();
    assert!(server.terminate().success());
    assert_eq!(["copy.db", "counterplay.db", "counterplay.db-wal"].map(|name| copies(&server, name)), [0; 3]);
    server.restart();
    assert_eq!(server.chat().list("limit=200").len(), 200);
}

#[test]
fn a_start_clears_the_file_if_the_stop_could_not() {
    let mut server = Server::with(&[APP_KEYS]);
    server.chat().create(&crate::support::between("nim", "zyxq", "other"));
    erase(&server, "zyxq");
    server.restart();
    for name in ["counterplay.db", "counterplay.db-wal"] {
        assert!(!std::fs::read(server.folder().join(name)).unwrap().windows(4).any(|text| text == b"zyxq"), "{name}");
    }
}

#[test]
fn a_player_who_is_erased_during_a_rematch_stays_gone() {
    let server = Server::with(&[APP_KEYS]);
    let chat = server.chat();
    let players = json!([{"type": "human", "name": "zyxq", "ref": "zyxq"}, {"type": "ai", "time_ms": 400}]);
    for delay in [0, 5, 100] {
        // In a rematch from this set-up the AI moves first, and has to think.
        let game = chat.create(&json!({"game": "gomoku", "balanced": true, "players": players}));
        chat.act(&game, "resign", json!({})).ok(200);
        std::thread::scope(|scope| {
            scope.spawn(|| chat.act(&game, "rematch", json!({})).ok(201));
            std::thread::sleep(std::time::Duration::from_millis(delay));
            erase(&server, "zyxq");
        });
        assert!(!chat.get("/v1/games").text().contains("zyxq"), "after {delay} ms");
    }
}

#[test]
fn only_its_owner_can_read_a_new_database_and_an_existing_one_keeps_its_mode() {
    let mut server = Server::start();
    run(server.folder(), &["backup", "copy.db"]).unwrap();
    run(server.folder(), &["transfer", "moved.db"]).unwrap();
    let mode =
        |server: &Server, name: &str| server.folder().join(name).metadata().unwrap().permissions().mode() & 0o777;
    for name in ["counterplay.db", "counterplay.db-wal", "counterplay.db-shm", "copy.db", "moved.db"] {
        assert_eq!(mode(&server, name), 0o600, "{name}");
    }
    std::fs::set_permissions(server.folder().join("counterplay.db"), PermissionsExt::from_mode(0o640)).unwrap();
    server.restart();
    assert_eq!(mode(&server, "counterplay.db"), 0o640);
}
