//! Simulated people against the adaptive opponent. Each is the game's default agent at some strength.

use serde_json::json;

use crate::load::{Link, block_on};
use crate::process::Server;

/// Each game, and the people at each strength. Gomoku costs a thousand times as much.
const CROWDS: [(&str, u64); 3] = [("tictactoe", 30), ("nim", 30), ("gomoku", 4)];
const SETTLING_GAMES: u64 = 10;
const GAMES: u64 = 40;
/// From which strength to which, over the games.
const SKILLS: [[f64; 2]; 6] = [[1.0, 1.0], [3.0, 3.0], [5.0, 5.0], [7.0, 7.0], [9.0, 9.0], [2.0, 4.0]];

pub fn simulate() {
    let server = Server::start("memory");
    let first = SETTLING_GAMES + 1;
    for (game, crowd) in CROWDS {
        for [from, to] in SKILLS {
            let people = (0..crowd).map(|person| career(&server, game, person, [from, to]));
            let careers = block_on(futures_util::future::join_all(people));
            let score = mean(careers.iter().flatten().map(|[score, _]| *score).collect());
            let found = mean(careers.iter().map(|career| career[0][1]).collect());
            println!(
                "  {game:10} strength {from} to {to}: meets {found:.1} in game {first}, and scores {score:.2} from there \
                 to game {GAMES}"
            );
        }
    }
}

fn mean(numbers: Vec<f64>) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

/// The score and the opponent's strength in each game after the settling ones. The person changes seats by turns.
async fn career(server: &Server, game: &str, person: u64, [from, to]: [f64; 2]) -> Vec<[f64; 2]> {
    let mut link = Link::open(server.address).await;
    let mut results = Vec::new();
    for number in 0..GAMES {
        let strength = ((from + (to - from) * number as f64 / GAMES as f64) * 10.0).round() / 10.0;
        let seed = 2 * (person * GAMES + number);
        let seat = (number % 2) as usize;
        let human = json!({"type": "human", "ref": format!("{person} from {from} to {to}")});
        let mut players = [human, json!({"type": "ai", "adaptive": true})];
        players.rotate_left(seat);
        let mut state = link.post_as_app("/v1/games", json!({"game": game, "players": players, "seed": seed})).await;
        let path = format!("/v1/games/{}/moves", state["id"].as_str().expect("a game has an id"));
        while state["status"] == "active" {
            let question = json!({"game": game, "moves": state["moves"], "strength": strength, "seed": seed + 1});
            let choice = link.post_as_app("/v1/analysis", question).await;
            state = link.post_as_app(&path, json!({"move": choice["move"]})).await;
        }
        let score = state["result"]["winner"].as_u64().map_or(0.5, |winner| f64::from(winner == seat as u64));
        let opponent = state["players"][1 - seat]["strength"].as_f64().expect("an adaptive AI shows its strength");
        if number >= SETTLING_GAMES {
            results.push([score, opponent]);
        }
    }
    results
}
