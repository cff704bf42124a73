//! Pictures of a game: one drawing as SVG or PNG, and a board in text.

pub(crate) mod drawing;
pub(crate) mod grid;
#[cfg(feature = "server")]
mod png;
mod svg;

use std::ops::RangeInclusive;
use std::str::FromStr;

use anstyle::Style;
use drawing::Drawing;

use crate::rules::history::History;
use crate::rules::{Game, Seat, SetupError, Status, quoted};

/// Enough for every cell of the largest board.
const MAX_MARKS: usize = 500;

pub(crate) const PLAYERS: [&str; 2] = ["first player", "second player"];

/// What a game supplies to be shown in a picture, in a chat or at the terminal.
pub(crate) trait Pictured: Game {
    fn board(history: &History<Self>, marks: &[Self::Move]) -> Box<dyn BoardPicture>;

    fn title(&self) -> String;

    /// What the player in `seat` is called in this position.
    fn side(&self, seat: Seat) -> &'static str {
        PLAYERS[seat.index()]
    }

    /// What the seat whose turn it is must do, as a verb.
    fn duty(&self) -> &'static str {
        "move"
    }

    /// Who made the last move of `history`, and what it was.
    fn last_move(history: &History<Self>) -> Option<String> {
        let (mv, note) = history.entries().next_back()?;
        let side = history.position().side(note.seat);
        Some(format!("Move {}: {side} plays {}", history.moves().len(), history.position().move_name(mv)))
    }

    /// What the terminal calls the player in `seat`.
    fn seat_name(&self, seat: Seat) -> String {
        self.side(seat).into()
    }

    /// How to win, and how to type a move at the terminal.
    fn how_to_play(&self) -> String;

    /// Colours a line of the text board for the terminal. Colour must never be the only way that something is shown.
    fn paint(line: &str) -> String {
        line.into()
    }

    /// A prompt for the next step, if that is not an ordinary move.
    fn step_due(&self) -> Option<String> {
        None
    }
}

pub(crate) fn styled(style: Style, sign: char) -> String {
    format!("{style}{sign}{style:#}")
}

/// A board with its last move and its marks, ready to be shown. [`grid::Grid`] serves the games on a square board.
pub(crate) trait BoardPicture: Send + Sync {
    fn drawing(&self) -> Drawing;

    fn text(&self, style: TextStyle) -> String;

    /// The board alone, for the terminal.
    fn bare_text(&self) -> String {
        self.text(TextStyle::Ascii)
    }

    /// The names of the cells that show `X`, and of those that show `O`. Both are empty for a board without cells.
    #[cfg(feature = "server")]
    fn stones(&self) -> [Vec<String>; 2] {
        Default::default()
    }
}

/// All that a picture shows, whatever it is drawn with.
pub(crate) struct Picture {
    board: Box<dyn BoardPicture>,
    title: String,
    last_move: String,
    status: String,
}

impl Picture {
    /// The widths of a PNG, in pixels.
    pub(crate) const WIDTHS: RangeInclusive<u32> = 100..=1600;

    /// The game after its first `ply` moves, or as it stands. `marks` names moves to point out.
    pub(crate) fn of<G: Pictured>(
        history: &History<G>,
        ply: Option<usize>,
        marks: &[&str],
    ) -> Result<Self, SetupError> {
        let played = history.moves().len();
        let mut shown = history.clone();
        match ply {
            Some(ply) if ply > played => {
                return Err(SetupError(format!("ply {ply} is past the game's last move; use 0 to {played}")));
            }
            Some(ply) if ply < played => shown.rewind(ply),
            _ => {}
        }
        if marks.len() > MAX_MARKS {
            return Err(SetupError(format!("marks lists {} moves; give at most {MAX_MARKS}", marks.len())));
        }
        let marks: Result<Vec<G::Move>, _> = marks.iter().map(|name| shown.position().parse_move(name)).collect();
        let marks = marks.map_err(|refusal| SetupError(format!("marks: {refusal}")))?;
        let last_move = G::last_move(&shown).unwrap_or_else(|| "No moves yet".to_owned());
        Ok(Self { board: G::board(&shown, &marks), title: shown.position().title(), last_move, status: status(&shown) })
    }

    fn drawing(&self) -> Drawing {
        let mut drawing = self.board.drawing();
        drawing.caption(&self.last_move, &self.status);
        drawing
    }

    /// The picture as SVG. The players' `names`, by seat, appear only in the title, because the PNG of the same drawing
    /// has no font for arbitrary names.
    pub(crate) fn svg(&self, names: [Option<&str>; 2]) -> String {
        let players = match names {
            [None, None] => String::new(),
            _ => format!(": {}", names.map(|name| name.unwrap_or("an unnamed player")).join(" against ")),
        };
        svg::write(&self.drawing(), &format!("{}{players}. {}. {}.", self.title, self.last_move, self.status))
    }

    /// The picture as PNG. `width` must be in [`Picture::WIDTHS`].
    #[cfg(feature = "server")]
    pub(crate) fn png(&self, width: u32) -> Vec<u8> {
        png::write(&self.drawing(), width)
    }

    #[cfg(feature = "server")]
    pub(crate) fn stones(&self) -> [Vec<String>; 2] {
        self.board.stones()
    }

    pub(crate) fn text(&self, style: TextStyle) -> String {
        format!("{}{}\n{}\n", self.board.text(style), self.last_move, self.status)
    }
}

fn status<G: Pictured>(history: &History<G>) -> String {
    let position = history.position();
    let mut words = match (history.ending(), position.status()) {
        (Some(ending), _) => ending.in_words(|seat| position.side(seat)),
        (None, Status::Active) => format!("{} to {}", position.side(position.turn()), position.duty()),
        (None, Status::Won(winner)) => format!("{} wins", position.side(winner)),
        (None, Status::Drawn) => "drawn".to_owned(),
    };
    words[..1].make_ascii_uppercase();
    words
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TextStyle {
    /// For a block of fixed-width letters.
    #[default]
    Ascii,
    /// For a plain chat message.
    Emoji,
}

impl FromStr for TextStyle {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "ascii" => Ok(Self::Ascii),
            "emoji" => Ok(Self::Emoji),
            _ => Err(SetupError(format!("style {} is unknown; use ascii or emoji", quoted(text)))),
        }
    }
}
