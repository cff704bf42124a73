use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};

use crate::cluster::{self, Cluster};
use crate::fill::fill;
use crate::load::{self, Figures, Link, Load, SHORT_GAME, block_on};
use crate::process::{Server, folder};

const ROUNDS: usize = 3;
const SECONDS: f64 = 2.0;

pub fn start() {
    let folder = folder();
    let began = Instant::now();
    let server = Server::start(folder.path().join("start.db"));
    block_on(async { Link::open(server.address).await.ask("GET /readyz HTTP/1.1\r\nHost: bench\r\n\r\n").await });
    println!("  ready after {:.0} ms on a new database", began.elapsed().as_secs_f64() * 1000.0);
    std::thread::sleep(Duration::from_secs(1));
    println!("  {:.1} MB resident when idle", server.resident_mb());
}

pub fn throughput() {
    let folder = folder();
    let server = Server::start(folder.path().join("throughput.db"));
    let [play, health] =
        by_turns([("stored writes", &[&server], Load::Play(SHORT_GAME)), ("/healthz", &[&server], Load::Health)]);
    println!("  stored writes run at {:.2} of the /healthz rate", play / health);
}

pub fn scale() {
    let folder = folder();
    let [(small, few), (large, many)] = [100_000, 1_000_000].map(|games| {
        let file = folder.path().join(format!("{games}.db"));
        let ids = fill(&file, games, &Load::Play(SHORT_GAME)).expect("the database fills");
        let bytes = file.metadata().expect("it was just written").len();
        println!("  {games} games take {} bytes each", bytes / u64::from(games));
        (Server::start(file), Load::Read(ids.into()))
    });
    let [play_small, play_large, read_small, read_large] = by_turns([
        ("writes, 100,000 games", &[&small], Load::Play(SHORT_GAME)),
        ("writes, 1,000,000 games", &[&large], Load::Play(SHORT_GAME)),
        ("random reads, 100,000", &[&small], few),
        ("random reads, 1,000,000", &[&large], many),
    ]);
    let writes = play_large / play_small;
    let reads = read_large / read_small;
    println!("  with ten times the games, writes run at {writes:.2} of the rate and reads at {reads:.2}");
    println!("  peak resident memory: {:.0} MB and {:.0} MB", small.peak_mb(), large.peak_mb());
}

pub fn streams() {
    const STREAMS: usize = 10_000;
    let files = rlimit::increase_nofile_limit(2 * STREAMS as u64).unwrap_or(0);
    assert!(files as usize > STREAMS + 500, "raise the limit on open files: ulimit -n 20000");
    let folder = folder();
    let server = Server::start(folder.path().join("streams.db"));
    let address = server.address;
    let idle = server.resident_mb();
    block_on(async {
        let watch = async |_| {
            let mut link = Link::open(address).await;
            let game = link.new_game().await;
            link.send(&format!("GET /v1/games/{}/events HTTP/1.1\r\nHost: bench\r\n\r\n", game.id)).await;
            link.expect("\n\n").await;
            (game, link)
        };
        let mut watched: Vec<_> = stream::iter(0..STREAMS).map(watch).buffer_unordered(64).collect().await;
        let began = Instant::now();
        let moves = watched.chunks_mut(STREAMS / 50).map(async |share| {
            let mut player = Link::open(address).await;
            for (game, events) in share {
                player.play(game, "b2").await;
                events.expect(r#""moves":["b2""#).await;
            }
        });
        futures_util::future::join_all(moves).await;
        println!(
            "  {STREAMS} streams, each on its own game, all heard a move in {:.2} s",
            began.elapsed().as_secs_f64()
        );
        println!("  peak resident memory: {:.0} MB, from {idle:.0} MB idle", server.peak_mb());
    });
}

pub fn postgres() {
    if std::process::Command::new(cluster::program("initdb")).arg("--version").output().is_err() {
        return println!("  skipped: PostgreSQL is not installed");
    }
    let cluster = Cluster::start();
    let [first, second] = [(); 2].map(|()| Server::start(cluster.url()));
    by_turns([
        ("writes, one replica", &[&first], Load::Play(SHORT_GAME)),
        ("writes, two replicas", &[&first, &second], Load::Play(SHORT_GAME)),
        ("an app's, two replicas", &[&first, &second], Load::PlayAsApp(SHORT_GAME)),
        ("/healthz, one replica", &[&first], Load::Health),
    ]);
    crate::feed::across_replicas(&first, &second);
}

/// Runs the loads by turns, so that each meets the same machine. Prints each one's median round, and gives its rate.
pub fn by_turns<const N: usize>(loads: [(&str, &[&Server], Load); N]) -> [f64; N] {
    let round = |seconds| loads.each_ref().map(|(_, servers, load)| load::run(servers, load, seconds));
    let _warm_up = round(SECONDS / 8.0);
    let rounds = [SECONDS; ROUNDS].map(round);
    std::array::from_fn(|n| {
        let mut figures = rounds.map(|round| round[n]);
        figures.sort_by(|a, b| a.per_second.total_cmp(&b.per_second));
        let Figures { per_second, p99_ms, server_cpu_us } = figures[ROUNDS / 2];
        let name = loads[n].0;
        let least = figures[0].per_second;
        let most = figures[ROUNDS - 1].per_second;
        println!(
            "  {name:24}{per_second:7.0} a second ({least:.0} to {most:.0}), 99% within {p99_ms:.1} ms, \
             {server_cpu_us:.0} µs of server CPU each"
        );
        per_second
    })
}

pub fn print_times(name: &str, mut times_ms: Vec<f64>) {
    times_ms.sort_by(f64::total_cmp);
    let [median, slow] = [50, 99].map(|percent| times_ms[times_ms.len() * percent / 100]);
    println!("  {name:28}{median:.2} ms, 99% within {slow:.2} ms");
}
