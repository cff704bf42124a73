use super::*;

#[test]
fn the_main_line_is_read_and_the_rest_is_named() {
    for (file, warning) in [
        ("(;GM[4]SZ[15];B[hh](;W[ia];B[ao](;W[bb]))(;W[aa](;B[bb])(;B[cc])))", "variations dropped: 2"),
        ("From: a friend (hello)\r\n( ;GM[5] C[a \\] and a \\\\]\r;B [hh];W[ia];B[ao];W[bb])\n17", "text outside"),
        ("(;SiZe[15]PlayerBlack[A [3d]]C[see [1] here];Black[hh];W[ia];B[ao];W[bb])", "not escaped"),
        ("(;GM[1]SZ[15]KM[6.5];B[hh];W[ia];B[ao];W[bb];)", "means Go"),
        ("(;GM[4];B[hh];W[ia];B[ao];W[bb];B[];W[tt])", "column 33: the pass"),
        ("(;GM[4];B[h8];W[I15];B[a1];W[b14])", "like h8"),
        ("(;GM[4]PB[A]DT[2020];B[hh]C[good];W[ia];B[ao];W[bb])", "dropped: C, DT"),
        ("(;GM[4]RE[Void];B[hh];W[ia];B[ao];W[bb])", "names no winner"),
        ("(;GM[4]RU[Pente];B[hh];W[ia];B[ao];W[bb])(;GM[4];B[", "\"Pente\" is unknown"),
    ] {
        assert_reads(file, NONE, "h8 i15 a1 b14", warning);
    }
}

#[test]
fn legacy_encodings_keep_their_brackets() {
    // The second byte of this character is a backslash.
    assert_reads(b"(;GM[4]CA[Shift_JIS]C[\x95\x5c];B[hh];W[ii])", NONE, "h8 i7", "dropped: C");
    assert_reads(b"(;GM[4]C[\x95\x5c];B[hh]C[\x95\x5d];W[ii])", NONE, "h8 i7", "dropped: C");
    assert_reads("(;GM[4]CA[gb2312]C[白];B[hh]C[白])", NONE, "h8", "dropped: C");
    assert_reads(
        b"(;GM[4]CA[GBK]RU[\xc1\xac\xd6\xe9])",
        ImportOptions { rule: Some(Rule::Standard), ..NONE },
        "",
        "renju",
    );
    assert_reads(b"(;GM[4]CA[GBK];B[hh]C[Andr\xe9];W[ii];B[jj])", NONE, "h8 i7 j6", "dropped: C");
    assert_reads(b"(;GM[4]PB[Andr\xe9 M\xfcller];B[hh])", NONE, "h8", "not Unicode");
}

#[test]
fn the_rule_size_and_result_come_from_the_file() {
    let (history, warnings) =
        gomoku("(;GM[4]SZ[20]RU[Soosyrv-8]RE[B+Resign];B[tt])", ImportOptions { size: Some(15), ..NONE });
    assert_eq!(*history.start().options(), GomokuOptions::new(20, Rule::Renju).into());
    assert_eq!(history.ending(), Some(Ending::Resignation(Seat::Second)));
    assert_eq!(warnings, "size 15 was ignored, because the file's board is 20 by 20");
    assert_eq!(gomoku("(;GM[4]SZ[15]RU[1])", NONE).0.start().options().rule, Rule::Standard);
    assert_reads("(;GM[5];B[hh])", NONE, "h8", "renju was assumed");
    assert_reads("(;GM[4]SZ[15]RU[freestyle])", RENJU, "", "replaced by renju");
}

#[test]
fn one_of_several_games_is_chosen_by_index() {
    let file = "(;GM[4];B[hh])\n(;GM[4]SZ[9];B[aa](;W[bb])(;W[cc]))";
    assert_reads(file, NONE, "h8", "holds 2 games");
    assert_reads(file, SECOND, "a9 b8", "index 1");
    assert_refused(file, ImportOptions { index: Some(2), ..NONE }, "use 0 to 1");
}

#[test]
fn set_up_stones_are_the_starting_position() {
    for (properties, start, moves, warning) in [
        ("AW[ia][bb]AB[hh][ao][cc]AE[cc]", "h8 a1 / i15 b14 / black", "", ""),
        ("AB[aa]AW[dd]PL[W]", "a15 / d12 / white", "", ""),
        ("AB[aa:ca]", "a15 b15 c15 /  / white", "", "so white was assumed"),
        ("AB[aa:ca]PL[W];B[hh]", "a15 b15 c15 /  / black", "h8", ""),
        ("AB[hh];W[ia];AB[ao];W[bb]", "h8 a1 / i15 / white", "b14", "became set-up stones"),
        (";B[aa];W[bb];AE[aa];B[cc]", " / b14 / black", "c13", "became set-up stones"),
        (";W[hh];B[aa]", " /  / white", "h8 a15", "white moves first"),
    ] {
        assert_eq!(set_up(&assert_reads(format!("(;GM[4]{properties})"), NONE, moves, warning)), start);
    }
}

#[test]
fn a_last_move_that_is_forbidden_is_dropped() {
    let file = "(;GM[4]RU[renju];B[gh];W[aa];B[ih];W[ca];B[hg];W[ea];B[hi];W[ga];B[hh])";
    assert_reads(file, NONE, "g8 a15 i8 c15 h9 e15 h7 g15", "h8 is forbidden");
    assert_refused(file.replace(')', ";W[oo])"), NONE, "move 9: h8 is forbidden");
    let played_on = file.replace("GM[4]RU[renju]", "GM[5]").replace(')', ";W[oo])");
    assert_reads(played_on, NONE, "g8 a15 i8 c15 h9 e15 h7 g15 h8 o1", "freestyle was assumed");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place() {
    for (file, cause) in [
        ("(;GM[4];B[hh];W[", "line 1, column 15: this property's value has no closing"),
        ("(;GM[4];B[hh]\r\n;W[ii]", "line 2, column 7: the file ends"),
        ("(;GM[4];B[hh];W[hh])", "move 2: h8 is taken"),
        ("(;GM[4];B[hh];B[ii])", "must alternate"),
        ("(;GM[4]SZ[9];B[jj])", "use aa to ii"),
        ("(;GM[4];B[hh][ii])", "several points"),
        ("(;GM[4];=)", "not a property"),
        ("(;GM[4]SZ[15:19])", "square"),
        ("(;GM[4]SZ[30])", "5 to 22"),
        ("(;GM[11]SZ[15])", "another game"),
        ("(;GM[1]SZ[19]KM[6.5];B[pd])", "game of Go"),
        ("(;GM[4]AB[aa:ea]AW[ac:ec])", "both colours have five"),
        (&format!("(;GM[4]AB{})", "[aa:oo]".repeat(100_000)), "far more"),
        (&"(;".repeat(400_000), "more than 1000 deep"),
        (&"(".repeat(800_000), "more than 1000 deep"),
    ] {
        assert_refused(file, NONE, cause);
    }
}

fn annotation(comment: &str, mark: Option<Mark>, variation: &str) -> Annotation {
    Annotation { comment: comment.into(), mark, variation: variation.split_whitespace().map(String::from).collect() }
}

#[test]
fn annotations_become_comments_marks_and_variations() {
    let (history, _) = gomoku("h8 a1 i8 a3", NONE);
    let annotations = [
        annotation("", None, ""),
        annotation("far [away]\\", Some(Mark::Bad), "h9 i9 h8 j9"),
        annotation("", Some(Mark::Bad), ""),
        annotation("白", Some(Mark::VeryBad), "j8"),
    ];
    let file = write_annotated(&history, Format::Sgf, UNNAMED, &annotations).unwrap();
    let moves =
        ";B[hh]\n(;W[ao]BM[1]C[far [away\\]\\\\]\n;B[ih]BM[1]\n(;W[am]BM[2]C[白])\n(;W[jh]))\n(;W[hg];B[ig]))\n";
    assert_eq!(file.split_once('\n').unwrap().1, moves);
}

#[test]
fn an_annotated_game_imports_as_the_same_game() {
    use crate::rules::{Opening, TournamentOptions};
    for (seed, opening) in (0..).zip(Opening::ALL) {
        let options = TournamentOptions::new(GomokuOptions::new(15, Rule::Renju), opening);
        let history = random_game::<Tournament>(options, 225, seed);
        let annotations = vec![annotation("];B[aa])(;", Some(Mark::Bad), "a1 b2 c3"); history.moves().len()];
        let file = write_annotated(&history, Format::Sgf, UNNAMED, &annotations).unwrap();
        assert_eq!(file.matches("\\];B[aa\\])(;").count(), annotations.len());
        assert_eq!(gomoku(file, NONE).0, gomoku(write(&history, Format::Sgf, UNNAMED).unwrap(), NONE).0);
    }
}
