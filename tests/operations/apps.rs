//! Apps, as an operator meets them: keys, limits, metrics, listings and replicas.

use std::thread;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::support::{APP_KEYS, Answer, App, Method, Server, between, game_path, person};
use crate::tools::run;

#[test]
fn a_secret_is_rotated_with_no_gap() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("counterplay.db");
    let serve = |keys| Server::with(&[("DATABASE", file.to_str().unwrap()), ("APP_KEY", keys)]);
    let create =
        |server: &Server, secret| App { server, secret }.post_once("/v1/games", "k", &between("nim", "a", "b"));
    let game = create(&serve("chat=old"), "old").ok(201);

    let both = serve("chat=old,chat=new");
    for secret in ["old", "new"] {
        let repeated = create(&both, secret).ok(201);
        both.act_as(&game, &repeated["token"], "moves", json!({"move": 1})).ok(200);
    }
    drop(both);
    let after = serve("chat=new");
    create(&after, "old").refused(401, "unauthorized");
    App { server: &after, secret: "new" }.act(&game, "resign", json!({"seat": 0})).ok(200);

    let listed: Value = serde_json::from_str(&run(&folder, &["admin", "list", "games", "--json"]).unwrap()).unwrap();
    assert_eq!(json!([listed["status"], listed["result"]["winner"], listed["app"]]), json!(["finished", 1, "chat"]));
    let table = run(&folder, &["admin", "list", "games"]).unwrap();
    assert!(table.ends_with("finished  seat1:resignation  chat\n"), "{table}");
}

#[test]
fn each_app_has_a_rate_limit_of_its_own() {
    let server = Server::with(&[APP_KEYS, ("RATE_LIMIT", "2")]);
    let mut answers = std::iter::repeat_with(|| server.chat().get("/v1/games")).take(500);
    answers.find(|answer| answer.status != 200).unwrap().refused_with(429, "rate_limited", "your app");
    server.quiz().get("/v1/games").ok(200);
    server.get("/v1/catalog").ok(200);
}

#[test]
fn metrics_count_requests_and_games_by_app() {
    let server = Server::with(&[APP_KEYS, ("PUBLIC", "play")]);
    server.create(json!({"game": "nim"}));
    let game = server.chat().create(&between("nim", "a", "b"));
    server.chat().act(&game, "resign", json!({"seat": 0})).ok(200);
    server.chat().act(&game, "rematch", json!({})).ok(201);
    let metrics = Answer::of(server.request(Method::GET, "/metrics").bearer_auth(server.quiz().secret)).text();
    for line in [
        r#"games_started_total{game="nim",app=""} 1"#,
        r#"games_started_total{game="nim",app="chat"} 2"#,
        r#"games_finished_total{game="nim",app="chat"} 1"#,
        r#"app_requests_total{app="chat",status="201"} 2"#,
    ] {
        assert!(metrics.contains(&format!("counterplay_{line}\n")), "no {line} in {metrics}");
    }
}

#[test]
#[ignore = "needs PostgreSQL installed; .ci/run does that"]
fn two_postgres_replicas_are_one_server_to_an_app() {
    let cluster = Cluster::start();
    let replicas = [(); 2].map(|()| Server::with(&[APP_KEYS, ("DATABASE", &cluster.url())]));
    let [a, b] = replicas.each_ref().map(Server::chat);
    let race = |ask: &(dyn Fn(App<'_>) -> Answer + Sync)| {
        let answers = thread::scope(|scope| {
            let racers = [a, b, a, b, a, b].map(|app| scope.spawn(move || ask(app).ok(201)));
            racers.map(|racer| racer.join().unwrap())
        });
        assert!(
            answers.iter().all(|answer| answer["id"] == answers[0]["id"] && answer["token"] == answers[0]["token"])
        );
        answers[0].clone()
    };
    let request = json!({"game": "nim", "players": [person("u"), {"type": "ai", "adaptive": true}]});
    let game = race(&|app| app.post_once("/v1/games", "k", &request));
    a.act(&game, "resign", json!({"seat": 1})).ok(200);
    let again = race(&|app| app.act(&game, "rematch", json!({})));
    assert_eq!(b.list("ref=u"), [again["id"].clone(), game["id"].clone()]);
    assert_eq!(a.list("status=active"), [again["id"].clone()]);
    let totals = json!({"played": 1, "won": 1, "drawn": 0, "lost": 0, "strength": again["players"][0]["strength"],
        "rating": null, "deviation": null, "provisional": null});
    assert_eq!(b.get("/v1/players/u").ok(200)["games"]["nim"], totals);

    let renewed = a.act(&again, "tokens", json!({})).ok(200);
    let play = |token| replicas[1].act_as(&again, token, "moves", json!({"move": 1, "reply": false})).status;
    assert_eq!([&game["seat_tokens"][0], &renewed["seat_tokens"][1]].map(play), [401, 200]);
    Answer::of(b.request(Method::PATCH, &(game_path(&again) + "/players/0")).json(&person("v"))).ok(200);
    Answer::of(b.request(Method::DELETE, "/v1/players/u")).ok(204);
    assert_eq!([a.list("ref=u").len(), a.list("ref=v").len()], [0, 1]);
}

#[test]
fn a_game_that_cannot_be_read_does_not_hide_or_shield_the_others() {
    let mut server = Server::with(&[APP_KEYS]);
    let [nim, gomoku] = ["nim", "gomoku"].map(|game| server.chat().create(&between(game, "a", "b")));
    let database = rusqlite::Connection::open(server.folder().join("counterplay.db")).unwrap();
    database.execute("UPDATE games SET data = x'ff' WHERE kind = 'gomoku'", []).unwrap();
    server.restart();
    let chat = server.chat();
    let page = chat.get("/v1/games?ref=a").ok(200);
    assert_eq!((&page["games"][0]["id"], &page["unreadable"]), (&nim["id"], &json!([gomoku["id"]])));
    Answer::of(chat.request(Method::DELETE, "/v1/players/a")).refused(503, "storage_unavailable");
    assert_eq!(chat.get(&game_path(&nim)).ok(200)["players"][0], json!({"type": "human"}));
}
