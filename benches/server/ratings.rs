//! Whether a rating finds the level. Each simulated person plays rated gomoku as one level does, against the adaptive AI.

use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::load::{Link, block_on};
use crate::process::Server;

const GAMES: u64 = 40;
/// The people at each level. A game at the top levels costs seconds.
const PEOPLE: [u64; 10] = [10, 10, 10, 4, 4, 4, 2, 2, 2, 2];

pub fn find_the_level() {
    let server = Server::start("memory");
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let catalog = block_on(async { Link::open(server.address).await.get_as_app("/v1/catalog").await });
    let games = catalog["games"].as_array().expect("the catalog lists games");
    let levels = &games.iter().find(|game| game["name"] == "gomoku").expect("gomoku is listed")["levels"];
    let mut close = 0;
    for (level, people) in (1..).zip(PEOPLE) {
        let published = levels[level - 1]["rating"].as_i64().expect("a level has a rating");
        let careers = stream::iter(0..people).map(|person| career(&server, level, person)).buffered(cores);
        let errors: Vec<i64> = block_on(careers.map(|rating| rating - published).collect());
        close += errors.iter().filter(|error| error.abs() <= 150).count();
        println!("  level {level:2} is rated {errors:+?} from its {published}");
    }
    println!("  {close} of {} people are within 150", PEOPLE.iter().sum::<u64>());
}

/// The person's rating at the end. They change seats by turns, and every game has a balanced start.
async fn career(server: &Server, level: usize, person: u64) -> i64 {
    let mut link = Link::open(server.address).await;
    let player = format!("{level}-{person}");
    for number in 0..GAMES {
        let mut players = [json!({"type": "human", "ref": player}), json!({"type": "ai", "adaptive": true})];
        players.rotate_left(number as usize % 2);
        let asked = json!({"game": "gomoku", "rated": true, "balanced": true, "players": players});
        let mut game = link.post_as_app("/v1/games", asked).await;
        let path = format!("/v1/games/{}/moves", game["id"].as_str().expect("a game has an id"));
        while game["status"] == "active" {
            let question = json!({"game": "gomoku", "board": game["setup"]["board"], "turn": game["setup"]["turn"],
                "moves": game["moves"], "level": level, "seed": person * GAMES + number});
            let choice = link.post_as_app("/v1/analysis", question).await;
            game = link.post_as_app(&path, json!({"move": choice["move"]})).await;
        }
    }
    link.get_as_app(&format!("/v1/players/{player}")).await["games"]["gomoku"]["rating"].as_i64().expect("it is rated")
}
