//! The files of gomoku programs and sites.

use super::*;

#[test]
fn psq_counts_from_one_at_the_top_left() {
    for (ending, warning) in [
        ("", "freestyle was assumed"),
        ("renjusolver.ZIP\r\n5star.exe\r\n-1\r\n", "freestyle was assumed"),
        ("a.zip\nb.zip\n-1\n2,Blitz\n", "notes after the moves"),
        ("8,8,31\na.exe\nb.exe\n0\n", "line 4: the last move was dropped as illegal: h13 is taken"),
        ("0,0,31\n-1\n", "0,0 is off the board"),
    ] {
        assert_reads(format!("Piskvorky 20x20, 11:11, 0\r\n8,8,0\r\n 1, 20\r\n{ending}"), NONE, "h13 a1", warning);
    }
    assert_eq!(
        gomoku("Piskvorky 15x15, 0:0, 0\n8,8,0\na\nb\n-1\n1,Renju2", NONE).0.start().options().rule,
        Rule::Renju
    );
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
fn a_cut_psq_says_so() {
    let file = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,12,340\n10,12,55\n-1\n";
    for end in file.find("9,12").unwrap()..file.find("-1").unwrap() {
        let (history, warnings) = gomoku(&file[..end], NONE);
        assert!(warnings.contains("cut short"), "{end}: {warnings}");
        assert!("h8 i4 j4".starts_with(&history.move_names().join(" ")), "{end}");
    }
    assert!(!gomoku(file, NONE).1.contains("cut"));
}

#[test]
fn rec_counts_from_zero_if_piskvork_wrote_it() {
    assert_reads("5star\r\nNova\r\n10,10,15\r\n1,20,640\r\n0\r\n", NONE, "j11 a1", "20 was assumed");
    assert_reads("5star\nNova\n10,10,15\n", NONE, "j11", "counted from 1");
    assert_reads("pbrain-one.exe\nTWO.ZIP\n10,10,15\n", NONE, "k10", "counted from 0");
    for names in ["pbrain-one.exe\nTWO.ZIP", "homo-1\nhomo-2"] {
        let (history, warnings) = gomoku(format!("{names}\n4,6,15\n-1\n"), NONE);
        assert_eq!((history.move_names(), warnings.contains("counted")), (vec!["e14".to_owned()], false));
    }
    assert_reads("5star\nNova\n10,10,15\n0,19,640\n", NONE, "k10 a1", "20 was assumed");
    assert_reads("A\nB\n10,10,15\n9,1", NONE, "j11", "cut short");
    assert_refused("A\nB\n10,10,15\nC\n9,9,0\n", NONE, "line 4: \"C\" is not a move");
}

#[test]
fn sav_gives_rows_before_columns() {
    assert_reads("19\r\n19\r\n2\r\n0 1\r\n18 3\r\n", NONE, "b19 d1", "freestyle");
    assert_reads("15\n15\n0\n", NONE, "", "");
    assert_refused("15\n15\n3\n7 7\n6 8\n", NONE, "announces 3 moves and holds 2; it may be cut short");
    assert_refused("15\n20\n1\n7 7\n", NONE, "square");
    assert_refused("15\n15\n1\n7 15\n", NONE, "off the board");
}

#[test]
fn a_binary_pos_is_read_whatever_letter_its_length_looks_like() {
    assert_reads([3, 112, 0, 224], NONE, "h8 a15 o1", "");
    assert_refused([3, 112, 230, 224], NONE, "byte 2: move 2: 230 is off the board");
    for count in 1..=60 {
        let history = random_game::<Tournament>(GomokuOptions::default().into(), count, count as u64);
        let names = history.move_names();
        let cells = names.iter().map(|name| crate::rules::Cell::parse(name, 15).unwrap().index(15) as u8);
        let file: Vec<u8> = [names.len() as u8].into_iter().chain(cells).collect();
        assert_reads(file, NONE, &names.join(" "), "");
    }
}

#[test]
fn a_library_gives_its_main_line() {
    let library = |tree: &[u8]| [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], tree].concat();
    assert_reads(library(b"\0\0\x78\x80\x01\0\xef\x40\x11\x40"), NONE, "h8 a15 o1", "other lines were dropped");
    // A comment, then a comment and a label, then an old comment.
    let noted = b"\x78\x08good\0\x55\x01\x09\0\x01yes\0A\0\x02\x20ol\xe4\0\xef\x40";
    assert_reads(library(noted), NONE, "h8 a15 b15 o1", "comments and labels");
    assert_reads(library(b"\x78\0\x01"), NONE, "h8", "cut short");
    assert_reads(library(b"\x78\x08goo"), NONE, "h8", "cut short");
    // A saved position has no mark at its end, and its moves may keep the flags of siblings that were left out.
    assert!(!gomoku(library(b"\x78\0\x01\x80\xef\0"), NONE).1.contains("cut"));
    // A label before a move, a label in place of one, and a label with two moves under it.
    assert_reads(library(b"\x78\0\x01\xc3\0\x01A\0\xef\x40"), NONE, "h8 o1", "labels");
    assert_reads(library(b"\x78\x80\x01\x43\0\x01A\0\xef\x40"), NONE, "h8", "other lines");
    assert_reads(library(b"\x78\0\x01\x83\0\x01A\0\x02\xc0\x03\x40\xef\x40"), NONE, "h8 o1", "labels");
    assert_refused(library(b"\x78\0\x78\0\x01\x40"), NONE, "byte 22: move 2: h8 is taken");
    assert_refused(b"\xffRenLib\xff\x03", NONE, "whole header");
}

#[test]
fn renjunet_gives_each_game_its_rule_and_result() {
    let file = r#"
        <?xml version="1.0" encoding="UTF-8"?>
        <database><!-- <game><move>a1</move></game> -->
        <rules><rule id="1" name="RIF" category="1"><info>a &amp; b</info></rule><rule id="7" name="Swap 2" category="2"/></rules>
        <games><game id="1" rule="1" bresult="0">
          <move>h8 h9
          i10</move><info>a move</info></game>
        <game id="2" rule='7' bresult="0.5"><move>a1</move></game></games></database>"#;
    let rule = |history: History<Tournament>| history.start().options().rule;
    assert_eq!(rule(assert_reads(file, NONE, "h8 h9 i10", "2 games")), Rule::Renju);
    assert_eq!(rule(assert_reads(file, SECOND, "a1", "2 games")), Rule::Standard);
    // Without the table of rules, the rule is known by its usual id or by the moves.
    let past_a_foul = "g8 a1 i8 c1 h9 e1 h7 g1 h8 o1";
    for (id, assumed) in [(7, "standard was assumed"), (99, "freestyle was assumed")] {
        assert_reads(format!("<game rule='{id}'><move>{past_a_foul}</move></game>"), NONE, past_a_foul, assumed);
    }
    assert_refused(&file[..file.find("i10").unwrap()], NONE, "cut short");
    assert_refused(file.replace("h9", "nine"), NONE, "line 6, column 20: \"nine\" is not a move");
}

#[test]
fn playok_keeps_the_stones_of_a_swap() {
    let tags = "[Event \"?\"]\r\n[Black \"move\"]\r\n[GameType \"61,15\"]\r\n\r\n";
    let swapped = format!("{tags}1. h8 h9 2. c3 black 3. -- d10 4.\r\ne9 0-1\r\n");
    let history = assert_reads(&swapped, NONE, "h8 h9 c3 d10 e9", "choices of colour");
    assert_eq!(history.start().options().rule, Rule::Standard);
    assert_reads(format!("{swapped}\n{tags}1. a1 1-0"), SECOND, "a1", "2 games");
    assert_reads("1. c3 d5 2. k4 white 3. -- e6 4. e7 1-0", NONE, "c3 d5 k4 e6 e7", "standard was assumed");
    assert_refused("1. c3 white d5", NONE, "not a move");
    assert_reads(format!("{tags}1. a1"), NONE, "a1", "cut short");
    assert_refused("[GameType \"20,W,10,10\"]\n1. 32-28", NONE, "another game");
}
