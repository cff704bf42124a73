use super::*;

#[test]
fn move_lists_read_however_they_are_typed() {
    for file in [
        "h8i10a1o15",
        "H8, I10, A1, O15\r\n\r\n",
        "1. h8 i10 2. a1 o15",
        "1.h8 2.i10 3.a1 4.o15 *",
        "1) h8 i10\r2) a1 o15",
        "h8\ni10\na1\no15",
        "# from the club\n[\"h8\", \"i10\", \"a1\", \"o15\"]",
        "h8-i10-a1!-o15?",
        "```text\nＨ８，ｉ１０、a1　o15\n```",
    ] {
        assert_reads(file, NONE, "h8 i10 a1 o15", "bottom left");
    }
    assert_reads("h8 i10 a1 1-0", NONE, "h8 i10 a1", "a win for black");
    assert_reads("h8 i10 a1", ImportOptions { origin: Some(Origin::TopLeft), ..NONE }, "h8 i6 a15", "15 was assumed");
    assert_refused("h8 i9\n j9 hello", NONE, "line 2, column 5: \"hello\" is not a move");
    assert_refused("h8 t20", NONE, "give a larger size");
    assert_refused("h8 h8", NONE, "move 2: h8 is taken");
    assert_refused("7,7 8,8", NONE, "not a move");
}

#[test]
fn lines_of_moves_are_one_game_unless_they_cannot_be() {
    assert_reads("h8 i9 j9\na1 a2", NONE, "h8 i9 j9 a1 a2", "read as one game");
    assert_reads("h8 i9 j9\na1 a2", ImportOptions { index: Some(1), ..NONE }, "a1 a2", "2 games");
    assert_reads("h8 i9 j9 # game 1\nh8 a2", NONE, "h8 i9 j9", "2 games");
}

#[test]
fn play_past_the_end_shows_the_rule_or_is_dropped() {
    let past_six = "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8 k1";
    assert_reads(past_six, NONE, past_six, "standard was assumed");
    let five = "c8 a1 d8 c1 e8 e1 f8 g1 g8";
    assert_reads(format!("{five} k1 k2"), NONE, five, "ended at move 9");
}

#[test]
fn psq_counts_from_one_at_the_top_left() {
    for (ending, warning) in [
        ("", "freestyle was assumed"),
        ("renjusolver.ZIP\r\n5star.exe\r\n-1\r\n", "freestyle was assumed"),
        ("a.zip\nb.zip\n-1\n2,Caro15\n", "notes after the moves"),
        ("8,8,31\na.exe\nb.exe\n0\n", "line 4: the last move was dropped as illegal: h13 is taken"),
        ("0,0,31\n-1\n", "0,0 is off the board"),
    ] {
        assert_reads(format!("Piskvorky 20x20, 11:11, 0\r\n8,8,0\r\n 1, 20\r\n{ending}"), NONE, "h13 a1", warning);
    }
    assert_eq!(gomoku("Piskvorky 15x15, 0:0, 0\n8,8,0\na\nb\n-1\n1,Renju2", NONE).0.options.rule, Rule::Renju);
    assert_reads("8,8,0\n1,1,5\n", NONE, "h8 a15", "15 was assumed");
}

#[test]
fn a_broken_psq_is_refused_at_its_line() {
    for (file, cause) in [
        ("Piskvorky 15x20, 0:0, 0\n", "square"),
        ("Piskvorky\n8,8,0", "no board size"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,8,0\n9,9,0", "line 3: move 2"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,x,0\n-1", "line 3: \"8,x,0\""),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\noops\n9,9,0", "line 3: \"oops\""),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n7\n9,9,0", "line 4: a move follows"),
    ] {
        assert_refused(file, NONE, cause);
    }
}

#[test]
fn a_table_reads_as_spreadsheets_save_it() {
    let clean =
        "game,heaps,min_take,max_take,misere,ply,seat,move\nnim,3 5,1,none,false,0,0,b2\nnim,3 5,1,none,false,1,1,a3\n";
    let expected = read(clean.as_bytes(), &NONE).unwrap();
    assert_eq!(expected.warnings, [""; 0]);
    for file in [
        clean.replace(',', ";").replace('\n', ";;\r\n"),
        clean.replace(',', "\t").to_uppercase(),
        format!("sep=,\nMy game,,\n\n{}", clean.replace('\n', "\n,,,\n")),
        clean.replace(',', "\", \"").replace('\n', "\"\n\"").replacen("game", "\"game", 1) + "\"",
        "Move,Ply,Game,Heaps,Min Take,Max Take,Misere,note\na3,2.0,,,,,,hm\nb2,1.0,Nim,\"3,5\",1,null,No,\n".to_owned(),
    ] {
        assert_eq!(read(file.as_bytes(), &NONE).unwrap().record, expected.record, "{file}");
    }
    assert_reads("move\nh8\ni9", NONE, "h8 i9", "gomoku was assumed");
    let two = "game,ply,move\ngomoku,0,h8\ngomoku,1,i9\ngomoku,0,a1\n";
    assert_reads(two, ImportOptions { index: Some(1), ..NONE }, "a1", "2 games");
}

#[test]
fn a_broken_table_is_refused_at_its_row() {
    for (rows, cause) in [
        ("", "no rows"),
        ("chess,15,0,0,e4", "line 2: game is \"chess\""),
        ("gomoku,15,0,0,h8\n\ngomoku,19,1,1,i9", "line 4: size is \"19\"; it must be the same"),
        ("gomoku,15,0,0,h8\ngomoku,15,2,0,i9", "line 3: ply 2 comes where 1 is due"),
        ("gomoku,15,0,0,h8\ngomoku,15,1,0,i9", "seat 1's move"),
        ("gomoku,15,0,0,h8\ngomoku,15,1,1,h8", "h8 is taken"),
        ("gomoku,15,0,0,", "not a cell"),
        ("tic-tac-toe,,0,1,resign\ntictactoe,,1,0,b2", "already over"),
    ] {
        assert_refused(format!("game,size,ply,seat,move\n{rows}"), NONE, cause);
    }
}
