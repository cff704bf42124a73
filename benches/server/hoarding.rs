//! One client leaves requests unfinished, or answers unread, on many connections.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpSocket, TcpStream};

use crate::load::{Link, block_on};
use crate::process::{Server, folder};

/// The second is the default of `--max-connections`.
const CONNECTIONS: [usize; 2] = [500, 16_384];
/// A game whose legal moves take about 70 KB.
const LARGE_GAME: &str =
    r#"{"game":"nim","options":{"heaps":[1000,1000,1000,1000,1000,1000,1000,1000,1000,1000],"max_take":null}}"#;

pub fn memory() {
    let files = rlimit::increase_nofile_limit(20_000).unwrap_or(0);
    assert!(files >= 17_000, "raise the limit on open files: ulimit -n 20000");
    let upload =
        |sent| format!("POST /v1/games/import HTTP/1.1\r\nContent-Length: 1048576\r\n\r\n{}", " ".repeat(sent));
    let long_head = format!("GET /healthz HTTP/1.1\r\nCookie: {}", "c".repeat(60_000));
    let kinds = [
        ("unfinished uploads", vec![upload(1_048_000)]),
        ("barely begun uploads", vec![upload(7000)]),
        ("unfinished headers", vec![long_head.clone()]),
        ("idle after long headers", vec![long_head + "\r\n\r\n"]),
        // Enough answers to fill the kernel's buffer.
        ("unread answers", vec!["GET /v1/games/LARGE HTTP/1.1\r\n\r\n".repeat(10)]),
        ("streams among uploads", {
            let stream = format!("GET /v1/games/SMALL/events HTTP/1.1\r\nCookie: {}\r\n\r\n", "c".repeat(7000));
            [vec![stream; 10], vec![upload(1_048_000)]].concat()
        }),
    ];
    for (name, requests) in kinds {
        let [few, most] = CONNECTIONS.map(|count| hoard(&requests, count));
        println!("  {name:24}{few}; {most}");
    }
}

/// Sends the `requests` by turns, one to a connection, and then an import from another address.
fn hoard(requests: &[String], count: usize) -> String {
    let folder = folder();
    let server = Server::start(folder.path().join("hoarding.db"));
    let address = server.address;
    block_on(async {
        let mut owner = Link::open(address).await;
        let (small, large) = (owner.new_game().await.id, owner.create(LARGE_GAME).await.id);
        let requests: Vec<_> =
            requests.iter().map(|text| text.replace("SMALL", &small).replace("LARGE", &large)).collect();
        let hold = async |request: &String| {
            let mut link = connect(1, address).await;
            // The server may close the connection, or stop reading it.
            let _ = tokio::time::timeout(Duration::from_secs(1), link.write_all(request.as_bytes())).await;
            link
        };
        let _held: Vec<_> =
            stream::iter(requests.iter().cycle().take(count)).map(hold).buffer_unordered(64).collect().await;
        tokio::time::sleep(Duration::from_secs(2)).await;
        let began = Instant::now();
        Link::over(connect(2, address).await).post("/v1/games/import", "", "h8 h9").await;
        let waited = began.elapsed().as_millis();
        format!("{count} connections: peak {:3.0} MB, another client served in {waited} ms", server.peak_mb())
    })
}

/// Connects from 127.0.0.`host`, with a small receive buffer.
async fn connect(host: u8, server: SocketAddr) -> TcpStream {
    let socket = TcpSocket::new_v4().expect("a socket");
    socket.set_recv_buffer_size(2048).expect("a TCP socket");
    if host != 1 {
        socket.bind(([127, 0, 0, host], 0).into()).expect("Linux has every loopback address");
    }
    socket.connect(server).await.expect("a connection")
}
