use super::*;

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
        assert_eq!(read(file.as_bytes(), &NONE).unwrap().history, expected.history, "{file}");
    }
    assert_reads("move\nh8\ni9", NONE, "h8 i9", "gomoku was assumed");
    assert_reads("Move #,Move,note\n1,h8,\"two\nlines\"\n2,i9,", NONE, "h8 i9", "\"Move #\" was dropped");
    assert_refused("move,note\nh8,\"open\ni9,", NONE, "line 2: a quote is not closed");
    let two = "game,ply,move\ngomoku,0,h8\ngomoku,1,i9\ngomoku,0,a1\n";
    assert_reads(two, SECOND, "a1", "2 games");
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

#[test]
fn a_set_up_has_columns_of_its_own() {
    let (history, warnings) = gomoku("size,rule,setup_x,setup_o,setup_turn,move\n9,renju,a1 b2 c3,,white,e5\n", NONE);
    assert_eq!(set_up(&history), "c3 b2 a1 /  / white");
    assert_eq!(warnings, "the file names no game, so gomoku was assumed");
    for (row, cause) in [
        ("gomoku,a1,a1,0,", "names a1 twice"),
        ("gomoku,a1,,,", "add setup_turn"),
        ("gomoku,z1,,0,", "cells of the board"),
        ("tictactoe,a1,,0,", "setup_turn must be 1"),
        ("tictactoe,a1 a2,,1,", "2 x and 0 o"),
    ] {
        assert_refused(format!("game,setup_x,setup_o,setup_turn,move\n{row}"), NONE, cause);
    }
}

#[test]
fn columns_that_only_look_like_ours_are_dropped() {
    assert_reads("Move №,Move\n1,h8\n2,h9", NONE, "h8 h9", "was dropped");
    assert_eq!(read(b"game,move,Player 1,Player 2\ngomoku,h8,One,Two", &NONE).unwrap().names, [None, None]);
}
