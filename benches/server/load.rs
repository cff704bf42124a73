//! A load generator on one thread. It speaks just enough HTTP, to leave the processors to the server.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::fill::PLAYERS;
use crate::process::{APP_HEADER, Server};

const CONNECTIONS: usize = 64;
/// About one write in four starts a game.
pub const SHORT_GAME: &str = r#""game":"tictactoe""#;
pub const RATED_GAME: &str = r#""game":"tictactoe","rated":true"#;
/// About one in sixteen does, as in gomoku, but thinking costs nothing.
pub const LONG_GAME: &str = r#""game":"nim","options":{"heaps":[60]}"#;
/// Two people make thirty moves, about as many as a game of gomoku has.
pub const GAME_FOR_TWO: &str = r#""game":"nim","options":{"heaps":[30]},"players":[{"type":"human"},{"type":"human"}]"#;
pub const RATED_GAME_FOR_TWO: &str = r#""game":"nim","options":{"heaps":[30]},"rated":true"#;

#[derive(Clone)]
pub enum Load {
    /// `GET /healthz`.
    Health,
    /// Starts games with these fields and plays each to its end. Every request is a stored write.
    Play(&'static str),
    /// The same with an app's key, each game for one of its many players.
    PlayAsApp(&'static str),
    /// The same between two of those players.
    PairAsApp(&'static str),
    /// Reads these games.
    Read(Arc<[String]>),
}

#[derive(Clone, Copy)]
pub struct Figures {
    pub per_second: f64,
    pub p99_ms: f64,
    pub server_cpu_us: f64,
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime").block_on(work)
}

/// Spreads the connections over the servers. Any answer but a success ends the benchmark.
pub fn run(servers: &[&Server], load: &Load, seconds: f64) -> Figures {
    let cpu = || servers.iter().map(|server| server.cpu_seconds()).sum::<f64>();
    let began = Instant::now();
    let cpu_before = cpu();
    let until = began + Duration::from_secs_f64(seconds);
    let mut waits = block_on(async {
        let clients = (0..CONNECTIONS).map(|n| client(servers[n % servers.len()].address, load.clone(), n, until));
        clients.collect::<JoinSet<_>>().join_all().await.concat()
    });
    let requests = waits.len();
    let took = began.elapsed();
    Figures {
        per_second: requests as f64 / took.as_secs_f64(),
        p99_ms: waits.select_nth_unstable(requests * 99 / 100).1.as_secs_f64() * 1000.0,
        server_cpu_us: (cpu() - cpu_before) * 1e6 / requests as f64,
    }
}

async fn client(address: SocketAddr, load: Load, number: usize, until: Instant) -> Vec<Duration> {
    let mut link = Link::open(address).await;
    let mut waits = Vec::new();
    let mut asked = Instant::now();
    let mut game = Game::default();
    let mut next_move = None::<String>;
    while asked < until {
        match &load {
            Load::Health => link.ask("GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n").await,
            Load::Read(ids) => {
                let id = &ids[(waits.len() * CONNECTIONS + number) % ids.len()];
                link.ask(&format!("GET /v1/games/{id} HTTP/1.1\r\nHost: bench\r\n\r\n")).await;
            }
            Load::Play(fields) | Load::PlayAsApp(fields) | Load::PairAsApp(fields) => {
                match &next_move {
                    Some(cell) => link.play(&game, cell).await,
                    None if matches!(load, Load::Play(_)) => game = link.create(&format!("{{{fields}}}")).await,
                    None => game = link.new_app_game(fields, matches!(load, Load::PairAsApp(_))).await,
                }
                next_move = after(link.text(), r#""legal_moves":[""#).map(str::to_owned);
            }
        }
        let answered = Instant::now();
        waits.push(answered - std::mem::replace(&mut asked, answered));
    }
    waits
}

#[derive(Default)]
pub struct Game {
    pub id: String,
    /// The header that lets its holder move.
    credential: String,
}

pub struct Link {
    stream: TcpStream,
    received: Vec<u8>,
}

impl Link {
    pub async fn open(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).await.expect("a connection"))
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).expect("a TCP socket");
        Self { stream, received: Vec::with_capacity(2048) }
    }

    pub async fn new_game(&mut self) -> Game {
        self.create(r#"{"game":"tictactoe"}"#).await
    }

    async fn new_app_game(&mut self, fields: &str, is_for_two: bool) -> Game {
        static SEATED: AtomicU64 = AtomicU64::new(0);
        let person = || {
            // A large prime scatters each player far from the last one.
            let player = SEATED.fetch_add(1, Ordering::Relaxed) * 7919 % u64::from(PLAYERS);
            format!(r#"{{"type":"human","ref":"p{player}"}}"#)
        };
        let opponent = if is_for_two { person() } else { r#"{"type":"ai"}"#.into() };
        let request = format!(r#"{{{fields},"players":[{},{opponent}]}}"#, person());
        self.post("/v1/games", APP_HEADER, &request).await;
        Game { id: after(self.text(), r#""id":""#).expect("a new game").into(), credential: APP_HEADER.into() }
    }

    pub async fn create(&mut self, request: &str) -> Game {
        self.post("/v1/games", "", request).await;
        let field = |key| after(self.text(), key).expect("a new game").to_owned();
        Game { id: field(r#""id":""#), credential: format!("Authorization: Bearer {}\r\n", field(r#""token":""#)) }
    }

    /// Asks with an app's key, and returns the answer's JSON.
    pub async fn get_as_app(&mut self, path: &str) -> Value {
        self.ask(&format!("GET {path} HTTP/1.1\r\nHost: bench\r\n{APP_HEADER}\r\n")).await;
        serde_json::from_str(self.body()).expect("the server answers JSON")
    }

    pub async fn post_as_app(&mut self, path: &str, body: Value) -> Value {
        self.post(path, APP_HEADER, &body.to_string()).await;
        serde_json::from_str(self.body()).expect("the server answers JSON")
    }

    pub async fn play(&mut self, game: &Game, cell: &str) {
        let path = format!("/v1/games/{}/moves", game.id);
        self.post(&path, &game.credential, &format!(r#"{{"move":"{cell}"}}"#)).await;
    }

    pub async fn send(&mut self, request: &str) {
        self.stream.write_all(request.as_bytes()).await.expect("the server reads");
    }

    /// Reads until what came since the last call holds `text`.
    pub async fn expect(&mut self, text: &str) {
        self.received.clear();
        while !self.text().contains(text) {
            self.receive().await;
        }
    }

    pub async fn ask(&mut self, request: &str) {
        self.send(request).await;
        self.expect("\r\n\r\n").await;
        let (head, _) = self.text().split_once("\r\n\r\n").expect("just seen");
        assert!(head.starts_with("HTTP/1.1 2"), "{}", self.text());
        let length =
            head.split_once("content-length: ").and_then(|(_, rest)| rest.lines().next()?.parse::<usize>().ok());
        let whole = head.len() + 4 + length.expect("a content-length");
        while self.received.len() < whole {
            self.receive().await;
        }
    }

    pub fn body(&self) -> &str {
        self.text().split_once("\r\n\r\n").unwrap_or_default().1
    }

    pub async fn post(&mut self, path: &str, header: &str, body: &str) {
        let length = body.len();
        self.ask(&format!("POST {path} HTTP/1.1\r\nHost: bench\r\n{header}Content-Length: {length}\r\n\r\n{body}"))
            .await;
    }

    async fn receive(&mut self) {
        let read = self.stream.read_buf(&mut self.received).await.expect("the server answers");
        assert!(read > 0, "the server hung up after: {}", self.text());
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.received).unwrap_or_default()
    }
}

/// The rest of the JSON string that `key` opens.
fn after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key)?.1.split('"').next()
}
