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
            let imported = import(&server, "", file.body).ok(201);
            let same = "game options moves board players";
            assert_eq!(fields(&imported, same), fields(&game, same), "{format}");
        }
        let picture = server.read(&game, "/board.svg");
        assert_eq!(picture.header("content-type"), "image/svg+xml");
        assert!(roxmltree::Document::parse(&picture.text()).unwrap().root_element().has_tag_name("svg"));
    }
}

#[test]
fn names_and_results_are_kept() {
    let server = Server::start();
    let game = import(&server, "", "(;GM[4]PB[Left]PW[Right]RE[W+F];B[hh];W[hg])").ok(201);
    assert_eq!([&game["players"][0]["name"], &game["players"][1]["name"]], ["Left", "Right"]);
    assert_eq!((&game["result"]["winner"], &game["result"]["reason"]), (&json!(1), &json!("recorded")));
    for format in ["csv", "sgf", "psq", "pos"] {
        let back = import(&server, "", server.read(&game, &format!("/record?format={format}")).body).ok(201);
        assert_eq!(fields(&back, "players result"), fields(&game, "players result"), "{format}");
    }
}

#[test]
fn no_agents_label_comes_back_as_a_name() {
    let server = Server::start();
    for listed in server.get("/v1/catalog").ok(200)["games"].as_array().unwrap() {
        for agent in listed["agents"].as_array().unwrap() {
            let players = json!([{"type": "human", "name": "Left"}, {"type": "ai", "agent": agent["name"]}]);
            let game = server.create(json!({"game": listed["name"], "players": players}));
            let back = import(&server, "", server.read(&game, "/record").body).ok(201);
            assert_eq!([&back["players"][0]["name"], &back["players"][1]["name"]], [&json!("Left"), &json!(null)]);
        }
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

    let resigned = server.act(&game, "resign", json!({"seat": 0})).ok(200);
    assert_eq!(import(&server, "", server.read(&game, "/record").body).ok(201)["result"], resigned["result"]);
}

#[test]
fn a_nim_record_is_held_to_the_bounds_of_a_new_game() {
    let server = Server::start();
    for (file, cause) in [
        ("game,heaps,setup_heaps,setup_turn,move\nnim,5,9,0,a1\n", "setup_heaps"),
        ("game,heaps,setup_heaps,setup_turn,move\nnim,5,2 2,0,a1\n", "setup_heaps"),
        ("game,heaps,min_take,max_take,setup_turn,move\nnim,5,5000,none,0,a1\n", "min_take is too large"),
        ("game,heaps,max_take,move\nnim,5,4000000000,a1\n", "max_take is too large"),
    ] {
        import(&server, "", file).refused_with(422, "invalid_record", cause);
    }
}

#[test]
fn a_bad_file_and_a_bad_query_are_told_apart() {
    let server = Server::start();
    for file in ["", "(;FF[4]GM[4]SZ[15];B[hh];W["] {
        import(&server, "", file).refused(422, "invalid_record");
    }
    for (query, words) in [("?format=pgn", "pgn"), ("?size=4", "size"), ("?rule=pente", "pente"), ("?sise=9", "sise")] {
        import(&server, query, "h8").refused_with(422, "invalid_request", words);
    }
    server.read(&server.create(json!({"game": "nim"})), "/record?format=sgf").refused_with(
        422,
        "invalid_request",
        "csv",
    );
}

#[test]
fn a_set_up_is_imported_as_one_and_refused_by_a_format_that_cannot_hold_it() {
    let server = Server::start();
    let game = import(&server, "?format=diagram", "xx...\n.....\n.....\n.....\n.....\nBlack to move").ok(201);
    assert_eq!((&game["setup"]["turn"], &game["setup"]["board"]), (&json!(0), &game["board"]));
    for format in ["csv", "sgf"] {
        let file = server.read(&game, &format!("/record?format={format}"));
        assert_eq!(import(&server, "", file.body).ok(201)["setup"], game["setup"], "{format}");
    }
    server.read(&game, "/record?format=psq").refused_with(422, "invalid_request", "use sgf or csv");
}

#[test]
fn every_board_takes_ply_and_marks() {
    let server = Server::start();
    for (name, moves) in [("tictactoe", "b2 c3"), ("gomoku", "h8 h9"), ("nim", "a1 a2")] {
        let game = server.create(between_humans(name, moves));
        for (part, media_type) in [("svg", "image/svg+xml"), ("png", "image/png"), ("txt", "text/plain; charset=utf-8")]
        {
            let board = |query: &str| server.read(&game, &format!("/board.{part}?{query}"));
            let whole = board("");
            assert_eq!((whole.header("content-type"), whole.header("cache-control")), (media_type, "no-cache"));
            assert_eq!(board("ply=2&marks=").body, whole.body);
            for query in ["ply=1", "marks=a1,a2"] {
                let other = board(query);
                assert!(
                    other.header("content-type") == media_type && other.body != whole.body,
                    "{name} {part} {query}"
                );
            }
            for (query, words) in [("ply=3", "0 to 2"), ("marks=x", "marks"), ("plies=1", "plies")] {
                board(query).refused_with(422, "invalid_request", words);
            }
        }
        assert_eq!(server.read(&game, "/board.png?width=321").body[16..20], 321u32.to_be_bytes());
        assert!(!server.read(&game, "/board.txt?style=emoji").text().is_ascii());
        for (path, words) in [("png?width=5000", "width"), ("txt?style=bold", "emoji"), ("svg?width=600", "width")] {
            server.read(&game, &format!("/board.{path}")).refused_with(422, "invalid_request", words);
        }
    }
}

#[test]
fn a_review_comes_as_an_sgf_that_imports_as_the_same_game_and_is_guarded_as_a_review_is() {
    let server = Server::with(&[crate::support::APP_KEYS]);
    let chat = server.chat();
    let mut asked = crate::between_humans("gomoku", "h8 a1 i8 a3 j8 a5 c12");
    let game = chat.create(&asked);
    let path = |game: &serde_json::Value, format: &str| {
        format!("{}/record?format={format}&review=true&time_ms=20&lang=ru", crate::support::game_path(game))
    };
    let sgf = chat.get(&path(&game, "sgf")).text();
    assert!(sgf.matches("(;").count() > 2 && sgf.contains("BM[") && sgf.contains("C[") && !sgf.is_ascii(), "{sgf}");
    assert_eq!(chat.post("/v1/games/import", &json!(sgf)).ok(201)["moves"], game["moves"]);

    server.get(&path(&game, "sgf")).refused(401, "unauthorized");
    chat.get(&path(&game, "csv")).refused_with(422, "invalid_request", "format=sgf");
    asked["allow"] = json!({"hints": false});
    chat.get(&path(&chat.create(&asked), "sgf")).refused(403, "forbidden");
}
