use serde_json::json;

use crate::support::{Answer, Method, Server};
use crate::{between_humans, fields, humans};

fn import(server: &Server, query: &str, file: impl Into<Vec<u8>>) -> Answer {
    Answer::of(server.request(Method::POST, &format!("/v1/games/import{query}")).body(file.into()))
}

#[test]
fn every_format_of_every_game_comes_back_unchanged() {
    let server = Server::start();
    let games = [
        between_humans("tictactoe", "b2 a1 c3"),
        json!({"game": "gomoku", "options": {"size": 9, "rule": "renju"}, "players": humans(), "moves": ["e5", "a9", "i1"]}),
        json!({"game": "nim", "options": {"heaps": [3, 4], "max_take": null}, "players": humans(), "moves": ["b4"]}),
    ];
    for (request, listed) in games.into_iter().zip(server.get("/v1/catalog").ok(200)["games"].as_array().unwrap()) {
        let game = server.create(request);
        for format in listed["record_formats"].as_array().unwrap().iter().map(|format| format.as_str().unwrap()) {
            let file = server.read(&game, &format!("/record?format={format}"));
            assert!(file.header("content-disposition").ends_with(&format!(".{format}\"")));
            let query = if matches!(format, "psq" | "pos") { "?size=9&rule=renju" } else { "" };
            let imported = import(&server, query, file.body).ok(201);
            let same = "game options moves board players";
            assert_eq!(fields(&imported, same), fields(&game, same), "{format}");
        }
        let picture = server.read(&game, "/board.svg");
        assert_eq!(picture.header("content-type"), "image/svg+xml");
        assert!(roxmltree::Document::parse(&picture.text()).unwrap().root_element().has_tag_name("svg"));
    }
}

#[test]
fn an_imported_game_can_be_played_on_and_undone() {
    let server = Server::start();
    let game = import(&server, "?origin=top-left", "h8 a1").ok(201);
    assert_eq!(game["moves"], json!(["h8", "a15"]));
    assert!(!game["warnings"].as_array().unwrap().is_empty(), "the size and the rule were assumed");
    server.act(&game, "undo", json!({})).ok(200);
    server.act_as(&game, &game["seat_tokens"][1], "moves", json!({"move": "h9"})).ok(200);

    let resigned = server.act(&game, "resign", json!({})).ok(200);
    assert_eq!(import(&server, "", server.read(&game, "/record").body).ok(201)["result"], resigned["result"]);
}

#[test]
fn a_bad_file_and_a_bad_query_are_told_apart() {
    let server = Server::start();
    for file in ["", "(;FF[4]GM[4]SZ[15];B[hh];W["] {
        import(&server, "", file).refused(422, "invalid_record");
    }
    for (query, words) in [("?format=pgn", "pgn"), ("?size=4", "size"), ("?rule=caro", "caro"), ("?sise=9", "sise")] {
        import(&server, query, "h8").refused_with(422, "invalid_request", words);
    }
    server.read(&server.create(json!({"game": "nim"})), "/record?format=sgf").refused_with(
        422,
        "invalid_request",
        "csv",
    );
}
