//! Logged games: the type for one game, a generator of random games, and a compact encoding for millions of them.

use std::io::Read;

use crate::engine::tictactoe::indices;
use crate::engine::tictactoe::threats::Viewpoint;
use crate::rng::Rng;
use crate::rules::{Game, Seat, Status, TicTacToe};

/// A weight is stored as an integer, multiplied by this.
pub(crate) const WEIGHT_SCALE: f64 = 10_000.0;
const LOST: u16 = 1000;
const DRAWN: u16 = 2000;
const WON: u16 = 3000;

/// How a game ends before the board has decided it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EarlyEnd {
    Resigned(Seat),
    Agreed,
}

#[derive(Clone, Copy)]
pub(crate) struct LoggedMove {
    pub before: TicTacToe,
    pub index: usize,
    pub weight: u16,
}

/// The moves of one game, and what the log says of each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LoggedGame {
    cells: [u8; 9],
    weights: [u16; 9],
    /// The position after the last move so far.
    pub end: TicTacToe,
    pub early_end: Option<EarlyEnd>,
    /// A bit for each ply that the log marks as allowing a fork. `None` means that the marks are computed from the
    /// moves.
    pub own_fork_marks: Option<u16>,
}

impl LoggedGame {
    pub(crate) fn len(&self) -> usize {
        9 - self.end.empty().count_ones() as usize
    }

    pub(super) fn is_over(&self) -> bool {
        self.status() != Status::Active
    }

    fn status(&self) -> Status {
        match self.early_end {
            Some(EarlyEnd::Resigned(seat)) => Status::Won(seat.other()),
            Some(EarlyEnd::Agreed) => Status::Drawn,
            None => self.end.status(),
        }
    }

    /// Adds a legal move.
    pub(super) fn push(&mut self, index: usize, weight: u16) {
        let ply = self.len();
        self.cells[ply] = index as u8;
        self.weights[ply] = weight;
        self.end = self.end.after(index);
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = LoggedMove> {
        (0..self.len()).scan(TicTacToe::default(), |game, ply| {
            let index = usize::from(self.cells[ply]);
            let before = std::mem::replace(game, game.after(index));
            Some(LoggedMove { before, index, weight: self.weights[ply] })
        })
    }

    /// A bit for each ply that allowed a fork: the log's own marks or, without them, the move before the first fork.
    pub(crate) fn fork_marks(&self) -> u16 {
        let marks = self.own_fork_marks.unwrap_or_else(|| {
            let first_fork = self.moves().position(|mv| Viewpoint::mover(&mv.before).forks() >> mv.index & 1 == 1);
            first_fork.map_or(0, |ply| 1 << (ply - 1))
        });
        marks & ((1 << self.len()) - 1)
    }

    pub(super) fn without_fork_marks(self) -> Self {
        Self { own_fork_marks: None, ..self }
    }

    /// The scaled weight of the result for `seat`: 0.1 for a loss, 0.2 for a draw and 0.3 for a win.
    pub(super) fn weight_of_result(&self, seat: Seat) -> u16 {
        match self.status() {
            Status::Won(winner) if winner == seat => WON,
            Status::Won(_) => LOST,
            _ => DRAWN,
        }
    }

    /// Sets each move's weight to that of its player's result.
    pub(super) fn weighed_by_result(mut self) -> Self {
        let length = self.len();
        let in_turn = Seat::BOTH.map(|seat| self.weight_of_result(seat)).into_iter().cycle();
        for (weight, result) in self.weights[..length].iter_mut().zip(in_turn) {
            *weight = result;
        }
        self
    }
}

/// Endless games of random moves.
pub(super) fn random(seed: u64) -> impl Iterator<Item = LoggedGame> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || {
        let mut game = LoggedGame::default();
        while !game.is_over() {
            let drawn = rng.below(9 - game.len());
            game.push(indices(game.end.empty()).nth(drawn).unwrap_or(0), 0);
        }
        game.weighed_by_result()
    })
}

/// Whole games, packed in five bytes each: four bits for each of nine moves, then flags for optional data that follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Games(Vec<u8>);

impl Games {
    /// Flags that nine two-byte weights follow. They are stored only if they differ from the result's weights.
    const OWN_WEIGHTS: u64 = 1 << 36;
    /// Flags that the log's fork marks follow, in two bytes, after any weights.
    const OWN_FORK_MARKS: u64 = 1 << 37;
    /// An early end takes the place of the next move, coded as 9 plus its index here.
    const EARLY_ENDS: [EarlyEnd; 3] =
        [EarlyEnd::Resigned(Seat::First), EarlyEnd::Resigned(Seat::Second), EarlyEnd::Agreed];

    pub(super) fn push(&mut self, game: &LoggedGame) {
        let mut packed = game.cells.iter().rev().fold(0, |packed, &cell| packed << 4 | u64::from(cell));
        if let Some(number) = Self::EARLY_ENDS.iter().position(|&end| Some(end) == game.early_end) {
            packed |= (9 + number as u64) << (4 * game.len());
        }
        let has_own_weights = *game != game.weighed_by_result();
        if has_own_weights {
            packed |= Self::OWN_WEIGHTS;
        }
        if game.own_fork_marks.is_some() {
            packed |= Self::OWN_FORK_MARKS;
        }
        self.0.extend(&packed.to_le_bytes()[..5]);
        if has_own_weights {
            self.0.extend(game.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        }
        self.0.extend(game.own_fork_marks.into_iter().flat_map(u16::to_le_bytes));
    }

    /// Takes the first game off `bytes`.
    pub(super) fn unpack(bytes: &mut impl Read) -> Option<LoggedGame> {
        let mut packed = [0; 8];
        bytes.read_exact(&mut packed[..5]).ok()?;
        let packed = u64::from_le_bytes(packed);
        let mut game = LoggedGame::default();
        while !game.is_over() {
            match (packed >> (4 * game.len()) & 15) as usize {
                code @ 9.. => game.early_end = Some(*Self::EARLY_ENDS.get(code - 9)?),
                index if game.end.empty() >> index & 1 == 1 => game.push(index, 0),
                _ => return None,
            }
        }
        game = game.weighed_by_result();
        let mut next_number = || {
            let mut number = [0; 2];
            bytes.read_exact(&mut number).ok().map(|()| u16::from_le_bytes(number))
        };
        if packed & Self::OWN_WEIGHTS != 0 {
            for weight in &mut game.weights {
                *weight = next_number()?;
            }
        }
        if packed & Self::OWN_FORK_MARKS != 0 {
            game.own_fork_marks = Some(next_number()?);
        }
        Some(game)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = LoggedGame> {
        let mut bytes = self.bytes();
        std::iter::from_fn(move || Self::unpack(&mut bytes))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// `None` unless the bytes are exactly `count` games.
    pub(super) fn from_bytes(bytes: &[u8], count: u64) -> Option<Self> {
        let mut rest = bytes;
        ((0..count).all(|_| Self::unpack(&mut rest).is_some()) && rest.is_empty()).then(|| Self(bytes.to_vec()))
    }
}
