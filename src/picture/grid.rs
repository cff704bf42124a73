//! The contents of a picture of a square board, and its rendering as text.

use super::drawing::Drawing;
use super::{BoardPicture, TextStyle};
use crate::rules::{Cell, Seat};

pub(crate) struct Grid {
    pub look: &'static Look,
    pub size: usize,
    pub stones: Vec<Stone>,
    pub last: Option<Cell>,
    pub winning_line: Vec<Cell>,
    pub forbidden: Vec<Cell>,
    pub offers: Vec<Cell>,
    pub marks: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stone {
    pub cell: Cell,
    /// 0 for `x` or black, 1 for `o` or white.
    pub side: usize,
    /// The stone's move number, or `None` for a stone of the set-up.
    pub number: Option<usize>,
}

/// How one game's grid is shown.
pub(crate) struct Look {
    pub draw: fn(&Grid) -> Drawing,
    /// Each side's stone as an emoji.
    pub emoji: [char; 2],
    /// Each side's emoji for the last stone played.
    pub last_emoji: [char; 2],
}

impl BoardPicture for Grid {
    fn drawing(&self) -> Drawing {
        (self.look.draw)(self)
    }

    fn text(&self, style: TextStyle) -> String {
        let board = match style {
            TextStyle::Ascii => self.ascii(&self.marks),
            TextStyle::Emoji => self.emoji(),
        };
        board + &self.legend()
    }

    /// The winning line is shown in `[ ]`.
    fn bare_text(&self) -> String {
        self.ascii(&self.winning_line)
    }

    #[cfg(feature = "server")]
    fn stones(&self) -> [Vec<String>; 2] {
        let mut stones = self.stones.clone();
        stones.sort_by_key(|stone| (stone.cell.col, self.size - usize::from(stone.cell.row)));
        let name = |stone: &Stone| stone.cell.name(self.size);
        [0, 1].map(|side| stones.iter().filter(|stone| stone.side == side).map(name).collect())
    }
}

impl Grid {
    fn side_at(&self, cell: Cell) -> Option<usize> {
        self.stones.iter().find(|stone| stone.cell == cell).map(|stone| stone.side)
    }

    /// The board in ASCII, with two columns a cell so that 15×15 fits a phone. The last move is in `( )` and `marks`
    /// are in `[ ]`.
    fn ascii(&self, marks: &[Cell]) -> String {
        let margin = self.size.to_string().len();
        let letters: String = (b'a'..).take(self.size).flat_map(|letter| [' ', char::from(letter)]).collect();
        let letters = format!("{:margin$}{letters}\n", "");
        let mut text = letters.clone();
        for row in 0..self.size {
            let number = self.size - row;
            text += &format!("{number:margin$}");
            let mut closing = None;
            for cell in (0..self.size).map(|col| Cell::new(row, col)) {
                let brackets = self.brackets(cell, marks);
                text.push(match (closing, brackets) {
                    (Some(_), Some(_)) => '|',
                    (Some(bracket), None) | (None, Some([bracket, _])) => bracket,
                    (None, None) => ' ',
                });
                text.push(self.ascii_sign(cell));
                closing = brackets.map(|[_, bracket]| bracket);
            }
            text += &format!("{}{number}\n", closing.unwrap_or(' '));
        }
        text + &letters
    }

    fn brackets(&self, cell: Cell, marks: &[Cell]) -> Option<[char; 2]> {
        if marks.contains(&cell) { Some(['[', ']']) } else { (self.last == Some(cell)).then_some(['(', ')']) }
    }

    fn ascii_sign(&self, cell: Cell) -> char {
        match self.side_at(cell) {
            Some(side) => Seat::BOTH[side].mark().to_ascii_uppercase(),
            None if self.forbidden.contains(&cell) => '!',
            None if self.offers.contains(&cell) => '?',
            None => '.',
        }
    }

    /// The board in emoji. Only emoji all have the same width, so the column letters are emoji too, and each row's
    /// number comes at its end.
    fn emoji(&self) -> String {
        // Two regional indicators in a row would make a flag.
        let letters: Vec<String> = ('🇦'..).take(self.size).map(String::from).collect();
        let mut text = letters.join("\u{200b}") + "\n";
        for row in 0..self.size {
            text.extend((0..self.size).map(|col| self.emoji_sign(Cell::new(row, col))));
            text += &format!(" {}\n", self.size - row);
        }
        text
    }

    fn emoji_sign(&self, cell: Cell) -> char {
        match self.side_at(cell) {
            Some(side) if self.last == Some(cell) => self.look.last_emoji[side],
            Some(side) => self.look.emoji[side],
            None if self.marks.contains(&cell) => '🟩',
            None if self.forbidden.contains(&cell) => '🚫',
            None if self.offers.contains(&cell) => '🟦',
            None => '🟨',
        }
    }

    fn legend(&self) -> String {
        let lists = [
            ("Winning line", &self.winning_line),
            ("Forbidden", &self.forbidden),
            ("Offered", &self.offers),
            ("Marked", &self.marks),
        ];
        let mut text = String::new();
        for (label, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            let names: Vec<String> = cells.iter().map(|cell| cell.name(self.size)).collect();
            text += &format!("{label}: {}\n", names.join(" "));
        }
        text
    }
}
