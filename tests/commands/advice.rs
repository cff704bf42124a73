//! `analyse` and `review`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_has, assert_refused, command, printed};

const NIM: &str = r#"{"game": "nim", "seed": 1, "nodes": 1}"#;

/// The exit code, the output and the error output of a command that runs in a folder with these files.
fn run_with(files: &[(&str, &str)], arguments: &str) -> (Option<i32>, String, String) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = command(&arguments.split(' ').collect::<Vec<_>>()).current_dir(&folder).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyses_come_in_order_and_are_the_same_on_any_number_of_threads() {
    let gomoku = |seed| json!({"game": "gomoku", "moves": ["h8", "h9"], "nodes": 100 + 10 * seed, "seed": seed});
    let tictactoe = |seed| json!({"game": "tictactoe", "nodes": 1, "seed": seed});
    let line = |seed| format!("{}\n", if seed % 60 == 0 { gomoku(seed) } else { tictactoe(seed) });
    let requests: String = (0..300).map(line).collect();
    let [one, three] = ["1", "3"].map(|threads| {
        let (code, answers, _) = run_with(&[("in", &requests)], &format!("analyse in --threads {threads}"));
        assert_eq!(code, Some(0));
        answers
    });
    assert_eq!(one, three);
    assert!(json_lines(&three).iter().map(|answer| answer["seed"].as_u64().unwrap()).eq(0..300));
}

#[test]
fn a_refused_line_gets_a_problem_in_its_place() {
    let requests = format!("{NIM}\n\n{{\"game\": \"chess\"}}\nh8 h9\n{}\n{NIM}", "x".repeat(200_000));
    let (code, answers, errors) = run_with(&[("in", &requests)], "analyse in");
    let answers = json_lines(&answers);
    let codes: Vec<&str> = answers.iter().map(|answer| answer["code"].as_str().unwrap_or("none")).collect();
    assert_eq!((code, codes), (Some(1), vec!["none", "invalid_request", "malformed_json", "too_large", "none"]));
    assert_eq!(answers[0], answers[4]);
    assert_has(&errors, &["3 requests", "line 3", "chess"]);
    assert_refused("analyse no-such-file", "cannot read no-such-file");
}

#[test]
fn requests_are_read_as_windows_saves_them() {
    let clean = printed(&mut command(&["analyse"]), format!("{NIM}\n{NIM}\n"));
    let saved = format!("\u{feff}{NIM}\r\n\r\n\u{feff}{NIM}\r\n");
    for bytes in [saved.clone().into_bytes(), saved.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(printed(&mut command(&["analyse"]), bytes), clean);
    }
}

#[test]
fn a_program_gets_each_answer_before_it_asks_again() {
    let mut child = command(&["analyse"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_ref().unwrap(), "{NIM}").unwrap();
        assert_has(&answers.next().unwrap().unwrap(), &[r#""game":"nim""#]);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn records_are_reviewed_in_order_for_people_or_as_json() {
    let lost = "(;FF[4]GM[4]SZ[9]PB[Ann]PW[Bo];B[ce];W[aa];B[de];W[ac];B[ee];W[ia];B[fe];W[be];B[ge])";
    let files = [("lost.sgf", lost), ("notes.txt", "Buy milk."), ("short.txt", "h8 h9")];
    let arguments = "review lost.sgf notes.txt missing.sgf short.txt --time-ms 2";

    let (code, text, errors) = run_with(&files, arguments);
    assert_eq!(code, Some(1));
    assert_has(&text, &["lost.sgf: Gomoku, 9 by 9", "% for Ann (black)", "cost Bo (white) the game", "short.txt"]);
    assert_has(&errors, &["error: notes.txt", "error: missing.sgf", "note: short.txt", "15 was assumed", "2 of 4"]);

    let lines = json_lines(&run_with(&files, &format!("{arguments} --json")).1);
    let about = |line: &Value| json!([line["file"], line["code"], line["moves"].as_array().map(Vec::len)]);
    assert_eq!(
        lines.iter().map(about).collect::<Value>(),
        json!([
            ["lost.sgf", null, 9],
            ["notes.txt", "invalid_record", null],
            ["missing.sgf", "invalid_record", null],
            ["short.txt", null, 2]
        ])
    );
    assert_refused("review lost.sgf --lang xx", "xx");
}
