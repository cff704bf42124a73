//! Opening protocols, as Gomocup's `SWAP2BOARD` and Yixin-Board's `yxswap2step` and `yxsoosorvstep` ask for them.
//!
//! Each command brings the stones so far. The brain rebuilds the game from them, and takes its turn in it.

use std::time::Instant;

use super::frame::Frame;
use super::position::Position;
use super::{Brain, Reply};
use crate::arena::protocol::numbers;
use crate::engine::Agent;
use crate::engine::gomoku::opening::shares_of_turn;
use crate::rules::gomoku::tournament::opening::MOST_DECLARED;
use crate::rules::{
    Cell, Colour, Game, GomokuOptions, Opening, Phase, Rule, Step, Tournament, TournamentOptions, quoted,
};

/// Where the brain stops if the opening ends with its own colour to move: after that move, or before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    TurnEnds,
    OpeningEnds,
}

/// The steps of a turn, and their reasons as `MESSAGE` lines.
struct Taken {
    frame: Frame,
    steps: Vec<Step>,
    messages: Vec<String>,
}

impl Taken {
    /// The cells taken, each as its two numbers with `separator` between them.
    fn places(&self, separator: &str) -> Vec<String> {
        let cells = self.steps.iter().filter_map(|step| step.cell());
        cells.map(|cell| self.frame.write(cell).replace(',', separator)).collect()
    }

    fn took(&self, colour: Colour) -> bool {
        self.steps.contains(&Step::Choose(colour))
    }

    fn answer(mut self, lines: impl IntoIterator<Item = String>) -> Reply {
        self.messages.extend(lines);
        Ok(self.messages.join("\n"))
    }
}

impl Brain<'_> {
    /// Answers `SWAP2BOARD`. On an empty board the answer is three stones. After three stones it is `SWAP`, white's
    /// stone or two more stones. After five it is `SWAP` or white's stone.
    pub(super) fn swap2_board(&mut self, asked: Instant) -> Reply {
        let (stones, done) = self.read_list(Frame::read)?;
        let taken = self.take_turn(self.swap2_after(&stones)?, done.max(asked), Until::TurnEnds)?;
        let answer = if taken.took(Colour::Black) { "SWAP".into() } else { taken.places(",").join(" ") };
        taken.answer([answer])
    }

    /// Answers `yxswap2step`, whose stones were sent earlier with `yxboard`. The answer stops at the end of the
    /// opening, because Yixin-Board asks for the next move once the colours are settled.
    pub(super) fn yixin_swap2(&mut self, step: &str, asked: Instant) -> Reply {
        let stones = match step {
            "1" => Vec::new(),
            _ => self.position()?.game(self.info.rule()?)?.stones_in_turn(),
        };
        if !matches!((step, stones.len()), ("1", 0) | ("2", 3) | ("3", 5)) {
            return Err("yxswap2step1 takes no stones, step2 three and step3 five; set them with yxboard".into());
        }
        let taken = self.take_turn(self.swap2_after(&stones)?, asked, Until::OpeningEnds)?;
        let verdict = if taken.took(Colour::Black) { "YES" } else { "NO" };
        let lines = match taken.steps[0] {
            Step::Choose(_) => vec![format!("SWAP{} {verdict}", stones.len() / 2)],
            _ => numbered_moves(&taken, stones.len()),
        };
        taken.answer(lines.into_iter().map(|line| format!("MESSAGE SWAP2 {line}")))
    }

    /// Answers `yxsoosorvstep`. `declared` is the number of fifth stones to offer, which comes with steps 4 and 5.
    pub(super) fn yixin_soosyrv(&mut self, step: &str, declared: &str, asked: Instant) -> Reply {
        let (stones, done) = if step == "1" { (Vec::new(), asked) } else { self.read_list(Frame::read)? };
        let game = self.soosyrv_at(step, &stones, declared)?;
        // Yixin-Board sends a new command after each choice of colour.
        let taken = match game.phase() {
            Phase::Choose => self.take_steps(game, done.max(asked), |_| true)?,
            _ => self.take_turn(game, done.max(asked), Until::OpeningEnds)?,
        };
        let swaps = |to: Colour| if taken.took(to) { 'Y' } else { 'N' };
        let places = taken.places(" ");
        let lines = match (step, &taken.steps[..]) {
            ("1", _) => numbered_moves(&taken, 0),
            ("2", _) => vec![format!("SWAP1 {}", swaps(Colour::Black))],
            (_, [_, Step::Declare(offers)]) => vec![format!("MOVE4 {} {offers}", places[0])],
            ("4", _) => vec![format!("SWAP2 {}", swaps(Colour::White))],
            ("5", _) => {
                let listed = ["REFRESH".to_owned()].into_iter().chain(places).chain(["DONE".to_owned()]);
                listed.map(|item| format!("MOVE5 {item}")).collect()
            }
            _ => vec![format!("MOVE5C {}", places[0])],
        };
        taken.answer(lines.into_iter().map(|line| format!("MESSAGE SOOSORV {line}")))
    }

    fn swap2_after(&self, stones: &[Cell]) -> Result<Tournament, String> {
        let mut steps: Vec<Step> = stones.iter().map(|&cell| Step::Cell(cell)).collect();
        match stones.len() {
            0 | 3 => {}
            5 => steps.insert(3, Step::PlaceTwo),
            count => return Err(format!("swap2 asks about 0, 3 or 5 stones, not {count}")),
        }
        self.game_after(self.info.rule()?, Opening::Swap2, &steps)
    }

    /// Rebuilds the game up to `step`. Earlier colour choices are filled in as white, since they do not affect the
    /// brain.
    fn soosyrv_at(&self, step: &str, stones: &[Cell], declared: &str) -> Result<Tournament, String> {
        let after = |steps: &[Step]| self.game_after(Rule::Renju, Opening::Soosyrv8, steps);
        let stones: Vec<Step> = stones.iter().map(|&cell| Step::Cell(cell)).collect();
        let choice = Step::Choose(Colour::White);
        let declaration = || match numbers(declared).map(|[offers]| u8::try_from(offers)) {
            Some(Ok(offers)) => Ok(Step::Declare(offers)),
            _ => Err(format!("{} is not a number of fifth stones; give 1 to {MOST_DECLARED}", quoted(declared))),
        };
        match (step, &stones[..]) {
            ("1", []) | ("2", [_, _, _]) => after(&stones),
            ("3", &[one, two, three]) => after(&[one, two, three, choice]),
            ("4", &[one, two, three, four]) => after(&[one, two, three, choice, four, declaration()?]),
            ("5", &[one, two, three, four]) => after(&[one, two, three, choice, four, declaration()?, choice]),
            ("6", &[one, two, three, four, ref offers @ ..]) if !offers.is_empty() => {
                // Yixin-Board lets a person offer both a stone and its mirror image. They are equivalent, so keep only
                // one.
                let mut trial = after(&[one, two, three, choice, four, Step::Declare(MOST_DECLARED), choice])?;
                let mut offers = offers.to_vec();
                offers.retain(|&offer| trial.phase() == Phase::Offer && trial.play(offer).is_ok());
                let declaration = Step::Declare(offers.len() as u8);
                after(&[&[one, two, three, choice, four, declaration, choice], &offers[..]].concat())
            }
            _ => Err(format!("yxsoosorvstep{step} cannot follow {} stones", stones.len())),
        }
    }

    fn game_after(&self, rule: Rule, opening: Opening, steps: &[Step]) -> Result<Tournament, String> {
        let board = GomokuOptions::new(self.frame()?.size, rule);
        // The protocol has no pass.
        let options = TournamentOptions { passes: false, ..TournamentOptions::new(board, opening) };
        let mut game = Tournament::new(options).map_err(|refusal| refusal.to_string())?;
        steps.iter().try_for_each(|&step| game.play(step)).map_err(|refusal| refusal.to_string())?;
        Ok(game)
    }

    fn take_turn(&mut self, game: Tournament, asked: Instant, until: Until) -> Result<Taken, String> {
        let seat = game.turn();
        self.take_steps(game, asked, |game| {
            game.turn() != seat || until == Until::OpeningEnds && game.phase() == Phase::Play
        })
    }

    /// Takes steps until `is_done`, all in the time of one move, and keeps the position that they lead to.
    fn take_steps(
        &mut self,
        mut game: Tournament,
        asked: Instant,
        is_done: impl Fn(&Tournament) -> bool,
    ) -> Result<Taken, String> {
        let whole = self.limits(game.position(), self.settings.level, asked);
        let mut taken = Taken { frame: self.frame()?, steps: Vec::new(), messages: Vec::new() };
        while taken.steps.is_empty() || !is_done(&game) {
            let limits = whole.shared_by(shares_of_turn(&game));
            let decision = self.decide(|search, stop, rng| search.decide(&game, &limits, stop, rng))?;
            game.play(decision.mv).map_err(|refusal| refusal.to_string())?;
            taken.steps.push(decision.mv);
            taken.messages.push(format!("MESSAGE {}", decision.explanation.text));
        }
        self.info.clock.spend(asked.elapsed());
        self.position = Some(Position::of(game.position(), taken.frame));
        Ok(taken)
    }
}

fn numbered_moves(taken: &Taken, stones_before: usize) -> Vec<String> {
    let numbered = taken.places(" ").into_iter().zip(stones_before + 1..);
    numbered.map(|(place, number)| format!("MOVE{number} {place}")).collect()
}
