//! Simulates many clients at one queue, a millisecond at a time.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::MS;
use crate::server::pool::Purpose::{self, Advice, Move};
use crate::server::pool::queue::{Job, Queue, Waiting};
use crate::server::pool::{Client, Length, Terms};

const RUN_MS: u32 = 12_000;
const CAPACITY: usize = 256;
/// How long a search takes to answer once it is told to stop.
const WIND_UP_MS: u32 = 2;
const PLAYER: Asker = Asker { client: 0, purpose: Move, time_ms: 200, pause_ms: 37 };

/// A simulated client, which asks again `pause_ms` after each answer.
#[derive(Clone, Copy, Debug)]
struct Asker {
    client: usize,
    purpose: Purpose,
    time_ms: u32,
    pause_ms: u32,
}

#[derive(Clone, Debug, Default)]
struct Served {
    refused: u32,
    longest_wait_for_answer: u32,
    thought: Vec<u32>,
}

impl Served {
    fn least_thought(&self) -> u32 {
        *self.thought.iter().min().expect("it was never answered")
    }

    fn all_thought(&self) -> u32 {
        self.thought.iter().sum()
    }
}

struct Thinking {
    job: Job,
    asker: usize,
    began: u32,
    ends: u32,
}

fn simulate(threads: usize, askers: &[Asker]) -> Vec<Served> {
    let start = Instant::now();
    let mut queue: Queue<usize> = Queue::new(threads, CAPACITY);
    let mut served = vec![Served::default(); askers.len()];
    let mut asks_at: Vec<u32> = askers.iter().map(|asker| asker.pause_ms).collect();
    let mut thinking: Vec<Thinking> = Vec::new();
    for ms in 0..RUN_MS {
        let now = start + MS * ms;
        let mut refused = Vec::new();
        for (index, asker) in askers.iter().enumerate() {
            if asks_at[index] == ms {
                let length = Length::UpTo(MS * asker.time_ms);
                let terms = Terms { client: Client::named(asker.client), purpose: asker.purpose, length };
                refused.extend(queue.add(Job::new(terms, now), index));
            }
        }
        for stopped in thinking.iter_mut().filter(|thinking| thinking.job.stop.load(Relaxed)) {
            stopped.ends = stopped.ends.min(ms + WIND_UP_MS);
        }
        for Thinking { job, asker, began, .. } in thinking.extract_if(.., |thinking| thinking.ends == ms) {
            queue.finish(&job);
            let served = &mut served[asker];
            served.thought.push(ms - began);
            served.longest_wait_for_answer = served.longest_wait_for_answer.max(ms - asks_at[asker]);
            asks_at[asker] = ms + askers[asker].pause_ms + 1;
        }
        while thinking.len() < threads
            && let Some(Waiting { job, work: asker }) = queue.start(now)
        {
            let ends = ms + job.time_left(now).as_millis() as u32 + WIND_UP_MS;
            thinking.push(Thinking { job, asker, began: ms, ends });
        }
        if ms % 3 == 0 {
            refused.extend(queue.expire(now));
            queue.make_room(now);
        }
        for Waiting { work: asker, .. } in refused {
            served[asker].refused += 1;
            asks_at[asker] = ms + 1000;
        }
    }
    served
}

/// The player first, and a crowd that has the player's address or one each.
fn with_crowd(size: usize, purpose: Purpose, time_ms: u32, same_address: bool) -> Vec<Asker> {
    let greedy = |place| Asker { client: if same_address { 0 } else { place }, purpose, time_ms, pause_ms: 0 };
    [PLAYER].into_iter().chain((1..=size).map(greedy)).collect()
}

#[test]
fn no_crowd_of_32_delays_a_default_move_or_is_refused() {
    for (size, same_address) in [(3, true), (32, true), (32, false)] {
        for purpose in [Move, Advice] {
            for time_ms in [1, 200, 2000, 10_000] {
                let served = simulate(2, &with_crowd(size, purpose, time_ms, same_address));
                let case = format!("{size} asking {purpose:?} for {time_ms} ms, same address: {same_address}");
                assert!(served.iter().all(|served| served.refused == 0), "{case}");
                let player = &served[0];
                assert!(player.longest_wait_for_answer < 450, "{case}: {player:?}");
                let least = match (purpose, time_ms) {
                    (Advice, _) => 180,
                    (Move, 200) => 20,
                    (Move, _) => 60,
                };
                assert!(player.least_thought() >= least, "{case}: {player:?}");
            }
        }
    }
}

#[test]
fn equal_jobs_share_the_time_and_all_end_by_their_deadline() {
    for purpose in [Move, Advice] {
        let served = simulate(2, &with_crowd(32, purpose, 2000, true)[1..]);
        for served in &served {
            assert!(served.longest_wait_for_answer <= 2000 + 20, "{served:?}");
            assert!(served.least_thought() >= 60, "{served:?}");
        }
    }
}

#[test]
fn nothing_is_cut_while_there_is_a_thread_for_each() {
    let served = simulate(3, &with_crowd(2, Advice, 10_000, true));
    assert!(served[0].least_thought() >= 200);
    assert!(served[1].least_thought() >= 10_000);
}

#[test]
fn moves_come_first_but_do_not_shut_advice_out() {
    let hints = Asker { purpose: Advice, ..PLAYER };
    for (players, time_ms) in [(2, 10_000), (32, 2000), (32, 200)] {
        let mut askers = with_crowd(players, Move, time_ms, true);
        askers[0] = hints;
        let served = simulate(2, &askers);
        assert_eq!(served[0].refused, 0, "{players} players at {time_ms} ms");
        assert!(served[0].longest_wait_for_answer < 450, "{:?}", served[0]);
    }
}

#[test]
fn a_client_that_floods_the_queue_is_the_one_refused() {
    for threads in [1, 2] {
        let mut askers = with_crowd(2 * CAPACITY, Move, 200, true);
        askers[0].client = 1;
        let served = simulate(threads, &askers);
        assert_eq!(served[0].refused, 0);
        assert!(served[0].longest_wait_for_answer < 250, "{:?}", served[0]);
        assert!(served.iter().any(|served| served.refused > 0));
    }
}

#[test]
fn a_client_with_one_job_gets_as_much_as_one_with_many() {
    let mut askers = with_crowd(16, Advice, 2000, true);
    askers[0] = Asker { client: 1, ..askers[1] };
    let served = simulate(2, &askers);
    let crowd: u32 = served[1..].iter().map(Served::all_thought).sum();
    assert!(served[0].all_thought() > crowd * 2 / 3, "{:?} beside {crowd}", served[0]);
}
