//! Crosses and noughts on nine tiles.

use super::{ACCENT, Canvas, FAINT, Point, SEATS, numbered, stroke};
use crate::game::tictactoe::SIZE;
use crate::game::{Cell, Game, Seat, TicTacToe};

const TILE: usize = 96;
const PITCH: usize = TILE + 8;
const MARGIN: usize = 34;

fn corner(cell: Cell) -> Point {
    (MARGIN + PITCH * usize::from(cell.col), MARGIN / 2 + PITCH * usize::from(cell.row))
}

fn centre(cell: Cell) -> Point {
    (corner(cell).0 + TILE / 2, corner(cell).1 + TILE / 2)
}

pub(in crate::record) fn draw(game: &TicTacToe, moves: &[Cell]) -> String {
    let (side, winning) = (PITCH * (SIZE - 1) + TILE, game.winning_line());
    let mut canvas = Canvas::new(side + 2 * MARGIN, side + MARGIN / 2 + 28);
    for cell in Cell::all(SIZE) {
        let colour = if winning.contains(&cell) { "#fde7d9" } else { "#fff" };
        canvas.rect(corner(cell), (TILE, TILE), format!(r##"rx="12" fill="{colour}" stroke="#ddd3c0""##));
    }
    for index in 0..SIZE {
        let (x, y) = centre(Cell::new(index, index));
        canvas.text((x, MARGIN / 2 + side + 14), 15, FAINT, char::from(b'a' + index as u8));
        canvas.text((MARGIN / 2, y), 15, FAINT, SIZE - index);
    }
    for (number, seat, cell) in numbered(moves) {
        let ((x, y), (left, top), paint) = (centre(cell), corner(cell), stroke(SEATS[seat.index()], 9.0));
        match seat {
            Seat::First => canvas.add(format!(r#"<path d="M{x} {y}m-22 -22l44 44m0 -44l-44 44" {paint}/>"#)),
            Seat::Second => canvas.circle((x, y), 25, paint),
        }
        let is_last = number == moves.len();
        if is_last {
            canvas.rect((left, top), (TILE, TILE), format!(r#"id="last-move" rx="12" {}"#, stroke(ACCENT, 2.5)));
        }
        canvas.text((left + 12, top + 14), 13, if is_last { ACCENT } else { FAINT }, number);
    }
    if let [from, _, to] = winning[..] {
        canvas.line(centre(from), centre(to), format!(r#"id="winning-line" opacity=".8" {}"#, stroke(ACCENT, 7.0)));
    }
    canvas.finish("Tic-tac-toe", game, moves, ["x", "o"])
}
