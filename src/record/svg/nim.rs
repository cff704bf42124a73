//! A row for each heap: the stones left, then those taken, in their taker's colour with the move's number.

use super::{ACCENT, Canvas, FAINT, INK, Point, SEATS, fill, numbered, stroke};
use crate::game::nim::heap_letter;
use crate::game::{Game, Nim, Take};

const PITCH: usize = 34;
const RADIUS: usize = 14;
const LEFT: usize = 52;
const RIGHT: usize = 84;
const TOP: usize = 54;
const GAP: usize = 12;
const STONES_A_ROW: usize = 20;
/// Heaps larger than this are too many to count by eye, and become bars.
const MOST_STONES: usize = 60;
const PLAYERS: [&str; 2] = ["first player", "second player"];

const PAINTS: &str = r##"<defs><radialGradient id="stone" cx=".35" cy=".3" r=".8"><stop stop-color="#98a1ab"/><stop offset="1" stop-color="#3f4750"/></radialGradient></defs>"##;

pub(in crate::record) fn draw(game: &Nim, moves: &[Take]) -> String {
    let starts: Vec<usize> = game.options().heaps.iter().map(|&stones| stones as usize).collect();
    let largest = starts.iter().copied().max().unwrap_or(1);
    let span = PITCH * largest.clamp(8, STONES_A_ROW);
    let mut canvas = Canvas::new(LEFT + span + RIGHT, TOP);
    canvas.add(PAINTS);
    for ((x, colour), player) in [canvas.width / 2 - 100, canvas.width / 2 + 95].into_iter().zip(SEATS).zip(PLAYERS) {
        canvas.text((x, 26), 13, colour, format!("taken by the {player}"));
    }
    for (heap, (&start, &left)) in starts.iter().zip(game.heaps()).enumerate() {
        let (top, mut row) = (canvas.height, Heap { canvas: &mut canvas, span, largest });
        row.part(0, left as usize, None);
        let mut end = start;
        for (number, seat, take) in numbered(moves).filter(|(.., take)| take.heap == heap) {
            let from = end.saturating_sub(take.count as usize);
            row.part(from, end, Some(Taken { number, colour: SEATS[seat.index()], is_last: number == moves.len() }));
            end = from;
        }
        canvas.text((LEFT / 2, top + PITCH / 2), 18, INK, heap_letter(heap));
        canvas.text((LEFT + span + RIGHT / 2, top + PITCH / 2), 14, FAINT, format!("{left} left"));
        canvas.height += GAP + PITCH * if largest > MOST_STONES { 1 } else { start.div_ceil(STONES_A_ROW) };
    }
    let title = if game.options().misere { "Nim, the last move loses" } else { "Nim, the last move wins" };
    canvas.finish(title, game, moves, PLAYERS)
}

#[derive(Clone, Copy)]
struct Taken {
    number: usize,
    colour: &'static str,
    is_last: bool,
}

/// The heap being drawn, at the foot of the canvas.
struct Heap<'a> {
    canvas: &'a mut Canvas,
    span: usize,
    largest: usize,
}

impl Heap<'_> {
    /// The stones `from..to`.
    fn part(&mut self, from: usize, to: usize, taken: Option<Taken>) {
        let (top, is_last) = (self.canvas.height, taken.is_some_and(|taken| taken.is_last));
        if is_last {
            self.canvas.add(r#"<g id="last-move">"#);
        }
        if self.largest > MOST_STONES {
            let [left, right] = [from, to].map(|stones| LEFT + self.span * stones / self.largest);
            self.bar((left, top + 3), right - left, taken);
        } else {
            let place = |index| (LEFT + PITCH * (index % STONES_A_ROW), top + PITCH * (index / STONES_A_ROW));
            (from..to).map(place).for_each(|(x, y)| self.stone((x + PITCH / 2, y + PITCH / 2), taken));
        }
        if is_last {
            self.canvas.add("</g>");
        }
    }

    fn stone(&mut self, centre: Point, taken: Option<Taken>) {
        let Some(Taken { number, colour, is_last }) = taken else {
            return self.canvas.circle(centre, RADIUS, fill("url(#stone)"));
        };
        let paint = if is_last { stroke(ACCENT, 2.5) } else { stroke(colour, 1.5) + r#" stroke-dasharray="3 4""# };
        self.canvas.circle(centre, RADIUS - 1, paint);
        self.canvas.text(centre, 12, colour, number);
    }

    fn bar(&mut self, (x, y): Point, width: usize, taken: Option<Taken>) {
        let height = 2 * RADIUS;
        let paint = match taken {
            None => fill("#56606b"),
            Some(Taken { colour, is_last: true, .. }) => {
                format!(r#"fill="{colour}" fill-opacity=".22" stroke="{ACCENT}" stroke-width="2""#)
            }
            Some(Taken { colour, .. }) => format!(r#"fill="{colour}" opacity=".22""#),
        };
        if width > 0 || taken.is_some_and(|taken| taken.is_last) {
            self.canvas.rect((x, y), (width.saturating_sub(1).max(1), height), paint);
        }
        if let Some(Taken { number, colour, .. }) = taken.filter(|_| width >= 24) {
            self.canvas.text((x + width / 2, y + height / 2), 12, colour, number);
        }
    }
}
