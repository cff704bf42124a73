//! Tests of the pool with real threads. `crowds` tests its scheduling on a simulated clock.

mod crowds;

use std::pin::pin;
use std::sync::atomic::AtomicUsize;
use std::sync::mpsc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, TryStreamExt, future};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::*;

const MS: Duration = Duration::from_millis(1);
const HOUR: Duration = Duration::from_secs(3600);

fn whenever() -> Terms {
    Terms::unhurried(Client::named("anyone"))
}

fn pool(capacity: usize, depth: Gauge) -> Arc<Pool<u32>> {
    Arc::new(Pool::start("test", 1, capacity, depth, || 0).unwrap())
}

struct Occupant {
    /// The task returns whether its job was shortened.
    task: JoinHandle<Result<bool, Failure>>,
    _release: mpsc::Sender<()>,
}

/// Holds the only thread until its stop flag is raised, or the occupant is dropped.
async fn occupy(pool: &Arc<Pool<u32>>, length: Length) -> Occupant {
    let pool = Arc::clone(pool);
    let (began, running) = oneshot::channel();
    let (_release, released) = mpsc::channel();
    let work = move |_: &mut u32, turn: &Turn<'_>| {
        began.send(()).unwrap();
        while !turn.stop.load(Relaxed) && released.recv_timeout(MS) != Err(mpsc::RecvTimeoutError::Disconnected) {}
        turn.was_shortened()
    };
    let task = tokio::spawn(async move { pool.run(Terms { length, ..whenever() }, work).await });
    running.await.unwrap();
    Occupant { task, _release }
}

#[tokio::test]
async fn a_panic_costs_one_job_and_the_state_that_it_left() {
    let pool = pool(4, Gauge::default());
    let count = |state: &mut u32, _: &Turn<'_>| {
        *state += 1;
        *state
    };
    assert_eq!(pool.run(whenever(), count).await, Ok(1));
    assert_eq!(pool.run(whenever(), count).await, Ok(2));
    assert_eq!(pool.run::<()>(whenever(), |_, _| panic!("an agent's bug")).await, Err(Failure::Panicked));
    assert_eq!(pool.run(whenever(), count).await, Ok(1));
}

#[tokio::test]
async fn a_full_queue_refuses_and_a_dropped_job_frees_its_place() {
    let depth = Gauge::default();
    let pool = pool(1, depth.clone());
    let occupant = occupy(&pool, whenever().length).await;
    {
        let mut waiting = pin!(pool.run(whenever(), |state, _| *state = 7));
        assert!((&mut waiting).now_or_never().is_none());
        assert_eq!(depth.get(), 1);
        assert_eq!(pool.run(whenever(), |_, _| ()).await, Err(Failure::Busy));
    }
    assert_eq!(depth.get(), 0);
    drop(occupant);
    assert_eq!(pool.run(whenever(), |state, _| *state).await, Ok(0), "the dropped job must not run");
}

#[tokio::test]
async fn a_dropped_caller_raises_the_stop_flag() {
    let pool = pool(1, Gauge::default());
    let occupant = occupy(&pool, whenever().length).await;
    occupant.task.abort();
    assert_eq!(pool.run(whenever(), |_, _| "the thread is free").await, Ok("the thread is free"));
}

#[tokio::test]
async fn a_job_that_gets_no_thread_in_time_is_refused() {
    let pool = pool(4, Gauge::default());
    let _occupant = occupy(&pool, whenever().length).await;
    let impatient = Terms { length: Length::Whole { expected: MS, patience: MS }, ..whenever() };
    assert_eq!(pool.run(impatient, |_, _| ()).await, Err(Failure::Busy));
}

#[tokio::test]
async fn a_move_cuts_advice_short_and_the_advice_knows() {
    let pool = pool(4, Gauge::default());
    let mut occupant = occupy(&pool, Length::UpTo(HOUR)).await;
    let long_move = Terms { purpose: Purpose::Move, length: Length::UpTo(HOUR), ..whenever() };
    assert_eq!(pool.run(long_move, |_, turn| turn.was_shortened()).await, Ok(false));
    assert_eq!((&mut occupant.task).await.unwrap(), Ok(true));
}

#[test]
fn only_work_that_lost_time_to_load_was_shortened() {
    let began = Instant::now();
    for (given, ran, stopped, shortened) in [
        (200, 200, false, false),
        (190, 190, false, false),
        (100, 98, false, true),
        (100, 5, false, false),
        (200, 20, true, true),
        (200, 195, true, false),
    ] {
        let stop = &AtomicBool::new(stopped);
        let turn = Turn { stop, deadline: Some(began + MS * given), idle: 0, began, length: Length::UpTo(MS * 200) };
        assert_eq!(turn.was_shortened_at(began + MS * ran), shortened, "given {given}, ran {ran}, stopped {stopped}");
    }
}

#[tokio::test]
async fn writers_compute_in_turns_and_a_stalled_reader_holds_up_nobody() {
    static CHUNK: [u8; 1 << 16] = [0; _];
    let writers = Writers::new(1);
    let computing = Arc::new(AtomicUsize::new(0));
    let download = || {
        let computing = Arc::clone(&computing);
        writers.stream(CancellationToken::new(), move |out| {
            (0..8).try_for_each(|_| {
                assert_eq!(computing.fetch_add(1, Relaxed), 0);
                thread::sleep(MS);
                computing.fetch_sub(1, Relaxed);
                out.write_all(&CHUNK)
            })
        })
    };
    let mut stalled = download();
    stalled.next().await.unwrap().unwrap();
    let sizes = (0..4).map(|_| download().try_fold(0, async |size, chunk| Ok(size + chunk.len())));
    assert_eq!(future::try_join_all(sizes).await.unwrap(), [8 * CHUNK.len(); 4]);
}
