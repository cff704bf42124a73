use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{log_of, random, seeded};
use crate::learn::tictactoe::{Log, NetworkTraining};

const PLAIN: &str = "\
move,board,weight,ply,player,fork_ply,total_plies
1,.........,0.3,0,x,3,7
2,x........,0.1,1,o,3,7
5,xo.......,0.3,2,x,3,7
9,xo..x....,0.1,3,o,3,7
7,xo..x...o,0.3,4,x,3,7
4,xo..x.x.o,0.1,5,o,3,7
3,xo.ox.x.o,0.3,6,x,3,7
5,.........,0.3,0,x,,5
1,....x....,0.1,1,o,,5
4,o...x....,0.3,2,x,,5
2,o..xx....,0.1,3,o,,5
6,oo.xx....,0.3,4,x,,5
";

/// The games of `PLAIN` as the Ruby program writes them, with no header.
fn ruby() -> String {
    let row = |line: &str| {
        let board = line.split(',').nth(1).unwrap();
        let cell = |(mark, number): (char, u8)| if mark == '.' { number.to_string() } else { format!(":{mark}") };
        let cells: Vec<String> = board.chars().zip(1..).map(cell).collect();
        line.replace(board, &format!("\"[{}]\"", cells.join(", "))).to_uppercase() + "\n"
    };
    PLAIN.lines().skip(1).map(row).collect()
}

fn read(log: impl AsRef<[u8]>) -> Result<String, String> {
    NetworkTraining::from_log(log.as_ref(), seeded(0))
        .map(|training| log_of(&training))
        .map_err(|error| error.to_string())
}

fn each_line(log: &str, change: impl Fn(&str) -> String) -> String {
    log.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let forms = [
        PLAIN.to_owned(),
        ruby(),
        ruby().replace('"', ""),
        ruby().replace(",\"", ", \"").replace("\",", "\" , "),
        PLAIN.split_once('\n').unwrap().1.to_owned(),
        PLAIN.replace(',', ";").replace("0.", "0,"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', "  ").replace("x    ", "x  -  ").replace("o    ", "o  -  "),
        each_line(PLAIN, |line| format!("\"{}\"", line.replace(',', "\", \""))).replace("0.", "0,"),
        format!("\"Our games\n{PLAIN}"),
        PLAIN.replace(',', " | "),
        PLAIN.replace("0.3", "\"0,30\"").replace(",7\n", ",7.0\n"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', ",,\n,,,\n\n"),
        PLAIN.replace(",,", ",nil,").replace("...", "…"),
        PLAIN.to_uppercase().replace('_', " "),
        PLAIN.trim_end().to_owned(),
        PLAIN.replace("board", "position"),
        format!("```csv\n{PLAIN}```\n"),
        format!("\u{feff}sep=,\nEach move and board, by the 5\" class\n\n{PLAIN}# the end\n\x1a"),
        format!("My games,,,,,,\n{}", ruby()),
        PLAIN.replace("5,.........", "\u{feff}move,board,weight,ply,player,fork_ply,total_plies\n5,........."),
        each_line(PLAIN, |line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(PLAIN, |line| line.split(',').rev().collect::<Vec<_>>().join(",") + ",note"),
        each_line(&ruby(), |line| format!(",{line}")),
    ];
    for form in forms {
        assert_eq!(read(&form).as_deref(), Ok(PLAIN), "{form}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&utf16[2..]).as_deref(), Ok(PLAIN));
    assert_eq!(read(utf16).as_deref(), Ok(PLAIN));
    assert_eq!(read([b"Parties jou\xe9es\n", PLAIN.as_bytes()].concat()).as_deref(), Ok(PLAIN));
}

#[test]
fn a_wrong_row_is_refused_with_its_line_and_cause() {
    let cases = [
        ("12,xo..x....,0.1,3,o,3,7", "move is \"12\""),
        ("5,xo..x....,0.1,3,o,3,7", "that cell is taken"),
        ("9,xo..x...,0.1,3,o,3,7", "nine cells"),
        ("9,xo...x...,0.1,3,o,3,7", "the move before leaves xo..x...."),
        ("9,.........,0.1,0,x,3,7", "stops unfinished"),
        ("9,xo..x....,heavy,3,o,3,7", "weight is \"heavy\""),
        ("9,xo..x....,NaN,3,o,3,7", "weight is \"NaN\""),
        ("9,xo..x....,-0.1,3,o,3,7", "from 0 to 1"),
        ("9,xo..x....,0.1,4,o,3,7", "ply is \"4\""),
        ("9,xo..x....,0.1,3,x,3,7", "o's turn"),
        ("9,xo..x....,0.1,3,o,soon,7", "fork_ply"),
        ("9,xo..x....,0.1,3,o,3,4", "total_plies"),
        ("9,xo..x....,0,1,3,o,3,7", "count of 8"),
        ("9,xo..x....", "count of 2"),
        ("9,\"xo..x....,0.1,3,o,3,7", "quote"),
    ];
    for (row, cause) in cases {
        for ending in ["\n", "\r\n", "\r"] {
            let log = format!("Title\n\n{PLAIN}").replace("9,xo..x....,0.1,3,o,3,7", row).replace('\n', ending);
            let refusal = read(log).unwrap_err();
            assert!(refusal.starts_with("line 7: ") && refusal.contains(cause), "{row}: {refusal}");
        }
    }
}

#[test]
fn a_wrong_first_row_is_not_taken_for_a_title() {
    for log in [ruby().replacen('1', "x", 1), ruby().replacen(", 9]", "]", 1), ruby().replacen("]\"", "]", 1)] {
        assert!(read(&log).unwrap_err().starts_with("line 1: "), "{log}");
    }
}

#[test]
fn a_log_with_no_whole_games_is_refused() {
    let cases = [
        ("", "no games"),
        ("move,board,weight\n", "no games"),
        ("{\"game\": \"tictactoe\"}", "no games"),
        ("move,board,ply\n1,.........,0\n", "line 1: the header has no column weight"),
        ("move,board,weight,Move\n", "two columns named move"),
        (PLAIN.trim_end().rsplit_once('\n').unwrap().0, "line 12: the log ends at move 4"),
    ];
    for (log, cause) in cases {
        assert!(read(log).unwrap_err().contains(cause), "{log}");
    }
}

#[test]
fn endless_input_is_refused_without_being_kept() {
    let cases = [
        (PLAIN.to_owned(), b'x', "line 14: it is longer"),
        (PLAIN.to_owned(), b',', "line 14: it is longer"),
        (format!("{PLAIN}\""), b'\n', "line 14: a quote"),
        (String::new(), b',', "line 1: it is longer"),
    ];
    for (start, byte, cause) in cases {
        let refusal = NetworkTraining::from_log(start.as_bytes().chain(std::io::repeat(byte)), seeded(0)).unwrap_err();
        assert!(refusal.to_string().starts_with(cause), "{refusal}");
    }
}

/// A game as the server downloads it. A move may name its seat, as `1,resign` does.
fn record(moves: &str) -> String {
    let row = |(ply, mv): (usize, &str)| match mv.contains(',') {
        true => format!("tictactoe,{ply},{mv}\n"),
        false => format!("tictactoe,{ply},{},{mv}\n", ply % 2),
    };
    "game,ply,seat,move\n".to_owned() + &moves.split(' ').enumerate().map(row).collect::<String>()
}

#[test]
fn joined_records_are_a_log() {
    let unplayed = "game,ply,seat,move\ntictactoe,,,\n".to_owned();
    let records = [record("a3 b3 b2 c1 a1 a2 c3"), unplayed, record("b2 a3 a2 b3 c2")];
    let saved = records.join("\u{feff}").replace(',', ";").replace('\n', "\r\n");
    let mixed = PLAIN.split("5,.........").next().unwrap().to_owned() + &records[2];
    let named = records.concat().replace("game,", "player_0,game,").replace("tictactoe,", "[bot one,tictactoe,");
    for form in [records.concat(), saved, mixed, named] {
        assert_eq!(read(&form).as_deref(), Ok(PLAIN), "{form}");
    }
}

#[test]
fn a_game_that_ended_early_is_weighed_by_its_result() {
    let records = record("b2 a3 c1 0,resign") + &record("a3 1,draw");
    let expected = "move,board,weight,ply,player,fork_ply,total_plies\n5,.........,0.1,0,x,,\n1,....x....,0.3,1,o,,\n\
        9,o...x....,0.1,2,x,,\nresign,o...x...x,0.1,3,x,,\n1,.........,0.2,0,x,,\ndraw,x........,0.2,1,o,,\n";
    assert_eq!(read(&records).as_deref(), Ok(expected));
    assert_eq!(read(expected).as_deref(), Ok(expected));
    let imported = record("b2 a3 c1 1,recorded") + &record("c3 ,aborted") + &record("a3 ,recorded");
    assert_eq!(read(imported).as_deref(), Ok(expected));
    let log = NetworkTraining::from_log(records.as_bytes(), seeded(0)).unwrap().log;
    assert_eq!(Log::from_bytes(&log.to_bytes()), Ok(log));
}

#[test]
fn a_wrong_record_is_refused_with_its_line_and_cause() {
    let whole = record("b2 a3 a2 b3 c2");
    let cases = [
        (record("b2 a3") + &whole, "line 5: the game before stops unfinished"),
        (whole.clone() + &record("b2 a3"), "line 9: the log ends at move 2"),
        ("game,setup_x,setup_o,ply,seat,move\ntictactoe,b2,,0,1,a1\n".into(), "line 2: this game starts from a set-up"),
        (record("b2 b2"), "line 3: b2 is taken"),
        (record("b2 0,a1"), "line 3: it is seat 1's move"),
        (whole.replace("tictactoe,1,1,a3\n", ""), "line 3: ply is \"2\" where 1 is due"),
        (whole.clone() + "game,size,rule,ply,seat,move\ngomoku,15,renju,0,0,h8\n", "line 8: game is \"gomoku\""),
    ];
    for (log, cause) in cases {
        let refusal = read(log).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_log_is_refused_or_read_as_whole_games(seed: u64, damage in prop::collection::vec((0..400usize, any::<u8>()), 1..4)) {
        let mut log = log_of(&random(4, seed)).into_bytes();
        damage.into_iter().for_each(|(place, byte)| log[place] = byte);
        match read(log) {
            Ok(clean) => prop_assert_eq!(read(&clean), Ok(clean)),
            Err(refusal) => prop_assert!(refusal.contains("line "), "{}", refusal),
        }
    }
}
