//! A game as a language model reads it. Some clients show a model only a result's text, and others only its structured
//! content, so each of the two says everything.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Map, Value, json};

use super::handle::Handle;
use crate::games::Variant;
use crate::language::Language;
use crate::picture::TextStyle;
use crate::rules::history::History;
use crate::rules::{Seat, Status, with_history};
use crate::server::session::Session;

/// More legal moves than this are described by the rules, and not listed.
const MOST_LEGAL_MOVES: usize = 30;
/// With more stones than this, only the board shows them. The text then stays under 2.5 KB on the largest board.
const MOST_STONES: usize = 180;

/// A stored game, and the seat in it that a handle gives.
pub(super) struct Sitting {
    pub handle: Handle,
    pub session: Box<Session>,
    pub seat: Seat,
    pub language: &'static Language,
}

#[derive(Default)]
pub(super) struct GameReport {
    lines: Vec<String>,
    fields: Map<String, Value>,
}

impl GameReport {
    /// Adds a fact to both parts of the result.
    pub(super) fn with(mut self, field: &str, value: impl Into<Value>, text: impl Into<String>) -> Self {
        self.fields.insert(field.into(), value.into());
        self.lines.push(text.into());
        self
    }

    fn with_sentence(self, field: &str, text: String) -> Self {
        self.with(field, text.as_str(), &text)
    }

    pub(super) fn text(&self) -> String {
        self.lines.join("\n")
    }

    pub(super) fn into_result(self) -> CallToolResult {
        let mut result = CallToolResult::success(vec![ContentBlock::text(self.text())]);
        result.structured_content = Some(self.fields.into());
        result
    }

    pub(super) fn of(sitting: &Sitting) -> Self {
        let Sitting { handle, session, seat, .. } = sitting;
        let view = with_history!(&session.game, history => View::of(history, *seat));
        let picture = session.picture(None, &[]).expect("a game can be drawn as it stands");
        let mut report = Self::default()
            .with("handle", handle.to_string(), format!("Handle: {handle}"))
            .with_sentence("rules", view.rules)
            .with("you", view.side.as_str(), format!("You are {}.", view.side))
            .with_replies(sitting)
            .with_sentence("board", picture.text(TextStyle::Ascii).trim_end().into())
            .with_stones(picture.stones());
        report.fields.insert("moves".into(), json!(session.game.move_names()));
        let (result, text) = match session.game.status() {
            Status::Active => return report.with_turn(session.game.turn() == Some(*seat), view.step_due, view.legal),
            Status::Won(winner) if winner == *seat => ("won", "you won"),
            Status::Won(_) => ("lost", "you lost"),
            Status::Drawn => ("drawn", "it is a draw"),
        };
        report.fields.insert("status".into(), "finished".into());
        report.with("result", result, format!("The game is over, and {text}. Call review, or new_game."))
    }

    /// Adds the opponent's last turn, which has several steps in an opening protocol.
    fn with_replies(self, Sitting { session, seat, language, .. }: &Sitting) -> Self {
        let moves = session.history(language).moves;
        let turn = moves.rsplit(|played| played.seat == seat.index()).next().unwrap_or_default();
        if turn.is_empty() {
            return self;
        }
        let (mut replies, mut lines) = (Vec::new(), Vec::new());
        for played in turn {
            replies.push(json!({"move": played.mv, "reason": played.text}));
            lines.push(match &played.text {
                Some(reason) => format!("The AI played {}. Its reason: {reason}", played.mv),
                None => format!("Your opponent played {}.", played.mv),
            });
        }
        self.with("replies", replies, lines.join("\n"))
    }

    /// Lists the stones, because models misread the rows and columns of a drawing.
    fn with_stones(self, stones: [Vec<String>; 2]) -> Self {
        if !(1..=MOST_STONES).contains(&(stones[0].len() + stones[1].len())) {
            return self;
        }
        let [x, o] = stones.map(|names| if names.is_empty() { "none".into() } else { names.join(" ") });
        self.with("stones", json!({"X": x, "O": o}), format!("X stones: {x}\nO stones: {o}"))
    }

    fn with_turn(mut self, is_yours: bool, step_due: Option<String>, legal: Option<Vec<String>>) -> Self {
        self.fields.insert("status".into(), "active".into());
        if !is_yours {
            return self.with("turn", "opponent", "It is your opponent's turn. Call show later.");
        }
        self = self.with("turn", "you", "It is your turn. Call play.");
        if let Some(step) = step_due {
            self = self.with_sentence("step", step);
        }
        match legal {
            Some(legal) => self.with("legal_moves", legal.as_slice(), format!("Legal moves: {}", legal.join(" "))),
            None => self,
        }
    }
}

/// What a report needs that depends on the kind of game.
struct View {
    rules: String,
    side: String,
    step_due: Option<String>,
    legal: Option<Vec<String>>,
}

impl View {
    fn of<G: Variant>(history: &History<G>, seat: Seat) -> Self {
        let position = history.position();
        let name = position.seat_name(seat);
        let legal = Some(position.legal_moves()).filter(|legal| legal.len() <= MOST_LEGAL_MOVES);
        Self {
            rules: position.how_to_play(),
            side: match position.black_seat() {
                Some(black) => format!("{name}, shown as {}", if black == seat { 'X' } else { 'O' }),
                None => position.side(seat).into(),
            },
            step_due: position.step_due(),
            legal: legal.map(|legal| legal.into_iter().map(|mv| position.move_name(mv)).collect()),
        }
    }
}
