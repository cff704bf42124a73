//! What the terminal says of each game, and how it colours the text board. Nothing is told by colour alone.

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use crate::game::{Cell, Game, Nim, Phase, Rule, Seat, TicTacToe, Tournament};
use crate::record::Pictured;

const MARKS: [Style; 2] = [AnsiColor::Blue.on_default().bold(), AnsiColor::Yellow.on_default().bold()];
const ACCENT: Style = AnsiColor::Red.on_default().bold();

pub(super) trait Board: Pictured {
    fn seat_name(&self, seat: Seat) -> String;

    /// How to win and how to write a move.
    fn rules(&self) -> String;

    /// A line of the text board, in colour.
    fn paint(line: &str) -> String;

    /// The step that is due, where it is no ordinary move.
    fn step_due(&self) -> Option<String> {
        None
    }
}

fn styled(style: Style, sign: char) -> String {
    format!("{style}{sign}{style:#}")
}

impl Board for TicTacToe {
    fn seat_name(&self, seat: Seat) -> String {
        seat.mark().into()
    }

    fn rules(&self) -> String {
        "Tic-tac-toe: three in a row win. Name a cell as b2, or by its number, 1 to 9 in reading order.".into()
    }

    fn paint(line: &str) -> String {
        let paint = |sign| match sign {
            'X' => styled(MARKS[0], sign),
            'O' => styled(MARKS[1], sign),
            '(' | ')' | '[' | ']' | '|' => styled(ACCENT, sign),
            _ => sign.into(),
        };
        line.chars().map(paint).collect()
    }
}

impl Board for Tournament {
    fn seat_name(&self, seat: Seat) -> String {
        if self.phase() == Phase::Play { self.colour_of(seat).name().into() } else { format!("seat {}", seat.index()) }
    }

    fn rules(&self) -> String {
        let goal = match self.options().rule {
            Rule::Freestyle => "five or more in a row win",
            Rule::Standard => "exactly five in a row win",
            Rule::Renju => "five in a row win, and black may not play where ! is",
            Rule::Caro => "exactly five in a row win, unless the other colour stands at both ends",
            Rule::Caro6 => "six in a row win, and so do five unless the other colour stands at both ends",
        };
        let size = self.options().size;
        let passing = if self.options().passes { ", or pass" } else { "" };
        format!("Gomoku: {goal}. Name a cell as {}{passing}.", Cell::new(size / 2, size / 2).name(size))
    }

    fn paint(line: &str) -> String {
        // Fixed colours on wood, so that black and white are themselves in a dark terminal and in a light one.
        let [black, white, brown, red] = [16, 231, 94, 124].map(|ink| Ansi256Color(ink).on(Color::Ansi256(179.into())));
        let paint = |sign| match sign {
            'X' => styled(black, '●'),
            'O' => styled(white, '●'),
            '.' => styled(brown, '·'),
            '(' | ')' | '[' | ']' | '|' | '!' | '?' => styled(red.bold(), sign),
            _ => styled(brown, sign),
        };
        line.chars().map(paint).collect()
    }

    fn step_due(&self) -> Option<String> {
        let seat = self.turn();
        let colour = self.colour_of(seat).name();
        (self.phase() != Phase::Play)
            .then(|| format!("Now {}, {colour} so far, must {}.", self.seat_name(seat), self.expected()))
    }
}

impl Board for Nim {
    fn seat_name(&self, seat: Seat) -> String {
        format!("player {}", seat.index() + 1)
    }

    fn rules(&self) -> String {
        let least = self.options().min_take;
        let ending = if self.options().misere { "loses" } else { "wins" };
        let count = match self.options().max_take {
            None => format!("{least} or more"),
            Some(most) if most == least => least.to_string(),
            Some(most) => format!("{least} to {most}"),
        };
        let how = match self.heaps().len() {
            1 => "Type how many.".to_owned(),
            _ => format!("Name the heap and how many, as a{least}."),
        };
        format!("Nim: take {count} from a heap; whoever moves last {ending}. {how}")
    }

    fn paint(line: &str) -> String {
        line.replace(" o", &format!(" {}", styled(AnsiColor::Cyan.on_default(), '●')))
    }
}
