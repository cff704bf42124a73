use serde_json::{Value, json};

use super::server;
use crate::support::{Answer, Method, Server, between, game_path, person};
use crate::{between_humans, fields};

fn change(server: &Server, game: &Value, seat: usize, player: Value) -> Answer {
    let request = server.request(Method::PATCH, &format!("{}/players/{seat}", game_path(game)));
    Answer::of(request.bearer_auth(game["token"].as_str().unwrap()).json(&player))
}

#[test]
fn a_rematch_keeps_the_settings_and_each_persons_token() {
    let server = server();
    let chat = server.chat();
    let mut request = between("gomoku", "a", "b");
    request["options"] = json!({"size": 5});
    request["board"] = json!({"rows": [".....", ".....", "..x..", "..o..", "....."]});
    request["clock"] = json!({"move_ms": 600_000});
    request["allow"] = json!({"undo": false});
    request["lang"] = "ru".into();
    let game = chat.create(&request);
    let [first, second] = [0, 1].map(|seat| &game["seat_tokens"][seat]);
    server.act_as(&game, second, "rematch", json!({})).refused(409, "game_active");
    chat.act(&game, "moves", json!({"move": "a1"})).ok(200);
    chat.act(&game, "resign", json!({"seat": 1})).ok(200);

    let mut events = server.events(&game);
    assert_eq!(events.next().unwrap()["rematch"], json!(null));
    let again = server.act_as(&game, second, "rematch", json!({})).ok(201);
    assert!(again.get("token").is_none() && again.get("seat_tokens").is_none());
    assert_eq!(events.next().unwrap()["rematch"], again["id"]);
    assert_eq!(server.act_as(&game, first, "rematch", json!({"swap": false})).ok(201)["id"], again["id"]);

    let seen = chat.get(&game_path(&again)).ok(200);
    const KEPT: &str = "game options setup board moves clock allow lang metadata version";
    assert_eq!(fields(&seen, KEPT), fields(&game, KEPT));
    assert_eq!(seen["players"], json!([person("b"), person("a")]));
    assert_eq!(seen["rematch_of"], json!({"id": game["id"], "swapped": true}));
    server.act_as(&again, first, "moves", json!({"move": "a1"})).refused(409, "not_your_turn");
    server.act_as(&again, second, "moves", json!({"move": "a1"})).ok(200);

    server.delete(&game_path(&again), &game["token"]).ok(204);
    assert_ne!(chat.act(&game, "rematch", json!({})).ok(201)["id"], again["id"]);
}

#[test]
fn an_ai_that_has_the_first_seat_in_a_rematch_opens() {
    let server = Server::start();
    let game = server.create(json!({"game": "nim"}));
    server.act(&game, "resign", json!({})).ok(200);
    let again = server.act(&game, "rematch", json!({})).ok(201);
    assert_eq!(again["moves"], json!([again["reply"]["move"]]));
    server.act_as(&again, &game["seat_tokens"][0], "moves", json!({"move": 1})).ok(200);
}

#[test]
fn a_new_player_takes_over_a_seat_and_its_token() {
    let server = Server::start();
    let game = server.create(between_humans("tictactoe", "b2"));
    let play = |token: &Value, cell| server.act_as(&game, token, "moves", json!({"move": cell})).status;
    let with_ai = change(&server, &game, 1, json!({"type": "ai", "strength": 3.4})).ok(200);
    assert_eq!(fields(&with_ai["players"][1], "level strength"), json!([3, 3.4]));
    assert_eq!(with_ai["moves"], json!(["b2", with_ai["reply"]["move"]]));
    assert_eq!(play(&game["seat_tokens"][1], "a1"), 401);

    let with_friend = change(&server, &game, 0, json!({"type": "human", "name": "Friend"})).ok(200);
    let cell = with_friend["legal_moves"][0].as_str().unwrap();
    assert_eq!([play(&game["seat_tokens"][0], cell), play(&with_friend["seat_tokens"][0], cell)], [401, 200]);

    change(&server, &game, 2, json!({"type": "human"})).refused(404, "not_found");
    change(&server, &game, 0, person("u")).refused(401, "unauthorized");
    server.act(&game, "resign", json!({})).ok(200);
    change(&server, &game, 0, json!({"type": "ai"})).refused(409, "game_over");
}

#[test]
fn only_the_games_app_seats_a_ref() {
    let server = server();
    let game = server.chat().create(&between("nim", "a", "b"));
    let path = format!("{}/players/1", game_path(&game));
    let by_another = server.quiz().request(Method::PATCH, &path).bearer_auth(game["token"].as_str().unwrap());
    Answer::of(by_another.json(&person("c"))).refused(403, "forbidden");
    Answer::of(server.chat().request(Method::PATCH, &path).json(&person("c"))).ok(200);
    assert_eq!([server.chat().list("ref=b").len(), server.chat().list("ref=c").len()], [0, 1]);
}
