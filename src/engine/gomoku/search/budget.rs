//! When a search has to end.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::MAX_DEPTH;

/// Nodes between looks at the clock: about a tenth of a millisecond.
const POLL_EVERY: u64 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    node_limit: u64,
    depth_limit: u32,
    stop: &'a AtomicBool,
    nodes: u64,
    next_poll: u64,
    spent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(deadline: Option<Instant>, nodes: Option<u64>, stop: &'a AtomicBool) -> Self {
        Self {
            deadline,
            node_limit: nodes.unwrap_or(u64::MAX),
            depth_limit: MAX_DEPTH,
            stop,
            nodes: 0,
            next_poll: 0,
            spent: false,
        }
    }

    /// A budget of `nodes`, with no deadline and no way to stop it.
    pub fn counted(nodes: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::new(None, Some(nodes), &NEVER)
    }

    /// Limits the budget to `depth` plies.
    pub fn to_depth(self, depth: Option<u32>) -> Self {
        Self { depth_limit: depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH)), ..self }
    }

    pub fn depth_limit(&self) -> u32 {
        self.depth_limit
    }

    /// Whether there is no depth limit. The prover cannot keep to one, so it runs only then.
    pub fn allows_any_depth(&self) -> bool {
        self.depth_limit == MAX_DEPTH
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether a limit has been reached. From then on, the scores that searches return mean nothing.
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        self.next_poll = (self.nodes + POLL_EVERY).min(self.node_limit);
        self.spent = self.nodes >= self.node_limit
            || self.stop.load(Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end);
    }

    /// `percent` of what is left, for one step of the search. Give it back with [`Budget::resume`].
    pub fn share(&self, percent: u32) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now) / 100 * percent);
        Self { deadline, ..self.at_most(self.node_limit.saturating_sub(self.nodes) / 100 * u64::from(percent)) }
    }

    /// A part of this budget, of at most `nodes` further nodes.
    pub fn at_most(&self, nodes: u64) -> Self {
        Self { node_limit: self.node_limit.min(self.nodes.saturating_add(nodes)), next_poll: 0, ..*self }
    }

    /// A budget of `nodes` further nodes, which holds even if this one is spent or stopped.
    pub fn regardless(&self, nodes: u64) -> Self {
        Self::counted(nodes).counting_on_from(self)
    }

    /// Makes this new budget count on from the nodes of an `earlier` one.
    pub fn counting_on_from(self, earlier: &Self) -> Self {
        Self { nodes: earlier.nodes, node_limit: self.node_limit.saturating_add(earlier.nodes), ..self }
    }

    /// Whether the work done on this budget has gone past a `share` that was taken of it.
    pub fn has_used(&self, share: &Self) -> bool {
        self.nodes >= share.node_limit || share.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Carries on after a part of this budget was used.
    pub fn resume(&mut self, part: Self) {
        self.nodes = part.nodes;
        self.poll();
    }
}
