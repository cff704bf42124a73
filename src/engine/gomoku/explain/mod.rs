//! The true reason for any gomoku move, worked out from the position and from proofs, never from an estimate.

pub(crate) mod facts;
mod foresight;
mod quiet;
mod scene;
mod shapes;
mod tactics;

#[cfg(test)]
mod claims;
#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;

pub(super) use foresight::Foresight;
use scene::{Scene, SearchResult};
pub(super) use scene::{in_order, names};
pub(super) use shapes::ThreatKind;

use crate::engine::{Explanation, Outcome, Reason};
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Gomoku};

/// Explains the legal move `mv`. `proven_win` is its main line, if it is proven to win; `fallback`
/// is the reason to give when no tactical one applies.
pub(crate) fn explain(game: &Gomoku, mv: Cell, proven_win: Option<&[Cell]>, fallback: Reason) -> Explanation<Cell> {
    let outcome = proven_win.map(|_| Outcome::Win);
    let known = SearchResult { line: proven_win.unwrap_or_default(), outcome, foresight: None };
    explain_knowing(game, mv, known, fallback)
}

/// Explains the first move of a searched `line`. With `foresight` it looks ahead to say what a quiet move is for.
///
/// An `outcome` of a loss means that every move loses.
pub(super) fn explain_searched(
    game: &Gomoku,
    line: &[Cell],
    outcome: Option<Outcome>,
    foresight: Option<&Foresight<'_>>,
) -> Explanation<Cell> {
    /// The key prefixes of the facts that already say that the opponent wins.
    const HOPELESS: [&str; 3] = ["gomoku.leaves_", "gomoku.too_slow_", "gomoku.block_four_in_vain"];
    let known = SearchResult { line, outcome, foresight };
    let account = explain_knowing(game, line[0], known, Reason::Positional);
    if outcome == Some(Outcome::Loss) && HOPELESS.iter().all(|start| !account.why.key().starts_with(start)) {
        return Explanation::of(account.reason, account.why.lost_anyway(), account.cells);
    }
    account
}

fn explain_knowing(game: &Gomoku, mv: Cell, known: SearchResult<'_>, fallback: Reason) -> Explanation<Cell> {
    if mv == Cell::PASS {
        return Explanation::of(fallback, facts::Fact::Passes { draws: game.passes_in_a_row() > 0 }, Vec::new());
    }
    let scene = Scene::new(game, mv, known, fallback);
    tactics::explain(&scene).unwrap_or_else(|| quiet::explain(&scene))
}

/// The fork that `colour` would make on the empty `cell`, and the other stones of it.
pub(super) fn fork_at(game: &Gomoku, cell: Cell, colour: Colour) -> Option<(ThreatKind, Vec<Cell>)> {
    let threats = (cell != Cell::PASS).then(|| game.lines().threats(cell, colour))?;
    let (shape, parts) = threats.shape().filter(|(shape, _)| shape.is_fork())?;
    let stones = parts.iter().flat_map(|part| part.stones.iter().copied());
    Some((shape, stones.filter(|&stone| stone != cell).collect()))
}

/// The four that `colour` would complete on the empty `cell`.
pub(super) fn four_at(game: &Gomoku, cell: Cell, colour: Colour) -> Option<Vec<Cell>> {
    (cell != Cell::PASS).then(|| game.lines().four_behind(cell, colour))?
}
