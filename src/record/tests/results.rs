//! The players' names, and results that the moves do not show.

use super::*;

const BLACK_WON: Option<Ending> = Some(Ending::Recorded(Some(Seat::First)));
const WHITE_WON: Option<Ending> = Some(Ending::Recorded(Some(Seat::Second)));

/// `names` is by seat, with a slash between.
#[track_caller]
fn assert_keeps(file: &str, options: ImportOptions, names: &str, ending: Option<Ending>) {
    let kept = read(file.as_bytes(), &options).unwrap().names.map(Option::unwrap_or_default).join("/");
    assert_eq!((kept.as_str(), gomoku(file, options).0.ending()), (names, ending), "{file}");
}

#[test]
fn sgf_keeps_its_players_and_any_result() {
    for (result, ending) in [
        ("W+Time", Some(Ending::Timeout(Seat::First))),
        ("b+r", Some(Ending::Resignation(Seat::Second))),
        ("W+F", WHITE_WON),
        ("B+1", BLACK_WON),
        ("0-1", WHITE_WON),
        ("Draw", Some(Ending::Agreement)),
        ("B+Draw", Some(Ending::Agreement)),
        ("Void", None),
        ("?", None),
    ] {
        assert_keeps(&format!("(;GM[4]PB[A \\[3d\\]]PW[ random\n]RE[{result}];B[hh])"), NONE, "A [3d]/random", ending);
    }
}

#[test]
fn a_result_gives_way_to_the_board() {
    let five = "c8 a1 d8 c1 e8 e1 f8 g1 g8";
    assert_eq!(assert_reads(format!("{five} 0-1"), NONE, five, "the board shows another").ending(), None);
    assert!(!gomoku(format!("{five} 1-0"), NONE).1.contains("result"));
}

#[test]
fn piskvork_says_who_began_and_who_forfeited() {
    let psq = |began, status| format!("Piskvorky 15x15, 7:7, {began}\n8,8,40\na.exe\nb.exe\n{status}\n");
    assert_keeps(&psq(0, -1), NONE, "a.exe/b.exe", None);
    assert_keeps(&psq(1, 15), NONE, "b.exe/a.exe", Some(Ending::Timeout(Seat::Second)));
    assert_keeps(&psq(0, -2), NONE, "a.exe/b.exe", BLACK_WON);
    assert_keeps("homo-2\nb.exe\n8,8,0\n9,9,0\n15\n", NONE, "/b.exe", Some(Ending::Timeout(Seat::First)));
}

#[test]
fn a_gomocup_result_names_a_player_and_not_a_colour() {
    let file = |moves, result| format!("Piskvorky 15x15, 11:11, 0\n{moves}piskvork.exe\nb.zip\n-1\n{result},Standard1");
    let names = "piskvork.exe/b.zip";
    assert_keeps(&file("8,8,90\n9,9,70\n", 2), NONE, names, WHITE_WON);
    // After an opening of one stone, player 1 holds white.
    assert_keeps(&file("8,8,0\n9,9,70\n", 1), NONE, names, WHITE_WON);
    assert_keeps(&file("8,8,0\n", 0), NONE, names, Some(Ending::Recorded(None)));
    let black_wins = "1,1,0\n1,2,0\n2,1,0\n2,2,0\n3,1,0\n3,2,0\n4,1,0\n4,2,0\n5,1,0\n";
    assert_eq!(gomoku(file(black_wins, 2), NONE).1, "");
}

#[test]
fn playok_names_and_results_follow_the_swap() {
    let file = |moves| {
        format!("[Black \"one\"]\n[White \"two\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n1. h8 h9 2. {moves}")
    };
    assert_keeps(&file("c3 white 3. -- d4 1-0"), NONE, "one/two", BLACK_WON);
    assert_keeps(&file("c3 black 3. d4 e5 1-0"), NONE, "two/one", WHITE_WON);
    assert_keeps(&file("c3 black 0-1"), NONE, "two/one", BLACK_WON);
    assert_keeps(&file("c3 d4 1/2-1/2"), NONE, "one/two", Some(Ending::Agreement));
    assert_keeps(&file("c3"), NONE, "one/two", BLACK_WON);
}

#[test]
fn renjunet_names_come_from_its_table_of_players() {
    let game = "<game rule='1' black='8' white='3' bresult='0'><move>h8</move></game>";
    let players = "<player id='3' name='A &amp; B &c'/><player id='8' name='Ren&#233;' surname='Sample'></player>";
    assert_keeps(&format!("<database>{game}{players}</database>"), NONE, "René Sample/A & B &c", WHITE_WON);
    assert_reads(game, NONE, "h8", "a player has no name");
}

#[test]
fn each_game_of_a_list_has_its_own_names_and_result() {
    let arena = "h8 i9 j9 # game 1: search level 3 1-0 a.exe (the loser crashed)\nh8 a1 a2 # game 2: a.exe 1/2-1/2 b";
    assert_keeps(arena, NONE, "search level 3/a.exe", BLACK_WON);
    assert_keeps(arena, SECOND, "a.exe/b", Some(Ending::Recorded(None)));
    let exports = "h8i9j9\n# black: one\n# white won\nh8a1a2\n# white: two\n";
    assert_keeps(exports, NONE, "one/", WHITE_WON);
    assert_keeps(exports, SECOND, "/two", None);
    assert_keeps("# Black: one\n1. h8 i9 1-0", NONE, "one/", BLACK_WON);
}

#[test]
fn a_label_is_no_name_and_a_long_name_is_cut() {
    let history = random_game::<Tournament>(GomokuOptions::default().into(), 3, 1);
    let long = "é".repeat(65);
    for format in Format::ALL {
        for label in ["human", "search level 7.5"] {
            let players = [RecordedPlayer { name: None, label }, RecordedPlayer { name: Some(&long), label }];
            let back = read(write(&history, format, players).unwrap().as_bytes(), &NONE).unwrap();
            assert_eq!(back.names, [None, Some("é".repeat(64))], "{format}");
            assert!(back.warnings.concat().contains("was cut to 64 characters"), "{format}");
        }
    }
}

#[test]
fn an_aborted_game_claims_no_draw() {
    let (history, _) = gomoku("h8 # aborted", NONE);
    assert_eq!(history.ending(), Some(Ending::Aborted));
    for format in Format::ALL {
        let file = write(&history, format, UNNAMED).unwrap();
        assert!(file.contains(if format == Format::Sgf { "RE[Void]" } else { "aborted" }), "{file}");
        assert_eq!(gomoku(file, NONE).0, history);
    }
}
