//! Runs the README's commands, as written, against a real server.
#![cfg(unix)]

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use support::{Answer, Method, Server};

const ADDRESS: &str = "http://localhost:8080";

/// The tests must not need curl, so this function takes its place. It hands the test its arguments on one line, each
/// ended by a NUL, and prints the line that comes back.
const CURL: &str = r#"exec 3>&1 4<&0 >/dev/null
curl() { printf '%s\000' "$@" | tr '\n' ' ' >&3; echo >&3; IFS= read -r answer <&4; printf '%s' "$answer"; }"#;

fn request_blocks(page: &str) -> Vec<&str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("sh\n"));
    blocks.filter(|block| block.contains("curl ")).collect()
}

/// Sends what curl would send for these arguments.
fn send<'a>(server: &Server, mut arguments: impl Iterator<Item = &'a str>) -> Answer {
    let (mut path, mut body, mut headers) = (None, None, Vec::new());
    while let Some(argument) = arguments.next() {
        match argument {
            "-s" => {}
            "-d" => body = arguments.next(),
            "-H" => headers.push(arguments.next().unwrap().split_once(": ").unwrap()),
            url if url.starts_with(ADDRESS) => path = url.strip_prefix(ADDRESS),
            other => panic!("the README gives curl {other}, which is neither {ADDRESS} nor a flag that is known here"),
        }
    }
    let mut request = server.request(if body.is_some() { Method::POST } else { Method::GET }, path.unwrap());
    if let Some(body) = body {
        request = request.body(body.to_owned());
        if !headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("content-type")) {
            headers.push(("content-type", "application/x-www-form-urlencoded"));
        }
    }
    Answer::of(headers.into_iter().fold(request, |request, (name, value)| request.header(name, value)))
}

#[test]
fn the_readme_starts_a_game_and_gets_a_reply() {
    let server = Server::start();
    let script = format!("{CURL}\n{}", request_blocks(include_str!("../README.md")).concat());
    let mut shell = Command::new("sh");
    shell.args(["-euc", &script]).current_dir(server.folder()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut shell = shell.spawn().unwrap();
    let mut answers = shell.stdin.take().unwrap();
    let mut has_reply = false;
    for call in BufReader::new(shell.stdout.take().unwrap()).lines().map(Result::unwrap) {
        let answer = send(&server, call.split_terminator('\0'));
        assert!(answer.status < 300, "{call:?} was answered {}", answer.text());
        has_reply |= answer.text().contains(r#""reply":{"#);
        writeln!(answers, "{}", answer.text().replace('\n', " ")).unwrap();
    }
    assert!(shell.wait().unwrap().success());
    assert!(has_reply, "the README plays no move that gets a reply");
}
