//! What a job asks of a pool, and what it is given.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Whose share a job counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Client(u64);

impl Client {
    /// Equal names give the same client.
    pub(crate) fn named(name: impl Hash) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(HASHER.hash_one(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A game waits for it.
    Move,
    /// Anything else, such as a hint, a review or a picture.
    Advice,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    /// It can answer at any moment, and would use this long from now, the wait included.
    UpTo(Duration),
    /// Once started, it runs to its end. It is refused if it has not started within `patience`.
    Whole { expected: Duration, patience: Duration },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub client: Client,
    pub purpose: Purpose,
    pub length: Length,
}

impl Length {
    const ENDLESS_PATIENCE: Self = Self::Whole { expected: Duration::ZERO, patience: Duration::MAX };
}

impl Terms {
    /// For work that no request waits for, so that it waits as long as it takes.
    pub(crate) const fn unhurried(client: Client) -> Self {
        Self { client, purpose: Purpose::Advice, length: Length::ENDLESS_PATIENCE }
    }
}

/// What a job is told as it starts.
pub(crate) struct Turn<'a> {
    /// Raised when its answer is wanted at once, or no longer.
    pub stop: &'a AtomicBool,
    /// When work of [`Length::UpTo`] must end.
    pub deadline: Option<Instant>,
    /// How many of the other threads have nothing to do.
    pub idle: usize,
    pub(super) began: Instant,
    pub(super) length: Length,
}

impl Turn<'_> {
    /// For work that nothing cuts short.
    pub(crate) fn unhurried() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { stop: &NEVER, deadline: None, idle: 0, began: Instant::now(), length: Length::ENDLESS_PATIENCE }
    }

    /// Asked as the work ends: whether load took a tenth or more of its time. Work that needed no more lost nothing.
    pub(crate) fn was_shortened(&self) -> bool {
        self.was_shortened_at(Instant::now())
    }

    pub(super) fn was_shortened_at(&self, now: Instant) -> bool {
        let (Length::UpTo(wanted), Some(deadline)) = (self.length, self.deadline) else { return false };
        let most_of = |time: Duration| time * 9 / 10;
        let given = deadline - self.began;
        let ran = now - self.began;
        if self.stop.load(Relaxed) { ran < most_of(wanted) } else { given < most_of(wanted) && ran >= most_of(given) }
    }
}
