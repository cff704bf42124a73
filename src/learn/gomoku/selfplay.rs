//! The engine against itself, from random balanced openings, at a fixed number of nodes a move.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use super::games::{self, PlayedGame, PlayedTurn};
use super::starts::Start;
use crate::engine::gomoku::board::Situation;
use crate::engine::gomoku::eval::Network;
use crate::engine::gomoku::score::{self, Score};
use crate::engine::gomoku::search::{Budget, Experience, MAX_DEPTH, Root, Searcher, Weapons};
use crate::engine::gomoku::table::TranspositionTable;
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions, Status};

/// The largest score at which an opening counts as balanced.
const BALANCED: Score = 160;
/// How often a second-rate move is played, so that the network also meets the positions that a search passes through.
const EXPLORATION_CHANCE: f64 = 0.06;
/// A game that lasts this long is scored as a draw; the rest of it would teach little.
const MOST_STONES: usize = 110;

/// The settings of self-play. A game depends only on these and on its number.
pub(crate) struct SelfPlay<'a> {
    pub network: &'a Network,
    /// The boards, which the games use in turn.
    pub boards: Vec<GomokuOptions>,
    /// The kinds of start, which each board's games use in turn.
    pub starts: Vec<Start>,
    pub nodes: u64,
    pub seed: u64,
}

impl SelfPlay<'_> {
    /// Appends the games numbered below `games` that the file lacks. `progress` is first told how many games the file
    /// holds, and then 1 for each new game.
    pub fn fill(&self, path: &Path, games: u64, threads: usize, progress: &(dyn Fn(u64) + Sync)) -> io::Result<()> {
        let (file, played) = resume(path)?;
        progress(played.len() as u64);
        let missing = Mutex::new((0..games).filter(|number| !played.contains(number)));
        let play = || -> io::Result<()> {
            let mut table = TranspositionTable::default();
            while let Some(number) = missing.lock().ok().and_then(|mut numbers| numbers.next()) {
                // One appending write a game keeps the threads' lines apart.
                (&file).write_all(format!("{}\n", self.game(number, &mut table)).as_bytes())?;
                progress(1);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, play);
            for player in (0..threads).map(start).collect::<io::Result<Vec<_>>>()? {
                player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            Ok(())
        })
    }

    pub(super) fn game(&self, number: u64, table: &mut TranspositionTable) -> PlayedGame {
        let options = self.boards[number as usize % self.boards.len()];
        let start = self.starts[number as usize / self.boards.len() % self.starts.len()];
        let mut rng = Rng::stream(self.seed, number);
        table.reset((self.nodes as usize).saturating_mul(256).min(32 << 20));
        let (mut game, opening) = self.balanced(start, options, table, &mut rng);
        let mut turns: Vec<PlayedTurn> =
            opening.into_iter().map(|played| PlayedTurn { played, choice: None }).collect();
        let mut experience = Experience::default();
        let winner = loop {
            match game.status() {
                Status::Won(seat) => break Some(seat.into()),
                Status::Active if game.stone_count() < MOST_STONES => {}
                _ => break None,
            }
            let (root, searcher) = self.search(&game, table, experience, self.nodes);
            let explores = root.score.abs() < 4 * BALANCED && rng.chance(EXPLORATION_CHANCE);
            let played = root.moves[if explores { rng.below(root.moves.len().min(12)) } else { 0 }].point.into();
            turns.push(PlayedTurn { played, choice: Some((root.best().into(), root.score)) });
            experience = searcher.experience;
            if score::plies(root.score).is_some_and(|plies| plies <= 5) {
                break Some(if root.score > 0 { game.mover() } else { game.mover().other() });
            }
            game.play(played).expect("the root holds only legal moves");
        };
        let black_points = winner.map_or(0.5, |colour| f32::from(colour == Colour::Black));
        PlayedGame { number, options, black_points, turns }
    }

    /// Draws openings until both a short search and a full one find one balanced.
    fn balanced(
        &self,
        start: Start,
        options: GomokuOptions,
        table: &mut TranspositionTable,
        rng: &mut Rng,
    ) -> (Gomoku, Vec<Cell>) {
        let mut tolerance = BALANCED;
        loop {
            let (game, moves) = start.draw(options, rng);
            let is_balanced =
                |nodes: u64| self.search(&game, table, Experience::default(), nodes).0.score.abs() < tolerance;
            if game.status() == Status::Active && [self.nodes / 16, self.nodes].into_iter().all(is_balanced) {
                return (game, moves);
            }
            // A poor network may call nothing balanced.
            tolerance += 1;
        }
    }

    fn search<'a>(
        &'a self,
        game: &Gomoku,
        table: &'a mut TranspositionTable,
        experience: Experience,
        nodes: u64,
    ) -> (Root, Searcher<'a>) {
        table.carry_on(0);
        let budget = Budget::counted(nodes);
        let mut searcher = Searcher::new(game, self.network, table, budget);
        searcher.experience = experience.carried_to(game);
        let mut root = searcher.root();
        // A forced block is not learned from, so one ply is enough.
        let forced = matches!(searcher.board.situation(), Situation::MustBlock(_));
        searcher.seek_proof(&mut root, Weapons::Threes, 15);
        searcher.deepen(&mut root, if forced { 1 } else { MAX_DEPTH });
        (root, searcher)
    }
}

/// Opens the file to append to, and lists the games in it. A last line that a kill cut short is dropped.
fn resume(path: &Path) -> io::Result<(File, HashSet<u64>)> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    let mut whole = 0;
    for (offset, byte) in (1..).zip(BufReader::new(&file).bytes()) {
        if byte? == b'\n' {
            whole = offset;
        }
    }
    let lines = File::open(path)?.take(whole);
    let played = games::read(lines).map(|game| Ok(game?.number)).collect::<io::Result<HashSet<u64>>>()?;
    if played.is_empty() && file.metadata()?.len() > 0 {
        return Err(io::Error::other("it holds no whole self-play game; delete it or name another file"));
    }
    file.set_len(whole)?;
    Ok((file, played))
}
