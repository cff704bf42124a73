//! The one adapter that erases a game's type.

use std::marker::PhantomData;
use std::time::Instant;

use serde_json::value::RawValue;

use super::listed::Listed;
use super::schema::GameSchemas;
use super::training::Trainer;
use super::view::{Decision, Position, Review, names};
use super::{AgentInfo, Effort, Entry, GameInfo, Imported, Match, Model, Refusal, Thought, json};
use crate::game::{MoveError, Seat, Status};
use crate::record::{self, Format, Record};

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
        &G::AGENTS.iter().find(|agent| agent.info.name == G::STRONGEST).unwrap_or(&G::AGENTS[0]).info
    }

    fn trainer(&self) -> Option<&'static dyn Trainer> {
        G::TRAINER
    }

    fn start(&self, options: Option<&str>) -> Result<Box<dyn Match>, Refusal> {
        Ok(Typed::starting(G::new(G::read_options(read_options::<G>(options)?)?)?))
    }

    fn set_up(&self, options: Option<&str>, board: &str, turn: Seat) -> Result<Box<dyn Match>, Refusal> {
        Ok(Typed::starting(G::read_board(read_options::<G>(options)?, json::read(board, "board")?, turn)?))
    }
}

pub(super) fn replay<G: Listed>(record: Record<G>, warnings: Vec<String>) -> Result<Imported, Refusal> {
    let mut game = Typed::starting(G::new(record.options)?);
    record.moves.into_iter().try_for_each(|mv| game.push(mv))?;
    Ok(Imported { game, resigned: record.resigned, warnings })
}

#[derive(Clone)]
struct Typed<G: Listed> {
    start: G,
    moves: Vec<G::Move>,
    now: G,
}

impl<G: Listed> Typed<G> {
    fn starting(start: G) -> Box<Self> {
        Box::new(Self { now: start.clone(), start, moves: Vec::new() })
    }

    fn push(&mut self, mv: G::Move) -> Result<(), MoveError> {
        self.now.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }
}

impl<G: Listed> Match for Typed<G> {
    fn entry(&self) -> &'static dyn Entry {
        entry::<G>()
    }

    fn duplicate(&self) -> Box<dyn Match> {
        Box::new(self.clone())
    }

    fn status(&self) -> Status {
        self.now.status()
    }

    fn turn(&self) -> Seat {
        self.now.turn()
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn moves(&self) -> Vec<String> {
        names(&self.now, &self.moves)
    }

    fn options(&self) -> Box<RawValue> {
        json::raw(&G::write_options(self.start.options()))
    }

    fn position(&self) -> Position {
        Position::of(&self.now)
    }

    fn winning_line(&self) -> Vec<String> {
        names(&self.now, &self.now.winning_line())
    }

    fn play(&mut self, mv: &RawValue) -> Result<(), Refusal> {
        let text = mv.get();
        let mv = match text.as_bytes().first() {
            Some(b'"') => self.now.parse_move(&json::read_value::<String>(text, "move")?)?,
            Some(b'-' | b'0'..=b'9') => self.now.parse_move(text.strip_suffix(".0").unwrap_or(text))?,
            Some(b'{') => self.now.read_at(json::read(text, "move")?)?,
            _ => {
                return Err(Refusal::Invalid(
                    "move is not a string, a number or an object; write one like \"a1\"".into(),
                ));
            }
        };
        Ok(self.push(mv)?)
    }

    fn play_named(&mut self, name: &str) -> Result<(), MoveError> {
        self.push(self.now.parse_move(name)?)
    }

    fn rewind(&mut self, plies: usize) -> Result<(), MoveError> {
        self.moves.truncate(plies);
        self.now = self.start.clone();
        self.moves.iter().try_for_each(|&mv| self.now.play(mv))
    }

    fn check_model(&self, model: &Model) -> Result<(), Refusal> {
        Ok(self.now.check_model(model)?)
    }

    fn check_learnable(&self) -> Result<(), Refusal> {
        Ok(self.start.check_learnable()?)
    }

    fn lesson(&self) -> String {
        [G::NAME, self.options().get(), json::raw(&self.start.board()).get()].concat()
    }

    fn learn(&self) -> Result<Model, Refusal> {
        Ok(self.start.learn()?)
    }

    fn decide(&self, agent: &AgentInfo, thought: Thought<'_>) -> Option<Decision> {
        let listed = G::AGENTS.iter().find(|listed| listed.info.name == agent.name)?;
        let (began, limits) = (Instant::now(), thought.limits);
        let decision = (listed.decide)(&self.now, thought)?;
        Some(Decision::of(&self.now, decision, agent.name, &limits, began.elapsed()))
    }

    fn review(&self, loser: Option<Seat>, effort: Effort<'_>) -> Review {
        Review::of(&self.start, self.start.review(&self.moves, loser, effort))
    }

    fn record(&self, format: Format, resigned: Option<Seat>, players: [&str; 2]) -> Result<String, Refusal> {
        let record = Record::<G> { options: self.start.options().clone(), moves: self.moves.clone(), resigned };
        record::write(&record, format, players).map_err(|error| Refusal::Invalid(error.to_string()))
    }

    fn picture(&self) -> String {
        self.now.picture(&self.moves)
    }
}
