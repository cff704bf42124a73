use serde_json::{Value, json};

use super::{human_seat, rated_against, server};
use crate::fields;
use crate::support::{game_path, person, wait_for};

#[test]
fn a_game_between_newcomers_moves_both_ratings_as_glicko_2_says_and_for_good() {
    let mut server = server();
    let active = server.chat().start_rated("one", "two");
    let terms = json!([true, null, {"hints": false, "undo": false}]);
    assert_eq!(
        (fields(&active, "rated rating_changes allow"), &active["clock"]["move_ms"]),
        (terms, &json!(86_400_000))
    );
    assert_eq!(server.chat().act(&active, "resign", json!({"seat": 0})).ok(200)["rating_changes"], json!([-162, 162]));
    server.chat().act(&active, "rematch", json!({"swap": false})).refused_with(422, "invalid_request", "swap");
    assert_eq!(server.chat().act(&active, "rematch", json!({})).ok(201)["rated"], true);

    server.restart();
    assert_eq!(server.read(&active, "").ok(200)["rating_changes"], json!([-162, 162]));
    server.chat().delete(&game_path(&active)).ok(204);
    assert_eq!(
        fields(&server.chat().totals("two"), "played rating deviation provisional"),
        json!([0, 1662, 290, true])
    );
    assert_eq!(server.quiz().totals("two"), json!(null));
}

#[test]
fn a_game_changes_no_rating_until_it_has_started_and_a_timeout_does_after_that() {
    let server = server();
    let chat = server.chat();
    let asked = json!({"game": "tictactoe", "rated": true, "players": [person("one"), person("two")], "clock": {"move_ms": 300}});
    assert_eq!(chat.act(&chat.create(&asked), "resign", json!({"seat": 0})).ok(200)["rating_changes"], json!(null));
    assert_eq!(fields(&chat.totals("one"), "lost rating deviation provisional"), json!([1, null, null, null]));

    let game = chat.create(&asked);
    for cell in ["a1", "b1"] {
        chat.act(&game, "moves", json!({"move": cell})).ok(200);
    }
    // Nobody asks for the game, so the server must end it by itself.
    assert_eq!(wait_for("a rating", || chat.totals("one")["rating"].as_i64()), 1338);
}

#[test]
fn an_ai_stands_at_the_catalogs_rating_and_keeps_its_seed_until_the_end() {
    let server = server();
    let one = server.chat().sign_in("one");
    let game = one.post("/v1/games", &rated_against("tictactoe", json!({"type": "ai", "level": 10}))).ok(201);
    let seat = human_seat(&game);
    let moved = one.act(&game, "moves", json!({"move": game["legal_moves"][0]})).ok(200);
    assert_eq!([&game["seed"], &moved["seed"], &server.events(&game).next().unwrap()["seed"]], [&json!(null); 3]);
    assert_eq!(one.act(&game, "draw", json!({})).ok(200)["status"], "active");
    let ended = one.act(&game, "resign", json!({})).ok(200);
    // By Glickman's formulas, for a loss from 1500 ± 350 to a certain 1538.
    assert_eq!([&ended["rating_changes"][seat], &ended["rating_changes"][1 - seat]], [&json!(-157), &json!(null)]);
    assert!(ended["seed"].is_u64());
}

#[test]
fn the_leaderboard_is_in_order_at_any_page_size_and_shows_a_person_only_their_own_ref() {
    let server = server();
    let chat = server.chat();
    let settled = chat.sign_in("secret-a");
    for _ in 0..9 {
        chat.beat("secret-a", "secret-b");
        chat.beat("secret-b", "secret-a");
    }
    for n in 0..3 {
        chat.beat(&format!("secret-winner{n}"), &format!("secret-loser{n}"));
    }
    let board = |query: &str| chat.get(&format!("/v1/players?game=tictactoe&{query}")).ok(200);
    let rows = |page: &Value, names| {
        page["players"].as_array().unwrap().iter().map(|row| fields(row, names)).collect::<Vec<_>>()
    };
    assert_eq!(
        rows(&board(""), "rank ref name"),
        [json!([1, "secret-b", "Player"]), json!([2, "secret-a", "SECRET-A"])]
    );

    let whole = board("provisional=true");
    let ratings: Vec<i64> = rows(&whole, "rating").iter().map(|row| row[0].as_i64().unwrap()).collect();
    assert!(ratings.len() == 8 && ratings.is_sorted_by(|a, b| a >= b), "{ratings:?}");
    let (mut paged, mut cursor) = (Vec::new(), json!(""));
    while let Some(after) = cursor.as_str() {
        let page = board(&format!("provisional=true&limit=2&cursor={after}"));
        paged.extend(rows(&page, "rank ref"));
        cursor = page["next"].clone();
    }
    assert_eq!(paged, rows(&whole, "rank ref"));

    assert_eq!(settled.get("/v1/players?game=tictactoe&provisional=true&limit=7").text().matches("secret").count(), 1);
    chat.get("/v1/players?game=tictactoe&cursor=x").refused_with(422, "invalid_request", "cursor");
    chat.get("/v1/players").refused_with(422, "invalid_request", "game");
    assert_eq!(server.quiz().get("/v1/players?game=tictactoe&provisional=true").ok(200)["players"], json!([]));
}
