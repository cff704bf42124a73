use futures_util::future::join_all;

use super::{Place, bytes, follow, game, insert, log_of, nim, on_every_database, trained};
use crate::server::store::{Id, StoredGame, now_ms};

on_every_database!(
    a_deleted_model_lasts_as_long_as_its_games,
    only_what_is_unchanged_since_the_cutoff_expires,
    a_model_that_games_keep_naming_does_not_expire,
    a_deletion_is_remembered_for_thirty_days,
);

async fn a_deleted_model_lasts_as_long_as_its_games(place: &Place) {
    let store = place.open().await;
    let [first, second, kept] = [trained(&store, b"1").await, trained(&store, b"2").await, trained(&store, b"3").await];
    let id = insert(&store, &[first, second]).await;
    for model in [first, second] {
        store.delete_model(model).await.unwrap();
        store.sweep_after(-1000).await.unwrap();
        assert!(store.model(model).await.unwrap().unwrap().deleted);
        assert_eq!(store.model_artefact(model).await.unwrap().unwrap(), "weights");
        assert_eq!(log_of(&store, model).await, None);
    }
    store.delete_game(id, None).await.unwrap();
    store.sweep().await.unwrap();
    assert!(store.model(first).await.unwrap().is_some(), "a game may still be on its way in");
    store.sweep_after(-1000).await.unwrap();
    assert_eq!((store.model(first).await.unwrap(), store.model(second).await.unwrap()), (None, None));
    assert_eq!(log_of(&store, kept).await.unwrap(), b"3");
}

async fn only_what_is_unchanged_since_the_cutoff_expires(place: &Place) {
    let store = place.open().await;
    let games: Vec<_> = (0..600).map(|n| (Id::generate_at(n), if n % 3 == 0 { 5000 } else { 4999 })).collect();
    let stored = |updated_at| StoredGame { updated_at, ..game(0, "") };
    join_all(games.iter().map(async |&(id, at)| store.insert_game(id, stored(at), nim()).await.unwrap())).await;
    let model = trained(&store, b"").await;
    let mut watch = store.watch(games[1].0);
    assert_eq!(store.expire(5000).await.unwrap(), (400, 0));
    follow(&store, &mut watch, games[1].0, None).await;
    for (id, updated_at) in games {
        assert_eq!(store.game_for_write(id).await.unwrap().is_some(), updated_at == 5000);
    }
    assert_eq!(store.expire(now_ms() + 60_000).await.unwrap(), (200, 1));
    assert!(store.model(model).await.unwrap().unwrap().deleted);
}

async fn a_model_that_games_keep_naming_does_not_expire(place: &Place) {
    let [store, other] = [place.open().await, place.open().await];
    let models = [(); 3].map(|()| Id::generate_at(0));
    for id in models {
        store.begin_model(id, "nim", bytes(""), bytes("")).await.unwrap().finish(bytes(""), bytes("")).await.unwrap();
    }
    place.run_sql("UPDATE models SET updated_at = 0").await;
    let [in_a_game, in_a_deleted_game, unused] = models;
    insert(&other, &[in_a_game]).await;
    store.delete_game(insert(&store, &[in_a_deleted_game]).await, None).await.unwrap();
    assert_eq!(store.expire(1000).await.unwrap(), (0, 1));
    assert!(store.model(unused).await.unwrap().unwrap().deleted);
    assert_eq!(store.expire(now_ms() + 60_000).await.unwrap(), (1, 2));
}

async fn a_deletion_is_remembered_for_thirty_days(place: &Place) {
    let store = place.open().await;
    let id = insert(&store, &[]).await;
    assert!(!store.delete_game(id, Some(1)).await.unwrap() && !store.was_deleted(id).await.unwrap());
    assert!(store.delete_game(id, Some(0)).await.unwrap());
    for (days, is_remembered) in [(29, true), (2, false)] {
        place.run_sql(&format!("UPDATE deletions SET deleted_at = deleted_at - {}", days * 86_400_000_i64)).await;
        store.sweep().await.unwrap();
        assert_eq!(store.was_deleted(id).await.unwrap(), is_remembered);
    }
}
