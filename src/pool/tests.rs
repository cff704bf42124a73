use std::pin::pin;

use futures_util::FutureExt;

use super::*;

const MS: Duration = Duration::from_millis(1);

fn pool(capacity: usize) -> Arc<Pool<u32>> {
    Arc::new(Pool::start("test", 1, capacity, Gauge::default(), || 0).unwrap())
}

/// Holds the only thread until its stop flag is raised; with `heeds_stop` false, until the sender is dropped.
async fn occupy(
    pool: &Arc<Pool<u32>>,
    heeds_stop: bool,
) -> (tokio::task::JoinHandle<Result<(), Failure>>, std::sync::mpsc::Sender<()>) {
    let (pool, (began, running), (release, released)) = (pool.clone(), oneshot::channel(), std::sync::mpsc::channel());
    let work = move |_: &mut u32, turn: Turn<'_>| {
        began.send(()).unwrap();
        while !(heeds_stop && turn.stop.load(Ordering::Relaxed))
            && released.recv_timeout(MS) != Err(std::sync::mpsc::RecvTimeoutError::Disconnected)
        {}
    };
    let task = tokio::spawn(async move { pool.run(Terms::Within(MS * 3_600_000), work).await });
    running.await.unwrap();
    (task, release)
}

#[tokio::test]
async fn a_panic_costs_one_job_and_the_state_that_it_left() {
    let pool = pool(4);
    let count = |state: &mut u32, _: Turn<'_>| {
        *state += 1;
        *state
    };
    assert_eq!(pool.run(Terms::Whenever, count).await, Ok(1));
    assert_eq!(pool.run(Terms::Whenever, count).await, Ok(2));
    assert_eq!(pool.run::<()>(Terms::Whenever, |_, _| panic!("an agent's bug")).await, Err(Failure::Panicked));
    assert_eq!(pool.run(Terms::Whenever, count).await, Ok(1));
}

#[tokio::test]
async fn a_full_queue_refuses_and_a_dropped_job_frees_its_place() {
    let pool = pool(1);
    let (_task, release) = occupy(&pool, false).await;
    {
        let mut waiting = pin!(pool.run(Terms::Whenever, |state, _| *state = 7));
        assert!((&mut waiting).now_or_never().is_none());
        assert_eq!(pool.shared.depth.get(), 1);
        assert_eq!(pool.run(Terms::Whenever, |_, _| ()).await, Err(Failure::Busy));
    }
    assert_eq!(pool.shared.depth.get(), 0);
    drop(release);
    assert_eq!(pool.run(Terms::Whenever, |state, _| *state).await, Ok(0), "the dropped job must not run");
}

#[tokio::test]
async fn a_dropped_caller_raises_the_stop_flag() {
    let pool = pool(1);
    let (task, _release) = occupy(&pool, true).await;
    task.abort();
    assert_eq!(pool.run(Terms::Whenever, |_, _| "the thread is free").await, Ok("the thread is free"));
}

#[tokio::test]
async fn a_job_that_gets_no_thread_in_time_is_refused() {
    let pool = pool(4);
    let _held = occupy(&pool, false).await;
    assert_eq!(pool.run(Terms::Within(MS), |_, _| ()).await, Err(Failure::Busy));
    assert_eq!(pool.run(Terms::StartWithin(MS), |_, _| ()).await, Err(Failure::Busy));
}

#[tokio::test]
async fn a_short_job_cuts_a_long_one_short() {
    let pool = pool(4);
    let (long, _release) = occupy(&pool, true).await;
    let _ = pool.run(Terms::Within(MS * 20), |_, _| ()).await;
    assert_eq!(long.await.unwrap(), Ok(()));
}

#[test]
fn waiting_and_company_shorten_a_job_down_to_a_floor() {
    assert_eq!(worker::share(MS * 200, Duration::ZERO, 1), MS * 200);
    assert_eq!(worker::share(MS * 200, MS * 80, 1), MS * 120);
    assert_eq!(worker::share(MS * 200, MS * 80, 4), MS * 30);
    assert_eq!(worker::share(MS * 200, MS * 300, 1), MS * 10);
    assert_eq!(worker::share(MS * 2, MS * 300, 1), MS * 2);
}
