//! What people meet only with time, or under load.

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::service;
use crate::error::{Code, Error};
use crate::json::read;
use crate::rules::Seat;
use crate::server::pool::Client;
use crate::server::session::{Caller, Service};
use crate::server::store::{Id, Store, simulated};

fn request<T: DeserializeOwned>(body: Value) -> T {
    read(&body.to_string(), "").unwrap()
}

async fn app() -> (Arc<Service>, Caller) {
    (service(Store::memory().await), Caller { app: Some("chat".into()), ..Caller::anonymous(Client::named("chat")) })
}

#[tokio::test]
async fn a_seek_lasts_a_minute_after_it_was_last_asked_after() {
    simulated::pass(0);
    let (service, app) = app().await;
    let seek = async |player| service.seek(&app, request(json!({"game": "nim", "ref": player})), None).await.unwrap();
    let status = async |id: Id| json!(service.read_seek(&app, id, Duration::ZERO).await.unwrap())["status"].clone();
    let id = seek("one").await.id;
    for (passed_ms, expected) in [(58_000, "waiting"), (58_000, "waiting"), (60_000, "expired")] {
        simulated::pass(passed_ms);
        assert_eq!(status(id).await, expected);
    }
    assert_eq!(seek("two").await.game_id, None);
}

#[tokio::test]
async fn a_cursor_lasts_thirty_days_and_reading_renews_it() {
    const DAY_MS: i64 = 24 * 60 * 60 * 1000;
    simulated::pass(0);
    let (service, app) = app().await;
    let follow =
        async |after: Option<&str>| service.changes(&app, request(json!({"after": after})), Duration::ZERO).await;
    let first = follow(None).await.unwrap().next;
    simulated::pass(29 * DAY_MS);
    let second = follow(Some(&first)).await.unwrap().next;
    simulated::pass(2 * DAY_MS);
    assert!(matches!(follow(Some(&first)).await, Err(Error { code: Code::CursorExpired, .. })));
    assert!(follow(Some(&second)).await.is_ok());
}

#[tokio::test]
async fn the_ai_in_a_rated_game_keeps_its_whole_time_on_any_clock_and_under_load() {
    let (service, app) = app().await;
    let players = json!([{"type": "ai"}, {"type": "human", "ref": "one"}]);
    let asked = json!({"game": "gomoku", "rated": true, "balanced": true, "players": players, "clock": {"move_ms": 1}});
    let (session, _) = service.draft(&app, &request(asked)).await.unwrap();
    let reply = async |is_rated| {
        let mut session = super::Session::decode(session.id, &session.encode()).unwrap();
        session.is_rated = is_rated;
        session.timer = session.timer.filter(|_| is_rated);
        service.reply(&app, &mut session).await.unwrap().remove(0)
    };
    // The one thread is wanted by both. The rated search comes second, and so would get the least.
    let (_, rated) = tokio::join!(reply(false), reply(true));
    assert!(!rated.shortened && rated.time >= Duration::from_millis(100), "{:?}", rated.time);
}

#[tokio::test]
async fn someone_who_gives_up_waiting_for_a_no_show_is_not_the_one_who_is_blamed() {
    simulated::pass(0);
    let (service, app) = app().await;
    let players = json!([{"type": "human", "ref": "absent"}, {"type": "human", "ref": "present"}]);
    let patient = json!({"move_ms": 60_000, "first_move_ms": 120_000});
    for (clock, waited_ms, blamed) in
        [(json!(null), 29_000, Some(Seat::Second)), (json!(null), 30_000, Some(Seat::First)), (patient, 31_000, None)]
    {
        let asked = request(json!({"game": "nim", "players": players, "clock": clock}));
        let (mut session, _) = service.draft(&app, &asked).await.unwrap();
        simulated::pass(waited_ms);
        // Any other write, such as an offer, does not restart the wait.
        session.advance_version();
        session.resign(Seat::Second).unwrap();
        assert_eq!(session.abandoned_by, blamed);
    }
}
