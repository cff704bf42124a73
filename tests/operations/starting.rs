use std::net::TcpListener;

use serde_json::json;
use tempfile::TempDir;

use crate::support::Server;
use crate::tools::{address, run, run_with};

/// The one line that stopped the start. Nothing may be left behind.
fn refusal(arguments: &[&str]) -> String {
    refusal_with(&[], arguments)
}

fn refusal_with(variables: &[(&str, &str)], arguments: &[&str]) -> String {
    let folder = TempDir::new().unwrap();
    let error = run_with(&folder, variables, arguments).unwrap_err();
    assert_eq!(error.lines().count(), 1, "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    error
}

#[test]
fn a_port_in_use_stops_the_start() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let error = refusal(&["--listen", &address]);
    assert!(error.contains(&address) && error.contains("in use") && error.contains("--listen"), "{error}");
}

#[test]
fn a_database_that_cannot_be_opened_stops_the_start() {
    // It accepts connections and says nothing, as a wrong port may.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let unreachable = format!("postgres://ann:hunter2@{}/games", silent.local_addr().unwrap());
    for (database, cause) in [
        ("missing/games.db", "folder does not exist"),
        (".", "is a folder"),
        ("mysql://ann:hunter2@localhost/games", "unknown kind"),
        (&unreachable, "PostgreSQL is running"),
    ] {
        let error = refusal(&["serve", "--listen", "127.0.0.1:0", "--database", database]);
        assert!(error.contains(cause) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn a_database_in_doubt_stops_the_start_and_every_command() {
    let url = ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:1/games");
    let platform = ("COUNTERPLAY_FROM_PLATFORM", "true");
    let both_ways = &["DATABASE_URL", "COUNTERPLAY_FROM_PLATFORM=true", "COUNTERPLAY_DATABASE"][..];
    for (variables, words) in [
        (&[url][..], both_ways),
        (&[url, ("COUNTERPLAY_FROM_PLATFORM", "")], both_ways),
        (&[("DATABASE_URL", "")], both_ways),
        (&[platform], &["DATABASE_URL is not", "COUNTERPLAY_DATABASE"]),
        (&[platform, ("DATABASE_URL", " "), ("COUNTERPLAY_DATABASE", "games.db")], &["DATABASE_URL is empty"]),
        (&[platform, ("DATABASE_URL", "${{Postgres.URL}}")], &["unexpanded"]),
        (&[("COUNTERPLAY_DATABASE", "")], &["COUNTERPLAY_DATABASE", "empty"]),
        (&[("COUNTERPLAY_DATABASE", " \n")], &["COUNTERPLAY_DATABASE", "empty"]),
    ] {
        for command in ["--listen 127.0.0.1:0", "admin list games", "backup copy.db", "transfer other.db"] {
            let error = refusal_with(variables, &command.split(' ').collect::<Vec<_>>());
            assert!(words.iter().all(|word| error.contains(word)) && !error.contains("hunter2"), "{command}: {error}");
        }
    }
    assert!(refusal(&["--listen", "127.0.0.1:0", "--database", ""]).contains("--database) is empty"));
}

#[test]
fn an_empty_key_stops_the_start() {
    for (variable, flag, values) in [
        ("COUNTERPLAY_API_KEY", "--api-key", &["", " \n"][..]),
        ("COUNTERPLAY_APP_KEY", "--app-key", &["", " ", ",", "chat=", "chat=hunter2,quiz= ", "chat=hunter2,"]),
    ] {
        for value in values {
            let from_variable = refusal_with(&[(variable, value)], &["serve", "--listen", "127.0.0.1:0"]);
            for error in [from_variable, refusal(&["--listen", "127.0.0.1:0", flag, value])] {
                assert!(error.contains(variable) && error.contains("empty") && !error.contains("hunter2"), "{error}");
            }
        }
    }
}

#[test]
fn the_image_chooses_no_database_and_keeps_the_default_one_in_its_volume() {
    let image = include_str!("../../Dockerfile");
    assert!(!image.contains("COUNTERPLAY_DATABASE"));
    let last = |instruction| image.lines().filter_map(|line| line.strip_prefix(instruction)).next_back();
    assert_eq!([last("WORKDIR "), last("VOLUME ")], [Some("/data"); 2]);
}

#[test]
fn health_tells_a_ready_server_from_a_stopped_one() {
    let mut server = Server::with(&[("DATABASE", "memory"), ("API_KEY", "a-long-enough-key-for-a-test")]);
    let folder = TempDir::new().unwrap();
    let address = address(&server).to_owned();
    let everywhere = address.replace("127.0.0.1", "0.0.0.0");
    assert_eq!(run(&folder, &["health", "--listen", &everywhere]).unwrap(), "ready\n");
    server.kill();
    assert!(run(&folder, &["health", "--listen", &address]).unwrap_err().contains("--listen"));
}

#[test]
fn a_network_file_judges_at_level_10_and_a_wrong_one_stops_the_start() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("blank.bin");
    let path = path.to_str().unwrap();
    let mut blank = include_bytes!("../fixtures/network-format-1.bin").to_vec();
    let header = blank.iter().position(|&byte| byte == b'\n').unwrap();
    blank[header + 1..].fill(0);

    std::fs::write(path, &blank[..1000]).unwrap();
    let error = run(&folder, &["--listen", "127.0.0.1:0", "--database", "memory", "--network", path]).unwrap_err();
    assert!(error.contains("blank.bin is damaged"), "{error}");

    std::fs::write(path, blank).unwrap();
    let server = Server::with(&[("NETWORK", path)]);
    let chance = |level: u8| {
        let request = json!({"game": "gomoku", "moves": ["h8"], "level": level, "time_ms": 20});
        server.post("/v1/analysis", request).ok(200)["evaluation"]["win_probability"].as_f64().unwrap()
    };
    assert_eq!(chance(10), 0.5);
    assert!(chance(7) < 0.5);
}
