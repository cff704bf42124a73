//! A real server process on a free loopback port, and a blocking client for it.
#![allow(dead_code, unused_imports, reason = "each test binary uses its own part")]

mod answer;
mod app;

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub use answer::{Answer, Events};
pub use app::{APP_KEYS, App, Person, between, person};
pub use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder};
use serde_json::Value;
use tempfile::TempDir;

/// Long enough for a loaded machine; only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Server {
    /// Such as `http://127.0.0.1:41234`. A restart changes it.
    pub url: String,
    process: Child,
    folder: TempDir,
    settings: Vec<(String, String)>,
    client: Client,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// Each name is that of a `COUNTERPLAY_` variable. By default the database is a new SQLite file, and there is no
    /// rate limit.
    pub fn with(settings: &[(&str, &str)]) -> Self {
        let defaults = [("LISTEN", "127.0.0.1:0"), ("RATE_LIMIT", "0")];
        let named = |(name, value): &(&str, &str)| (format!("COUNTERPLAY_{name}"), value.to_string());
        let settings: Vec<_> = defaults.iter().chain(settings).map(named).collect();
        let folder = TempDir::new().unwrap();
        let client = Client::builder().no_proxy().timeout(PATIENCE).pool_idle_timeout(Duration::from_millis(500));
        let process = spawn(folder.path(), &settings);
        let mut server = Self { url: String::new(), process, folder, settings, client: client.build().unwrap() };
        server.await_address(0);
        server
    }

    fn await_address(&mut self, log_offset: usize) {
        self.url = wait_for("the server to listen", || {
            let ended = self.process.try_wait().unwrap();
            let log = self.log();
            assert!(ended.is_none(), "the server ended: {log}");
            let (line, _) = log[log_offset..].split_once("listening on ")?.1.split_once('\n')?;
            line.split([' ', '"']).next().map(String::from)
        });
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Its working directory, which holds `counterplay.db`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder().join("log")).unwrap()).into()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Kills it if it still runs, and starts it again on the same database.
    pub fn restart(&mut self) {
        self.kill();
        let log_offset = self.log().len();
        self.process = spawn(self.folder.path(), &self.settings);
        self.await_address(log_offset);
    }

    /// Sends SIGTERM and waits for the end.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};

        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
        wait_for("the server to stop", || self.process.try_wait().unwrap())
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url))
    }

    /// Writes a request byte for byte, for what a well-behaved client would not send. `target` is such as `GET /`.
    pub fn send_raw(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut link = TcpStream::connect(&self.url["http://".len()..]).unwrap();
        link.set_read_timeout(Some(PATIENCE)).unwrap();
        link.write_all(format!("{target} HTTP/1.1\r\nHost: test\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        link
    }

    pub fn status_of(&self, target: &str, headers: &str, body: &str) -> u16 {
        let mut start = [0; "HTTP/1.1 200".len()];
        self.send_raw(target, headers, body).read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        Answer::of(self.request(Method::GET, path))
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Answer {
        Answer::of(self.request(Method::POST, path).json(&body))
    }

    #[track_caller]
    pub fn create(&self, body: Value) -> Value {
        self.post("/v1/games", body).ok(201)
    }

    /// `part` is empty, or such as `/hint`.
    #[track_caller]
    pub fn read(&self, game: &Value, part: &str) -> Answer {
        self.get(&format!("{}{part}", game_path(game)))
    }

    /// Posts to one of a game's routes as its owner.
    #[track_caller]
    pub fn act(&self, game: &Value, action: &str, body: Value) -> Answer {
        self.act_as(game, &game["token"], action, body)
    }

    #[track_caller]
    pub fn act_as(&self, game: &Value, token: &Value, action: &str, body: Value) -> Answer {
        let request = self.request(Method::POST, &format!("{}/{action}", game_path(game)));
        Answer::of(request.bearer_auth(token.as_str().unwrap()).json(&body))
    }

    #[track_caller]
    pub fn delete(&self, path: &str, token: &Value) -> Answer {
        Answer::of(self.request(Method::DELETE, path).bearer_auth(token.as_str().unwrap()))
    }

    #[track_caller]
    pub fn events(&self, game: &Value) -> Events {
        Events::of(self.request(Method::GET, &format!("{}/events", game_path(game))))
    }

    /// The model once it is ready, with its token.
    #[track_caller]
    pub fn train(&self, body: Value) -> Value {
        self.await_model(&self.post("/v1/models", body).ok(202), "ready")
    }

    #[track_caller]
    pub fn await_model(&self, created: &Value, status: &str) -> Value {
        wait_for("a model's status", || {
            let mut model = self.get(&model_path(created)).ok(200);
            model["token"] = created["token"].clone();
            let ended = model["status"] == "ready" || model["status"] == "failed";
            assert!(model["status"] == status || !ended, "the model was never {status}: {model}");
            (model["status"] == status).then_some(model)
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn game_path(game: &Value) -> String {
    format!("/v1/games/{}", game["id"].as_str().unwrap())
}

pub fn model_path(model: &Value) -> String {
    format!("/v1/models/{}", model["id"].as_str().unwrap())
}

fn spawn(folder: &Path, settings: &[(String, String)]) -> Child {
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_counterplay"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("COUNTERPLAY_")) {
        command.env_remove(name);
    }
    command.env_remove("DATABASE_URL");
    command.arg("serve").envs(settings.iter().cloned()).current_dir(folder).stdin(Stdio::null());
    command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()
}
