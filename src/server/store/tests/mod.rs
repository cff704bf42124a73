//! One suite for every database.

mod apps;
mod files;
mod games;
mod models;
mod people;
mod place;
mod releases;
mod transfer;
mod upkeep;

use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;

use self::place::Place;
use super::{GameSummary, Id, ModelStatus, Store, StoredGame, StoredModel, Watch};

/// Runs each case, a function of a [`Place`], on SQLite and on PostgreSQL.
macro_rules! on_every_database {
    ($($case:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $case() {
                super::$case(&super::Place::file()).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL at COUNTERPLAY_TEST_POSTGRES_URL; .ci/run provides it"]
            async fn $case() {
                let place = super::Place::postgres().await;
                super::$case(&place).await;
                place.remove().await;
            })*
        }
    };
}
use on_every_database;

const PATIENCE: Duration = Duration::from_secs(60);

fn game(version: u64, data: &str) -> StoredGame {
    StoredGame { version, created_at: 1000, updated_at: 2000 + version as i64, data: bytes(data) }
}

fn nim() -> GameSummary {
    GameSummary { kind: "nim", ..GameSummary::default() }
}

fn bytes(text: &str) -> Bytes {
    Bytes::copy_from_slice(text.as_bytes())
}

async fn insert(store: &Store, models: &[Id]) -> Id {
    let id = Id::generate();
    let models = [models.first().copied(), models.get(1).copied()];
    store.insert_game(id, game(0, "start"), GameSummary { models, ..nim() }).await.unwrap();
    id
}

async fn trained(store: &Store, log: &[u8]) -> Id {
    let id = Id::generate();
    let training = store.begin_model(id, "nim", bytes("spec"), bytes("begun")).await.unwrap();
    training.save_log(log).await.unwrap();
    training.finish(bytes("done"), bytes("weights")).await.unwrap();
    id
}

async fn log_of(store: &Store, id: Id) -> Option<Vec<u8>> {
    let chunks: Vec<Bytes> = store.model_log(id).await.unwrap()?.try_collect().await.unwrap();
    Some(chunks.concat())
}

async fn eventually<T>(mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let wait = async {
        loop {
            match look().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, wait).await.expect("it never happened")
}

async fn model_when(store: &Store, id: Id, status: ModelStatus) -> StoredModel {
    eventually(async || store.model(id).await.unwrap().filter(|model| model.status == status)).await
}

/// Reads the game only on a hint, as an event stream does, until it is as expected.
async fn follow(store: &Store, watch: &mut Watch, id: Id, expected: Option<StoredGame>) {
    loop {
        tokio::time::timeout(PATIENCE, watch.changed()).await.expect("no hint came");
        if store.game(id).await.unwrap() == expected {
            return;
        }
    }
}
