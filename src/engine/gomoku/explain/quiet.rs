//! Explains a quiet move: one that neither makes nor blocks a shape.

use super::Foresight;
use super::facts::Fact;
use super::foresight::{Fours, fours};
use super::scene::{Scene, because, names};
use super::shapes::ThreatKind;
use crate::engine::{Explanation, Outcome, Reason};
use crate::rules::Cell;

/// A fact, and the cells that it is about besides the move.
type Found = (Fact, Vec<Cell>);

pub(super) fn explain(scene: &Scene<'_>) -> Explanation<Cell> {
    let (fact, cells) = if scene.fallback == Reason::Random {
        (Fact::Chance { cell: scene.name(scene.mv) }, Vec::new())
    } else if scene.known.outcome == Some(Outcome::Draw) {
        (Fact::NoRoom { cell: scene.name(scene.mv) }, Vec::new())
    } else {
        let foreseen = scene.known.foresight.and_then(|foresight| forced_wins(scene, foresight));
        foreseen.or_else(|| next_shapes(scene)).unwrap_or_else(|| room(scene))
    };
    because(scene.fallback, fact, &[&[scene.mv], &cells])
}

/// The forced win that the move leaves, prevents or threatens.
fn forced_wins(scene: &Scene<'_>, foresight: &Foresight<'_>) -> Option<Found> {
    let &Scene { game, mover, opponent, .. } = scene;
    let cell = scene.name(scene.mv);
    let left = fours(&scene.next, opponent);
    if let Fours::Win(attack) = left {
        return Some((Fact::LeavesFours { cell, opponent, their_fours: names(game, &attack) }, attack));
    }
    if let (Some(Outcome::Loss), Some(&start)) = (scene.known.outcome, scene.known.line.get(1)) {
        return Some((Fact::LeavesWin { cell, opponent, at: scene.name(start) }, vec![start]));
    }
    if left == Fours::NoWin
        && let Fours::Win(attack) = fours(game, opponent)
    {
        let only = scene.is_only_move();
        return Some((Fact::StopsFours { cell, opponent, their_fours: names(game, &attack), only }, attack));
    }
    if let Fours::Win(attack) = fours(&scene.next, mover) {
        return Some((Fact::ThreatensFours { cell, own_fours: names(game, &attack) }, attack));
    }
    if let Some(threat) = foresight.win_by_threats(game, opponent) {
        let (fact, start) = match foresight.win_by_threats(&scene.next, opponent) {
            Some(start) => (Fact::LeavesWin { cell, opponent, at: scene.name(start) }, start),
            None if threat == scene.mv => {
                (Fact::TakesWinningCell { cell, opponent, only: scene.is_only_move() }, threat)
            }
            None => {
                (Fact::GuardsAgainstWin { cell, opponent, at: scene.name(threat), only: scene.is_only_move() }, threat)
            }
        };
        return Some((fact, vec![start]));
    }
    let start = foresight.win_by_threats(&scene.next, mover)?;
    Some((Fact::ThreatensWin { cell, at: scene.name(start) }, vec![start]))
}

/// A shape that one more stone would make.
struct Prospect {
    shape: ThreatKind,
    at: Cell,
    /// The stones of the shape that are already on the board.
    stones: Vec<Cell>,
}

impl Prospect {
    /// Lower is better. A plain four is used up once it is blocked, so it ranks after an open three.
    fn rank(&self) -> u8 {
        if self.shape == ThreatKind::Four { u8::MAX } else { self.shape as u8 }
    }
}

/// The shape that the move prepares, and the one that it takes from the opponent.
fn next_shapes(scene: &Scene<'_>) -> Option<Found> {
    let opponent = scene.opponent;
    match (prepared(scene), spoiled(scene)) {
        (Some(Prospect { shape, at, stones }), theirs) => {
            let own = scene.stones(&stones);
            let mut cells = stones;
            cells.push(at);
            let at = scene.name(at);
            let Some((their_shape, their_cell)) = theirs else {
                return Some((Fact::Prepares { own, shape, at }, cells));
            };
            cells.push(their_cell);
            let their_cell = scene.name(their_cell);
            Some((Fact::PreparesAndSpoils { own, shape, at, opponent, their_shape, their_cell }, cells))
        }
        (None, Some((their_shape, at))) => {
            let cell = scene.name(scene.mv);
            let there = at == scene.mv;
            Some((Fact::Spoils { cell, opponent, their_shape, their_cell: scene.name(at), there }, vec![at]))
        }
        (None, None) => None,
    }
}

fn prepared(scene: &Scene<'_>) -> Option<Prospect> {
    let prospect = |at: Cell| {
        let threats = scene.next.lines().threats(at, scene.mover);
        let (shape, parts) = threats.shape()?;
        let mut stones = parts.iter().find(|part| part.stones.contains(&scene.mv))?.stones.clone();
        stones.retain(|&stone| stone != at);
        let is_new = scene.before.threats(at, scene.mover).shape().is_none_or(|(earlier, _)| earlier != shape);
        (is_new && scene.next.lines().allows(at, scene.mover)).then_some(Prospect { shape, at, stones })
    };
    let planned = scene.known.line.get(2).copied();
    cells_in_line(scene).filter_map(prospect).min_by_key(|prospect| (prospect.rank(), Some(prospect.at) != planned))
}

fn spoiled(scene: &Scene<'_>) -> Option<(ThreatKind, Cell)> {
    let &Scene { mv, opponent, .. } = scene;
    [mv].into_iter().chain(cells_in_line(scene)).find_map(|at| {
        let (shape, _) = scene.before.threats(at, opponent).shape()?;
        let is_gone = at == mv || scene.next.lines().threats(at, opponent).shape().is_none();
        (is_gone && scene.before.allows(at, opponent)).then_some((shape, at))
    })
}

/// The empty cells that could share a five with the move, nearest first.
fn cells_in_line(scene: &Scene<'_>) -> impl Iterator<Item = Cell> {
    let at = |steps| Cell::DIRECTIONS.map(|direction| scene.mv.step(direction, steps, scene.game.size()));
    [1, -1, 2, -2, 3, -3, 4, -4].into_iter().flat_map(at).flatten().filter(|&cell| scene.game.stone(cell).is_none())
}

/// The last resort: where the stone stands among the others.
fn room(scene: &Scene<'_>) -> Found {
    let &Scene { mv, opponent, .. } = scene;
    let cell = scene.name(mv);
    let own = scene.before.best_prospect(mv, scene.mover);
    if own.len() > 1 {
        return (Fact::LinesUp { own: scene.stones(&own) }, own);
    }
    let mut theirs = scene.before.best_prospect(mv, opponent);
    theirs.retain(|&stone| stone != mv);
    if !theirs.is_empty() {
        return (Fact::TakesRoom { cell, opponent, theirs: scene.stones(&theirs) }, theirs);
    }
    let is_first = scene.before.stones(opponent).next().is_none();
    (if is_first { Fact::Opens { cell } } else { Fact::Places { cell } }, Vec::new())
}
