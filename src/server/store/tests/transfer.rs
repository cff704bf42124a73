use futures_util::future::join_all;

use super::{Place, game, insert, log_of, nim, on_every_database, trained};
use crate::server::store::transfer::TransferError;
use crate::server::store::{Store, StoredGame, Swap, now_ms};

on_every_database!(
    a_transfer_copies_everything_once,
    an_interrupted_transfer_can_be_finished_unless_its_destination_was_used,
);

async fn is_refused(source: &Store, destination: &Store) -> bool {
    matches!(source.transfer_to(destination, drop).await, Err(TransferError::InUse))
}

/// Stops a transfer once it has written its first page of games.
async fn interrupt(source: &Store, destination: &Store) {
    let stop = tokio::sync::Notify::new();
    let mut pages = 0;
    let transfer = source.transfer_to(destination, |_| {
        pages += 1;
        if pages == 2 {
            stop.notify_one();
        }
    });
    tokio::select! {
        biased;
        () = stop.notified() => {}
        _ = transfer => panic!("the transfer finished"),
    }
}

async fn a_transfer_copies_everything_once(place: &Place) {
    let source = Store::memory().await;
    let there = place.open().await;
    let back = Store::memory().await;
    let models = join_all((0..10).map(|_| trained(&source, b"log"))).await;
    let ids = join_all((0..1101).map(|_| insert(&source, &models[..1]))).await;
    source.delete_model(models[0]).await.unwrap();
    source.delete_game(ids[2], None).await.unwrap();
    let heartbeat = source.beat(now_ms() + 5000, true).await.unwrap();
    assert_eq!(source.transfer_to(&there, drop).await.unwrap(), (1100, 10));
    assert!(is_refused(&source, &there).await);

    assert_eq!(there.swap_game(ids[1], 0, game(1, "there"), nim()).await.unwrap(), Swap::Done);
    assert_eq!(there.transfer_to(&back, drop).await.unwrap(), (1100, 10));
    back.sweep_after(-1000).await.unwrap();
    for (&id, expected) in ids.iter().zip([Some(game(0, "start")), Some(game(1, "there")), None]) {
        assert_eq!(back.game(id).await.unwrap(), expected);
    }
    assert!(back.was_deleted(ids[2]).await.unwrap());
    assert_eq!(back.heartbeat().await.unwrap(), heartbeat);
    for model in models {
        assert_eq!(back.model(model).await.unwrap(), source.model(model).await.unwrap());
        assert_eq!(back.model_artefact(model).await.unwrap().unwrap(), "weights");
        assert_eq!(log_of(&back, model).await, log_of(&source, model).await);
    }
}

async fn an_interrupted_transfer_can_be_finished_unless_its_destination_was_used(place: &Place) {
    let source = Store::memory().await;
    let mut ids = join_all((0..2100).map(|_| insert(&source, &[]))).await;
    ids.sort();

    for change in ["move", "delete", "erase", "train"] {
        let used = Store::memory().await;
        interrupt(&source, &used).await;
        used.ping().await.unwrap();
        tokio::time::sleep(std::time::Duration::from_millis(3)).await;
        let moved = StoredGame { updated_at: now_ms(), ..game(1, "") };
        match change {
            "move" => assert_eq!(used.swap_game(ids[0], 0, moved, nim()).await.unwrap(), Swap::Done),
            "delete" => assert!(used.delete_game(ids[0], None).await.unwrap()),
            "erase" => used.delete_tokens("chat", "one").await.unwrap(),
            _ => drop(trained(&used, b"").await),
        }
        assert!(is_refused(&source, &used).await, "after a {change}");
    }

    let there = place.open().await;
    interrupt(&source, &there).await;
    assert!(is_refused(&Store::memory().await, &there).await, "another source was let in");
    source.delete_game(ids[0], None).await.unwrap();
    assert_eq!(source.swap_game(ids[1], 0, game(1, "later"), nim()).await.unwrap(), Swap::Done);
    source.transfer_to(&there, drop).await.unwrap();
    assert_eq!(there.count_games().await.unwrap(), 2099);
    assert_eq!(there.game(ids[1]).await.unwrap(), Some(game(1, "later")));
}

#[tokio::test]
async fn a_destination_that_holds_only_the_trace_of_a_deletion_is_refused() {
    let used = Store::memory().await;
    used.delete_model(trained(&used, b"").await).await.unwrap();
    used.sweep_after(-1000).await.unwrap();
    assert!(is_refused(&Store::memory().await, &used).await);
}
