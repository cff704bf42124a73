use serde_json::{Value, json};

use super::server;
use crate::support::{Answer, Method, between, game_path};

#[test]
fn games_are_listed_newest_first_by_each_filter() {
    let server = server();
    let chat = server.chat();
    let made = [("nim", "a/1", "b"), ("gomoku", "b", "a/1"), ("nim", "b", "c"), ("nim", "a/1", "a/1")];
    let games = made.map(|(game, first, second)| chat.create(&between(game, first, second)));
    server.quiz().create(&between("nim", "a/1", "b"));
    chat.act(&games[0], "resign", json!({"seat": 0})).ok(200);
    for (query, expected) in [
        ("", &[3, 2, 1, 0][..]),
        ("ref=a%2F1", &[3, 1, 0]),
        ("game=nim&status=active", &[3, 2]),
        ("ref=b&status=finished", &[0]),
        ("ref=b&game=Gomoku", &[1]),
        ("ref=nobody", &[]),
    ] {
        let expected: Vec<Value> = expected.iter().map(|&place| games[place]["id"].clone()).collect();
        assert_eq!(chat.list(query), expected, "{query}");
    }

    let first = chat.get("/v1/games?limit=2&view=compact").ok(200);
    assert!(first["games"][0].get("legal_moves").is_none());
    let last = chat.get(&format!("/v1/games?limit=2&cursor={}", first["next"].as_str().unwrap())).ok(200);
    assert_eq!(last, json!({"games": [chat.get(&game_path(&games[1])).ok(200), last["games"][1]], "next": null}));
    for query in ["limit=0", "limit=201", "cursor=x", "status=over", "game=chess", "ref=", "player=b"] {
        chat.get(&format!("/v1/games?{query}")).refused(422, "invalid_request");
    }
}

#[test]
fn totals_follow_results_until_the_player_is_erased() {
    let server = server();
    let chat = server.chat();
    let seatings = [("a", "b"), ("b", "a"), ("a", "b"), ("b", "a"), ("a", "b")];
    let games = seatings.map(|(first, second)| chat.create(&between("nim", first, second)));
    let elsewhere = server.quiz().create(&between("nim", "a", "b"));
    for game in &games[..3] {
        chat.act(game, "resign", json!({"seat": 1})).ok(200);
    }
    for seat in [0, 1] {
        chat.act(&games[3], "draw", json!({"seat": seat})).ok(200);
    }
    let totals = |won, lost| {
        json!({"nim": {"played": won + lost + 1, "won": won, "drawn": 1, "lost": lost, "strength": null,
            "rating": null, "deviation": null, "provisional": null}})
    };
    assert_eq!(chat.get("/v1/players/a").ok(200), json!({"ref": "a", "games": totals(2, 1)}));
    chat.act(&games[0], "undo", json!({})).ok(200);
    assert_eq!(chat.get("/v1/players/a").ok(200)["games"], totals(1, 1));

    for _ in 0..2 {
        Answer::of(chat.request(Method::DELETE, "/v1/players/a")).ok(204);
    }
    assert_eq!(chat.get("/v1/players/a").ok(200)["games"], json!({}));
    assert_eq!(chat.get("/v1/players/b").ok(200)["games"], totals(1, 1));
    let players = json!([{"type": "human"}, games[4]["players"][1]]);
    assert_eq!(chat.get(&game_path(&games[4])).ok(200)["players"], players);
    assert_eq!(server.quiz().list("ref=a"), [elsewhere["id"].clone()]);
}
