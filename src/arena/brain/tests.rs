use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The output for a script whose lines are separated by `|`.
fn output(script: &str) -> Vec<String> {
    let time = Duration::from_millis(5);
    let settings = BrainSettings { level: Level::FULL, time, threads: 1, most_threads: 2, seed: 1, network: None };
    let mut output = Vec::new();
    serve(settings, io::Cursor::new(script.replace('|', "\r\n")), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

fn answers(script: &str) -> Vec<String> {
    output(script).into_iter().filter(|line| !line.starts_with("MESSAGE")).collect()
}

/// The `MESSAGE` lines under `topic`, which Yixin-Board acts on, with each number replaced by `#`.
fn yixin_messages(topic: &str, script: &str) -> String {
    let lines = output(&format!("start 15 15|INFO rule 1|INFO max_node 2000|{script}"));
    assert!(!lines.iter().any(|line| line.starts_with("ERROR")), "{lines:?}");
    let masked =
        |line: &str| line.split(' ').map(|word| word.parse::<u8>().map_or(word, |_| "#")).collect::<Vec<_>>().join(" ");
    lines
        .iter()
        .filter_map(|line| line.strip_prefix(&format!("MESSAGE {topic} ")))
        .map(masked)
        .collect::<Vec<_>>()
        .join("|")
}

/// Each answer's first word, or `move`.
fn kinds(script: &str) -> String {
    let kind = |answer: &String| match numbers::<2>(answer) {
        Some(_) => "move".to_owned(),
        None => answer.split(' ').next().unwrap().to_owned(),
    };
    answers(script).iter().map(kind).collect::<Vec<_>>().join(" ")
}

const MY_FOUR: &str = "4,3,1|5,3,1|6,3,1|7,3,1|3,3,2|0,19,2|19,19,2|19,0,2";

#[test]
fn coordinates_count_from_the_top_left_and_stones_come_in_any_order() {
    assert_eq!(answers(&format!("START 20|BOARD|{MY_FOUR}|DONE")), ["OK", "8,3"]);
}

#[test]
fn a_board_with_uneven_counts_is_played() {
    assert_eq!(answers("START 15|BOARD|4,3,1|5,3,1|6,3,1|7,3,1|3,3,2|DONE"), ["OK", "8,3"]);
    assert_eq!(answers("START 15|BOARD|4,3,2|5,3,2|6,3,2|7,3,2|3,3,1|DONE"), ["OK", "8,3"]);
}

#[test]
fn takeback_returns_to_an_earlier_position() {
    let script = format!("START 20|BOARD|{MY_FOUR}|DONE|TAKEBACK 8,3|TAKEBACK 19,0|TURN 10,10");
    assert_eq!(answers(&script), ["OK", "8,3", "OK", "OK", "8,3"]);
}

#[test]
fn the_rule_decides_whether_six_win() {
    let board = "BOARD|2,7,1|3,7,1|4,7,1|6,7,1|7,7,1|0,14,2|0,13,2|0,12,2|0,11,2|14,0,2|DONE";
    for (rule, mv) in [(0, "5,7"), (1, "0,10"), (4, "0,10"), (8, "5,7"), (9, "0,10")] {
        assert_eq!(answers(&format!("INFO rule {rule}|START 15|{board}")), ["OK", mv]);
    }
}

#[test]
fn bad_commands_get_one_error_and_change_nothing() {
    for bad in [
        "START 3",
        "START 23",
        "START",
        "START -1",
        "RECTSTART 20,15",
        "TURN 20,0",
        "TURN -1,0",
        "TURN 4,3",
        "TURN x",
        "TAKEBACK 9,9",
        "BEGIN",
        "BOARD|1,1,1|1,1,2|DONE",
        "BOARD|1,1,3|2,2|DONE",
        "BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|0,5,1|2,5,1|4,5,1|6,5,1|DONE",
        "SWAP2BOARD|7,7|DONE",
        "SWAP2BOARD|7,7|7,7|1,1|DONE",
        "YXNBEST",
        "YXNBEST 0",
        "yxswap2step2",
        "yxsoosorvstep1",
        "yxsoosorvstep4 9|7,7|7,8|7,9|1,1|done",
        "INFO rule 3|TURN 9,9|INFO rule 0",
        "INFO max_memory 1000|TURN 9,9|INFO max_memory 0",
    ] {
        let answers = answers(&format!("START 20|BOARD|{MY_FOUR}|DONE|TAKEBACK 8,3|TAKEBACK 19,0|{bad}|TURN 9,9"));
        assert!(
            matches!(&answers[4..], [error, mv] if error.starts_with("ERROR ") && mv == "8,3"),
            "{bad}: {answers:?}"
        );
    }
    assert_eq!(
        kinds("BEGIN|TURN 1,1|RESTART|BOARD|1,1,1|DONE|FLY|SWAP2BOARD|7,7|DONE"),
        "ERROR ERROR ERROR ERROR UNKNOWN ERROR"
    );
}

#[test]
fn info_is_never_answered_and_nothing_follows_end() {
    assert_eq!(
        kinds("INFO|INFO rule 2|INFO folder C:\\a b|INFO evaluate 1,1|INFO time_left x||START 15|END|ABOUT"),
        "OK"
    );
    assert_eq!(kinds("START 15|BOARD|7,7,2|END|DONE"), "OK");
}

#[test]
fn piskvork_and_c_gomoku_cli_are_understood() {
    let piskvork = "START 20|INFO max_memory 83886080|INFO timeout_match 180000|INFO timeout_turn 10|INFO game_type 1|\
                    INFO rule 0|INFO time_left 179990|INFO folder C:\\data|BEGIN|INFO time_left 179980|TURN 0,0|RESTART|END";
    assert_eq!(kinds(piskvork), "OK move move OK");
    let cli = "START 15|INFO rule 4|INFO timeout_match 0|INFO max_node 500|INFO max_memory 367001600|INFO thread_num 9|\
               INFO time_left 2147483647|BOARD|7,7,2|DONE|START 15|BEGIN";
    assert_eq!(kinds(cli), "OK move OK move");
}

#[test]
fn yixin_board_gets_forbidden_points_and_can_stop_a_search() {
    let board = "start 15 15|yxboard|6,5,1|0,0,2|8,5,1|0,2,2|7,4,1|0,4,2|7,6,1|0,6,2|done";
    let script = format!("yxshowinfo|INFO rule 2|INFO max_node -1|{board}|yxshowforbid|turn 7,5");
    assert_eq!(answers(&script), ["OK", "FORBID 0705.", "ERROR 7,5 is forbidden to black in renju"]);
    assert_eq!(kinds("start 15 15|INFO timeout_turn 100000000|turn 7,7|yxstop"), "OK move");
    assert_eq!(kinds("START 15|INFO timeout_turn 100000000|TURN 7,7|END"), "OK move");
}

#[test]
fn swap2board_is_answered_in_each_of_its_three_cases() {
    let answer = |stones: &str| answers(&format!("START 15|INFO max_node 2000|SWAP2BOARD|{stones}|DONE")).remove(1);
    assert!(numbers::<6>(&answer("")).is_some());
    assert_eq!(answer("7,7|0,0|7,8"), "SWAP");
    assert!(numbers::<2>(&answer("0,0|7,7|14,14")).is_some());
    assert_eq!(answer("7,7|0,0|7,8|14,0|8,6"), "SWAP");
    assert!(numbers::<2>(&answer("0,0|7,7|14,14|7,8|0,14")).is_some());
    assert_eq!(kinds("START 15|SWAP2BOARD|7,7|0,0|7,8|DONE|TURN 7,7|TURN 7,9"), "OK SWAP ERROR move");
}

#[test]
fn yixin_board_plays_swap2() {
    let said = |script| yixin_messages("SWAP2", script);
    assert_eq!(said("yxswap2step1"), "MOVE1 # #|MOVE2 # #|MOVE3 # #");
    assert_eq!(said("yxboard|7,7,2|0,0,1|7,8,2|done|yxswap2step2"), "SWAP1 YES");
    assert_eq!(said("yxboard|0,0,2|7,7,1|14,14,2|done|yxswap2step2"), "SWAP1 NO");
    assert_eq!(said("yxboard|7,7,2|0,0,1|7,8,2|14,0,1|8,6,2|done|yxswap2step3"), "SWAP2 YES");
}

#[test]
fn yixin_board_plays_soosyrv() {
    let said = |script| yixin_messages("SOOSORV", script);
    assert_eq!(said("yxsoosorvstep1"), "MOVE1 # #|MOVE2 # #|MOVE3 # #");
    assert_eq!(said("yxsoosorvstep2|7,7|7,6|8,6|done"), "SWAP1 Y");
    assert_eq!(said("yxsoosorvstep3|7,7|7,6|8,6|done"), "MOVE4 # # #");
    assert_eq!(said("yxsoosorvstep4 1|7,7|7,6|8,6|0,0|done"), "SWAP2 N");
    assert_eq!(said("yxsoosorvstep5 2|7,7|7,6|8,6|0,0|done"), "MOVE5 REFRESH|MOVE5 # #|MOVE5 # #|MOVE5 DONE");
    let picked = output("start 15 15|INFO max_node 2000|yxsoosorvstep6|7,7|7,6|7,5|7,8|6,7|8,7|0,1|done");
    assert_eq!(picked.last().unwrap(), "MESSAGE SOOSORV MOVE5C 0 1");
}

#[test]
fn yixin_board_is_told_the_threads() {
    assert_eq!(output("yxshowinfo"), ["MESSAGE INFO MAX_THREAD_NUM 2"]);
}

/// The words of each search report, after `MESSAGE`.
fn reports(lines: &[String]) -> Vec<Vec<&str>> {
    lines
        .iter()
        .filter(|line| line.starts_with("MESSAGE depth "))
        .map(|line| line.split(' ').skip(1).collect())
        .collect()
}

#[test]
fn each_depth_is_reported_up_to_max_depth() {
    let lines = output("START 15|INFO timeout_turn 60000|INFO max_depth 4|TURN 7,7");
    let reports = reports(&lines);
    let depths: Vec<&str> = reports.iter().map(|words| words[1].split_once('-').unwrap().0).collect();
    assert_eq!(depths, ["2", "4", "4"], "{lines:?}");
    for words in &reports {
        assert_eq!([0, 2, 4, 6, 8, 10].map(|index| words[index]), ["depth", "ev", "n", "n/ms", "tm", "pv"]);
        assert!([3, 5, 7, 9].iter().all(|&index| words[index].parse::<i64>().is_ok()), "{words:?}");
    }
    // The last message is a whole report, and its line starts with the move as pygomo names it.
    let [.., last, mv] = &lines[..] else { panic!("{lines:?}") };
    let [x, y] = numbers(mv).unwrap();
    let line = format!(" pv {}{}", char::from(b'a' + x as u8), y + 1);
    assert!(last.starts_with("MESSAGE depth 4-") && last.contains(&line), "{lines:?}");
}

#[test]
fn a_proof_is_reported_as_a_mate() {
    let ev = |board: &str| reports(&output(&format!("START 20|BOARD|{board}|DONE"))).pop().unwrap()[3].to_owned();
    assert_eq!(ev(MY_FOUR), "+M1");
    assert_eq!(ev("4,3,2|5,3,2|6,3,2|7,3,2|0,19,1|19,19,1|19,0,1"), "-M2");
}

#[test]
fn nbest_ends_with_each_line_once_and_the_best_last() {
    let lines = output("START 15|INFO max_node 6000|YXBOARD|7,7,2|DONE|YXNBEST 3");
    let reports = reports(&lines);
    let last = &reports[reports.len() - 3..];
    assert_eq!(
        last.iter().map(|words| words[2..4].join(" ")).collect::<Vec<_>>(),
        ["multipv 3", "multipv 2", "multipv 1"]
    );
    assert!(last.is_sorted_by_key(|words| words[5].parse::<i32>().unwrap()), "{last:?}");
    let moves: std::collections::HashSet<&str> = last.iter().map(|words| words[13]).collect();
    assert_eq!(moves.len(), 3, "{last:?}");
    assert_eq!(kinds("START 5|INFO max_node 100|YXNBEST 1000|YXNBEST 1"), "OK move move");
}

#[test]
fn cells_are_named_as_the_manager_names_them() {
    // Yixin-Board shows the stones 7,2 to 7,5 as C8 to F8.
    let stones = "7,2,1|7,3,1|7,4,1|7,5,1|7,1,2|0,0,2|0,2,2|0,4,2";
    for (script, five, played) in [
        (format!("yxshowinfo|START 15 15|board|{stones}|done"), "c8, d8, e8, f8, g8", "g8"),
        (format!("START 15|YXBOARD|{stones}|DONE|yxnbest 1"), "c8, d8, e8, f8, g8", "g8"),
        (format!("START 15|YXBOARD|{stones}|DONE|YXNBEST 1"), "h7, h6, h5, h4, h3", "h7"),
    ] {
        let lines = output(&script);
        let said = lines.join("\n");
        assert!(
            five.split(", ").all(|cell| said.contains(cell)) && said.ends_with(&format!("pv {played}\n7,6")),
            "{said}"
        );
        assert_eq!(said.contains("MESSAGE REALTIME BEST 7,6"), played == "g8");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_commands_leave_the_brain_listening(lines in prop::collection::vec(
        "(START|TURN|TURN|TAKEBACK|PLAY) -?[0-7](,[0-7])?|BEGIN|RESTART|BOARD|SWAP2BOARD|yxswap2step[0-4]|YXNBEST [0-2]|DONE|[0-5],[0-5](,[1-3])?|INFO rule [0-9]|\\PC{0,9}",
        0..40,
    )) {
        let answers = answers(&format!("INFO timeout_turn 0|START 6|{}|DONE|ABOUT", lines.join("|")));
        prop_assert!(answers.last().unwrap().starts_with("name="));
    }
}
