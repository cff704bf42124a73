//! The scheduler: which job runs next, which is cut short and which is refused. The queue has no threads and reads no
//! clock.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::terms::{Client, Length, Purpose, Terms};

/// The time of a default move. A job that asks for less does not get ahead of such a move, and advice never cuts one
/// short.
pub(super) const USUAL: Duration = Duration::from_millis(200);
/// How long timed work may still wait once it is due.
pub(super) const GRACE: Duration = Duration::from_secs(1);

/// A job, as the queue sees it. `W` is the work itself.
pub(super) struct Waiting<W> {
    pub job: Job,
    pub work: W,
}

#[derive(Clone)]
pub(super) struct Job {
    pub terms: Terms,
    /// The stop flag. Its address also identifies the job.
    pub stop: Arc<AtomicBool>,
    asked: Instant,
}

impl Job {
    pub fn new(terms: Terms, now: Instant) -> Self {
        Self { terms, stop: Arc::default(), asked: now }
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stop, &other.stop)
    }

    fn is_advice(&self) -> bool {
        self.terms.purpose == Purpose::Advice
    }

    fn time(&self) -> Duration {
        match self.terms.length {
            Length::UpTo(time) => time,
            Length::Whole { expected, .. } => expected,
        }
    }

    /// When the job should be done.
    fn due(&self) -> Instant {
        self.asked + self.time().max(USUAL)
    }

    /// The time that the job gets however busy the pool is. Two threads can give 32 moves this much within 400 ms.
    fn least(&self) -> Duration {
        let least = if self.is_advice() { 10 } else { 20 };
        self.time().min(Duration::from_millis(least))
    }

    /// The time that the job gets if it starts `now`.
    pub fn time_left(&self, now: Instant) -> Duration {
        (self.due() - now).clamp(self.least(), self.time())
    }

    fn has_waited_too_long(&self, now: Instant) -> bool {
        match self.terms.length {
            Length::UpTo(_) => now >= self.due() + GRACE,
            Length::Whole { patience, .. } => now - self.asked >= patience,
        }
    }
}

struct Running {
    job: Job,
    began: Instant,
}

impl Running {
    fn can_be_cut(&self) -> bool {
        matches!(self.job.terms.length, Length::UpTo(_)) && !self.job.stop.load(Relaxed)
    }
}

/// One client's jobs in the pool. The entry is removed with the client's last job.
#[derive(Default)]
struct Share {
    jobs: usize,
    running: usize,
    last_served: Option<Instant>,
}

pub(super) struct Queue<W> {
    threads: usize,
    capacity: usize,
    waiting: Vec<Waiting<W>>,
    running: Vec<Running>,
    shares: HashMap<Client, Share>,
    advice_last_served: Option<Instant>,
}

impl<W> Queue<W> {
    pub fn new(threads: usize, capacity: usize) -> Self {
        let shares = HashMap::new();
        Self { threads, capacity, waiting: Vec::new(), running: Vec::new(), shares, advice_last_served: None }
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn idle_threads(&self) -> usize {
        self.threads.saturating_sub(self.running.len() + self.waiting.len())
    }

    /// Whether a job waits for other jobs, and not just for an idle thread to wake.
    pub fn is_backed_up(&self) -> bool {
        self.running.len() + self.waiting.len() > self.threads
    }

    /// If the queue is full, returns the job that it refuses. That job is from the client with the most, and need not
    /// be the new one.
    pub fn add(&mut self, job: Job, work: W) -> Option<Waiting<W>> {
        self.shares.entry(job.terms.client).or_default().jobs += 1;
        self.waiting.push(Waiting { job, work });
        if self.waiting.len() + self.running.len() <= self.capacity + self.threads {
            return None;
        }
        let jobs = self.waiting.iter().map(|waiting| &waiting.job);
        let refused = jobs.max_by_key(|job| (self.share(job).jobs, job.is_advice()))?.clone();
        self.withdraw(&refused)
    }

    pub fn withdraw(&mut self, job: &Job) -> Option<Waiting<W>> {
        let waiting = self.take(job)?;
        self.forget(job);
        Some(waiting)
    }

    /// Takes out the jobs that found no thread in time.
    pub fn expire(&mut self, now: Instant) -> Vec<Waiting<W>> {
        let held_up = self.order(now).into_iter().skip(self.threads - self.running.len());
        let expired: Vec<Job> = held_up.filter(|job| job.has_waited_too_long(now)).cloned().collect();
        expired.iter().filter_map(|job| self.withdraw(job)).collect()
    }

    /// Gives a free thread the next job.
    pub fn start(&mut self, now: Instant) -> Option<Waiting<W>> {
        let job = (*self.order(now).first()?).clone();
        let share = self.shares.get_mut(&job.terms.client)?;
        share.running += 1;
        share.last_served = Some(now);
        if job.is_advice() {
            self.advice_last_served = Some(now);
        }
        let started = self.take(&job);
        self.running.push(Running { job, began: now });
        started
    }

    pub fn finish(&mut self, job: &Job) {
        self.running.retain(|running| !running.job.is(job));
        self.shares.entry(job.terms.client).and_modify(|share| share.running -= 1);
        self.forget(job);
    }

    /// Raises the stop flags of the running jobs that have had their turn.
    ///
    /// Advice is cut before moves. Ties go to the client with the most jobs, and then to the job that asked for the
    /// most time.
    pub fn make_room(&self, now: Instant) {
        let order = self.order(now);
        loop {
            let staying = self.running.iter().filter(|running| running.can_be_cut());
            let threads_soon_free = self.threads - staying.clone().count();
            let first_to_cut = staying
                .max_by_key(|Running { job, began }| (job.is_advice(), self.share(job).jobs, job.time(), now - *began));
            match (first_to_cut, order.get(threads_soon_free..)) {
                (Some(running), Some(held_up)) if self.has_had_its_turn(running, held_up, now) => {
                    running.job.stop.store(true, Relaxed);
                }
                _ => return,
            }
        }
    }

    fn has_had_its_turn(&self, running: &Running, held_up: &[&Job], now: Instant) -> bool {
        let ran = now - running.began;
        if ran < running.job.least() {
            return false;
        }
        // A client that already has a thread may not take another from a client with fewer jobs.
        let has_claim = |job: &&Job| {
            let share = self.share(job);
            share.running == 0 || share.jobs <= self.share(&running.job).jobs
        };
        let claims = held_up.iter().copied().filter(has_claim);
        let (advice, moves): (Vec<&Job>, Vec<&Job>) = claims.partition(|job| job.is_advice());
        if running.job.is_advice() {
            held_up.iter().any(|job| !job.is_advice()) || self.would_be_late(&advice, ran, now)
        } else {
            let advice_is_due = advice.iter().any(|job| now + job.least() >= job.due());
            self.would_be_late(&moves, ran, now) || advice_is_due && ran > USUAL
        }
    }

    /// Whether any of `jobs` would end late, if they ran in order for up to `turn` each.
    fn would_be_late(&self, jobs: &[&Job], turn: Duration, now: Instant) -> bool {
        let mut starts = now;
        for job in jobs {
            let takes = job.time().min(turn);
            if starts + takes >= job.due() {
                return true;
            }
            starts += takes / self.threads as u32;
        }
        false
    }

    /// The waiting jobs in the order that they will run. Moves come before advice, then the client with the fewest
    /// threads comes first, and then the job that is due soonest.
    fn order(&self, now: Instant) -> Vec<&Job> {
        let mut order: Vec<&Job> = self.waiting.iter().map(|waiting| &waiting.job).collect();
        order.sort_by_cached_key(|job| {
            let share = self.share(job);
            // A client that was just served goes behind those who were waiting then.
            let next_turn = share.last_served.map(|served| served + USUAL);
            (job.is_advice(), share.running, next_turn.max(Some(job.due())), job.due())
        });
        // So that moves cannot shut advice out, overdue advice gets a turn now and then.
        let advice_is_shut_out = self.advice_last_served.is_none_or(|served| now - served >= USUAL);
        let overdue = order.iter().position(|job| job.is_advice() && now >= job.due());
        if let Some(place) = overdue.filter(|_| advice_is_shut_out) {
            order[..=place].rotate_right(1);
        }
        order
    }

    fn share(&self, job: &Job) -> &Share {
        &self.shares[&job.terms.client]
    }

    fn take(&mut self, job: &Job) -> Option<Waiting<W>> {
        let place = self.waiting.iter().position(|waiting| waiting.job.is(job))?;
        Some(self.waiting.remove(place))
    }

    fn forget(&mut self, job: &Job) {
        let client = job.terms.client;
        if self.shares.entry(client).and_modify(|share| share.jobs -= 1).or_default().jobs == 0 {
            self.shares.remove(&client);
        }
    }
}
