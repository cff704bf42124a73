//! The feed, tokens, ratings and seeks.

use std::collections::HashMap;

use super::{Place, bytes, game, nim, on_every_database};
use crate::rng::Rng;
use crate::server::store::sql::sql;
use crate::server::store::{
    GameSummary, Id, Person, Rank, Rating, Reservation, SeekState, Store, StoredGame, StoredSeek, Swap, now_ms,
};

on_every_database!(
    a_feed_has_each_games_latest_change_in_order,
    a_rating_is_stored_with_its_game_or_not_at_all,
    a_seek_is_matched_once,
    a_seek_is_stored_with_its_reservation_or_not_at_all,
    what_has_expired_is_swept_away,
    a_transfer_carries_people,
);

fn fresh(version: u64) -> StoredGame {
    StoredGame { updated_at: now_ms(), ..game(version, "") }
}

fn of(app: &str, refs: [Option<&str>; 2]) -> GameSummary {
    GameSummary { app: Some(app.into()), refs: refs.map(|player| player.map(String::from)), ..nim() }
}

fn person(player: &str, lasts_ms: i64) -> Person {
    Person { app: "chat".into(), app_ref: player.into(), name: Some("Name".into()), expires_at: now_ms() + lasts_ms }
}

fn seek(player: &str, lasts_ms: i64) -> StoredSeek {
    StoredSeek {
        id: Id::generate(),
        app: "chat".into(),
        player: player.into(),
        name: None,
        terms: "nim".into(),
        ready_at: 0,
        ai_at: None,
        expires_at: now_ms() + lasts_ms,
        state: SeekState::Waiting,
    }
}

fn rating(player: &str, games: i64) -> Rating {
    Rating {
        player: player.into(),
        kind: "nim".into(),
        name: None,
        rating: 1500.25 + games as f64,
        deviation: 80.5,
        volatility: 0.06,
        is_provisional: false,
        games,
        first_seat_lead: -1,
        rated_at: 7,
        tiebreak: 9,
    }
}

/// Stores a game of `chat`'s, and ends it with these ratings.
async fn rate(store: &Store, ratings: Vec<Rating>) -> (Id, Option<Swap>) {
    let (id, summary) = (Id::generate(), of("chat", [Some("a"), Some("b")]));
    store.insert_game(id, fresh(0), summary.clone()).await.unwrap();
    (id, store.swap_rated_game(0, (id, fresh(1), summary), ratings).await.unwrap())
}

/// Reads a whole feed in pages of three.
async fn feed(store: &Store, app: &str, player: Option<&str>, mut after: i64) -> Vec<(Id, u64, bool)> {
    let mut all = Vec::new();
    loop {
        let page = store.changes(app, player, after, 3).await.unwrap();
        let Some(last) = page.last() else { return all };
        after = last.number;
        all.extend(page.iter().map(|change| (change.id, change.version, change.stored.is_some())));
    }
}

async fn a_feed_has_each_games_latest_change_in_order(place: &Place) {
    let store = place.open().await;
    let mut rng = Rng::new(1);
    let players = [None, Some("a"), Some("b")];
    // The oracle: the games in the order of their latest changes, each with its version and whether it is stored.
    let mut order: Vec<(Id, u64, bool)> = Vec::new();
    let mut summaries: HashMap<Id, GameSummary> = HashMap::new();
    for _ in 0..80 {
        let refs = [players[rng.below(3)], players[rng.below(3)]];
        let at = rng.below(order.len() + 3);
        let Some(&(id, version, true)) = order.get(at) else {
            let (id, summary) = (Id::generate(), of(["chat", "quiz"][rng.below(2)], refs));
            store.insert_game(id, fresh(1), summary.clone()).await.unwrap();
            summaries.insert(id, summary);
            order.push((id, 1, true));
            continue;
        };
        let summary = summaries.get_mut(&id).unwrap();
        let action = rng.below(5);
        if action == 0 {
            assert!(store.delete_game(id, None).await.unwrap());
        } else {
            if action == 1 {
                summary.refs = of("", refs).refs;
            }
            assert_eq!(store.swap_game(id, version, fresh(version + 1), summary.clone()).await.unwrap(), Swap::Done);
        }
        order.remove(at);
        order.push((id, version + 1, action != 0));
    }
    for (app, player) in ["chat", "quiz"].into_iter().flat_map(|app| players.map(|player| (app, player))) {
        let concerns = |(id, ..): &&(Id, u64, bool)| {
            let GameSummary { app: owner, refs, .. } = &summaries[id];
            owner.as_deref() == Some(app) && (player.is_none() || refs.contains(&player.map(String::from)))
        };
        assert_eq!(feed(&store, app, player, 0).await, order.iter().filter(concerns).copied().collect::<Vec<_>>());
        assert_eq!(feed(&store, app, player, store.latest_change(app).await.unwrap()).await, []);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL at COUNTERPLAY_TEST_POSTGRES_URL; .ci/run provides it"]
async fn on_postgres_a_writer_that_is_held_open_is_not_skipped_and_holds_nobody_up() {
    let place = Place::postgres().await;
    let store = place.open().await;
    let [slow, quick] = [(); 2].map(|()| Id::generate());
    store.insert_game(slow, fresh(1), of("chat", [None; 2])).await.unwrap();
    let start = store.latest_change("chat").await.unwrap();

    let writer = place.connect().await;
    writer.batch_execute("BEGIN; UPDATE games SET version = 2").await.unwrap();
    store.insert_game(quick, fresh(1), of("chat", [None; 2])).await.unwrap();
    assert_eq!(feed(&store, "chat", None, start).await, [(quick, 1, true)]);
    let cursor = store.latest_change("chat").await.unwrap();
    writer.batch_execute("COMMIT").await.unwrap();
    assert_eq!(feed(&store, "chat", None, cursor).await, [(slow, 2, true)]);
    place.remove().await;
}

async fn a_rating_is_stored_with_its_game_or_not_at_all(place: &Place) {
    let store = place.open().await;
    let (rated, outcome) = rate(&store, vec![rating("b", 1), rating("a", 1)]).await;
    assert_eq!(outcome, Some(Swap::Done));

    // The second player's rating was read before that game.
    let (late, outcome) = rate(&store, vec![rating("a", 2), rating("b", 1)]).await;
    assert_eq!((outcome, store.game(late).await.unwrap().unwrap().version), (None, 0));
    let again = store.swap_rated_game(0, (rated, fresh(1), of("chat", [None; 2])), vec![rating("a", 2)]);
    assert_eq!(again.await.unwrap(), Some(Swap::Stale));
    assert_eq!(store.ratings("chat", "a").await.unwrap(), [rating("a", 1)]);
    assert_eq!(feed(&store, "chat", None, 0).await, [(rated, 1, true), (late, 0, true)]);
}

async fn a_seek_is_stored_with_its_reservation_or_not_at_all(place: &Place) {
    let store = place.open().await;
    let request = bytes::Bytes::from_static(b"request");
    let [refused, first, repeat] = [(); 3].map(|()| seek("a", 60_000));
    let insert = async |seek: &StoredSeek, token: Option<&[u8]>| {
        let reservation = Reservation { fingerprint: request.clone(), game: seek.id };
        store.insert_seek(seek, token, Some((&request, reservation))).await.unwrap()
    };
    assert!(!insert(&refused, Some(b"revoked")).await && insert(&first, None).await && !insert(&repeat, None).await);
    assert_eq!(store.reservation(&request).await.unwrap().unwrap().game, first.id);
    assert!(store.seek(first.id).await.unwrap().unwrap().state == SeekState::Waiting);
    assert!(store.seek(repeat.id).await.unwrap().is_none());
}

async fn a_seek_is_matched_once(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let seeks = ["a", "b", "c"].map(|player| seek(player, 60_000));
    for seek in &seeks {
        assert!(stores[0].insert_seek(seek, None, None).await.unwrap());
    }
    let games = [(); 2].map(|()| Id::generate());
    let pair = |n: usize| stores[n].insert_matched_game((games[n], fresh(1), nim()), vec![seeks[2].id, seeks[n].id]);
    let outcomes: [_; 2] = tokio::join!(pair(0), pair(1)).into();
    let winner = outcomes.iter().position(|outcome| matches!(outcome, Ok(Swap::Done))).unwrap();
    let state = async |n: usize| stores[0].seek(seeks[n].id).await.unwrap().unwrap().state;
    assert!([state(winner).await, state(2).await] == [SeekState::Matched(games[winner]); 2]);
    assert!(state(1 - winner).await == SeekState::Waiting);
    assert_eq!(stores[0].game(games[1 - winner]).await.unwrap(), None);
}

async fn what_has_expired_is_swept_away(place: &Place) {
    let store = place.open().await;
    store.insert_token(b"old", &person("a", -1000), 8).await.unwrap();
    store.insert_token(b"new", &person("b", 60_000), 8).await.unwrap();
    let seeks = [seek("a", -3_600_000), seek("b", 60_000)];
    for seek in &seeks {
        store.insert_seek(seek, None, None).await.unwrap();
    }
    let [old, new] = [(); 2].map(|()| Id::generate());
    for id in [old, new] {
        store.insert_game(id, fresh(1), of("chat", [None; 2])).await.unwrap();
    }
    store.backend().execute(sql!("UPDATE changes SET number = 1 WHERE game = $1", old)).await.unwrap();

    store.sweep().await.unwrap();
    assert_eq!(feed(&store, "chat", None, 0).await, [(new, 1, true)]);
    assert!(store.person(b"old").await.unwrap().is_none() && store.person(b"new").await.unwrap().is_some());
    assert!(store.seek(seeks[0].id).await.unwrap().is_none() && store.seek(seeks[1].id).await.unwrap().is_some());
}

async fn a_transfer_carries_people(place: &Place) {
    let source = Store::memory().await;
    let (seen, _) = rate(&source, vec![rating("a", 1)]).await;
    let cursor = source.latest_change("chat").await.unwrap();
    let (deleted, _) = rate(&source, vec![rating("b", 1)]).await;
    source.delete_game(deleted, None).await.unwrap();
    source.insert_token(b"token", &person("c", 60_000), 8).await.unwrap();
    let waiting = seek("c", 60_000);
    source.insert_seek(&waiting, Some(b"token"), None).await.unwrap();

    let there = place.open().await;
    source.transfer_to(&there, drop).await.unwrap();
    assert_eq!(feed(&there, "chat", Some("a"), cursor).await, [(deleted, 2, false)]);
    assert_eq!(there.leaders("chat", "nim", true, Rank(i64::MAX, 0), 9).await.unwrap().len(), 2);
    assert_eq!(there.person(b"token").await.unwrap().unwrap().app_ref, "c");
    assert!(there.seek(waiting.id).await.unwrap().unwrap().state == SeekState::Waiting);
    let moved = StoredGame { data: bytes("moved"), ..fresh(2) };
    assert_eq!(there.swap_game(seen, 1, moved, of("chat", [None; 2])).await.unwrap(), Swap::Done);
    assert_eq!(feed(&there, "chat", None, cursor).await, [(deleted, 2, false), (seen, 2, true)]);

    let has_only_a_token = Store::memory().await;
    has_only_a_token.insert_token(b"token", &person("c", 60_000), 8).await.unwrap();
    assert!(source.transfer_to(&has_only_a_token, drop).await.is_err());
}
