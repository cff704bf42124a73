use futures_util::future::join_all;

use super::{Place, follow, game, insert, nim, on_every_database};
use crate::server::store::{GameSummary, Id, Store, Swap};

on_every_database!(
    a_game_changes_only_from_its_version_and_outlives_its_process,
    of_racing_writes_exactly_one_applies,
    writes_that_share_a_commit_get_their_own_answers,
    a_write_never_starts_from_less_than_was_read,
    every_replica_hears_of_changes,
    replicas_that_start_together_all_open,
    listings_page_from_the_newest,
    of_racing_inserts_exactly_one_applies,
    a_game_is_overdue_by_its_latest_deadline,
    a_second_game_is_stored_only_with_the_swap_that_applies,
    an_outage_is_booked_once_and_changes_no_game,
    one_replica_claims_a_due_turn,
);

async fn a_game_changes_only_from_its_version_and_outlives_its_process(place: &Place) {
    let store = place.open().await;
    let id = insert(&store, &[]).await;
    assert!(store.insert_game(id, game(7, "again"), nim()).await.is_err());
    assert_eq!(store.game_for_write(id).await.unwrap(), Some(game(0, "start")));
    assert_eq!(store.swap_game(id, 0, game(1, "one\0'"), nim()).await.unwrap(), Swap::Done);
    assert_eq!(store.game_for_write(id).await.unwrap(), Some(game(1, "one\0'")));
    assert_eq!(store.swap_game(id, 0, game(1, "late"), nim()).await.unwrap(), Swap::Stale);
    store.close().await;
    assert!(store.ping().await.is_err());

    let store = place.open().await;
    assert_eq!(store.game(id).await.unwrap(), Some(game(1, "one\0'")));
    assert_eq!(store.swap_game(id, 1, game(2, ""), nim()).await.unwrap(), Swap::Done);
    assert!(store.delete_game(id, None).await.unwrap());
    assert!(!store.delete_game(id, None).await.unwrap());
    assert_eq!(store.game_for_write(id).await.unwrap(), None);
    assert_eq!(store.swap_game(id, 2, game(3, "gone"), nim()).await.unwrap(), Swap::Stale);
}

async fn of_racing_writes_exactly_one_applies(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let id = insert(&stores[0], &[]).await;
    for version in 0..5 {
        let racers = (0..20).map(|n| stores[n % 2].swap_game(id, version, game(version + 1, &n.to_string()), nim()));
        let swaps = join_all(racers).await.into_iter().map(Result::unwrap);
        let winners: Vec<_> = swaps.enumerate().filter(|(_, swap)| *swap == Swap::Done).map(|(n, _)| n).collect();
        assert_eq!(winners.len(), 1);
        for store in &stores {
            assert_eq!(store.game_for_write(id).await.unwrap(), Some(game(version + 1, &winners[0].to_string())));
        }
    }
}

async fn writes_that_share_a_commit_get_their_own_answers(place: &Place) {
    let store = place.open().await;
    let mut registry = prometheus_client::registry::Registry::default();
    store.register_metrics(&mut registry);
    let committed_writes = || {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).unwrap();
        text.lines().find_map(|line| line.strip_prefix("commit_writes_sum ")).unwrap().parse::<f64>().unwrap()
    };
    let at_start = committed_writes();
    let ids = join_all((0..700).map(|_| insert(&store, &[]))).await;
    let is_fresh = |n: usize| n % 10 != 3;
    let swaps = ids
        .iter()
        .enumerate()
        .map(|(n, &id)| store.swap_game(id, u64::from(!is_fresh(n)), game(2, &n.to_string()), nim()));
    for (n, swap) in join_all(swaps).await.into_iter().enumerate() {
        let expected =
            if is_fresh(n) { (Swap::Done, game(2, &n.to_string())) } else { (Swap::Stale, game(0, "start")) };
        assert_eq!((swap.unwrap(), store.game(ids[n]).await.unwrap().unwrap()), expected);
    }
    assert_eq!(committed_writes() - at_start, 1400.0);
}

async fn a_write_never_starts_from_less_than_was_read(place: &Place) {
    let store = place.open().await;
    let id = insert(&store, &[]).await;
    place.run_sql("UPDATE games SET version = 1, updated_at = 2001").await;
    assert_eq!(store.game(id).await.unwrap(), Some(game(1, "start")));
    assert_eq!(store.game_for_write(id).await.unwrap(), Some(game(1, "start")));
}

async fn every_replica_hears_of_changes(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let id = insert(&stores[0], &[]).await;
    let mut watches = stores.each_ref().map(|store| store.watch(id));
    for version in 0..3 {
        assert_eq!(stores[0].swap_game(id, version, game(version + 1, "on"), nim()).await.unwrap(), Swap::Done);
        for (store, watch) in stores.iter().zip(&mut watches) {
            follow(store, watch, id, Some(game(version + 1, "on"))).await;
        }
    }
    stores[1].delete_game(id, None).await.unwrap();
    for (store, watch) in stores.iter().zip(&mut watches) {
        follow(store, watch, id, None).await;
        assert_eq!(store.game_for_write(id).await.unwrap(), None);
    }
}

async fn replicas_that_start_together_all_open(place: &Place) {
    // Threads, since opening SQLite does not yield.
    let runtime = tokio::runtime::Handle::current();
    let opening = (0..4).map(|_| {
        let location = place.location.clone();
        let runtime = runtime.clone();
        tokio::task::spawn_blocking(move || {
            runtime.block_on(Store::open(&location, crate::server::store::Opener::Destination))
        })
    });
    let stores: Vec<_> = join_all(opening).await.into_iter().map(|opened| opened.unwrap().unwrap()).collect();
    let id = insert(&stores[0], &[]).await;
    for store in &stores {
        store.ping().await.unwrap();
        assert_eq!(store.game(id).await.unwrap(), Some(game(0, "start")));
    }
}

async fn listings_page_from_the_newest(place: &Place) {
    let store = place.open().await;
    let ids = [100, 200, 300].map(Id::generate_at);
    for id in ids {
        store.insert_game(id, game(4, ""), GameSummary { kind: "gomoku", ..nim() }).await.unwrap();
    }
    let page = store.list_games(None, 2).await.unwrap();
    assert_eq!(page.iter().map(|entry| entry.id).collect::<Vec<_>>(), [ids[2], ids[1]]);
    let rest = store.list_games(Some(ids[1]), 2).await.unwrap();
    let [last] = &rest[..] else { panic!("one game was left") };
    assert_eq!((last.id, &*last.kind, &last.stored), (ids[0], "gomoku", &game(4, "")));
}

async fn of_racing_inserts_exactly_one_applies(place: &Place) {
    let store = place.open().await;
    let id = Id::generate();
    let inserts = join_all((0..20).map(|n| store.insert_game(id, game(n, ""), nim()))).await;
    let winners: Vec<_> = (0..20).filter(|&n| inserts[n as usize].is_ok()).collect();
    assert_eq!(winners, [store.game(id).await.unwrap().unwrap().version]);
}

async fn a_game_is_overdue_by_its_latest_deadline(place: &Place) {
    let store = place.open().await;
    let due = |deadline| GameSummary { deadline, ..nim() };
    let [late, early, untimed] = [(); 3].map(|()| Id::generate());
    for (id, deadline) in [(late, Some(200)), (early, Some(100)), (untimed, None)] {
        store.insert_game(id, game(0, ""), due(deadline)).await.unwrap();
    }
    assert_eq!(store.overdue_games(99, 10).await.unwrap(), []);
    assert_eq!(store.overdue_games(200, 10).await.unwrap(), [early, late]);
    assert_eq!(store.overdue_games(200, 1).await.unwrap(), [early]);

    assert_eq!(store.swap_game(early, 0, game(1, ""), due(Some(300))).await.unwrap(), Swap::Done);
    assert_eq!(store.swap_game(late, 0, game(1, ""), due(None)).await.unwrap(), Swap::Done);
    let copy = Store::memory().await;
    store.transfer_to(&copy, drop).await.unwrap();
    assert_eq!(copy.overdue_games(299, 10).await.unwrap(), []);
    assert_eq!(copy.overdue_games(300, 10).await.unwrap(), [early]);
}

async fn a_second_game_is_stored_only_with_the_swap_that_applies(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let id = insert(&stores[0], &[]).await;
    let new_ids = [(); 10].map(|()| Id::generate());
    let race =
        |n: usize| stores[n % 2].swap_and_insert_game(0, (id, game(1, ""), nim()), (new_ids[n], game(0, ""), nim()));
    let swaps = join_all((0..10).map(race)).await;
    for (swap, new_id) in swaps.into_iter().zip(new_ids) {
        assert_eq!(swap.unwrap() == Swap::Done, stores[0].game(new_id).await.unwrap().is_some());
    }
    assert_eq!(stores[0].count_games().await.unwrap(), 2);
}

async fn an_outage_is_booked_once_and_changes_no_game(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let id = Id::generate();
    assert!(!stores[0].has_running_clocks().await.unwrap());
    stores[0].insert_game(id, game(0, ""), GameSummary { deadline: Some(1), ..nim() }).await.unwrap();
    assert!(stores[0].has_running_clocks().await.unwrap());
    let start = stores[0].heartbeat().await.unwrap();
    assert_eq!(stores[0].beat(start.at + 100, false).await.unwrap().play_time(), start.play_time() + 100);
    let beats = join_all(stores.iter().map(|store| store.beat(start.at + 9000, true))).await;
    assert!(beats.into_iter().all(|beat| beat.unwrap().outage_ms == 8900));
    assert_eq!(stores[0].game(id).await.unwrap(), Some(game(0, "")));
}

async fn one_replica_claims_a_due_turn(place: &Place) {
    let stores = [place.open().await, place.open().await];
    let id = Id::generate();
    stores[0].insert_game(id, game(0, ""), GameSummary { ai_due: Some(100), ..nim() }).await.unwrap();
    assert!(stores[1].has_running_clocks().await.unwrap());
    assert_eq!(stores[1].due_ai_turns(100, 5).await.unwrap(), [id]);
    let claims = join_all(stores.iter().map(|store| store.claim_ai_turn(id, 100, 200))).await;
    assert_eq!(claims.into_iter().filter(|claim| *claim.as_ref().unwrap()).count(), 1);
    assert_eq!(stores[1].due_ai_turns(199, 5).await.unwrap(), []);
}

#[tokio::test]
async fn memory_keeps_games_too() {
    let store = Store::memory().await;
    let id = insert(&store, &[]).await;
    assert_eq!(store.game(id).await.unwrap(), Some(game(0, "start")));
}
