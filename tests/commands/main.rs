//! The commands that need no server, run as the real binaries.

#[cfg(feature = "server")]
mod advice;
mod arena;
mod gomocup;
mod networks;
mod play;
#[cfg(unix)]
mod programs;

use std::io::Write;
use std::process::{Command, Stdio};

const COUNTERPLAY: &str = env!("CARGO_BIN_EXE_counterplay");
const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-counterplay");

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(COUNTERPLAY);
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// What a command that succeeds prints, given `input`.
#[track_caller]
fn printed(command: &mut Command, input: impl AsRef<[u8]>) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(arguments: &str, cause: &str) {
    let output = command(&arguments.split(' ').collect::<Vec<_>>()).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {:?}", output.status);
    assert_has(&String::from_utf8_lossy(&output.stderr), &[cause]);
}

/// `text` holds each of `parts`, in this order.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1);
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = printed(&mut command(&["completions", shell]), "");
        assert!(script.contains("gomocup") && script.contains("two-players"), "{shell}");
    }
    assert_refused("completions csh", "bash");
}
