//! Running where platforms, compose and proxies put the server.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use serde_json::json;
use tempfile::TempDir;

use crate::cluster::free_port;
use crate::commands::serve;
use crate::support::{Answer, Server, game_path};
use crate::tools::{address, eventually, run, run_with, two_humans};

/// Starts a server with only these variables, calls `meanwhile`, and gives its log.
fn log_with(folder: &TempDir, variables: &[(&str, &str)], meanwhile: impl FnOnce()) -> String {
    struct Running(std::process::Child);
    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
    let log = folder.path().join("log");
    let mut command = Command::new(env!("CARGO_BIN_EXE_counterplay"));
    command.env_clear().env("COUNTERPLAY_LISTEN", "127.0.0.1:0").envs(variables.iter().copied()).current_dir(folder);
    let _running = Running(command.stdin(Stdio::null()).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
    let read = || std::fs::read_to_string(&log).unwrap();
    eventually("the server listens", || read().contains("listening on") || read().contains("error:"));
    meanwhile();
    read()
}

#[test]
fn a_platforms_variables_are_used_only_when_asked_for() {
    let folder = TempDir::new().unwrap();
    let port = free_port().to_string();
    let mut variables =
        vec![("PORT", &*port), ("DATABASE_URL", "sqlite://attached.db"), ("COUNTERPLAY_DATABASE", "chosen.db")];
    let log = log_with(&folder, &variables, || ());
    assert!(log.contains("PORT is set but unused") && log.contains("chosen.db"), "{log}");
    assert!(!folder.path().join("attached.db").exists());

    variables.push(("COUNTERPLAY_FROM_PLATFORM", "true"));
    let log = log_with(&folder, &variables, || {
        assert_eq!(run_with(&folder, &variables, &["health"]).unwrap(), "ready\n");
        assert!(run_with(&folder, &variables, &["backup", "copy.db"]).unwrap().contains("attached.db"));
        let refusal = run_with(&folder, &variables, &["admin", "list", "games", "--database", "copy.db"]).unwrap_err();
        assert!(refusal.contains("different databases"), "{refusal}");
    });
    assert!(log.contains(&format!("0.0.0.0:{port}")) && !log.contains("unused"), "{log}");
}

#[test]
fn a_platform_with_no_database_serves_a_file_that_was_chosen_or_has_lasted() {
    let folder = TempDir::new().unwrap();
    let variables = [("COUNTERPLAY_FROM_PLATFORM", "true"), ("COUNTERPLAY_DATABASE", "counterplay.db")];
    for variables in [&variables[..], &variables[..1]] {
        let log = log_with(&folder, variables, || ());
        assert!(log.contains("listening on"), "{log}");
    }
}

#[test]
fn an_empty_variable_is_unset_unless_it_is_a_key_or_the_database() {
    let folder = TempDir::new().unwrap();
    let help = run(&folder, &["serve", "--help"]).unwrap();
    let names = help.split(|letter: char| !letter.is_ascii_uppercase() && letter != '_');
    let is_left_out = |name: &str| ["_LISTEN", "_KEY", "_DATABASE"].iter().any(|end| name.ends_with(end));
    let settings = names.filter(|name| name.starts_with("COUNTERPLAY_") && !is_left_out(name));
    let variables: Vec<_> = settings.map(|name| (name, "")).collect();
    assert!(variables.len() > 20);
    let log = log_with(&folder, &variables, || ());
    assert!(log.contains("listening on"), "{log}");
    run_with(&folder, &variables, &["admin", "list", "games"]).unwrap();
}

#[test]
fn localhost_is_served_on_each_loopback_address_that_exists() {
    let server = Server::with(&[("LISTEN", "localhost:0")]);
    assert!(address(&server).starts_with("127.0.0.1:"));
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(TcpStream::connect(address(&server).replace("127.0.0.1", "[::1]")).is_ok(), has_ipv6);
    if has_ipv6 {
        let url = server.url.replace("127.0.0.1", "[::1]") + "/readyz";
        Answer::of(Client::builder().no_proxy().build().unwrap().get(url)).ok(200);
    }
}

#[test]
fn under_a_prefix_paths_work_stripped_or_not_and_locations_have_it() {
    let server = Server::with(&[("PATH_PREFIX", "/fun/games/")]);
    for start in ["", "/fun/games"] {
        let created = server.post(&format!("{start}/v1/games"), json!({"game": "nim"}));
        assert_eq!(created.header("location"), format!("/fun/games{}", game_path(&created.ok(201))));
        server.get(created.header("location")).ok(200);
        for path in ["/", "/assets/js/main.js", "/docs", "/readyz"] {
            server.get(&format!("{start}{path}")).ok(200);
        }
    }
    assert_eq!(server.get("/openapi.json").ok(200)["servers"], json!([{"url": "/fun/games"}]));
    server.get("/fun/gamesv1/catalog").refused(404, "not_found");
    let client = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
    assert_eq!(Answer::of(client.get(format!("{}/fun/games", server.url))).header("location"), "/fun/games/");
}

#[test]
fn a_backup_goes_to_standard_output() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "counterplay.db");
    let game = two_humans(&server);
    let output = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_counterplay"));
        let output = command.args(arguments).env_clear().current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output
    };
    std::fs::write(folder.path().join("copy.db"), output(&["backup", "-"]).stdout).unwrap();
    serve(&folder, "copy.db").get(&game_path(&game)).ok(200);
}
