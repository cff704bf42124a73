//! A stored game as a file or a picture.

use super::error::Result;
use super::player::Player;
use super::requests::ReviewQuery;
use super::state::Session;
use super::{Caller, Service};
use crate::error::Error;
use crate::picture::Picture;
use crate::record::{self, Annotation, Format};
use crate::rules::with_history;

impl Session {
    /// By seat.
    pub(crate) fn names(&self) -> [Option<&str>; 2] {
        self.identities.each_ref().map(|identity| identity.name.as_deref())
    }

    pub(crate) fn record(&self, format: Format, annotations: &[Annotation]) -> Result<String> {
        let names = self.names();
        let labels = self.players.each_ref().map(Player::label);
        let players = [0, 1].map(|seat| record::RecordedPlayer { name: names[seat], label: &labels[seat] });
        let written =
            with_history!(&self.game, history => record::write_annotated(history, format, players, annotations));
        written.map_err(|error| Error::invalid(error.to_string()))
    }

    pub(crate) fn picture(&self, ply: Option<usize>, marks: &[&str]) -> Result<Picture> {
        Ok(with_history!(&self.game, history => Picture::of(history, ply, marks))?)
    }
}

impl Service {
    /// The game with its review, which only SGF can hold.
    pub(crate) async fn reviewed_record(
        &self,
        caller: &Caller,
        session: &Session,
        format: Format,
        query: ReviewQuery,
    ) -> Result<String> {
        if format != Format::Sgf {
            return Err(Error::invalid(format!("format {format} cannot hold a review; ask for format=sgf")));
        }
        // A game that cannot be written as SGF is refused before the review is computed.
        session.record(format, &[])?;
        session.record(format, &self.review(caller, session, query).await?.into_annotations())
    }

    pub(crate) async fn png(&self, caller: &Caller, picture: Picture, width: u32) -> Result<Vec<u8>> {
        self.thinker.chore(caller, move || picture.png(width)).await
    }
}
