use serde_json::json;

use crate::support::{Answer, Events, Method, Server, game_path, wait_for};
use crate::{between_humans, humans};

#[test]
fn every_stream_gets_the_game_and_then_each_change() {
    let server = Server::start();
    let game = server.create(between_humans("tictactoe", ""));
    let streams = [server.events(&game), server.events(&game)];
    let mut states = vec![server.read(&game, "").ok(200)];
    for (action, body) in [("moves", json!({"move": "b2"})), ("undo", json!({})), ("resign", json!({"seat": 0}))] {
        server.act(&game, action, body).ok(200);
        states.push(server.read(&game, "").ok(200));
    }
    server.delete(&game_path(&game), &game["token"]).ok(204);
    states.push(json!({"id": game["id"]}));
    for stream in streams {
        assert_eq!(stream.collect::<Vec<_>>(), states);
    }
    server.read(&game, "/events").refused(404, "not_found");
}

#[test]
fn a_reconnection_is_sent_only_what_it_lacks() {
    let server = Server::start();
    let game = server.create(between_humans("nim", ""));
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    let path = game_path(&game) + "/events";
    let streams =
        ["2", "1", "junk"].map(|id| Events::of(server.request(Method::GET, &path).header("last-event-id", id)));
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    let first_id = |stream: Events| stream.lines.map(Result::unwrap).find(|line| line.starts_with("id:")).unwrap();
    assert_eq!(streams.map(first_id), ["id: 3", "id: 2", "id: 2"]);
}

#[test]
fn a_reader_that_takes_nothing_holds_up_no_move_and_ends_at_the_latest_version() {
    let server = Server::with(&[("DATABASE", "memory")]);
    let options = json!({"heaps": ([1000; 10]), "max_take": null});
    let game = server.create(json!({"game": "nim", "options": options, "players": humans()}));
    let stream = server.events(&game);
    for _ in 0..120 {
        assert_eq!(server.act(&game, "moves", json!({"move": "a1"})).status, 200);
    }
    let ids = stream.lines.filter_map(|line| line.unwrap().strip_prefix("id: ")?.parse::<u32>().ok());
    assert!(ids.take_while(|&id| id < 121).is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn streams_past_the_cap_are_refused_until_one_closes() {
    let server = Server::with(&[("MAX_STREAMS", "1")]);
    let game = server.create(json!({"game": "nim"}));
    let stream = server.events(&game);
    server.read(&game, "/events").refused(503, "busy");
    drop(stream);
    wait_for("the stream to close", || server.get("/metrics").text().contains("event_streams 0").then_some(()));
    let mut again = server.events(&game);
    server.act(&game, "moves", json!({"move": 1})).ok(200);
    assert_eq!(again.nth(1).unwrap()["version"], 2);
}

#[test]
fn the_client_with_the_most_streams_gives_its_oldest_to_another() {
    let server = Server::with(&[("MAX_STREAMS", "4"), ("TRUSTED_PROXY", "127.0.0.1")]);
    let game = server.create(between_humans("nim", ""));
    let events = game_path(&game) + "/events";
    let ask = |client, path: &str| server.request(Method::GET, path).header("x-forwarded-for", client);
    let [greedy, modest, newcomer] = ["192.0.2.1", "192.0.2.2", "192.0.2.3"];
    let [first, oldest, third, fourth] = [modest, greedy, greedy, greedy].map(|who| Events::of(ask(who, &events)));
    Answer::of(ask(greedy, &events)).refused(503, "busy");
    Answer::of(ask(newcomer, &format!("{events}?lang=xx"))).refused(422, "invalid_request");
    let new = Events::of(ask(newcomer, &events));
    assert_eq!(oldest.count(), 1);
    Answer::of(ask(modest, &events)).refused(503, "busy");

    server.act(&game, "moves", json!({"move": 1})).ok(200);
    for mut stream in [first, third, fourth, new] {
        assert_eq!(stream.nth(1).unwrap()["version"], 2);
    }
}

#[cfg(unix)]
#[test]
fn shutdown_ends_the_streams() {
    let mut server = Server::start();
    let stream = server.events(&server.create(json!({"game": "nim"})));
    assert!(server.terminate().success());
    assert_eq!(stream.lines.map(Result::unwrap).filter(|line| line.starts_with("data:")).count(), 1);
}
