//! What only SQLite has to get right.

use std::collections::BTreeMap;
use std::fs;

use super::{Place, bytes, game, insert, nim};
use crate::server::store::{Id, Location, ModelStatus, Opener, Store, backup};

fn contents(place: &Place) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    let files = fs::read_dir(place.folder.path()).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

async fn assert_refused_untouched(place: &Place, cause: &str) {
    let before = contents(place);
    let refusal = place.refusal(Opener::Server { pool_size: 1 }).await;
    assert!(refusal.contains(cause) && refusal.contains("test.db"), "{refusal}");
    assert!(contents(place) == before, "the refused database changed");
}

#[tokio::test]
async fn a_file_that_is_not_for_this_release_is_left_byte_for_byte() {
    let newer = Place::file();
    newer.open().await.close().await;
    newer.run_sql("PRAGMA user_version = 99").await;
    assert_refused_untouched(&newer, "newer release").await;

    let foreign = Place::file();
    foreign.run_sql("CREATE TABLE recipes (name)").await;
    assert_refused_untouched(&foreign, "another program's").await;

    let text = Place::file();
    fs::write(text.folder.path().join("test.db"), "Dear diary,\n".repeat(99)).unwrap();
    assert_refused_untouched(&text, "not a SQLite database").await;
}

#[tokio::test]
async fn a_restart_fails_the_trainings_that_it_interrupted() {
    let place = Place::file();
    let id = Id::generate();
    let store = place.open().await;
    let _training = store.begin_model(id, "nim", bytes(""), bytes("")).await.unwrap();
    store.close().await;
    assert_eq!(place.open().await.model(id).await.unwrap().unwrap().status, ModelStatus::Failed);
}

#[tokio::test]
async fn a_backup_is_one_whole_file_and_replaces_nothing_unasked() {
    let place = Place::file();
    let store = place.open().await;
    let id = insert(&store, &[]).await;
    let [live, copy] = ["test.db", "copy.db"].map(|name| place.folder.path().join(name));
    assert!(backup(&live, &copy, false).unwrap() > 0);
    assert!(backup(&live, &copy, false).unwrap_err().to_string().contains("--force"));
    assert!(backup(&live, &live, true).unwrap_err().to_string().contains("the database itself"));
    backup(&live, &copy, true).unwrap();
    store.close().await;
    assert_eq!(contents(&place).into_keys().collect::<Vec<_>>(), ["copy.db", "test.db"]);
    let restored = Store::open(&Location::File(copy), Opener::Tool).await.unwrap();
    assert_eq!(restored.game(id).await.unwrap(), Some(game(0, "start")));
}

#[tokio::test]
async fn scrubbing_removes_the_stale_rows_that_an_earlier_release_left() {
    let place = Place::file();
    let store = place.open().await;
    insert(&store, &[]).await;
    store.close().await;
    // This connection has no `secure_delete`, just as earlier releases had none.
    place.run_sql("UPDATE games SET first_ref = replace(hex(zeroblob(9000)), '00', 'zyxq')").await;
    place.run_sql("UPDATE games SET first_ref = NULL; UPDATE instance SET has_stale_rows = 1").await;
    let has_copies = || contents(&place).values().any(|file| file.windows(4).any(|text| text == b"zyxq"));
    assert!(has_copies());
    let store = place.open().await;
    store.scrub(super::PATIENCE).await.unwrap();
    assert!(!has_copies());
    assert_eq!(store.count_games().await.unwrap(), 1);
}

#[tokio::test]
async fn the_log_starts_afresh_under_writes_that_never_pause() {
    const WRITERS: usize = 32;
    const GAMES_EACH: usize = 400;
    let place = Place::file();
    let store = place.open().await;
    let data = "x".repeat(4000);
    let write = async |_| {
        for _ in 0..GAMES_EACH {
            store.insert_game(Id::generate(), game(0, &data), nim()).await.unwrap();
        }
    };
    futures_util::future::join_all((0..WRITERS).map(write)).await;
    let log = fs::metadata(place.folder.path().join("test.db-wal")).unwrap().len();
    assert!(log < (WRITERS * GAMES_EACH * data.len()) as u64, "the log holds {log} bytes");
}

#[tokio::test]
async fn a_rewritten_file_and_a_backup_hold_no_stray_copy_of_a_row() {
    const FILL: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600) \
        INSERT INTO games (id, kind, version, created_at, updated_at, data, app, first_ref) \
        SELECT CAST(printf('%020d', i) AS BLOB), 'nim', 1, 0, 0, zeroblob(200), 'app', 'zyxq' FROM n; \
        UPDATE instance SET has_stale_rows = 1";
    let place = Place::file();
    place.open().await.close().await;
    place.run_sql(FILL).await;
    let [live, copy] = ["test.db", "copy.db"].map(|name| place.folder.path().join(name));
    backup(&live, &copy, false).unwrap();
    let store = place.open().await;
    store.scrub(super::PATIENCE).await.unwrap();
    store.close().await;
    for path in [live, copy] {
        let file = rusqlite::Connection::open(&path).unwrap();
        assert!(!file.query_row("SELECT has_stale_rows FROM instance", [], |row| row.get::<_, bool>(0)).unwrap());
        file.execute_batch("PRAGMA secure_delete = ON; UPDATE games SET first_ref = NULL").unwrap();
        drop(file);
        assert!(!fs::read(&path).unwrap().windows(4).any(|text| text == b"zyxq"), "{}", path.display());
    }
}

#[tokio::test]
async fn a_server_that_has_just_started_reads_a_game_for_its_next_move_from_memory() {
    let place = Place::file();
    place.open().await.close().await;
    let store = place.open().await;
    store.scrub(std::time::Duration::from_secs(1)).await.unwrap();
    // The writer looks for other processes' commits five times a second, and would stop caching if it saw one.
    tokio::time::sleep(std::time::Duration::from_millis(450)).await;
    let id = super::insert(&store, &[]).await;
    assert!(store.backend().recent_game(id).is_some());
}
