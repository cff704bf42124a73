//! The arena against shell scripts that speak its two protocols, mostly badly.

use std::fs;
use std::process::Output;

use super::*;

/// Two games against `random` from an opening in the bottom right. The script's `move` function
/// fills the top row unless `cases`, which come before the usual answers, say otherwise.
fn against_random(cases: &str, grace_ms: &str) -> (String, String) {
    from_opening("v1 u1", cases, &["--grace-ms", grace_ms])
}

fn from_opening(opening: &str, cases: &str, flags: &[&str]) -> (String, String) {
    let script = format!(
        r#"move() {{ echo "$x,0"; x=$((x + 1)); }}
        while read -r line; do
            line=${{line%?}}
            echo "$line" >> heard.txt
            case $line in
                {cases}
                START*|RESTART) x=0; echo OK ;;
                ABOUT) echo 'name="mock"' ;;
                DONE|TURN*) move ;;
                END) exit ;;
            esac
        done"#
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mock.sh"), script).unwrap();
    fs::write(folder.path().join("book.txt"), opening).unwrap();
    let mock = "program=sh,arg=mock.sh,name=mock,time-ms=20,info.Mood=a,,b";
    let arguments = ["arena", mock, "random", "--size", "22", "--games", "2", "--openings", "book.txt"];
    let report = printed(command(&arguments).args(flags).current_dir(&folder), "");
    (report, fs::read_to_string(folder.path().join("heard.txt")).unwrap())
}

const PATIENT: &str = "60000";

#[test]
fn a_program_hears_the_protocol() {
    let (report, heard) = against_random("", PATIENT);
    assert_has(&report, &["2 won", "moves     10", "forfeits  0"]);
    let first_game =
        ["START 22\nINFO rule 0\nINFO timeout_turn 20\n", "INFO Mood a,b\n", "BOARD\n21,21,1\n20,21,2\nDONE\n"];
    assert_has(&heard, &[&first_game[..], &["TURN ", "RESTART\n", "BOARD\n21,21,2\n20,21,1\n", "END\n"]].concat());
}

#[test]
fn a_program_plays_swap2() {
    let flags = ["--opening", "swap2", "--seed", "2", "--grace-ms", PATIENT];
    for answer in ["SWAP", "9,9", "9,9 11,11"] {
        let cases = format!(
            r#"SWAP2BOARD*) read -r a; read -r b; read -r c; read -r d; echo "$a" >> heard.txt
            case $d in DONE*) echo '{answer}' ;; *) read -r e; read -r f; echo SWAP ;; esac ;;"#
        );
        let (report, heard) = from_opening("v1 u1 t1", &cases, &flags);
        assert_has(&report, &["2 won", "forfeits  0", "forfeits  0"]);
        assert_has(&heard, &["SWAP2BOARD\n21,21", "\nBOARD\n21,21,"]);
    }
    let (report, _) = from_opening("v1 u1 t1", "DONE) echo 1,1 2,2 3,3 ;;", &flags);
    assert_has(&report, &["6 numbers do not answer swap2 after 3 stones"]);
}

#[test]
fn quirks_do_not_cost_a_game() {
    for cases in [
        r"DONE|TURN*) printf 'MESSAGE 1,1\rDEBUG x\r\nthinking hard\n\n'; move ;;",
        "RESTART|ABOUT) echo UNKNOWN ;;",
        "ABOUT) ;;",
        "*Mood*) echo 'ERROR no such key'; echo UNKNOWN ;;",
        r#"DONE|TURN*) echo "SUGGEST $x,0" ;; PLAY*) move ;;"#,
        // It drops the command that follows its move.
        "DONE|TURN*) move; read -r line ;;",
        "END) exec sleep 600 ;;",
    ] {
        assert_has(&against_random(cases, PATIENT).0, &["2 won", "forfeits  0", "forfeits  0"]);
    }
}

#[test]
fn a_program_that_crashes_hangs_or_cheats_forfeits() {
    for (cases, grace_ms, cause) in [
        ("TURN*) exit 3 ;;", PATIENT, "crashed: exit status: 3"),
        ("START*) echo 'ERROR too big' ;;", PATIENT, "refused to play: \"ERROR too big\""),
        ("DONE) echo 21,21 ;;", PATIENT, "moved illegally: v1 is taken"),
        ("DONE) echo 22,-1 ;;", PATIENT, "moved illegally: 22,-1 is off the board"),
        ("DONE) exec sleep 600 ;;", "50", "ran out of time: no answer in 70 ms"),
        ("DONE) exec yes MESSAGE ;;", "50", "ran out of time"),
    ] {
        let [first, second] = [1, 2].map(|game| format!("game {game}: {cause}"));
        assert_has(
            &against_random(cases, grace_ms).0,
            &["2 lost", "mock", "forfeits  2", &first, &second, "forfeits  0"],
        );
    }
}

/// Runs the arena in a folder with the script `mock.sh`, which asks for JSON lines and runs `turn` for each position.
/// Returns the arena's output, and the lines that the script heard.
fn with_json_script(turn: &str, arguments: &str) -> (Output, String) {
    let script = format!(
        r#"while read -r line; do
            echo "$line" >> heard.txt
            case $line in START*) echo JSON ;; END*) exit ;; *) {turn} ;; esac
        done"#
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mock.sh"), script).unwrap();
    let mut arena = command(&["arena", "program=sh,arg=mock.sh,name=mock"]);
    let output = arena.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    (output, fs::read_to_string(folder.path().join("heard.txt")).unwrap())
}

#[test]
fn a_program_plays_each_game_over_json_lines() {
    let first_legal = r#"echo 'COUNT doubts'; echo 'error is 0'; echo 'move is hard'; rest=${line#*legal_moves\":\[\"}; echo "MOVE ${rest%%\"*}""#;
    for (flags, start, expected) in [
        ("--game nim --heaps 2,3", "START nim", r#"{"board":{"heaps":[2,3]},"options":{"misere":true}}"#),
        ("--game tictactoe", "START tictactoe", r#"{"board":{"rows":["...","...","..."]},"you":"x","moves":[]}"#),
        ("--size 9 --rule renju --opening-moves 1", "START 9", r#"{"options":{"rule":"renju"},"you":"x"}"#),
    ] {
        let (output, heard) = with_json_script(first_legal, &format!("random --games 2 --grace-ms {PATIENT} {flags}"));
        let questions = heard.lines().filter(|line| line.starts_with('{')).count();
        let counted = format!("counted   doubts: {questions}\n  forfeits  0");
        assert_has(&String::from_utf8_lossy(&output.stdout), &[&format!("moves     {questions},"), &counted]);
        assert!(heard.starts_with(start) && heard.ends_with("END\r\n"), "{heard}");
        let asked: Vec<serde_json::Value> = heard.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        for question in asked.iter().filter(|question| question["game"] != "nim") {
            assert_eq!(question["you"], ["x", "o"][question["moves"].as_array().unwrap().len() % 2]);
        }
        let question = &asked[0];
        for (key, value) in serde_json::from_str::<serde_json::Map<_, _>>(expected).unwrap() {
            match value.as_object() {
                Some(fields) => fields.iter().for_each(|(field, value)| assert_eq!(question[&key][field], *value)),
                None => assert_eq!(question[&key], value),
            }
        }
    }
}

#[test]
fn a_crash_shows_the_end_of_the_error_output_once() {
    let crash = r"seq 50000 >&2; printf 'line 7:\n  \033[2Jno such cell\n' >&2; exit 1";
    let (output, _) = with_json_script(crash, &format!("random --game nim --games 4 --grace-ms {PATIENT}"));
    let report = String::from_utf8(output.stdout).unwrap();
    assert_has(&report, &["game 1: crashed: exit status: 1\n", "| 50000\n      | line 7:\n", "game 4: crashed"]);
    assert!(report.matches("no such cell").count() == 1 && report.len() < 2000 && !report.contains('\x1b'), "{report}");

    let (output, _) = with_json_script(crash, &format!("--game nim --json --grace-ms {PATIENT}"));
    assert!(output.stdout.is_empty() && !output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), &["mock finished no game", "no such cell"]);
}

#[test]
fn a_program_that_hangs_is_withdrawn_from_each_match_of_a_round_robin() {
    let (output, heard) = with_json_script(":", "random perfect --game nim --games 50 --initial-ms 300 --grace-ms 0");
    let report = String::from_utf8(output.stdout).unwrap();
    assert_has(&report, &["0.0%", "mock", "forfeits  100", "game 6: ran out of time", "game 7: was withdrawn"]);
    assert_eq!(heard.matches("START").count(), 12);
}

#[test]
fn a_slow_program_is_told_how_to_get_longer() {
    let (output, _) = with_json_script(":", "--game nim --time-ms 20 --grace-ms 0");
    assert_has(&String::from_utf8_lossy(&output.stderr), &["no answer in 20 ms", "FILE,time-ms=5000"]);
}

#[test]
fn a_program_is_found_by_its_bare_name_and_beside_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("class");
    fs::create_dir(&class).unwrap();
    std::os::unix::fs::symlink(BRAIN, class.join("pupil")).unwrap();
    fs::write(class.join("cy.sh"), "exec ./pupil --level=1 --seed=1").unwrap();
    let table = "name;side\nAnn;pupil,arg=--level=6,arg=--seed=1\nBo;random\nCy;program=sh,arg=cy.sh\n";
    fs::write(class.join("sides.csv"), table).unwrap();
    let flags = ["--games", "2", "--grace-ms", PATIENT];
    // From a lopsided opening, even level 1 can beat level 6.
    let round_robin = ["arena", "--sides", "class/sides.csv", "--balance", "2000"];
    let standings = printed(command(&round_robin).args(flags).current_dir(&folder), "");
    assert_has(&standings, &["100.0%", "Ann"]);
    assert!(!standings.contains("forfeits"), "{standings}");
    let nim = printed(command(&["arena", "pupil", "random", "--game", "nim"]).args(flags).current_dir(&class), "");
    assert_has(&nim, &["2 lost", "a Gomocup brain plays gomoku only"]);
}
