//! The positions that pairs of games start from.

use std::sync::atomic::AtomicBool;

use crate::engine::gomoku::Search;
use crate::engine::{Agent, Limits};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Status, Step, Tournament};

/// Returns the opening moves for a pair's number. The moves are legal and leave the game unfinished.
pub(crate) type Openings<G> = Box<dyn Fn(usize) -> Vec<<G as Game>::Move> + Sync>;

/// Set in the stream number, so that openings and games use different random streams.
const STREAMS: u64 = 1 << 63;

/// The usual number of stones in a generated gomoku opening.
pub(crate) const GOMOKU_MOVES: usize = 4;

/// The side of the square that a gomoku opening's stones fall in.
const CLUSTER: usize = 7;

/// An opening is balanced if its win probability is within this of 0.5. Failing that, the best of `TRIES` is used.
const EVEN_ENOUGH: f64 = 0.1;
const TRIES: usize = 50;

/// Parses one opening from each line of `text`, and cycles through them. `#` starts a comment. On a
/// gomoku board of `size`, a line of numbers is read as offsets from the centre.
pub(crate) fn listed<G: Game>(start: &G, size: Option<usize>, text: &str) -> Result<Openings<G>, String> {
    let lines = text.replace("\r\n", "\n");
    let lines = lines.split(['\n', '\r']).zip(1..).filter_map(|(line, number)| {
        let moves = read_line(start, size, line.split('#').next()?).map_err(|cause| format!("line {number}: {cause}"));
        (!moves.as_ref().is_ok_and(Vec::is_empty)).then_some(moves)
    });
    let openings = lines.collect::<Result<Vec<_>, _>>()?;
    if openings.is_empty() {
        return Err("it holds no opening; write one list of moves on each line".into());
    }
    Ok(Box::new(move |pair| openings[pair % openings.len()].clone()))
}

fn read_line<G: Game>(start: &G, size: Option<usize>, line: &str) -> Result<Vec<G::Move>, String> {
    // A letter after a digit starts a new move, so that `h8i9` reads like `h8 i9`.
    let mut spaced = String::new();
    for letter in line.chars() {
        if letter.is_alphabetic() && spaced.ends_with(|last: char| last.is_ascii_digit()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty());
    let numbers: Option<Vec<i32>> = words.clone().map(|word| word.parse().ok()).collect();
    let names = match size.zip(numbers) {
        Some((size, offsets)) => names_of_offsets(&offsets, size)?,
        None => words.map(String::from).collect(),
    };
    let mut game = start.clone();
    let mut moves = Vec::new();
    for word in &names {
        let mv = game.parse_move(word).and_then(|mv| game.play(mv).map(|()| mv));
        moves.push(mv.map_err(|refusal| refusal.to_string())?);
    }
    match game.status() {
        Status::Active => Ok(moves),
        _ => Err("these moves end the game; leave some to play".into()),
    }
}

/// Gomocup, Piskvork and c-gomoku-cli write a stone as `x,y` from the cell at half the size, rightwards and downwards.
fn names_of_offsets(offsets: &[i32], size: usize) -> Result<Vec<String>, String> {
    let (pairs, []) = offsets.as_chunks() else {
        return Err("a number lacks its partner; write each stone as x,y from the centre, or by its name".into());
    };
    let centre = size as i64 / 2;
    let name = |&[x, y]: &[i32; 2]| match Cell::checked(centre + i64::from(y), centre + i64::from(x), size) {
        Some(cell) => Ok(cell.name(size)),
        None => Err(format!("{x},{y} from the centre is off a board of {size}; give the --size that the file is for")),
    };
    pairs.iter().map(name).collect()
}

/// Plays up to `plies` random moves that `wanted` accepts and that do not end the game.
fn draw<G: Game>(start: &G, plies: usize, rng: &mut Rng, wanted: impl Fn(&G::Move) -> bool) -> (G, Vec<G::Move>) {
    let mut game = start.clone();
    let mut moves = Vec::new();
    while moves.len() < plies {
        let mut choices = game.legal_moves();
        choices.retain(&wanted);
        rng.shuffle(&mut choices);
        let goes_on = |mv| {
            let mut next = game.clone();
            (next.play(mv).is_ok() && next.status() == Status::Active).then_some((next, mv))
        };
        let Some((next, mv)) = choices.into_iter().find_map(goes_on) else { break };
        game = next;
        moves.push(mv);
    }
    (game, moves)
}

/// Openings of `plies` random legal moves.
pub(crate) fn random<G: Game>(start: &G, plies: usize, seed: u64) -> Openings<G> {
    let start = start.clone();
    Box::new(move |pair| draw(&start, plies, &mut Rng::stream(seed, STREAMS | pair as u64), |_| true).1)
}

/// Openings of random stones close together, anywhere on the board. With `balance`, a search of that many nodes picks
/// an even one.
pub(crate) fn clustered(start: &Tournament, plies: usize, seed: u64, balance: Option<u64>) -> Openings<Tournament> {
    let start = start.clone();
    Box::new(move |pair| {
        let rng = &mut Rng::stream(seed, STREAMS | pair as u64);
        let Some(nodes) = balance else { return cluster(&start, plies, rng).1 };
        let mut search = Search::with_memory(4 << 20);
        let mut best = (f64::INFINITY, Vec::new());
        for _ in 0..TRIES {
            let (game, moves) = cluster(&start, plies, rng);
            let decision = search.decide(&game, &Limits::nodes(nodes), &AtomicBool::new(false), rng);
            let lean = (decision.and_then(|decision| decision.evaluation.win_probability).unwrap_or(1.0) - 0.5).abs();
            if lean < best.0 {
                best = (lean, moves);
            }
            if lean <= EVEN_ENOUGH {
                break;
            }
        }
        best.1
    })
}

/// Openings from [`Search::balanced`], with a different seed for each pair.
pub(crate) fn balanced(start: &Tournament, seed: u64) -> Openings<Tournament> {
    let board = start.options().board();
    Box::new(move |pair| {
        let seed = Rng::stream(seed, STREAMS | pair as u64).bits();
        let position = Search::new().balanced(board, seed).expect("a game has begun on this board");
        position.stones_in_turn().into_iter().map(Step::Cell).collect()
    })
}

fn cluster(start: &Tournament, plies: usize, rng: &mut Rng) -> (Tournament, Vec<Step>) {
    let [rows, cols] = [(); 2].map(|()| {
        let first = rng.below(start.options().size.saturating_sub(CLUSTER) + 1);
        first..first + CLUSTER
    });
    draw(start, plies, rng, |step| {
        step.cell().is_some_and(|cell| rows.contains(&cell.row.into()) && cols.contains(&cell.col.into()))
    })
}
