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
        "h8_i10_a1_o15",
        "#/h8i10a1o15",
        "\u{feff}\u{feff}h8 i10\n\u{feff}a1 o15\u{1a}\0\0",
        "```h8 i10\na1 o15\n```",
        "```h8 i10 a1 o15```",
        "```text\nＨ８，ｉ１０、a1　o15\n```",
    ] {
        assert_reads(file, NONE, "h8 i10 a1 o15", "bottom left");
    }
    assert_reads("h8 i10 a1", ImportOptions { origin: Some(Origin::TopLeft), ..NONE }, "h8 i6 a15", "15 was assumed");
    assert_refused("h8 i9\n j9 hello", NONE, "line 2, column 5: \"hello\" is not a move");
    assert_refused("h8 \x1b[1mi9", NONE, "column 4");
    assert_refused("h8 t20", NONE, "give a larger size");
    assert_refused("h8 h8", NONE, "move 2: h8 is taken");
}

#[test]
fn lines_of_moves_are_one_game_unless_they_cannot_be() {
    assert_reads("h8 i9 j9\na1 a2", NONE, "h8 i9 j9 a1 a2", "read as one game");
    assert_reads("h8 i9 j9\na1 a2", SECOND, "a1 a2", "2 games");
    assert_reads("h8 i9 j9 # game 1\nh8 a2", NONE, "h8 i9 j9", "line 2: \"h8\" comes again");
    assert_reads("h8 i9 j9\na1 i9 h8\nb2 a1 c3", NONE, "h8 i9 j9", "3 games");
    assert_refused("a1 b2 c3\nd4 e6 f6\ng7 b2 h8", NONE, "line 3, column 4: move 8: b2 is taken");
}

#[test]
fn play_past_the_end_shows_the_rule_or_is_dropped() {
    let past_six = "c8 a1 d8 c1 e8 e1 g8 g1 h8 i1 f8 k1";
    assert_reads(past_six, NONE, past_six, "standard was assumed");
    let five = "c8 a1 d8 c1 e8 e1 f8 g1 g8";
    assert_reads(format!("{five} k1 k2"), NONE, five, "ended at move 9");
}

#[test]
fn a_list_in_another_encoding_reads_by_its_ascii_or_is_refused() {
    assert_reads(encoding_rs::GBK.encode("h8，i9，j9 # 黑棋").0, NONE, "h8 i9 j9", "not Unicode");
    assert_reads(encoding_rs::SHIFT_JIS.encode("h8，i9、C9").0, NONE, "h8 i9 c9", "not Unicode");
    assert_refused(encoding_rs::GBK.encode("ｈ８").0, NONE, "needs saving as UTF-8");
    assert_reads(b"h8\x96i9\xa0j9", NONE, "h8 i9 j9", "not Unicode");
    assert_reads("h8 i9\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), NONE, "h8 i9", "");
    // The second letter is Cyrillic.
    assert_refused(b"h8 \xe09 j9", NONE, "column 4");
}

#[test]
fn comments_give_each_game_its_size_and_rule() {
    let file = "a1b2c3\n# size 9, rule renju\na1s19c3\n# size\u{a0}19, rule standard\n# the size is wrong, rule renju";
    let history = assert_reads(file, SECOND, "a1 s19 c3", "2 games");
    assert_eq!(*history.start().options(), GomokuOptions::new(19, Rule::Standard).into());
}

#[test]
fn links_give_their_moves() {
    for link in [
        "https://www.gomocalc.com/#/h8i10a1",
        "See <gomocalc.com/#/H8I10A1>, please",
        "https://example.org/calc/#/h8i10a1",
        "https://www.playok.com/p/?g=gm+h8i10a1#2",
        "https://www.playok.com/p/?g=gm%2Bh8i10a1",
    ] {
        assert_reads(link, NONE, "h8 i10 a1", "15 was assumed");
    }
    let packed = "W0V2ZW50ICI/Il0KW0dhbWVUeXBlICI2MSwxNSJdCgoxLiBoOCBpMTAgMi4gYTEgd2hpdGUgMy4gLS0gYjIgMS0wCg==";
    assert_reads(format!("https://www.playok.com/p/?g=gm.{packed}#3"), NONE, "h8 i10 a1 b2", "choices of colour");
    assert_reads(format!("Look at playok.com/p/?g=gm.{packed}!"), NONE, "h8 i10 a1 b2", "choices of colour");
    let escaped = packed.replace('/', "%2f").replace('=', "%3D");
    assert_reads(format!("playok.com/p/?g=gm.{escaped}"), NONE, "h8 i10 a1 b2", "choices of colour");
    assert_refused(format!("playok.com/p/?g=gm.{}", &packed[..21]), NONE, "cut short");
    let off_the_board = "W0dhbWVUeXBlICI2MSwxNSJdCjEuIGg4IHo5IDEtMAo=";
    assert_refused(format!("A game:\nsee playok.com/p/?g=gm.{off_the_board}"), NONE, "line 2, column 5");
    assert_reads(format!("See:\nplayok.com/p/?g=gm.{packed}."), NONE, "h8 i10 a1 b2", "choices of colour");
    assert_reads(format!("(;GM[4]SZ[15]C[playok.com/p/?g=gm.{packed}];B[hh])"), NONE, "h8", "");
    assert_reads("gomocalc.com/#/h8\ngomocalc.com/#/a1", SECOND, "a1", "2 games");
    assert_refused("https://www.playok.com/p/?g=gm123456#38", NONE, "holds no moves");
    assert_refused("https://www.gomocalc.com/#/", NONE, "holds no moves");
    assert_refused("https://www.gomocalc.com/#/settings", NONE, "not a move");
    assert_refused("https://example.org/#/about", NONE, "not a record");
}

#[test]
fn a_comment_that_names_a_colour_is_no_swap() {
    assert_reads("1. h8 h9\n2. i8 # black threatens", NONE, "h8 h9 i8", "");
}
