//! What a job asks of a pool, and what it is given.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// The client whose share a job counts against.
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
    /// A move that a game is waiting for.
    Move,
    /// Anything else, such as a hint, a review or a picture.
    Advice,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    /// The job can stop and answer at any moment. It would like this much time, including its wait in the queue.
    UpTo(Duration),
    /// The job runs to its end once started. It is refused if it has not started within `patience`.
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
    /// Terms for background work, which waits for a thread as long as it takes.
    pub(crate) const fn unhurried(client: Client) -> Self {
        Self { client, purpose: Purpose::Advice, length: Length::ENDLESS_PATIENCE }
    }
}

/// What a job is told as it starts.
pub(crate) struct Turn<'a> {
    /// Raised when the job's answer is wanted at once, or is no longer wanted.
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

    /// Whether load cost the job a tenth or more of its time. Call this as the work ends. A job that finished early by
    /// itself was not shortened.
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
