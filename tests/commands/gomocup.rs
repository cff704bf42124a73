use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn both_binaries_answer_each_command_before_the_next_is_sent() {
    for mut brain in [command(&["gomocup"]), Command::new(BRAIN)] {
        let mut child = brain.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut answers = output.lines().map(Result::unwrap).filter(|line| !line.starts_with("MESSAGE"));
        for (commands, answer) in [
            ("START 20", "OK"),
            ("INFO timeout_turn 20\r\nINFO colour blue\r\nABOUT", "name=\"Counterplay\""),
            ("BOARD\r\n0,1,2\r\n9,9,1\r\n0,2,2\r\n0,0,1\r\n0,3,2\r\n19,19,1\r\nDONE\r\nRESTART", ""),
            ("", "OK"),
            ("BOARD\r\n0,1,2\r\n9,9,1\r\n0,2,2\r\n0,0,1\r\n0,3,2\r\n19,19,1\r\n0,4,2\r\nDONE", "0,5"),
            ("TURN 0,5", "ERROR"),
            ("DANCE", "UNKNOWN"),
        ] {
            write!(input, "{commands}\r\n").unwrap();
            let got = answers.next().unwrap();
            assert!(got.starts_with(answer), "{commands:?} got {got:?}");
        }
        write!(input, "END\r\n").unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(answers.next(), None);
    }
}

#[test]
fn the_end_of_input_and_bytes_that_are_not_text_do_no_harm() {
    let input = [b"\xfe\xfd\n".as_slice(), &[b'9'; 50_000], b"\nSTART 15"].concat();
    let output = printed(&mut Command::new(BRAIN), input);
    assert_has(&output, &["UNKNOWN", "UNKNOWN", "OK\n"]);
    assert!(output.len() < 300, "{output}");
}

#[test]
fn a_level_and_a_seed_repeat_a_game() {
    let game = || {
        let script = "START 15\nBEGIN\nTURN 0,0\nTURN 0,14\n";
        let said = printed(&mut command(&["gomocup", "--level", "3", "--seed", "9"]), script);
        // A report's speed and time are the machine's.
        said.lines().map(|line| line.split(" n/ms ").next().unwrap()).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(game().lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count(), 3);
    assert_eq!(game(), game());
    assert_refused("gomocup --level 11", "1 to 10");
}
