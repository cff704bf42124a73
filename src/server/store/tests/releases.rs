//! What earlier releases stored must open, and what later ones stored must be left alone.

use super::{Place, bytes, game, log_of, nim, on_every_database};
use crate::server::store::{ModelStatus, Opener, Swap};

on_every_database!(the_first_schema_still_opens, a_newer_schema_is_refused, a_tool_creates_nothing);

/// The fixtures are frozen. When this fails, add a migration.
async fn the_first_schema_still_opens(place: &Place) {
    let [sqlite, postgres] = [include_str!("schema-1.sqlite.sql"), include_str!("schema-1.postgres.sql")];
    place.run_sql(if place.is_file() { sqlite } else { postgres }).await;
    let store = place.open().await;
    let [id, model] =
        ["000g40r40m30e209185gr38e1w8124gk", "2gahc5rr34d1p70x3rfj08924cj2a9h7"].map(|id| id.parse().unwrap());
    assert_eq!(store.game(id).await.unwrap(), Some(game(3, "moves")));
    let stored = store.model(model).await.unwrap().unwrap();
    assert_eq!((stored.status, stored.spec, stored.report), (ModelStatus::Ready, bytes("spec"), bytes("report")));
    assert_eq!((stored.created_at, stored.updated_at, stored.deleted), (500, 600, false));
    assert_eq!(log_of(&store, model).await.unwrap(), b"first,second");

    store.delete_model(model).await.unwrap();
    store.sweep_after(-1000).await.unwrap();
    assert_eq!(store.model_artefact(model).await.unwrap().unwrap(), "weights");
    assert_eq!(store.swap_game(id, 3, game(4, "more"), nim()).await.unwrap(), Swap::Done);
}

async fn a_newer_schema_is_refused(place: &Place) {
    place.open().await.close().await;
    place
        .run_sql(if place.is_file() {
            "PRAGMA user_version = 99"
        } else {
            "UPDATE counterplay_schema SET version = 99"
        })
        .await;
    for opener in [Opener::Server { pool_size: 1 }, Opener::Destination, Opener::Tool] {
        let refusal = place.refusal(opener).await;
        assert!(refusal.contains("newer release") && refusal.contains("schema 99"), "{refusal}");
    }
}

async fn a_tool_creates_nothing(place: &Place) {
    for _ in 0..2 {
        assert!(place.refusal(Opener::Tool).await.contains("the one that the server uses"));
    }
}
