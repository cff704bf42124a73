//! Nim by brute force, through the rules alone.

use std::collections::HashMap;

use crate::rules::{Game, Nim, NimOptions, Status, Take};

pub(crate) fn game(heaps: &[u32], min_take: u32, max_take: Option<u32>, misere: bool) -> Nim {
    Nim::new(NimOptions { heaps: heaps.to_vec(), min_take, max_take, misere }).unwrap()
}

pub(crate) fn after(game: &Nim, take: Take) -> Nim {
    let mut after = game.clone();
    after.play(take).unwrap();
    after
}

/// Games that cover each kind of rule, with one to four heaps.
pub(crate) fn assorted_games() -> impl Iterator<Item = Nim> {
    let takes = [
        (1, Some(1)),
        (1, Some(2)),
        (1, Some(3)),
        (2, Some(2)),
        (2, Some(5)),
        (3, Some(4)),
        (1, None),
        (2, None),
        (3, Some(u32::MAX)),
    ];
    let heaps: [&[u32]; 4] = [&[30], &[9, 13], &[4, 7, 5], &[1, 3, 2, 4]];
    let rules = takes.into_iter().flat_map(|takes| [(takes, true), (takes, false)]);
    rules.flat_map(move |((least, most), misere)| heaps.map(|heaps| game(heaps, least, most, misere)))
}

/// Every unfinished position with heaps no larger than `start`'s.
pub(crate) fn positions_within(start: &Nim) -> Vec<Nim> {
    let grow = |heads: Vec<Vec<u32>>, &most: &u32| {
        heads.iter().flat_map(|head| (0..=most).map(move |stones| [&head[..], &[stones]].concat())).collect()
    };
    let all = start.heaps().iter().fold(vec![Vec::new()], grow).into_iter();
    let games = all.map(|heaps| Nim::from_heaps(start.options().clone(), heaps, start.turn()).unwrap());
    games.filter(|game| game.status() == Status::Active).collect()
}

/// A brute-force solver. Its cache is keyed by the heaps alone, so use one solver for each set of rules.
#[derive(Default)]
pub(crate) struct Solver(HashMap<Vec<u32>, (bool, u32)>);

impl Solver {
    /// Whether the side to move wins, and in how many moves when the winner hurries and the loser stalls.
    pub(crate) fn solve(&mut self, game: &Nim) -> (bool, u32) {
        if let Some(&known) = self.0.get(game.heaps()) {
            return known;
        }
        let results = game.legal_moves().into_iter().map(|take| self.solve(&after(game, take)));
        let results = results.map(|(opponent_wins, plies)| (!opponent_wins, plies + 1));
        let best = results.max_by_key(|&(wins, plies)| (wins, if wins { u32::MAX - plies } else { plies }));
        let result = best.unwrap_or((game.status() == Status::Won(game.turn()), 0));
        self.0.insert(game.heaps().to_vec(), result);
        result
    }

    pub(crate) fn wins(&mut self, game: &Nim) -> bool {
        self.solve(game).0
    }
}
