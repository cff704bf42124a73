use serde_json::{Value, json};

use super::*;
use crate::language::Languages;
use crate::rules::{Kind, Seat};
use crate::server::token::TokenHash;
use crate::server::wire::View;

/// Games stored in these forms must open in every later release.
const FORMAT_1: &[u8] = b"\x01\x09tictactoe\x02{}\xac\x02OOOOOOOOOOOOOOOO\x00SSSSSSSSSSSSSSSS\
    \x06neural\x07\xc8\x01\x01\x200123456789abcdefghjkmnpqrstvwxyz\x0ba1 b2 b1 c1\x01\x05block\x07Blocks.\x05a1 b1";
const FORMAT_2: &[u8] = b"\x02\x03nim7{\"heaps\":[2,5],\"min_take\":1,\"max_take\":3,\"misere\":true}\
    \x01\x0f{\"heaps\":[2,5]}\x01\x07\x02ruOOOOOOOOOOOOOOOO\x01SSSSSSSSSSSSSSSS\x00\x01\x03One\x01\x02u1\
    \x00\x01\x07perfect_\x00\x00\x00\x00\x01\x01\x00\x00\x00\
    \x03\x02b3\x01\x02\x25\nforced_win\x08nim.pair\x01\x05heaps\x03\x02\x01\x04\x01\x04\x01\x02b3\x02b1\x01\xce\x06\x00\
    \x02a2\x01\xce\x06\x2c\nforced_win\x0fnim.leaves_last\x01\x05heaps\x03\x02\x01\x00\x01\x02\x01\x02a2\
    \x01\x00\x00\x00\x01\x00\xc0\xcf$\xd0\x0f\xc7\xce$\x8f\xdf$\x01\xe0\xde\xf0\xd9\xd5h\
    \x00\x01\x00\x00\x01\x04chat\x01\n{\"room\":1}\x00\x00";
/// The fields that format 3 adds. Only seat 1 has moved, seat 0 asks for a takeback, the first move has 300 ms, and
/// there were 4 moves. The game is rated, cost seat 0 seven points, and was abandoned by that seat. The third move
/// was a proven win. No seat sums weights.
const ADDITIONS_3: &[u8] = b"\x00\x01\x01\x00\x01\xac\x02\x04\x01\x01\x01\x0d\x00\x01\x00\x01\x02\x00\x00";

fn format_3() -> Vec<u8> {
    [b"\x03", &FORMAT_2[1..], ADDITIONS_3].concat()
}

fn decode(data: &[u8]) -> Option<Session> {
    let stored = StoredGame { version: 4, created_at: 0, updated_at: 61_500, data: data.to_vec().into() };
    Session::decode("0123456789abcdefghjkmnpqrstvwxyz".parse().unwrap(), &stored)
}

fn view(data: &[u8]) -> Value {
    json!(decode(data).unwrap().view(Languages::default().english(), View::Full))
}

#[test]
fn format_1_opens_whole_and_loses_nothing_when_it_is_written_again() {
    let game = view(FORMAT_1);
    let ai = json!({"type": "ai", "agent": "neural", "level": 7, "strength": 7.0, "time_ms": 200, "assist": false,
        "model": "0123456789abcdefghjkmnpqrstvwxyz"});
    assert_eq!(game["players"], json!([{"type": "human"}, ai]));
    assert_eq!(game["board"], json!({"rows": ["...", ".o.", "xxo"]}));
    assert_eq!(game["result"], json!({"winner": 1, "reason": "resignation", "cells": []}));
    let why = json!({"key": "common.verbatim", "args": {"text": "Blocks."}});
    let reply = json!({"move": "c1", "reason": "block", "why": why, "text": "Blocks.", "cells": ["a1", "b1"]});
    assert_eq!(game["last_reply"], reply);
    assert_eq!((&game["seed"], &game["updated_at"]), (&json!(300), &json!("1970-01-01T00:01:01Z")));

    let again = decode(FORMAT_1).unwrap().encode().data;
    assert_eq!((again[0], view(&again)), (LATEST, game));
    let tokens = decode(&again).unwrap().tokens;
    assert_eq!((&tokens.owner.0, &tokens.seats[0].unwrap().0), (&[b'O'; 16], &[b'S'; 16]));
}

#[test]
fn format_3_opens_whole_and_is_written_back_unchanged() {
    let session = decode(&format_3()).unwrap();
    assert_eq!(session.encode().data, format_3());
    assert_eq!(
        (session.is_rated, session.rating_changes, session.abandoned_by),
        (true, Some([Some(-7), None]), Some(Seat::First))
    );
    assert_eq!(Vec::from_iter(session.game.notes().iter().map(|note| note.is_proven_win)), [false, false, true]);
    assert_eq!((session.has_moved, session.takeback_offer), ([false, true], Some(Seat::First)));
    assert_eq!((session.timer.unwrap().most_moves, &view(&format_3())["clock"]["first_move_ms"]), (4, &json!(300)));
}

#[test]
fn format_2_opens_whole_and_loses_nothing_when_it_is_written_again() {
    assert!(decode(FORMAT_2).unwrap().encode().data[1..].starts_with(&FORMAT_2[1..]));
    let game = view(FORMAT_2);
    assert_eq!(game["started"], true);
    assert_eq!(game["setup"], json!({"board": {"heaps": [2, 5]}, "turn": 1}));
    assert_eq!(game["moves"], json!(["b3", "b1", "a2"]));
    assert_eq!((&game["players"][0]["name"], &game["players"][1]["strength"]), (&json!("One"), &json!(9.5)));
    assert_eq!(game["last_reply"]["why"], json!({"key": "nim.leaves_last", "args": {"heaps": [0, 1]}}));
    assert_eq!(game["clock"]["remaining_ms"], json!([599_879, 601_999]));
    assert_eq!((&game["lang"], &game["allow"]), (&json!("ru"), &json!({"hints": true, "undo": false})));
}

#[test]
fn weights_of_format_2_combine_by_max_and_format_3_can_say_sum() {
    let mut game: two::Game<'_> = postcard::from_bytes(&FORMAT_2[1..]).unwrap();
    game.players[1].ai.as_mut().unwrap().weights = Some([[1.5; 5], [2.0; 5]]);
    let weights = |data: &[u8]| view(data)["players"][1]["weights"].clone();
    let expected = |combine| json!({"own": vec![1.5; 5], "opponent": vec![2.0; 5], "combine": combine});
    assert_eq!(weights(&two::write(&[2], &game)), expected("max"));

    let mut summed = [&two::write(&[3], &game), ADDITIONS_3].concat();
    *summed.last_mut().unwrap() = 1;
    assert_eq!((weights(&summed), decode(&summed).unwrap().encode().data), (expected("sum"), summed.into()));
}

#[test]
fn each_games_start_opens_as_any_release_wrote_it() {
    let gomoku =
        |rule, opening, passes| format!(r#"{{"size":15,"rule":"{rule}","opening":"{opening}","passes":{passes}}}"#);
    let rows = r#"{"rows":["x....",".....","..x..",".....","....o"]}"#;
    let small = gomoku("caro6", "none", false).replace("15", "5");
    let nim = r#"{"heaps":[2,5],"min_take":1,"max_take":null,"misere":false}"#;
    for (game, stored, board, latest) in [
        ("gomoku", r#"{"size":15,"rule":"renju"}"#, None, gomoku("renju", "none", false)),
        ("gomoku", r#"{"size":15,"rule":"renju","opening":"soosyrv8"}"#, None, gomoku("renju", "soosyrv8", true)),
        ("gomoku", &gomoku("renju", "taraguchi10", false), None, gomoku("renju", "taraguchi10", false)),
        ("gomoku", r#"{"size":5,"rule":"caro6"}"#, Some(rows), small),
        ("tictactoe", "{}", Some(r#"{"rows":["x..","...","..."]}"#), "{}".into()),
        ("nim", nim, Some(r#"{"heaps":[0,5]}"#), nim.into()),
    ] {
        let setup = board.map(|board| (board, Seat::Second));
        let history = Kind::find(game).unwrap().restore(stored, setup).unwrap();
        assert_eq!(history.stored_options(), latest);
        assert_eq!(history.stored_setup(), setup.map(|(board, turn)| (board.into(), turn)));
    }
}

#[test]
fn a_tokens_hash_is_the_start_of_its_sha_256() {
    assert_eq!(u128::from_be_bytes(TokenHash::of(b"abc").0), 0xba7816bf_8f01cfea_414140de_5dae2223);
}

#[test]
fn a_cut_game_and_a_later_format_are_refused() {
    for data in [FORMAT_1, FORMAT_2, &format_3()] {
        for end in 0..data.len() {
            assert!(decode(&data[..end]).is_none(), "cut at {end}");
        }
        assert!(decode(&[&[LATEST + 1], &data[1..]].concat()).is_none());
    }
}

#[test]
fn a_damaged_game_is_refused_or_else_is_whole() {
    for data in [FORMAT_1, FORMAT_2, &format_3()] {
        for place in 0..data.len() {
            for byte in [0, 1, 2, 0x7f, 0xff] {
                let mut damaged = data.to_vec();
                damaged[place] = byte;
                if let Some(session) = decode(&damaged) {
                    let stored = session.encode().data;
                    assert_eq!(decode(&stored).unwrap().encode().data, stored, "{byte} at {place}");
                }
            }
        }
    }
}
