//! The `search` agent, which runs a search within the given limits and reports its decision.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::eval::{CHAMPION, Network};
use super::explain::Foresight;
use super::levels::{Ladder, Style};
use super::memory::{GameMemories, GameMemory};
use super::report::{RANKING_SHARE, Report, Thought};
use super::score::PROVEN;
use super::search::{Budget, Finding, Root, Searcher};
use super::table::TranspositionTable;
use crate::engine::{Agent, Decision, Limits, Progress};
use crate::rng::Rng;
use crate::rules::{Cell, Game, Gomoku, Status};

const NODES_A_LINE_AT_A_LEVEL: u64 = 10_000;
const MEMORY: usize = 64 << 20;
/// A table much larger than a search can fill only costs cache misses.
const BYTES_PER_NODE: usize = 32;
/// The most nodes that go to finding a proven win again, and how many of them the table is made for.
const RECOVERY_NODES: u64 = 1_000_000;
const USUAL_RECOVERY_NODES: u64 = 64_000;

/// The searching gomoku agent. A `Search` owns its tables, so keep one for each thinking thread and reuse it.
pub struct Search {
    /// Replaces the embedded network at level 10. The lower levels keep the embedded one, which they were fitted to.
    network: Option<Arc<Network>>,
    pub(super) ladder: Ladder,
    memory: usize,
    pub(super) games: Arc<GameMemories>,
    /// The table for searches with a node limit. Each starts with it empty, so that its result can be repeated.
    counted: TranspositionTable,
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// Creates an agent whose tables grow as its searches need, up to 64 MB in all.
    pub fn new() -> Self {
        Self::with_memory(MEMORY)
    }

    pub(crate) fn with_memory(bytes: usize) -> Self {
        Self {
            network: None,
            ladder: Ladder::embedded(),
            memory: bytes.min(MEMORY),
            games: Self::memories_for(bytes, 1),
            counted: TranspositionTable::default(),
        }
    }

    /// Memories of games for `threads` agents to share, each with `bytes` of its own.
    pub(crate) fn memories_for(bytes: usize, threads: usize) -> Arc<GameMemories> {
        Arc::new(GameMemories::new(bytes.min(MEMORY), threads))
    }

    pub(crate) fn with_games(self, games: Arc<GameMemories>) -> Self {
        Self { games, ..self }
    }

    /// Plays level 10 with `network`, or with the embedded network if that is `None`.
    pub(crate) fn with_network(self, network: Option<Arc<Network>>) -> Self {
        Self { network, ..self }
    }

    /// Plays levels 1 to 9 by other parameters than the embedded ones.
    pub(crate) fn with_ladder(self, ladder: Ladder) -> Self {
        Self { ladder, ..self }
    }

    /// Level 10's network. The embedded one is unpacked only on first use, since that takes time and memory.
    pub(super) fn network(&self) -> Arc<Network> {
        Arc::clone(self.network.as_ref().unwrap_or_else(|| &CHAMPION))
    }

    /// An empty table for a search of `nodes`.
    pub(super) fn table(&mut self, nodes: Option<u64>) -> &TranspositionTable {
        let nodes = nodes.unwrap_or(u64::MAX).clamp(1000, 1 << 24) as usize;
        self.counted.reset((nodes * BYTES_PER_NODE).min(self.memory / 8));
        &self.counted
    }
}

impl Agent<Gomoku> for Search {
    fn decide(&mut self, game: &Gomoku, limits: &Limits, stop: &AtomicBool, rng: &mut Rng) -> Option<Decision<Cell>> {
        self.think(game, limits, stop, rng, None, None)
    }

    fn analyse(
        &mut self,
        game: &Gomoku,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        progress: Progress<'_, Cell>,
    ) -> Option<Decision<Cell>> {
        self.think(game, limits, stop, rng, Some(progress), None)
    }
}

impl Search {
    /// Decides. At level 10, `aloud` hears each finished iteration, and in the end each line but the best, worst first.
    pub(crate) fn think(
        &mut self,
        game: &Gomoku,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        progress: Option<Progress<'_, Cell>>,
        aloud: Option<&dyn Fn(Thought)>,
    ) -> Option<Decision<Cell>> {
        let style = self.ladder.style_of_move(limits.level, rng);
        (game.status() == Status::Active).then(|| match style.nodes() {
            Some(nodes) => self.think_at_a_level(game, limits, stop, rng, style, nodes),
            None => self.think_in_full(game, limits, stop, rng, progress, aloud),
        })
    }

    /// The level alone chooses the move. Any lines that are asked for get a search of their own.
    fn think_at_a_level(
        &mut self,
        game: &Gomoku,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        style: Style,
        nodes: u64,
    ) -> Decision<Cell> {
        let nodes = limits.nodes.map_or(nodes, |most| nodes.min(most));
        let nodes_for_lines = NODES_A_LINE_AT_A_LEVEL * limits.lines as u64;
        let table = self.table(Some(nodes_to_plan_for(nodes, limits) + nodes_for_lines));
        let mut searcher =
            Searcher::new(game, &CHAMPION, table, Budget::new(None, Some(nodes), stop).to_depth(limits.depth));
        let mut root = style.root(&mut searcher, rng);
        style.think(&mut searcher, &mut root);
        if limits.has_proven_win && matches!(style, Style::Limited(_)) {
            searcher.recover_win(&mut root, recovery(limits.deadline, limits, stop));
        }
        let mut nodes = searcher.budget.nodes();

        let mut lines = Vec::new();
        if limits.lines > 0 {
            searcher.budget = Budget::new(None, Some(nodes_for_lines), stop);
            let mut best = searcher.root();
            let mut others = Vec::new();
            searcher.round(&mut best, &mut others, limits.lines, u64::MAX);
            lines = best_first(&best, &others);
            nodes += searcher.budget.nodes();
        }
        searcher.budget = Budget::new(None, None, stop);
        let foresight = Foresight::after(nodes, &CHAMPION, table, None, stop);
        Report { game, limits, root: &root, chosen: root.finding(), lines: &lines, nodes, foresight }
            .decision(&mut searcher)
    }

    fn think_in_full(
        &mut self,
        game: &Gomoku,
        limits: &Limits,
        stop: &AtomicBool,
        rng: &mut Rng,
        mut progress: Option<Progress<'_, Cell>>,
        aloud: Option<&dyn Fn(Thought)>,
    ) -> Decision<Cell> {
        let deadline = limits.deadline;
        let network = &*self.network();
        let (kept_table, experience) = deadline
            .map(|end| self.games.take(game, end, limits.has_proven_win))
            .map(|kept| (kept.table, *kept.experience))
            .unzip();
        let table = match &kept_table {
            Some(table) => table,
            None => self.table(limits.nodes.map(|nodes| nodes_to_plan_for(nodes, limits))),
        };
        let reserve = |end: Instant| end.saturating_duration_since(Instant::now()) / RANKING_SHARE as u32;
        let choose_by = deadline.map(|end| {
            let for_ranking = if limits.candidates > 1 { reserve(end) } else { Duration::ZERO };
            end - for_ranking - reserve(end).min(Foresight::TIME)
        });
        let budget = Budget::new(choose_by, limits.nodes, stop).to_depth(limits.depth);
        let watcher =
            aloud.map(|say| move |rank, found, line, nodes| say(Thought::new(game, network, rank, found, line, nodes)));
        let mut searcher = Searcher::new(game, network, table, budget);
        searcher.watcher = watcher.as_ref().map(|watcher| watcher as _);
        searcher.experience = experience.unwrap_or_default().carried_to(game);
        let mut root = Style::Full.root(&mut searcher, rng);
        let mut others = Vec::new();
        let report = |searcher: &mut Searcher<'_>, root: &Root, others: &[Finding], nodes: u64| {
            let lines = best_first(root, others);
            let foresight = Foresight::after(nodes, network, table, deadline, stop);
            Report { game, limits, root, chosen: lines[0], lines: &lines, nodes, foresight }.decision(searcher)
        };

        let helped = with_helpers(game, network, table, root.clone(), limits, || {
            if let Some(end) = choose_by.filter(|_| may_stop_early(limits)) {
                root.stop_when_clear(limits.pacing, end, game);
            }
            searcher.polish(&mut root);
            for nodes in rounds(limits, progress.is_some()) {
                if !searcher.round(&mut root, &mut others, limits.lines.max(1), nodes) {
                    break;
                }
                if let Some(progress) = &mut progress {
                    let nodes = searcher.budget.nodes();
                    progress(report(&mut searcher, &root, &others, nodes));
                }
            }
            if limits.has_proven_win {
                searcher.recover_win(&mut root, recovery(choose_by, limits, stop));
            }
        });
        let mut nodes = searcher.budget.nodes();
        for (found, work) in helped {
            nodes += work;
            let knows_more = root.score.abs() < PROVEN && (found.score.abs() >= PROVEN || found.depth > root.depth);
            if knows_more && others.is_empty() {
                root = found;
            }
        }
        for (rank, line) in best_first(&root, &others).into_iter().enumerate().skip(1).rev() {
            searcher.announce(rank, line);
        }
        searcher.budget = Budget::new(deadline, None, stop);
        let decision = report(&mut searcher, &root, &others, nodes);
        let experience = searcher.experience;
        if let Some(table) = kept_table {
            self.games.keep(GameMemory { table, experience: Box::new(experience) });
        }
        decision
    }
}

fn recovery<'a>(deadline: Option<Instant>, limits: &Limits, stop: &'a AtomicBool) -> Budget<'a> {
    Budget::new(deadline, Some(RECOVERY_NODES), stop).to_depth(limits.depth)
}

fn nodes_to_plan_for(nodes: u64, limits: &Limits) -> u64 {
    if limits.has_proven_win { nodes.max(USUAL_RECOVERY_NODES) } else { nodes }
}

/// A search that knows of a win goes on until it has found it.
fn may_stop_early(limits: &Limits) -> bool {
    let is_only_timed = limits.nodes.is_none() && limits.depth.is_none();
    is_only_timed && limits.lines == 0 && !limits.has_proven_win
}

/// The nodes that each line gets in each round of a search.
fn rounds(limits: &Limits, is_watched: bool) -> Vec<u64> {
    if is_watched || limits.lines > 1 {
        (11..u64::BITS).map(|doublings| 1 << doublings).collect()
    } else if limits.deadline.is_some() {
        // A search spends the first part of its time on seeking proofs. Two short rounds come first, so that a search
        // which is stopped early still has a good move.
        vec![8000, 32_000, u64::MAX]
    } else {
        vec![u64::MAX]
    }
}

fn best_first(root: &Root, others: &[Finding]) -> Vec<Finding> {
    let mut lines = [&[root.finding()], others].concat();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

/// Runs `search` beside extra threads that search the same position and share the table (Lazy SMP).
///
/// Returns what each extra thread found, and how many nodes it searched.
fn with_helpers(
    game: &Gomoku,
    network: &Network,
    table: &TranspositionTable,
    root: Root,
    limits: &Limits,
    search: impl FnOnce(),
) -> Vec<(Root, u64)> {
    let finished = AtomicBool::new(false);
    thread::scope(|scope| {
        let start = |helper: u32| {
            let mut root = root.clone();
            let budget = Budget::new(limits.deadline, None, &finished).to_depth(limits.depth);
            let help = move || {
                let mut searcher = Searcher::new(game, network, table, budget);
                searcher.assist(&mut root, helper);
                (root, searcher.budget.nodes())
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = (1..limits.threads as u32).filter_map(start).collect();
        search();
        finished.store(true, Relaxed);
        helpers.into_iter().filter_map(|helper| helper.join().ok()).collect()
    })
}
