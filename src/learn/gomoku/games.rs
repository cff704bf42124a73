//! Self-play games as text, one a line: `number size rule result move...`.
//!
//! The result is black's points. An opening move stands alone (`h8`). A searched one has the mover's score (`h9:-35`),
//! and the move that the search chose if another was played for variety (`h9:-35:g7`).

use std::error::Error;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use crate::engine::gomoku::score::Score;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, Game, Gomoku, GomokuOptions};
use crate::text;

/// Far more than a full board takes.
const LONGEST_LINE: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct PlayedTurn {
    pub played: Cell,
    /// The search's move and its score. There is none in the opening.
    pub choice: Option<(Cell, Score)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedGame {
    pub number: u64,
    pub options: GomokuOptions,
    pub black_points: f32,
    pub turns: Vec<PlayedTurn>,
}

impl PlayedGame {
    /// The points of the side that moves at `ply`.
    pub(super) fn points(&self, ply: usize) -> f32 {
        if Colour::BOTH[ply % 2] == Colour::Black { self.black_points } else { 1.0 - self.black_points }
    }
}

impl fmt::Display for PlayedGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.options.size;
        write!(out, "{} {size} {} {}", self.number, self.options.rule, self.black_points)?;
        for turn in &self.turns {
            write!(out, " {}", turn.played.name(size))?;
            let Some((best, score)) = turn.choice else { continue };
            write!(out, ":{score}")?;
            if best != turn.played {
                write!(out, ":{}", best.name(size))?;
            }
        }
        Ok(())
    }
}

impl FromStr for PlayedGame {
    type Err = Box<dyn Error>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut words = line.split_whitespace();
        let mut field = |name: &str| words.next().ok_or_else(|| format!("the {name} is missing"));
        let number = field("number")?.parse().map_err(|_| "the game's number is not a whole number")?;
        let size = field("size")?.parse().map_err(|_| "the size is not a whole number")?;
        let options = GomokuOptions::new(size, field("rule")?.parse()?);
        let black_points = field("result")?
            .parse()
            .ok()
            .filter(|points| [0.0, 0.5, 1.0].contains(points))
            .ok_or("the result is not 0, 0.5 or 1")?;
        let mut game = Gomoku::new(options)?;
        let mut turns = Vec::new();
        for word in words {
            let turn = read_turn(&game, word)?;
            game.play(turn.played)?;
            turns.push(turn);
        }
        Ok(Self { number, options, black_points, turns })
    }
}

fn read_turn(game: &Gomoku, word: &str) -> Result<PlayedTurn, Box<dyn Error>> {
    let Some((played, rest)) = word.split_once(':') else {
        return Ok(PlayedTurn { played: game.parse_move(word)?, choice: None });
    };
    let (score, best) = rest.split_once(':').unwrap_or((rest, played));
    let score: i16 = score.parse().map_err(|_| format!("{word:?} has no readable score"))?;
    Ok(PlayedTurn { played: game.parse_move(played)?, choice: Some((game.parse_move(best)?, score.into())) })
}

/// The games, one at a time. An error names the line.
pub(crate) fn read(input: impl Read) -> impl Iterator<Item = io::Result<PlayedGame>> {
    let mut reader = BufReader::new(text::reader(input));
    let mut number = 0u64;
    let mut next = move || loop {
        let mut bytes = Vec::new();
        number += 1;
        let wrong = |cause: Box<dyn Error>| io::Error::other(format!("line {number}: {cause}"));
        match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => return Ok(None),
            LONGEST_LINE => return Err(wrong("it is longer than any game".into())),
            _ => {}
        }
        // Files that were joined may have left their byte-order marks in the middle.
        let line = text::decode(&bytes);
        if !line.trim().is_empty() {
            return line.parse().map(Some).map_err(wrong);
        }
    };
    std::iter::from_fn(move || next().transpose())
}
