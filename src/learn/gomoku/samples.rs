//! A position as the trainer's network takes it: its cells' lines, its value and the move to prefer.

use crate::engine::gomoku::board::features::{feature_table, feature_views};
use crate::engine::gomoku::board::{Board, Point, PointSet, Situation};
use crate::engine::gomoku::eval::recency_index;
use crate::engine::gomoku::eval::shape::{NetworkShape, role};
use crate::rules::{Game, Gomoku, GomokuOptions};

/// A board of each size and rule, kept because taking stones off is far cheaper than making a board.
#[derive(Default)]
pub(super) struct Boards(Vec<Board>);

impl Boards {
    pub fn empty(&mut self, options: GomokuOptions) -> &mut Board {
        let known = self.0.iter().position(|board| board.size() == options.size && board.rule() == options.rule);
        let index = known.unwrap_or_else(|| {
            self.0.push(Board::new(&Gomoku::new(options).expect("a game was played with these options")));
            self.0.len() - 1
        });
        let board = &mut self.0[index];
        while board.ply() > 0 {
            board.unmake();
        }
        board
    }
}

/// The moves that a search would ask the network about, unless the position is forced.
pub(super) fn choices(board: &mut Board) -> Option<PointSet> {
    match board.situation() {
        Situation::Quiet => Some(board.near()),
        Situation::Threatened => Some(board.defences()),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub(super) struct SampleCell {
    pub point: Point,
    /// For each line with a stone in sight, the rows of line weights: the mover's, and the opponent's.
    pub rows: [[u16; 2]; 4],
}

#[derive(Clone, Copy)]
pub(super) struct SampleMove {
    pub point: Point,
    pub recency: [u8; 2],
}

/// One training position. A single `Sample` is reused for every position, so that it stays in the cache.
pub(super) struct Sample {
    shape: NetworkShape,
    /// Both colours' views of each feature, as a network of that shape sees it.
    views: Vec<Option<[u16; 2]>>,
    pub size: usize,
    /// The mover's role.
    pub role: usize,
    /// The empty cells, grouped by how many of their lines have a stone in sight: one to four. The grouping makes the
    /// length of each loop over a cell's lines predictable.
    pub cells: [Vec<SampleCell>; 4],
    /// The moves to choose among. The list is empty if there is no target move.
    pub moves: Vec<SampleMove>,
    /// The index in `moves` of the move that the search chose.
    pub best: usize,
    /// The mover's chance of winning.
    pub value: f32,
}

impl Sample {
    pub fn new(shape: NetworkShape) -> Self {
        let views = feature_views(shape.sight);
        Self { shape, views, size: 0, role: 0, cells: Default::default(), moves: Vec::new(), best: 0, value: 0.0 }
    }

    pub fn set_position(&mut self, board: &Board, value: f32) {
        let mover = board.mover();
        self.size = board.size();
        self.role = role(board.rule(), mover);
        self.value = value;
        let other_role = role(board.rule(), mover.other());
        let first_rows = [0, 1, 2, 3]
            .map(|direction| [self.role, other_role].map(|role| self.shape.first_row(0, role, direction) as u16));
        let features = feature_table();
        self.cells.iter_mut().for_each(Vec::clear);
        for point in board.all_empty() {
            let views = board.keys(point).map(|key| self.views[usize::from(features[usize::from(key)])]);
            let lines = views.iter().flatten().count();
            if lines == 0 {
                continue;
            }
            let cell = self.cells[lines - 1].push_mut(SampleCell { point, rows: [[0; 2]; 4] });
            // A line with no stone is written too, and then overwritten, which is faster than a branch.
            let mut next = 0;
            for (line, [own, other]) in views.into_iter().zip(first_rows) {
                let views = line.unwrap_or_default();
                cell.rows[next % 4] = [own + views[mover.index()], other + views[mover.other().index()]];
                next += usize::from(line.is_some());
            }
        }
    }

    /// Only the last `remembered` moves are known to the network.
    pub fn set_moves(&mut self, board: &mut Board, best: Point, remembered: usize) {
        let recent = [0, 1].map(|ago| if ago < remembered { board.recent(ago) } else { Point::NONE });
        self.moves.clear();
        for point in choices(board).unwrap_or_default() {
            let recency = [0, 1].map(|ago| recency_index(point, recent[ago], ago) as u8);
            self.moves.push(SampleMove { point, recency });
        }
        match self.moves.binary_search_by_key(&best, |mv| mv.point) {
            Ok(index) => self.best = index,
            Err(_) => self.moves.clear(),
        }
    }
}
