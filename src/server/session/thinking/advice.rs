//! Questions that change nothing: analysis, hints, reviews and puzzles.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::json;
use tokio::sync::mpsc::UnboundedSender;

use super::question::Question;
use crate::engine::puzzle::Difficulty;
use crate::error::Error;
use crate::games::Variant;
use crate::games::agents::{ReviewLimits, SearchMemory};
use crate::language::Language;
use crate::record::Format;
use crate::rules::{AnyHistory, Kind, MoveError, Status, with_history};
use crate::server::pool::{Purpose, Turn};
use crate::server::session::game::Ai;
use crate::server::session::{Caller, Result, Service, Session};
use crate::server::token::draw_seed;
use crate::server::wire::{
    Analysis, AnalysisRequest, DEFAULT_REVIEW_MS, Decision, HintQuery, Position, Puzzle, PuzzleQuery, Review,
    ReviewQuery, ReviewRequest, View,
};

/// The usual time to find a puzzle in a game whose agents search. Other games take a few milliseconds.
const TIME_TO_FIND_A_PUZZLE: Duration = Duration::from_millis(200);

impl Service {
    /// A search sends its interim results to `progress`, a few dozen times at most.
    pub(crate) async fn analyse(
        &self,
        caller: &Caller,
        request: AnalysisRequest,
        progress: Option<UnboundedSender<Analysis>>,
    ) -> Result<Analysis> {
        let game = request.start().read(None)?;
        game.turn().ok_or(MoveError::GameOver)?;
        let ai = self.ai(&game, request.ai()).await?;
        let nodes = self.nodes(&request)?;
        let seed = request.seed.map(|seed| seed.0).or(nodes.and(Some(0))).unwrap_or_else(draw_seed);
        let language = self.language(request.lang.as_deref())?;
        let mut question = Question::new(ai, seed);
        question.nodes = nodes;
        question.candidates = request.candidates.map_or(question.candidates, |count| count.0);
        question.threads = request.threads.map_or(question.threads, |count| count.0);
        question.lines = request.multipv.map_or(0, |count| count.0);
        let analysis = move |game: &AnyHistory, decided| Analysis {
            game: game.kind().name(),
            decision: Decision::of(game, decided, language, View::Full),
            seed,
            position: Position::of(game, View::Full),
        };
        // Reporting progress changes the course of a search. A search by nodes must repeat, so it reports none.
        if let Some(progress) = progress.filter(|_| nodes.is_none()) {
            let game = game.clone();
            question.listener = Some(Box::new(move |decision| drop(progress.send(analysis(&game, decision)))));
        }
        Ok(analysis(&game, self.decide_one(caller, &game, question).await?))
    }

    /// The request's `nodes`. They are refused beside any field that would make the result unrepeatable.
    fn nodes(&self, request: &AnalysisRequest) -> Result<Option<u64>> {
        let Some(nodes) = request.nodes.map(|nodes| nodes.0) else { return Ok(None) };
        if request.ai().time_ms.is_some() {
            return Err(Error::invalid("nodes takes the place of time_ms; give only one"));
        }
        if request.threads.is_some_and(|threads| threads.0 > 1) {
            return Err(Error::invalid("a search by nodes repeats only on one thread; leave out nodes or threads"));
        }
        self.thinker.check_nodes(nodes)?;
        Ok(Some(nodes))
    }

    pub(crate) async fn hint(&self, caller: &Caller, session: Session, query: HintQuery) -> Result<Decision> {
        session.mover()?;
        self.permit_advice(caller, &session).await?;
        let time_ms = query.time_ms.map(|time| time.0);
        self.thinker.check_time(time_ms)?;
        let ai = Ai::at_full_strength(session.game.kind().strongest(), time_ms);
        let language = self.language_for(&session, query.lang.as_deref())?;
        let mut question = Question::new(ai, session.seed);
        question.candidates = query.candidates.map_or(question.candidates, |count| count.0);
        question.lines = query.multipv.map_or(0, |count| count.0);
        let decided = self.decide_one(caller, &session.game, question).await?;
        Ok(Decision::of(&session.game, decided, language, View::Full))
    }

    pub(crate) async fn review(&self, caller: &Caller, session: &Session, query: ReviewQuery) -> Result<Review> {
        self.permit_advice(caller, session).await?;
        let language = self.language_for(session, query.lang.as_deref())?;
        self.judge(caller, session.game.clone(), query.time_ms.map(|time| time.0), language).await
    }

    async fn permit_advice(&self, caller: &Caller, session: &Session) -> Result<()> {
        session.require_hints()?;
        if caller.person.is_some() {
            session.role(caller)?;
        }
        self.refuse_help_beside_rated_game(caller, session.game.kind()).await
    }

    /// Reviews a game that is not stored.
    pub(crate) async fn review_moves(&self, caller: &Caller, request: ReviewRequest) -> Result<Review> {
        let language = self.language(request.lang.as_deref())?;
        self.judge(caller, request.start().read(None)?, request.time_ms.map(|time| time.0), language).await
    }

    pub(crate) async fn judge(
        &self,
        caller: &Caller,
        game: AnyHistory,
        time_ms: Option<u64>,
        language: &'static Language,
    ) -> Result<Review> {
        self.thinker.check_time(time_ms)?;
        let time = Duration::from_millis(time_ms.unwrap_or(DEFAULT_REVIEW_MS));
        let searches = game.kind().strongest().timed;
        let review = move |memory: &mut SearchMemory, turn: &Turn<'_>| {
            let loser = match game.status() {
                Status::Won(winner) => Some(winner.other()),
                Status::Active | Status::Drawn => None,
            };
            let limits = ReviewLimits { time, stop: turn.stop, memory };
            let mut review = with_history!(&game, history => {
                Review::of(history.start(), history.start().review(history.moves(), loser, limits)?, language)
            });
            review.shortened = turn.stop.load(Relaxed);
            Ok(review)
        };
        if searches {
            return self.thinker.search(caller, Purpose::Advice, Some(time), review).await?;
        }
        self.thinker.chore(caller, move || review(&mut SearchMemory::default(), &Turn::unhurried())).await?
    }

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

    pub(crate) async fn puzzle(&self, caller: &Caller, query: PuzzleQuery) -> Result<Puzzle> {
        let game = Kind::find(&query.game)?;
        let options = query.rule.map(|rule| json!({"rule": rule}).to_string());
        let start = game.start(options.as_deref())?;
        let difficulty =
            query.difficulty.and_then(|asked| Difficulty::new(asked.0 as u8)).unwrap_or(Difficulty::DEFAULT);
        let seed = query.seed.map_or_else(draw_seed, |seed| seed.0);
        let language = self.language(query.lang.as_deref())?;
        let find = move || with_history!(start, history => Puzzle::of(history.start(), difficulty, seed, language));
        let found = if game.strongest().timed {
            self.thinker.chore_of_length(caller, Purpose::Advice, TIME_TO_FIND_A_PUZZLE, find).await?
        } else {
            self.thinker.chore(caller, find).await?
        };
        Ok(found?)
    }
}
