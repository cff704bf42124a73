//! What running clocks cost a server that nobody is talking to, and one that comes back from an outage.

use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::load::{Link, block_on};
use crate::process::{Server, folder};

const GAMES: usize = 100_000;
const CONNECTIONS: usize = 50;
const IDLE: Duration = Duration::from_secs(20);

pub fn idle() {
    let folder = folder();
    let without = filled(Server::start(folder.path().join("without.db")), r#"{"game":"tictactoe"}"#);
    let with =
        filled(Server::start(folder.path().join("with.db")), r#"{"game":"tictactoe","clock":{"move_ms":86400000}}"#);
    // Lets the last checkpoints finish.
    std::thread::sleep(Duration::from_secs(2));
    let servers = [("no clock", without), ("a running clock", with)];
    let before = servers.each_ref().map(|(_, server)| server.cpu_seconds());
    std::thread::sleep(IDLE);
    for ((name, server), before) in servers.iter().zip(before) {
        let share = (server.cpu_seconds() - before) / IDLE.as_secs_f64();
        println!("  {GAMES} games with {name}: {:.2}% of a core while idle", 100.0 * share);
    }
    drop(servers);
    outage(&folder.path().join("with.db")).expect("the database can be read");
}

/// Times a start on `file`, up to when the server has credited the outage.
fn outage(file: &Path) -> rusqlite::Result<()> {
    let database = rusqlite::Connection::open(file)?;
    let ask = |query| database.query_row(query, [], |row| row.get::<_, i64>(0));
    let outage_ms = || ask("SELECT outage_ms FROM heartbeat");
    let versions = || ask("SELECT sum(version) FROM games");
    let (outage_before, versions_before) = (outage_ms()?, versions()?);
    std::thread::sleep(Duration::from_secs(2));
    let began = Instant::now();
    let _server = Server::start(file);
    while outage_ms()? == outage_before {
        std::thread::sleep(Duration::from_millis(1));
    }
    let (time, rewritten) = (began.elapsed(), versions()? - versions_before);
    println!("  from a restart until the outage is credited: {time:.0?}, with {rewritten} games rewritten");
    Ok(())
}

/// Creates the games, and plays a move in each.
fn filled(server: Server, request: &str) -> Server {
    let fill = async |_| {
        let mut link = Link::open(server.address).await;
        for _ in 0..GAMES / CONNECTIONS {
            let game = link.create(request).await;
            link.play(&game, "b2").await;
        }
    };
    block_on(join_all((0..CONNECTIONS).map(fill)));
    server
}
