//! A database that a newer release wrote.

use crate::support::Server;
use crate::tools::{run, two_humans};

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
