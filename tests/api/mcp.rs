use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use crate::support::{APP_KEYS, Answer, Method, Server};

fn message(server: &Server, method: &str, params: Value) -> RequestBuilder {
    let request = server.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    request.header("mcp-protocol-version", "2025-06-18").json(&body)
}

fn tool(server: &Server, name: &str, arguments: Value) -> RequestBuilder {
    message(server, "tools/call", json!({"name": name, "arguments": arguments}))
}

/// The structured content and the text of a call that succeeds.
#[track_caller]
fn call(server: &Server, name: &str, arguments: Value) -> (Value, String) {
    let result = &Answer::of(tool(server, name, arguments)).ok(200)["result"];
    assert_eq!(result["isError"], false, "{result}");
    (result["structuredContent"].clone(), result["content"][0]["text"].as_str().unwrap().into())
}

#[track_caller]
fn assert_refused(server: &Server, name: &str, arguments: Value, words: &[&str]) {
    let result = &Answer::of(tool(server, name, arguments)).ok(200)["result"];
    assert_eq!(result["isError"], true, "{result}");
    let text = result["content"][0]["text"].as_str().unwrap();
    assert!(words.iter().all(|words| text.contains(words)), "{words:?} is not in {text}");
}

fn new_game(server: &Server, arguments: Value) -> String {
    call(server, "new_game", arguments).0["handle"].as_str().unwrap().into()
}

#[test]
fn the_list_is_short_and_offers_the_options_of_the_catalog() {
    let server = Server::start();
    let answer = Answer::of(message(&server, "tools/list", json!({})));
    assert!(answer.body.len() < 12_000 && answer.header("mcp-session-id").is_empty());
    let offered = &answer.ok(200)["result"]["tools"][0]["inputSchema"]["properties"];
    let catalog = server.get("/v1/catalog").ok(200);
    for game in catalog["games"].as_array().unwrap() {
        assert!(offered["game"]["enum"].as_array().unwrap().contains(&game["name"]), "{game}");
        for option in game["options"].as_array().unwrap() {
            let described = &offered["options"]["properties"][option["name"].as_str().unwrap()];
            assert!(described.is_object() && described.get("enum") == option.get("values"), "{option}");
        }
    }
    let unknown = Answer::of(tool(&server, "undo", json!({}))).ok(200);
    assert!(unknown["error"]["message"].as_str().unwrap().contains("new_game, play"), "{unknown}");
}

#[test]
fn a_handle_outlasts_a_restart_and_is_never_logged() {
    let mut server = Server::with(&[("LOG_LEVEL", "trace")]);
    let handle = new_game(&server, json!({"game": "gomoku", "level": 1}));
    server.restart();
    let (game, text) = call(&server, "play", json!({"handle": handle, "move": "H8"}));

    let reply = game["moves"][1].as_str().unwrap();
    assert_eq!((&game["handle"], &game["status"], &game["turn"]), (&json!(handle), &json!("active"), &json!("you")));
    assert_eq!((&game["stones"], &game["replies"][0]["move"]), (&json!({"X": "h8", "O": reply}), &json!(reply)));
    for part in [&game["handle"], &game["board"], &game["you"], &game["replies"][0]["reason"]] {
        assert!(text.contains(part.as_str().unwrap()), "{part} is not in {text}");
    }
    assert!(text.contains("a b c d e f g h") && text.contains("\n15 ") && text.contains("X stones: h8"), "{text}");

    assert_refused(&server, "play", json!({"handle": handle, "move": "h8"}), &["h8 is taken", "X stones: h8"]);
    assert_refused(&server, "play", json!({"handle": handle, "cell": "h9"}), &["unknown field"]);
    Answer::of(message(&server, "tools/call", json!({"arguments": {"handle": handle}})));
    let log = server.log();
    assert!(log.contains("/mcp") && handle.split('-').all(|part| !log.contains(part)), "{log}");
}

#[test]
fn only_the_whole_handle_opens_its_game() {
    let server = Server::start();
    let [ours, theirs] = [(); 2].map(|()| new_game(&server, json!({"game": "nim"})));
    let mixed = format!("{}-{}", ours.split_once('-').unwrap().0, theirs.split_once('-').unwrap().1);
    for handle in [&mixed, &ours[..ours.len() - 1], &ours[..32], "", "é-é"] {
        for name in ["show", "picture", "hint", "review"] {
            assert_refused(&server, name, json!({"handle": handle}), &["copy the whole handle"]);
        }
        assert_refused(&server, "play", json!({"handle": handle, "move": "resign"}), &["copy the whole handle"]);
    }
    assert_eq!(call(&server, "show", json!({"handle": ours})).0["status"], "active");
}

#[test]
fn a_game_without_hints_is_reviewed_once_it_is_resigned() {
    let server = Server::start();
    let handle = new_game(&server, json!({"game": "tictactoe", "first": "ai", "hints": false, "lang": "ru"}));
    let only = json!({"handle": handle});
    for name in ["hint", "review"] {
        assert_refused(&server, name, only.clone(), &["ask when it is over"]);
    }
    let (game, _) = call(&server, "play", json!({"handle": handle, "move": "Resign"}));
    assert_eq!([&game["you"], &game["status"], &game["result"]], ["O", "finished", "lost"]);
    assert!(!game["replies"][0]["reason"].as_str().unwrap().is_ascii());
    assert_eq!(call(&server, "review", only).0["review"][0], "Accuracy: 100% for the AI, nothing to judge for you.");
    assert_refused(&server, "play", json!({"handle": handle, "move": "a1"}), &["the game is over", "new_game"]);
}

#[test]
fn an_opening_says_which_step_is_due() {
    let server = Server::start();
    let asked = json!({"game": "gomoku", "first": "ai", "options": {"opening": "swap2"}});
    let (game, text) = call(&server, "new_game", asked);
    assert_eq!(game["replies"].as_array().unwrap().len(), 3);
    assert!(text.contains("Legal moves: black white place2"), "{text}");
    let (game, _) = call(&server, "play", json!({"handle": game["handle"], "move": "white"}));
    assert_eq!([&game["you"], &game["turn"]], ["white, shown as O", "you"]);
}

#[test]
fn the_text_stays_short_on_the_largest_board() {
    let server = Server::start();
    for stones in [180, 460] {
        // Pairs of columns alternate, and so do rows, so nobody has five in a line.
        let sign = |at: usize| if at < stones { ['x', 'o'][(at / 22 + at % 22 / 2) % 2] } else { '.' };
        let rows: Vec<String> = (0..22).map(|row| (0..22).map(|col| sign(row * 22 + col)).collect()).collect();
        let game = server.create(json!({"game": "gomoku", "options": {"size": 22}, "board": {"rows": rows}, "turn": 0,
            "players": [{"type": "human"}, {"type": "ai", "agent": "weights"}]}));
        let handle = format!("{}-{}", game["id"].as_str().unwrap(), game["seat_tokens"][0].as_str().unwrap());
        let shown = call(&server, "show", json!({"handle": handle})).1;
        let played = call(&server, "play", json!({"handle": handle, "move": "v1"})).1;
        assert!(shown.len() < 2300 && played.len() < 2500, "{shown}\n{played}");
    }
}

#[test]
fn keys_origins_and_limits_are_those_of_the_api() {
    let server = Server::with(&[APP_KEYS, ("CORS_ORIGIN", "https://friend.example")]);
    let start = || tool(&server, "new_game", json!({"game": "nim"}));
    let as_chat = || start().header("x-api-key", server.chat().secret);
    Answer::of(start()).refused(401, "unauthorized");
    Answer::of(as_chat().header("origin", "https://stranger.example")).refused(403, "forbidden");
    Answer::of(as_chat().body(" ".repeat(70_000))).refused(413, "too_large");
    server.chat().get("/mcp").refused(405, "method_not_allowed");
    assert_eq!(server.chat().list("").len(), 0);

    Answer::of(as_chat().header("origin", "https://friend.example").header("host", "games.example")).ok(200);
    assert_eq!((server.chat().list("").len(), server.quiz().list("").len()), (1, 0));
}
