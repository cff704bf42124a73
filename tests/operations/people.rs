//! People on several replicas, and in a backup.

use std::collections::{HashMap, HashSet};
use std::thread;

use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::pooler::PgBouncer;
use crate::support::{APP_KEYS, Person, Server};
use crate::tools::{eventually, run};

/// Runs `work` for each number below `count`, all at once.
fn together<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|n| scope.spawn(move || work(n))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer installed; .ci/run does that"]
fn replicas_on_postgres_and_behind_a_pooler_match_once_rate_once_and_skip_no_change() {
    let cluster = Cluster::start();
    let pooler = PgBouncer::start(&cluster);
    let replicas = [cluster.url(), format!("{}?pgbouncer=true", pooler.url)]
        .map(|url| Server::with(&[APP_KEYS, ("DATABASE", &url)]));
    let app = |n: usize| replicas[n % 2].chat();

    let seeks = together(20, |n| app(n).post("/v1/seeks", &json!({"game": "nim", "ref": format!("p{n}")})).ok(201));
    let mut seeks_by_game: HashMap<Value, usize> = HashMap::new();
    for (n, seek) in seeks.iter().enumerate() {
        let path = format!("/v1/seeks/{}?wait_ms=60000", seek["id"].as_str().unwrap());
        *seeks_by_game.entry(app(n + 1).get(&path).ok(200)["game_id"].clone()).or_default() += 1;
    }
    assert_eq!(seeks_by_game.into_values().collect::<Vec<_>>(), [2; 10]);

    let token = app(0).sign_in("one").token;
    let one = Person { server: &replicas[1], token };
    let mut cursor = app(0).cursor();
    let mut finished = HashSet::new();
    let ended = thread::scope(|scope| {
        let games = scope
            .spawn(|| together(16, |n| if n % 4 < 2 { app(n).beat("one", "two") } else { app(n).beat("two", "one") }));
        while finished.len() < 16 {
            let page = one.get(&format!("/v1/changes?after={cursor}&wait_ms=60000")).ok(200);
            let changes = page["changes"].as_array().unwrap();
            assert!(!changes.is_empty(), "the feed skipped a game");
            finished.extend(
                changes.iter().filter(|change| change["status"] == "finished").map(|change| change["id"].clone()),
            );
            cursor = page["next"].as_str().unwrap().into();
        }
        games.join().unwrap()
    });
    let change =
        |game: &Value| game["rating_changes"][usize::from(game["players"][1]["ref"] == "one")].as_i64().unwrap();
    assert_eq!(app(1).totals("one")["rating"], 1500 + ended.iter().map(change).sum::<i64>());
    assert_eq!(one.get("/v1/players?game=tictactoe&provisional=true").ok(200)["players"].as_array().unwrap().len(), 2);
    let against_ai = one.post("/v1/games", &json!({"game": "nim", "rated": true, "moves": []})).ok(201);
    one.get(&format!("/v1/games/{}/hint", against_ai["id"].as_str().unwrap())).refused(403, "forbidden");

    app(0).delete("/v1/players/one").ok(204);
    eventually("the other replica refuses the token", || one.get("/v1/games").status == 401);
    assert_eq!(app(1).totals("one"), json!(null));
    assert!(replicas.iter().all(|replica| !replica.log().contains("WARN")), "{}", replicas[1].log());
}

#[test]
fn a_backup_carries_people_and_a_later_cursor_misses_nothing_after_it_is_restored() {
    let server = Server::with(&[APP_KEYS]);
    let token = server.chat().sign_in("one").token;
    server.chat().beat("one", "two");
    let copy = server.folder().join("copy.db");
    run(server.folder(), &["backup", "copy.db"]).unwrap();
    server.chat().beat("one", "two");
    let cursor = server.chat().cursor();

    let restored = Server::with(&[APP_KEYS, ("DATABASE", copy.to_str().unwrap())]);
    let one = Person { server: &restored, token };
    assert_eq!(one.get("/v1/players/one").ok(200)["games"]["tictactoe"]["rating"], 1662);
    let game = one.post("/v1/games", &json!({"game": "nim"})).ok(201);
    assert_eq!(one.get(&format!("/v1/changes?after={cursor}")).ok(200)["changes"][0]["id"], game["id"]);
}
