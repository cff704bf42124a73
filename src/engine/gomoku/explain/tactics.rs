//! Explains moves that win, block or attack, and threats that come too late.

use super::facts::Fact;
use super::foresight::{Fours, fours};
use super::scene::{Scene, because, names};
use super::shapes::{LineThreat, ThreatKind};
use crate::engine::{Explanation, Reason};
use crate::rules::{Cell, Game, Status};

type Account = Explanation<Cell>;

/// The first tactical explanation that applies, or `None` for a quiet move.
pub(super) fn explain(scene: &Scene<'_>) -> Option<Account> {
    end_of_game(scene)
        .or_else(|| five_left_open(scene))
        .or_else(|| block_four(scene))
        .or_else(|| block_three(scene))
        .or_else(|| too_slow_for_fours(scene))
        .or_else(|| fork(scene))
        .or_else(|| forced_win(scene))
        .or_else(|| their_forks(scene))
        .or_else(|| attack(scene))
}

fn end_of_game(scene: &Scene<'_>) -> Option<Account> {
    let &Scene { mv, opponent, .. } = scene;
    match scene.next.status() {
        Status::Active => None,
        Status::Won(_) => {
            let line = scene.next.winning_line();
            Some(because(Reason::Win, Fact::Win { own: scene.stones(&line) }, &[&line]))
        }
        Status::Drawn => Some(match blocked_four(scene) {
            Some(four) => {
                because(Reason::Block, Fact::BlockFourAndDraw { opponent, theirs: scene.stones(&four) }, &[&four])
            }
            None => because(scene.fallback, Fact::LastMove { cell: scene.name(mv) }, &[&[mv]]),
        }),
    }
}

/// The opponent's four that the move stops.
fn blocked_four(scene: &Scene<'_>) -> Option<Vec<Cell>> {
    scene.before.four_behind(scene.mv, scene.opponent)
}

fn five_left_open(scene: &Scene<'_>) -> Option<Account> {
    let &Scene { mv, opponent, fallback, .. } = scene;
    let five = scene.next.empty_cells().find(|&cell| scene.next.makes_five(cell, opponent))?;
    let at = scene.name(five);
    let forbidden = !scene.before.allows(five, scene.mover);
    if let Some(four) = blocked_four(scene) {
        let fact = Fact::BlockFourInVain { opponent, theirs: scene.stones(&four), at, forbidden };
        return Some(because(Reason::Block, fact, &[&four]));
    }
    Some(match scene.made.shape() {
        Some((shape, parts)) => {
            let own = stones_of(&parts);
            because(fallback, Fact::TooSlowForFive { shape, own: scene.stones(&own), opponent, at }, &[&own])
        }
        None => because(fallback, Fact::LeavesFive { cell: scene.name(mv), opponent, at, forbidden }, &[&[mv]]),
    })
}

fn block_four(scene: &Scene<'_>) -> Option<Account> {
    let four = blocked_four(scene)?;
    let theirs = scene.stones(&four);
    let fact =
        Fact::BlockFour { opponent: scene.opponent, theirs, shape: shape_made(scene), wins: scene.is_proven_win() };
    Some(because(Reason::Block, fact, &[&four]))
}

fn block_three(scene: &Scene<'_>) -> Option<Account> {
    let opponent = scene.opponent;
    let threes = scene.before.open_threes(opponent);
    if threes.is_empty() {
        return None;
    }
    let left = scene.next.lines().open_threes(opponent);
    let blocked = threes.iter().find(|three| !left.iter().any(|other| overlap(three, other)))?;
    let theirs = scene.stones(&blocked.stones);
    let fact = match left.first() {
        Some(other) if scene.made.fours.is_empty() => {
            Fact::BlockOneThree { opponent, theirs, their_other: scene.stones(&other.stones) }
        }
        _ => {
            let wins = scene.is_proven_win();
            Fact::BlockThree { opponent, theirs, shape: shape_made(scene), wins, only: scene.is_only_move() }
        }
    };
    Some(because(Reason::Block, fact, &[&blocked.stones]))
}

/// A three threatens nothing while the opponent can win by fours.
fn too_slow_for_fours(scene: &Scene<'_>) -> Option<Account> {
    let opponent = scene.opponent;
    let (shape, parts) = scene.made.shape().filter(|_| scene.made.fours.is_empty())?;
    let Fours::Win(attack) = fours(&scene.next, opponent) else { return None };
    let own = stones_of(&parts);
    let fact =
        Fact::TooSlowForFours { shape, own: scene.stones(&own), opponent, their_fours: names(scene.game, &attack) };
    Some(because(scene.fallback, fact, &[&own]))
}

fn fork(scene: &Scene<'_>) -> Option<Account> {
    let (shape, parts) = scene.made.shape().filter(|(shape, _)| shape.is_fork())?;
    let own = scene.stones(&parts[0].stones);
    let own_other = parts.get(1).map(|part| scene.stones(&part.stones)).unwrap_or_default();
    let fact = if shape.is_unstoppable() {
        Fact::Unstoppable { shape, own, own_other, opponent: scene.opponent }
    } else if let Some(point) = forbidden_block(scene) {
        Fact::ForkOnForbidden { shape, own, own_other, at: scene.name(point) }
    } else {
        Fact::Fork { shape, own, own_other, wins: scene.is_proven_win() }
    };
    Some(because(Reason::Fork, fact, &[&stones_of(&parts)]))
}

fn forced_win(scene: &Scene<'_>) -> Option<Account> {
    let forbidden_now = forbidden_block(scene);
    if forbidden_now.is_none() && !scene.is_proven_win() {
        return None;
    }
    let shape = shape_made(scene);
    let stones = scene.made.shape().map_or_else(|| vec![scene.mv], |(_, parts)| stones_of(&parts));
    let own = scene.stones(&stones);
    let forbidden = forbidden_now.or_else(|| later_forbidden_block(scene));
    let fact = match forbidden {
        Some(point) => Fact::WinOnForbidden { shape, own, at: scene.name(point), later: forbidden_now.is_none() },
        None => Fact::ForcedWin { shape, own },
    };
    Some(because(Reason::ForcedWin, fact, &[&stones, forbidden.as_slice()]))
}

/// The one cell that would stop the mover's new four, if black may not play it.
fn forbidden_block(scene: &Scene<'_>) -> Option<Cell> {
    let mut points = scene.made.fours.iter().flat_map(|four| four.points.iter().copied());
    points.find(|&point| !scene.next.lines().allows(point, scene.opponent))
}

fn later_forbidden_block(scene: &Scene<'_>) -> Option<Cell> {
    let mut lines = scene.before.clone();
    let mut colour = scene.mover;
    for &cell in scene.known.line.iter().take_while(|&&cell| cell != Cell::PASS) {
        let points: Vec<Cell> = lines.threats(cell, colour).fours.into_iter().flat_map(|four| four.points).collect();
        lines = lines.with(cell, colour);
        colour = colour.other();
        if let [point] = *points
            && !lines.allows(point, colour)
            && colour == scene.opponent
        {
            return Some(point);
        }
    }
    None
}

/// Explains a move that stops an opponent's fork, or a quiet move that leaves the opponent a winning fork.
fn their_forks(scene: &Scene<'_>) -> Option<Account> {
    let &Scene { mv, opponent, .. } = scene;
    let mut stopped = Vec::new();
    for cell in scene.before.empty_cells() {
        let Some(shape) = scene.before.fork_at(cell, opponent) else { continue };
        match (cell != mv).then(|| scene.next.lines().fork_at(cell, opponent)).flatten() {
            None => stopped.push((cell, shape)),
            Some(their_shape) if their_shape.is_unstoppable() => {
                let fact = Fact::LeavesFork { cell: scene.name(mv), opponent, their_shape, at: scene.name(cell) };
                let has_five = scene.next.empty_cells().any(|cell| scene.next.makes_five(cell, scene.mover));
                return (!has_five && scene.made.threes.is_empty()).then(|| because(scene.fallback, fact, &[&[mv]]));
            }
            Some(_) => {}
        }
    }
    let (cell, their_shape) = stopped.into_iter().min_by_key(|&(cell, shape)| (shape as u8, cell != mv))?;
    let at = scene.name(cell);
    let fact = Fact::BlockFork { opponent, their_shape, at, shape: shape_made(scene), only: scene.is_only_move() };
    Some(because(Reason::BlockFork, fact, &[&[cell]]))
}

fn attack(scene: &Scene<'_>) -> Option<Account> {
    let opponent = scene.opponent;
    let (shape, parts) = scene.made.shape()?;
    let own = scene.stones(&parts[0].stones);
    let fact = if shape == ThreatKind::Four {
        Fact::Four { own, opponent, blocks: scene.stones(&parts[0].blocks) }
    } else {
        Fact::Three { own, opponent }
    };
    Some(because(Reason::Attack, fact, &[&parts[0].stones]))
}

fn shape_made(scene: &Scene<'_>) -> Option<ThreatKind> {
    scene.made.shape().map(|(shape, _)| shape)
}

fn stones_of(threats: &[&LineThreat]) -> Vec<Cell> {
    threats.iter().flat_map(|threat| threat.stones.iter().copied()).collect()
}

fn overlap(one: &LineThreat, other: &LineThreat) -> bool {
    one.stones.iter().filter(|stone| other.stones.contains(stone)).count() > 1
}
