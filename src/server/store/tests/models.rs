use futures_util::StreamExt;

use super::{Place, bytes, eventually, log_of, model_when, on_every_database, trained};
use crate::server::store::log::CHUNK_BYTES;
use crate::server::store::{Id, ModelStatus};

on_every_database!(
    a_training_shows_its_progress_and_ends_ready,
    a_training_that_fails_or_is_dropped_says_why,
    a_lease_that_runs_out_fails_the_model_for_good,
    deleting_a_model_stops_its_training,
    a_log_comes_back_whole_or_as_an_error,
);

async fn a_training_shows_its_progress_and_ends_ready(place: &Place) {
    let store = place.open().await;
    let other = place.open().await;
    let id = Id::generate();
    assert_eq!(store.model(id).await.unwrap(), None);
    let training = store.begin_model(id, "nim", bytes("spec"), bytes("0%")).await.unwrap();
    assert_eq!(model_when(&other, id, ModelStatus::Queued).await.report, "0%");
    assert_eq!(other.model_artefact(id).await.unwrap(), None);
    training.report(bytes("50%"));
    assert_eq!(model_when(&other, id, ModelStatus::Running).await.report, "50%");
    training.report(bytes("99%"));
    training.finish(bytes("100%"), bytes("weights")).await.unwrap();
    let model = other.model(id).await.unwrap().unwrap();
    assert_eq!((model.status, model.spec, model.report), (ModelStatus::Ready, bytes("spec"), bytes("100%")));
    assert_eq!(other.model_artefact(id).await.unwrap(), Some(bytes("weights")));
    assert_eq!(log_of(&other, id).await, None);
}

async fn a_training_that_fails_or_is_dropped_says_why(place: &Place) {
    let store = place.open().await;
    let [failed, dropped] = [(); 2].map(|()| Id::generate());
    store.begin_model(failed, "nim", bytes(""), bytes("")).await.unwrap().fail("row\0 3").await.unwrap();
    assert_eq!(model_when(&store, failed, ModelStatus::Failed).await.error.unwrap(), "row\u{fffd} 3");
    drop(store.begin_model(dropped, "nim", bytes(""), bytes("")).await.unwrap());
    assert!(model_when(&store, dropped, ModelStatus::Failed).await.error.unwrap().contains("interrupted"));
}

async fn a_lease_that_runs_out_fails_the_model_for_good(place: &Place) {
    let store = place.open().await;
    let id = Id::generate();
    let training = store.begin_model(id, "nim", bytes(""), bytes("")).await.unwrap();
    // The trainer may renew in between, so the lease is ended until a reader sees it so.
    let model = eventually(async || {
        store.end_leases().await.unwrap();
        store.model(id).await.unwrap().filter(|model| model.status == ModelStatus::Failed)
    });
    assert!(model.await.error.unwrap().contains("interrupted"));
    training.report(bytes("late"));
    eventually(async || training.abandoned().then_some(())).await;
    training.finish(bytes("late"), bytes("late")).await.unwrap();
    assert_eq!(store.list_models(None, 9).await.unwrap()[0].status, "failed");
}

async fn deleting_a_model_stops_its_training(place: &Place) {
    let store = place.open().await;
    let id = Id::generate();
    let training = store.begin_model(id, "nim", bytes(""), bytes("")).await.unwrap();
    assert!(store.delete_model(id).await.unwrap());
    assert!(!store.delete_model(id).await.unwrap());
    training.report(bytes("on"));
    eventually(async || training.abandoned().then_some(())).await;
    assert!(store.list_models(None, 9).await.unwrap().is_empty());
}

async fn a_log_comes_back_whole_or_as_an_error(place: &Place) {
    let store = place.open().await;
    let long: Vec<u8> = (0..2 * CHUNK_BYTES + 1).map(|n| (n * n % 251) as u8).collect();
    for log in [&[][..], &long[..CHUNK_BYTES], &long] {
        let id = trained(&store, log).await;
        assert!(log_of(&store, id).await.unwrap() == log);
    }
    let id = trained(&store, &long).await;
    let mut chunks = store.model_log(id).await.unwrap().unwrap();
    assert_eq!(chunks.next().await.unwrap().unwrap().len(), CHUNK_BYTES);
    store.delete_model(id).await.unwrap();
    store.sweep().await.unwrap();
    assert!(chunks.next().await.unwrap().is_err());
}
