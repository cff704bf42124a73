//! What each tool does. `tools.json` describes them to the model.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::handle::Handle;
use super::report::{GameReport, Sitting};
use crate::engine::puzzle::Difficulty;
use crate::error::{Code, Error};
use crate::json::{self, Digits, Seed, Whole};
use crate::rules::Seat;
use crate::server::session::{Action, Caller, Role, Service};
use crate::server::wire::{HintQuery, PuzzleQuery, ReviewQuery, View};

const PICTURE_WIDTH: u32 = 600;
/// A long game of Nim can hold thousands of mistakes.
const MOST_MISTAKES: usize = 20;

type ToolAnswer = Result<CallToolResult, Error>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewGame {
    game: String,
    options: Option<Box<RawValue>>,
    level: Option<Whole<1, 10>>,
    first: Option<First>,
    hints: Option<bool>,
    lang: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum First {
    You,
    Ai,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewPuzzle {
    game: String,
    difficulty: Option<Whole<1, { Difficulty::HARDEST as u64 }>>,
    seed: Option<Seed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Play {
    handle: String,
    #[serde(rename = "move")]
    mv: Box<RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HandleOnly {
    handle: String,
}

/// The tools, as one client calls them.
#[derive(Clone)]
pub(super) struct Tools {
    service: Arc<Service>,
    caller: Caller,
}

impl Tools {
    pub(super) fn new(service: Arc<Service>, caller: Caller) -> Self {
        Self { service, caller: Caller { token: None, if_match: None, view: View::Compact, ..caller } }
    }

    /// `arguments` is a JSON object. Returns `None` if there is no such tool.
    pub(super) async fn call(&self, name: &str, arguments: &str) -> Option<CallToolResult> {
        let outcome = match name {
            "new_game" => self.new_game(arguments).await,
            "puzzle" => self.puzzle(arguments).await,
            "play" => self.play(arguments).await,
            "show" => self.look_up(arguments).await.map(|sitting| GameReport::of(&sitting).into_result()),
            "picture" => self.picture(arguments).await,
            "hint" => self.hint(arguments).await,
            "review" => self.review(arguments).await,
            _ => return None,
        };
        Some(outcome.unwrap_or_else(|error| refusal(advice(error))))
    }

    async fn new_game(&self, arguments: &str) -> ToolAnswer {
        let NewGame { game, options, level, first, hints, lang } = json::read(arguments, "arguments")?;
        let seat = match first {
            None | Some(First::You) => Seat::First,
            Some(First::Ai) => Seat::Second,
        };
        let request = json!({"game": game, "options": options, "allow": {"hints": hints != Some(false)}, "lang": lang});
        Ok(self.start(request, seat, level).await?.into_result())
    }

    async fn puzzle(&self, arguments: &str) -> ToolAnswer {
        let NewPuzzle { game, difficulty, seed } = json::read(arguments, "arguments")?;
        let difficulty = difficulty.map(|difficulty| Digits(difficulty.0));
        let query = PuzzleQuery { game, difficulty, seed: seed.map(|seed| Digits(seed.0)), rule: None, lang: None };
        let puzzle = self.service.puzzle(&self.caller, query).await?;
        let request =
            json!({"game": puzzle.game, "options": puzzle.options, "board": puzzle.board, "turn": puzzle.turn});
        let report = self.start(request, Seat::BOTH[puzzle.turn], None).await?;
        let (seed, moves) = (puzzle.seed, puzzle.plies.div_ceil(2));
        let task = match moves {
            1 => "You can win with this move.".into(),
            _ => format!("You can force a win in {moves} of your own moves."),
        };
        Ok(report.with("puzzle", json!({"seed": seed, "task": task}), format!("Puzzle {seed}: {task}")).into_result())
    }

    /// Starts the game in `request`, with the model in `seat` and the AI in the other.
    async fn start(&self, mut request: Value, seat: Seat, level: Option<Whole<1, 10>>) -> Result<GameReport, Error> {
        let player = |at| if at == seat { json!({"type": "human"}) } else { json!({"type": "ai", "level": level}) };
        request["players"] = json!(Seat::BOTH.map(player));
        let created = self.service.create(&self.caller, json::read(&request.to_string(), "")?, None).await?;
        let tokens = json!(created.seat_tokens);
        let token = tokens[seat.index()].as_str().ok_or_else(|| Error::internal("a person's seat got no token"))?;
        Ok(GameReport::of(&self.sit(Handle::new(created.played.game.id, token)).await?))
    }

    async fn play(&self, arguments: &str) -> ToolAnswer {
        let Play { handle, mv } = json::read(arguments, "arguments")?;
        let before = self.sit(handle.parse()?).await?;
        let resigns = mv.get().trim_matches(['"', ' ']).eq_ignore_ascii_case("resign");
        let action = if resigns { Action::Resign(None) } else { Action::Move { mv: &mv, wants_reply: true } };
        let version = Some(Whole(before.session.version));
        match self.service.act(&self.holder(&before.handle), before.handle.id, version, action).await {
            Ok(_) => {}
            Err(error) if matches!(error.code, Code::IllegalMove | Code::ForbiddenMove | Code::InvalidRequest) => {
                let game = GameReport::of(&before).text();
                return Ok(refusal(format!("{}. Nothing was played.\n{game}", error.detail)));
            }
            Err(error) => return Err(error),
        }
        // The usual advice after a failure is to try again, which would now play a second move.
        let unread = |_| Error::invalid("your move was played, but the game could not be read back; call show");
        Ok(GameReport::of(&self.sit(before.handle).await.map_err(unread)?).into_result())
    }

    async fn picture(&self, arguments: &str) -> ToolAnswer {
        let picture = self.look_up(arguments).await?.session.picture(None, &[])?;
        let encode = move || data_encoding::BASE64.encode(&picture.png(PICTURE_WIDTH));
        let png = self.service.chore(&self.caller, encode).await?;
        Ok(CallToolResult::success(vec![ContentBlock::image(png, "image/png")]))
    }

    async fn hint(&self, arguments: &str) -> ToolAnswer {
        let sitting = self.look_up(arguments).await?;
        let report = GameReport::of(&sitting);
        let query = HintQuery { time_ms: None, candidates: None, multipv: None, lang: None };
        let best = self.service.hint(&self.holder(&sitting.handle), *sitting.session, query).await?.explained;
        let text = format!("Hint: play {}. {}", best.mv, best.text);
        Ok(report.with("hint", json!({"move": best.mv, "reason": best.text}), text).into_result())
    }

    async fn review(&self, arguments: &str) -> ToolAnswer {
        let sitting = self.look_up(arguments).await?;
        let query = ReviewQuery { time_ms: None, lang: None };
        let review = self.service.review(&self.holder(&sitting.handle), &sitting.session, query).await?;
        let lines =
            review.digest(Seat::BOTH.map(|seat| if seat == sitting.seat { "you" } else { "the AI" }), MOST_MISTAKES);
        Ok(GameReport::of(&sitting).with("review", lines.as_slice(), lines.join("\n")).into_result())
    }

    async fn look_up(&self, arguments: &str) -> Result<Sitting, Error> {
        let HandleOnly { handle } = json::read(arguments, "arguments")?;
        self.sit(handle.parse()?).await
    }

    /// Loads the handle's game, and checks its token.
    async fn sit(&self, handle: Handle) -> Result<Sitting, Error> {
        let session = self.service.load(handle.id).await?;
        let Ok(Role::Seat(seat)) = session.role(&self.holder(&handle)) else { return Err(Error::no_game()) };
        Ok(Sitting { language: self.service.language_of(&session), handle, session, seat })
    }

    fn holder(&self, handle: &Handle) -> Caller {
        Caller { token: Some(handle.token()), ..self.caller.clone() }
    }
}

fn refusal(text: String) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(text)])
}

/// The error's cause, and what to do next. Advice that is about the HTTP API is replaced by advice about the tools.
fn advice(error: Error) -> String {
    error.log();
    let advice = match error.code {
        Code::NotFound if error.deleted => "this game was deleted; call new_game",
        Code::NotFound => {
            "this handle names no game here; copy the whole handle from the result of new_game or puzzle, or call \
             new_game"
        }
        Code::GameOver => "the game is over; call show or review to look back at it, or call new_game",
        Code::StaleVersion => "another call changed the game first, so this move was not played; call show",
        Code::NotYourTurn => "it is not your turn; call show",
        Code::StorageUnavailable => {
            "the database cannot be used just now; call show shortly, to see how the game stands"
        }
        _ => return error.detail,
    };
    advice.into()
}
