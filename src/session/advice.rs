//! Questions that change nothing: analysis, hints and reviews.

use std::time::Duration;

use serde_json::value::RawValue;

use super::player::Ai;
use super::requests::{AnalysisRequest, DEFAULT_REVIEW_MS, HintQuery, NewPlayer, ReviewQuery};
use super::thinker::Question;
use super::tokens::{self, Lock};
use super::view::Analysis;
use super::{Error, Result, Service, Session};
use crate::catalog::view::{Decision, Review};
use crate::catalog::{self, Match};
use crate::game::{Seat, Status};

impl Service {
    pub(crate) async fn analyse(&self, request: AnalysisRequest) -> Result<Analysis> {
        let game = position(&request)?;
        let AnalysisRequest { agent, level, time_ms, model, assist, .. } = request;
        let ai = self.hire(&*game, &NewPlayer { agent, level, time_ms, model, assist, ..NewPlayer::default() }).await?;
        let seed = request.seed.map_or_else(tokens::draw_seed, |seed| seed.0);
        let mut question = Question::new(ai, seed);
        question.candidates = request.candidates.map_or(question.candidates, |count| count.0);
        question.threads = request.threads.map_or(question.threads, |count| count.0);
        let decision = self.decide(&*game, question).await?;
        Ok(Analysis { game: game.entry().name(), decision, seed, position: game.position() })
    }

    pub(crate) async fn hint(&self, session: Session, query: HintQuery) -> Result<Decision> {
        session.require_active()?;
        let ai = Ai::at_full_strength(session.game.entry().strongest(), query.time_ms.map(|time| time.0));
        let mut question = Question::new(ai, session.seed);
        question.candidates = query.candidates.map_or(question.candidates, |count| count.0);
        self.decide(&*session.game, question).await
    }

    pub(crate) async fn review(&self, session: Session, query: ReviewQuery) -> Result<Review> {
        let loser = match session.status() {
            Status::Won(winner) => Some(winner.other()),
            Status::Active | Status::Drawn => None,
        };
        let time = Duration::from_millis(query.time_ms.map_or(DEFAULT_REVIEW_MS, |time| time.0));
        self.thinker.review(session.game, loser, time).await
    }
}

impl Session {
    pub(crate) fn accepts(&self, token: Option<Lock>) -> bool {
        self.locks.role(token).is_ok()
    }
}

/// The unfinished position that a request describes.
fn position(request: &AnalysisRequest) -> Result<Box<dyn Match>> {
    let entry = catalog::find(&request.game)?;
    let (options, turn) = (request.options.as_deref().map(RawValue::get), request.turn.map(Seat::from));
    let game = match (&request.board, request.moves.as_deref()) {
        (Some(_), Some(_)) => return Err(Error::invalid("both moves and board are given; send one of them")),
        (Some(board), None) => entry.set_up(options, board.get(), turn.unwrap_or(Seat::First))?,
        (None, moves) => {
            let mut game = entry.start(options)?;
            game.play_all(moves.unwrap_or_default())?;
            game
        }
    };
    if turn.is_some_and(|turn| turn != game.turn()) {
        let seat = game.turn().index();
        return Err(Error::invalid(format!("turn disagrees with the position, where seat {seat} moves; leave it out")));
    }
    if game.status() == Status::Active { Ok(game) } else { Err(Error::GAME_OVER) }
}
