//! What an app's games cost, among a million of them.

use std::time::Instant;

use crate::fill::{PLAYERS, fill};
use crate::load::{GAME_FOR_TWO, LONG_GAME, Link, Load, RATED_GAME, RATED_GAME_FOR_TWO, SHORT_GAME, block_on};
use crate::parts::{by_turns, print_times};
use crate::process::{APP_HEADER, Server, folder};

const GAMES: u32 = 1_000_000;
const ASKED: u32 = 500;
const LEADERBOARD: &str = "/v1/players?game=tictactoe";

pub fn among_a_million() {
    let folder = folder();
    let file = folder.path().join("apps.db");
    fill(&file, GAMES, &Load::PlayAsApp(RATED_GAME)).expect("the database fills");
    let bytes = file.metadata().expect("it was just written").len();
    println!("  {GAMES} games of {PLAYERS} players take {} bytes each", bytes / u64::from(GAMES));
    let server = Server::start(file);
    // Each is asked of other players, so that no answer finds its rows cached by the one before.
    time(&server, "a page of a player's games", |n| format!("/v1/games?ref=p{n}"));
    time(&server, "a player's totals", |n| format!("/v1/players/p{}", ASKED + n));
    time(&server, "the app's active games", |_| "/v1/games?status=active".into());
    let cursors = leaderboard_cursors(&server);
    time(&server, "a page of the leaderboard", |n| {
        format!("{LEADERBOARD}&cursor={}", cursors[n as usize % cursors.len()])
    });
    for (name, plain, owned) in [
        ("short", SHORT_GAME, Load::PlayAsApp(SHORT_GAME)),
        ("long", LONG_GAME, Load::PlayAsApp(LONG_GAME)),
        ("rated short", SHORT_GAME, Load::PlayAsApp(RATED_GAME)),
        ("two people's rated", GAME_FOR_TWO, Load::PairAsApp(RATED_GAME_FOR_TWO)),
    ] {
        let [plain, owned] =
            by_turns([("writes, no app", &[&server], Load::Play(plain)), ("writes, with a ref", &[&server], owned)]);
        println!("  in {name} games an app's writes run at {:.2} of the rate", owned / plain);
    }
    crate::feed::crowd(&server);
}

/// One cursor for each 200 players, from the top to the bottom.
fn leaderboard_cursors(server: &Server) -> Vec<String> {
    block_on(async {
        let mut link = Link::open(server.address).await;
        let mut cursors = vec![String::new()];
        loop {
            let path = format!("{LEADERBOARD}&limit=200&cursor={}", cursors[cursors.len() - 1]);
            let Some(next) = link.get_as_app(&path).await["next"].as_str().map(String::from) else { return cursors };
            cursors.push(next);
        }
    })
}

fn time(server: &Server, name: &str, path: impl Fn(u32) -> String) {
    let mut times_ms = Vec::new();
    block_on(async {
        let mut link = Link::open(server.address).await;
        for n in 0..ASKED {
            let request = format!("GET {} HTTP/1.1\r\nHost: bench\r\n{APP_HEADER}\r\n", path(n));
            let began = Instant::now();
            link.ask(&request).await;
            times_ms.push(began.elapsed().as_secs_f64() * 1000.0);
        }
    });
    print_times(name, times_ms);
}
