//! Plays a whole game of gomoku with the engine as a library: no server, no database.
//!
//! Usage: `cargo run --release --example library`

use std::error::Error;
use std::sync::atomic::AtomicBool;

use counterplay::agents::gomoku::Search;
use counterplay::{Agent, Game, Gomoku, GomokuOptions, Level, Limits, Rng, Rule, Seat, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Gomoku::new(GomokuOptions::new(15, Rule::Renju))?;
    game.play(game.parse_move("h8")?)?;

    // A budget of nodes repeats the game on any machine. `Limits::time` gives a deadline instead.
    let strong = Limits::nodes(10_000);
    let mut weak = strong;
    weak.level = Level::new(3).ok_or("levels run from 1 to 10")?;

    let mut search = Search::new();
    let mut rng = Rng::new(7);
    let stop = AtomicBool::new(false);
    loop {
        let (name, limits) = if game.turn() == Seat::First { ("Black", &strong) } else { ("White", &weak) };
        let Some(decision) = search.decide(&game, limits, &stop, &mut rng) else { break };
        println!("{name}: {}. {}", game.move_name(decision.mv), decision.explanation.text);
        game.play(decision.mv)?;
    }

    match game.status() {
        Status::Won(Seat::First) => println!("Game over: black wins."),
        Status::Won(Seat::Second) => println!("Game over: white wins."),
        _ => println!("Game over: a draw."),
    }
    Ok(())
}
