//! The one adapter that erases a game's type.

use std::marker::PhantomData;

use serde_json::value::RawValue;

use super::erased::{Playable, Thinkable, Viewable};
use super::listed::Listed;
use super::schema::GameSchemas;
use super::training::Trainer;
use super::view::{Act, Decision, GameResult, MoveName, Position, Puzzle, Review, Setup, names};
use super::{Entry, GameInfo, Match, Refusal, json};
use crate::engine::puzzle::Difficulty;
use crate::game::{MoveError, Seat, Status};
use crate::history::{Ending, History, NoUndo, Note};
use crate::language::Language;
use crate::record::{self, Annotation, Format, Picture};
use crate::registry::{self, AgentInfo, AgentSettings, Context, Model, ReviewLimits, SelfTraining, Steps};

struct Adapter<G>(PhantomData<G>);

pub(super) const fn entry<G: Listed>() -> &'static dyn Entry {
    &Adapter::<G>(PhantomData)
}

fn read_options<G: Listed>(options: Option<&str>) -> Result<G::OptionsJson, Refusal> {
    json::read(options.unwrap_or("{}"), "options")
}

impl<G: Listed> Entry for Adapter<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn info(&self) -> GameInfo {
        GameInfo::of::<G>()
    }

    fn schemas(&self) -> GameSchemas {
        GameSchemas::of::<G>()
    }

    fn agent_at(&self, index: usize) -> Option<&'static AgentInfo> {
        G::AGENTS.get(index).map(|agent| &agent.info)
    }

    fn strongest(&self) -> &'static AgentInfo {
        registry::strongest::<G>()
    }

    fn trainer(&self) -> Option<&'static dyn Trainer> {
        G::TRAINER
    }

    fn start(&self, options: Option<&str>) -> Result<Box<dyn Match>, Refusal> {
        let options = G::read_options(read_options::<G>(options)?)?;
        Ok(Box::new(History::new(G::new(options)?)))
    }

    fn balanced(&self, options: Option<&str>, seed: u64) -> Result<Box<dyn Match>, Refusal> {
        let empty = G::new(G::read_options(read_options::<G>(options)?)?)?;
        Ok(Box::new(History::from_setup(empty.balanced(seed)?)))
    }

    fn set_up(&self, options: Option<&str>, board: &str, turn: Option<Seat>) -> Result<Box<dyn Match>, Refusal> {
        let start = G::read_board(read_options::<G>(options)?, json::read(board, "board")?, turn)?;
        if turn.is_some_and(|turn| turn != start.turn()) {
            return Err(Refusal::wrong_turn(start.turn()));
        }
        Ok(Box::new(History::from_setup(start)))
    }
}

impl<G: Listed> Match for History<G> {
    fn entry(&self) -> &'static dyn Entry {
        entry::<G>()
    }

    fn duplicate(&self) -> Box<dyn Match> {
        Box::new(self.clone())
    }
}

impl<G: Listed> Playable for History<G> {
    fn status(&self) -> Status {
        History::status(self)
    }

    fn turn(&self) -> Option<Seat> {
        History::turn(self)
    }

    fn moves(&self) -> Vec<MoveName> {
        names(self.start(), History::moves(self))
    }

    fn notes(&self) -> &[Note] {
        History::notes(self)
    }

    fn ending(&self) -> Option<Ending> {
        History::ending(self)
    }

    fn draw_offer(&self) -> Option<Seat> {
        History::draw_offer(self)
    }

    fn has_long_turns(&self) -> bool {
        self.start().has_long_turns()
    }

    fn play(&mut self, mv: &RawValue) -> Result<&mut Note, Refusal> {
        let mv = read_move(History::position(self), mv.get())?;
        Ok(History::play(self, mv)?)
    }

    fn play_named(&mut self, name: &str) -> Result<&mut Note, MoveError> {
        History::play_named(self, name)
    }

    fn end(&mut self, ending: Ending) -> Result<(), MoveError> {
        History::end(self, ending)
    }

    fn offer_draw(&mut self, seat: Seat) -> Result<(), MoveError> {
        History::offer_draw(self, seat)
    }

    fn withdraw_offer(&mut self) {
        History::withdraw_offer(self);
    }

    fn undo(&mut self, is_human: [bool; 2]) -> Result<(), NoUndo> {
        History::undo(self, is_human)
    }

    fn rewind(&mut self, plies: usize) {
        History::rewind(self, plies);
    }
}

fn read_move<G: Listed>(position: &G, text: &str) -> Result<G::Move, Refusal> {
    match text.as_bytes().first() {
        Some(b'"') => Ok(position.parse_move(&json::read_value::<String>(text, "move")?)?),
        Some(b'-' | b'0'..=b'9') => Ok(position.parse_move(text.strip_suffix(".0").unwrap_or(text))?),
        Some(b'{') => Ok(position.read_at(json::read(text, "move")?)?),
        _ => Err(Refusal::Invalid("move is not a string, a number or an object; write one like \"a1\"".into())),
    }
}

impl<G: Listed> Viewable for History<G> {
    fn options(&self) -> Box<RawValue> {
        json::raw(&G::write_options(self.start().options()))
    }

    fn setup(&self) -> Option<Setup> {
        History::setup(self).map(|start| Setup { board: json::raw(&start.board()), turn: start.turn().index() })
    }

    fn position(&self) -> Position {
        Position::of(self)
    }

    fn result(&self) -> Option<GameResult> {
        GameResult::of(self)
    }

    fn acts(&self) -> Vec<Act> {
        let mut position = self.start().clone();
        let mut acts = Vec::new();
        for &mv in History::moves(self) {
            acts.push(position.act(mv));
            position.play(mv).expect("it was legal when it was played");
        }
        acts
    }

    fn record(
        &self,
        format: Format,
        players: [record::Player<'_>; 2],
        annotations: &[Annotation],
    ) -> Result<String, Refusal> {
        record::write_annotated(self, format, players, annotations).map_err(|error| Refusal::Invalid(error.to_string()))
    }

    fn picture(&self, ply: Option<usize>, marks: &[&str]) -> Result<Picture, Refusal> {
        Picture::of(self, ply, marks).map_err(|error| Refusal::Invalid(error.to_string()))
    }
}

impl<G: Listed> Thinkable for History<G> {
    fn choose_agent(
        &self,
        name: Option<&str>,
        settings: &AgentSettings,
        has_model: bool,
    ) -> Result<&'static AgentInfo, Refusal> {
        Ok(registry::choose(self.start(), name, settings, has_model)?)
    }

    fn check_model(&self, model: &Model) -> Result<(), Refusal> {
        Ok(self.start().check_model(model)?)
    }

    fn self_training(&self) -> Result<SelfTraining, Refusal> {
        Ok(self.start().self_training()?)
    }

    fn decide(&self, agent: &AgentInfo, context: Context<'_>, seed: u64, steps: Steps) -> Vec<Decision> {
        let limits = context.limits;
        let decided = registry::decide(agent, self, context, seed, steps);
        decided.into_iter().map(|timed| Decision::of(self.start(), timed, agent.name, &limits)).collect()
    }

    fn analyse(
        &self,
        agent: &AgentInfo,
        context: Context<'_>,
        seed: u64,
        progress: &dyn Fn(Decision),
    ) -> Option<Decision> {
        let limits = context.limits;
        let view = |timed| Decision::of(self.start(), timed, agent.name, &limits);
        registry::analyse(agent, self, context, seed, |timed| progress(view(timed))).map(view)
    }

    fn puzzle(&self, difficulty: Difficulty, seed: u64, language: &Language) -> Puzzle {
        Puzzle::of(self.start(), difficulty, seed, language)
    }

    fn review(&self, limits: ReviewLimits<'_>) -> Review {
        let loser = match History::status(self) {
            Status::Won(winner) => Some(winner.other()),
            Status::Active | Status::Drawn => None,
        };
        Review::of(self.start(), self.start().review(History::moves(self), loser, limits))
    }
}
