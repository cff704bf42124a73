//! A model's files. They are streamed, because a log can be hundreds of megabytes.

use std::io;
use std::io::{BufRead, Cursor};

use futures_util::TryStreamExt;
use serde_json::value::RawValue;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::require_ready;
use super::stored::{Spec, TrainingReport};
use crate::error::{Code, Error};
use crate::games::training::Writer;
use crate::learn::curve;
use crate::model_file::ModelFile;
use crate::server::pool::{Download, Place};
use crate::server::session::{Caller, Result, Service};
use crate::server::store::Id;

impl Service {
    /// The curve so far, whatever the model's status.
    pub(crate) async fn curve_svg(&self, caller: &Caller, id: Id) -> Result<String> {
        let stored = self.stored_model(id).await?;
        let label = Spec::read(&stored)?.game()?.require_trainer()?.step_label();
        let points = TrainingReport::read(&stored)?.curve;
        self.thinker.chore(caller, move || curve::svg(&points, label)).await
    }

    /// The name of the model's game, and the file that `counterplay train --model` writes.
    pub(crate) async fn model_file(&self, id: Id) -> Result<(&'static str, Vec<u8>)> {
        let stored = self.stored_model(id).await?;
        require_ready(id, &stored)?;
        let spec = self.full_spec(id, &stored).await?;
        let game = spec.game()?.name();
        let model = self.store.model_artefact(id).await?.ok_or_else(Error::no_model)?;
        let settings = spec.outline.settings.as_deref().map(RawValue::get);
        Ok((game, ModelFile { game, settings, model: &model }.to_bytes()))
    }

    pub(crate) async fn values_csv(&self, caller: &Caller, id: Id) -> Result<Download> {
        let write = self.spec_of_ready(id).await?.game()?.require_trainer()?.values_writer();
        let place = self.trainings.download(caller.client).await?;
        let model = self.store.model_artefact(id).await?.ok_or_else(Error::no_model)?;
        Ok(self.download(place, write, Cursor::new(model)))
    }

    pub(crate) async fn log_csv(&self, caller: &Caller, id: Id) -> Result<Download> {
        let spec = self.spec_of_ready(id).await?;
        self.replay(caller, id, &spec, spec.game()?.require_trainer()?.log_writer()).await
    }

    pub(crate) async fn snapshots_csv(&self, caller: &Caller, id: Id) -> Result<Download> {
        let spec = self.spec_of_ready(id).await?;
        let game = spec.game()?;
        let none =
            || Error::new(Code::NotFound, format!("a {} model has no snapshots; read its values.csv", game.name()));
        self.replay(caller, id, &spec, game.require_trainer()?.snapshots_writer().ok_or_else(none)?).await
    }

    /// Streams a file that `write` derives from the model's stored training log.
    async fn replay(&self, caller: &Caller, id: Id, spec: &Spec, write: Writer) -> Result<Download> {
        if spec.imported {
            return Err(Error::new(
                Code::NotFound,
                "this model was imported, and its file holds no games; train one to see them",
            ));
        }
        let place = self.trainings.download(caller.client).await?;
        let job = self.store.model_log(id).await?.ok_or_else(Error::no_model)?.map_err(io::Error::other);
        Ok(self.download(place, write, SyncIoBridge::new(StreamReader::new(job))))
    }

    async fn spec_of_ready(&self, id: Id) -> Result<Spec> {
        let stored = self.stored_model(id).await?;
        require_ready(id, &stored)?;
        Spec::read(&stored)
    }

    fn download(&self, place: Place, write: Writer, mut source: impl BufRead + Send + 'static) -> Download {
        self.thinker.writers.stream(self.closing.clone(), move |out| {
            let _place = place;
            write(&mut source, out)
        })
    }
}
