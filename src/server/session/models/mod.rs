//! Stored models: training them, reading them and deleting them.

mod files;
mod queue;
mod stored;

use std::io::Read;
use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;

pub(super) use self::queue::TrainingQueue;
pub(crate) use self::queue::{DOWNLOADS_AT_ONCE, TrainingPlace, UPLOADS_AT_ONCE};
use self::stored::{Spec, TrainingReport};
use super::{Caller, Result, Service};
use crate::error::{Code, Error};
use crate::games::training;
use crate::games::training::{Learned, LogQuery, TrainingJob, job_from_log};
use crate::rules::Kind;
use crate::server::pool::Purpose;
use crate::server::store::{Id, ModelStatus, StoreError, StoredModel, now_ms};
use crate::server::token::Token;
use crate::server::wire::{CreatedModel, Model};

/// A guess, since a compressed log does not tell its size.
const TIME_TO_READ_A_LOG: Duration = Duration::from_secs(1);
/// The largest Nim table takes about this long to score; most models take far less.
const TIME_TO_SCORE_A_MODEL: Duration = Duration::from_millis(100);

impl Service {
    /// Queues the training that `request`, which is JSON, asks for.
    pub(crate) async fn train(&self, caller: &Caller, request: &str) -> Result<CreatedModel> {
        let job = training::plan(request)?;
        self.enqueue(caller, job, self.trainings.reserve(caller.client)?).await
    }

    /// Reserves a place before an upload is read, so that a full queue refuses the upload at once.
    pub(crate) async fn reserve_for_upload(&self, caller: &Caller) -> Result<TrainingPlace> {
        self.require_room().await?;
        let reserved = self.closing.run_until_cancelled(self.trainings.reserve_for_upload(caller.client)).await;
        reserved.unwrap_or_else(|| {
            Err(Error::new(Code::Busy, "the server is stopping and nothing was stored; try again shortly"))
        })
    }

    /// Checks a whole log, and only then stores it and queues its training.
    pub(crate) async fn train_on_log(
        &self,
        caller: &Caller,
        reservation: TrainingPlace,
        log: impl Read + Send + 'static,
        query: LogQuery,
    ) -> Result<CreatedModel> {
        // The reservation moves into the closure, because the work goes on after a client hangs up.
        let read = move || (job_from_log(log, &query), reservation);
        let (job, reservation) =
            self.thinker.chore_of_length(caller, Purpose::Advice, TIME_TO_READ_A_LOG, read).await?;
        self.enqueue(caller, job?, reservation).await
    }

    async fn enqueue(
        &self,
        caller: &Caller,
        job: Box<dyn TrainingJob>,
        reservation: TrainingPlace,
    ) -> Result<CreatedModel> {
        self.require_room().await?;
        let id = Id::generate();
        let token = Token::generate();
        let spec = Spec::new(job.outline(), token.hash(), caller.app_name());
        let stored = new_row(ModelStatus::Queued, &spec, &TrainingReport::default());
        let lease = self.store.begin_model(id, spec.game()?.name(), stored.spec.clone(), stored.report.clone()).await?;
        let saved = lease.save_log(job.to_bytes().as_slice()).await;
        self.delete_unless_whole(id, saved).await?;
        self.trainings.push(job, lease, reservation);
        Ok(CreatedModel { model: Model::of(id, spec, stored, self.languages.english())?, token })
    }

    /// Checks and scores a model file, and only then stores it, ready to play.
    pub(crate) async fn import_model(&self, caller: &Caller, file: Bytes) -> Result<CreatedModel> {
        let read = move || training::import(&file);
        let read = self.thinker.chore_of_length(caller, Purpose::Advice, TIME_TO_SCORE_A_MODEL, read).await?;
        let (outline, Learned { model, curve, insight }) = read?;
        self.require_room().await?;
        let id = Id::generate();
        let token = Token::generate();
        let mut spec = Spec::new(outline, token.hash(), caller.app_name());
        spec.imported = true;
        let stored = new_row(ModelStatus::Ready, &spec, &TrainingReport { progress: 1.0, curve, insight });
        let lease = self.store.begin_model(id, spec.game()?.name(), stored.spec.clone(), stored.report.clone()).await?;
        let saved = lease.finish(stored.report.clone(), model.into()).await;
        self.delete_unless_whole(id, saved).await?;
        Ok(CreatedModel { model: Model::of(id, spec, stored, self.languages.english())?, token })
    }

    /// Refuses a new model once the storage limit is reached. Trainings that are under way still finish.
    async fn require_room(&self) -> Result<()> {
        let Some(limit_mb) = self.model_storage_mb else { return Ok(()) };
        if self.store.model_bytes().await? < limit_mb << 20 {
            return Ok(());
        }
        Err(Error::new(
            Code::StorageFull,
            format!(
                "the stored models and their logs have reached this server's limit of {limit_mb} MB; ask the operator to \
             raise --model-storage-mb, or delete a model that no game uses and wait up to ten minutes"
            ),
        ))
    }

    /// Deletes a model whose saving failed. No client has its id, so it would only take up room.
    async fn delete_unless_whole(&self, id: Id, saved: std::result::Result<(), StoreError>) -> Result<()> {
        if saved.is_err() {
            let _ = self.store.delete_model(id).await;
        }
        Ok(saved?)
    }

    async fn stored_model(&self, id: Id) -> Result<StoredModel> {
        self.store.model(id).await?.filter(|model| !model.deleted).ok_or_else(Error::no_model)
    }

    pub(crate) async fn model(&self, id: Id, lang: Option<&str>) -> Result<Model> {
        let language = self.language(lang)?;
        let stored = self.stored_model(id).await?;
        Model::of(id, self.full_spec(id, &stored).await?, stored, language)
    }

    /// Reads the spec with its settings. Release 0.1 stored a model's settings only in its training log.
    async fn full_spec(&self, id: Id, stored: &StoredModel) -> Result<Spec> {
        let mut spec = Spec::read(stored)?;
        if spec.outline.settings.is_none()
            && let Some(mut chunks) = self.store.model_log(id).await?
            && let Some(start) = chunks.try_next().await?
        {
            spec.outline.settings = spec.game()?.require_trainer()?.recover_settings(&spec.outline, &start).ok();
        }
        Ok(spec)
    }

    pub(crate) async fn delete_model(&self, caller: &Caller, id: Id) -> Result<()> {
        if !Spec::read(&self.stored_model(id).await?)?.is_owned_by(caller) {
            if caller.person.is_some() {
                return Err(Error::not_for_a_person());
            }
            if caller.app.is_some() && caller.token.is_none() {
                return Err(Error::forbidden("this app did not make the model; send its token"));
            }
            return Err(Error::new(
                Code::Unauthorized,
                "this needs the model's token, from the answer that created it; send it as `Authorization: Bearer TOKEN`",
            ));
        }
        if self.store.delete_model(id).await? { Ok(()) } else { Err(Error::no_model()) }
    }

    /// Checks a model that a request names for `game`.
    pub(super) async fn require_ready_model(&self, id: Id, game: Kind) -> Result<()> {
        let stored = self.stored_model(id).await?;
        let plays = Spec::read(&stored)?.game()?.name();
        let game = game.name();
        if plays != game {
            return Err(Error::invalid(format!("model {id} plays {plays}, not {game}; name a model of {game}")));
        }
        require_ready(id, &stored)
    }
}

/// A model as it stands when it has just been stored.
fn new_row(status: ModelStatus, spec: &Spec, report: &TrainingReport) -> StoredModel {
    let now = now_ms();
    StoredModel {
        status,
        spec: spec.to_bytes(),
        report: report.to_bytes(),
        error: None,
        deleted: false,
        created_at: now,
        updated_at: now,
    }
}

fn require_ready(id: Id, stored: &StoredModel) -> Result<()> {
    match stored.status {
        ModelStatus::Ready => Ok(()),
        ModelStatus::Failed => Err(Error::new(
            Code::ModelNotReady,
            format!("the training of model {id} failed; read why at /v1/models/{id}, and train another"),
        )),
        status => Err(Error::new(
            Code::ModelNotReady,
            format!("model {id} is still {}; wait until /v1/models/{id} says that it is ready", status.as_str()),
        )),
    }
}
