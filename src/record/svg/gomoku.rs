//! Stones on the lines of a wooden board.

use super::{ACCENT, Canvas, INK, Point, fill, numbered, stroke};
use crate::game::{Cell, Game, Gomoku, Seat};

const PITCH: usize = 36;
const RADIUS: usize = 16;
const FRAME: usize = 10;
const MARGIN: usize = 58;
/// From the outer lines to the coordinates.
const LABEL: usize = 32;
const GRID: &str = "#5c4318";

const PAINTS: &str = r##"<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#efcd8c"/><stop offset="1" stop-color="#dcae62"/></linearGradient>
<radialGradient id="black" cx=".35" cy=".3" r=".75"><stop stop-color="#5c5c62"/><stop offset="1" stop-color="#0f0f12"/></radialGradient>
<radialGradient id="white" cx=".35" cy=".3" r=".8"><stop offset=".3" stop-color="#fff"/><stop offset="1" stop-color="#cfcdc6"/></radialGradient>
</defs>"##;

fn centre(cell: Cell) -> Point {
    (MARGIN + PITCH * usize::from(cell.col), MARGIN + PITCH * usize::from(cell.row))
}

pub(in crate::record) fn draw(game: &Gomoku, moves: &[Cell]) -> String {
    let (size, winning) = (game.size(), game.winning_line());
    let side = 2 * MARGIN + PITCH * (size - 1);
    let mut canvas = Canvas::new(side, side - FRAME);
    canvas.add(PAINTS);
    canvas.rect((FRAME, FRAME), (side - 2 * FRAME, side - 2 * FRAME), r#"rx="8" fill="url(#wood)""#);
    grid(&mut canvas, size);
    if let (Some(&from), Some(&to)) = (winning.first(), winning.last()) {
        canvas.line(centre(from), centre(to), format!(r#"id="winning-line" {}"#, stroke(ACCENT, 12.0)));
    }
    for (x, y) in game.forbidden().into_iter().map(centre) {
        canvas.add(format!(r#"<path d="M{x} {y}m-6 -6l12 12m0 -12l-12 12" {}/>"#, stroke(ACCENT, 3.0)));
    }
    for (number, seat, cell) in numbered(moves) {
        let (x, y) = centre(cell);
        canvas.circle((x + 1, y + 2), RADIUS, r#"opacity=".28""#);
        canvas.circle((x, y), RADIUS, fill(&format!("url(#{})", seat.colour())));
        if winning.contains(&cell) {
            canvas.circle((x, y), RADIUS, stroke(ACCENT, 2.5));
        }
        let mut colour = if seat == Seat::First { "#fff" } else { "#1a1a1a" };
        if number == moves.len() {
            canvas.circle((x, y), RADIUS - 4, format!(r#"id="last-move" {}"#, fill(ACCENT)));
            colour = "#fff";
        }
        canvas.text((x, y), if number < 100 { 14 } else { 11 }, colour, number);
    }
    canvas.finish(&format!("Gomoku, {size} by {size}, {}", game.rule()), game, moves, Seat::BOTH.map(Seat::colour))
}

fn grid(canvas: &mut Canvas, size: usize) {
    let far = MARGIN + PITCH * (size - 1);
    for index in 0..size {
        let (at, paint) = (MARGIN + PITCH * index, stroke(GRID, if index % (size - 1) == 0 { 2.0 } else { 1.0 }));
        canvas.line((MARGIN, at), (far, at), &paint);
        canvas.line((at, MARGIN), (at, far), &paint);
        for edge in [MARGIN - LABEL, far + LABEL] {
            canvas.text((at, edge), 13, INK, char::from(b'a' + index as u8));
            canvas.text((edge, at), 13, INK, size - index);
        }
    }
    let inset = if size < 12 { 2 } else { 3 };
    let corners = [inset, size - 1 - inset].map(|row| [inset, size - 1 - inset].map(|col| Cell::new(row, col)));
    let middle = (size % 2 == 1).then_some(Cell::new(size / 2, size / 2));
    for star in corners.into_iter().flatten().filter(|_| size >= 9).chain(middle) {
        canvas.circle(centre(star), 4, fill(GRID));
    }
}
