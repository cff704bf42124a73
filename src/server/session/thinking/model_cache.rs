//! A bounded cache of models. A model never changes, so replicas need not keep their caches in step.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};

use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::error::Error;
use crate::games::Variant;
use crate::games::agents::{Model, SelfTraining};
use crate::rules::{AnyHistory, Kind, with_history};
use crate::server::pool::Purpose;
use crate::server::session::{Caller, Result, Service};
use crate::server::store::{Id, StoreError};

/// The largest model, a Nim table at its limit, is about 240 KB.
const MODELS_KEPT: NonZeroUsize = NonZeroUsize::new(128).unwrap();

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Trained(Id),
    SelfTaught(String),
}

pub(crate) struct ModelCache(Mutex<Models>);

struct Models {
    ready: LruCache<Key, Model>,
    /// Requests for the same missing model wait on one cell, so the model is made once. Nothing is evicted from `ready`
    /// until the model exists.
    wanted: HashMap<Key, Weak<OnceCell<Model>>>,
}

impl Default for ModelCache {
    fn default() -> Self {
        Self(Mutex::new(Models { ready: LruCache::new(MODELS_KEPT), wanted: HashMap::new() }))
    }
}

impl ModelCache {
    async fn get(&self, key: Key, make: impl Future<Output = Result<Model>>) -> Result<Model> {
        let cell = {
            let mut models = self.0.lock();
            if let Some(model) = models.ready.get(&key) {
                return Ok(Arc::clone(model));
            }
            models.wanted.retain(|_, cell| cell.strong_count() > 0);
            let cell = models.wanted.get(&key).and_then(Weak::upgrade).unwrap_or_default();
            models.wanted.insert(key.clone(), Arc::downgrade(&cell));
            cell
        };
        let model = cell.get_or_try_init(|| make).await?;
        self.0.lock().ready.put(key, Arc::clone(model));
        Ok(Arc::clone(model))
    }
}

impl Service {
    /// A ready model of `game`, even a deleted one.
    pub(crate) async fn trained_model(&self, id: Id, game: Kind) -> Result<Model> {
        let load = async {
            let bytes = self.store.model_artefact(id).await?.ok_or_else(Error::no_model)?;
            let unreadable = |_| StoreError::Damaged("a model that is damaged, or that a newer release wrote");
            Ok(game.require_trainer()?.read_model(&bytes).map_err(unreadable)?)
        };
        self.model_cache.get(Key::Trained(id), load).await
    }

    pub(crate) async fn self_taught_model(
        &self,
        caller: &Caller,
        purpose: Purpose,
        game: &AnyHistory,
    ) -> Result<Model> {
        let SelfTraining { key, expected, run } = with_history!(game, history => history.start().self_training())?;
        let learn = async { Ok(self.thinker.chore_of_length(caller, purpose, expected, run).await??) };
        self.model_cache.get(Key::SelfTaught(key), learn).await
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use futures_util::FutureExt;

    use super::*;

    fn key(number: usize) -> Key {
        Key::SelfTaught(number.to_string())
    }

    /// Returns the model cached under `number`. If there is none, `made` becomes that model.
    async fn get(model_cache: &ModelCache, number: usize, made: usize) -> usize {
        let make = async {
            tokio::task::yield_now().await;
            Ok(Arc::new(made) as Model)
        };
        *model_cache.get(key(number), make).await.unwrap().downcast().unwrap()
    }

    #[tokio::test]
    async fn a_model_is_made_once_until_newer_ones_push_it_out() {
        let model_cache = ModelCache::default();
        assert_eq!(tokio::join!(get(&model_cache, 0, 1), get(&model_cache, 0, 2)), (1, 1));
        assert_eq!(get(&model_cache, 0, 3).await, 1);
        for number in 1..=MODELS_KEPT.get() {
            get(&model_cache, number, 0).await;
        }
        assert_eq!(get(&model_cache, 0, 4).await, 4);
    }

    #[tokio::test]
    async fn a_model_that_is_never_made_pushes_nothing_out_and_leaves_nothing_behind() {
        let model_cache = ModelCache::default();
        get(&model_cache, 0, 1).await;
        for number in 1..=2 * MODELS_KEPT.get() {
            assert!(model_cache.get(key(number), pending()).now_or_never().is_none());
            assert!(model_cache.get(key(number), async { Err(Error::no_model()) }).await.is_err());
        }
        assert_eq!(get(&model_cache, 0, 2).await, 1);
        assert!(model_cache.0.lock().wanted.len() <= 1);
    }
}
