//! Stones on the lines of a wooden board.

use anstyle::{Ansi256Color, Color};

use crate::picture::drawing::{ACCENT, Drawing, Gradient, INK, MARK, Paint, Pixel, Rgb, WHITE};
use crate::picture::grid::{Grid, Look, Stone};
use crate::picture::{BoardPicture, PLAYERS, Pictured, styled};
use crate::record::Stones;
use crate::rules::gomoku::Colour;
use crate::rules::history::History;
use crate::rules::{Cell, Game, Phase, Rule, Seat, Step, Tournament};

static LOOK: Look = Look { draw, emoji: ['⚫', '⚪'], last_emoji: ['⬛', '⬜'] };

const PITCH: usize = 36;
const RADIUS: usize = 16;
const FRAME: usize = 10;
const MARGIN: usize = 58;
/// The distance from the outer lines to the coordinates.
const LABEL: usize = 32;
const LINES: Rgb = 0x5c4318;
const WOOD: Rgb = 0xe6be77;
/// The gradient of each side's stones. `NUMBERS` has the colour of the move numbers on them.
static STONES: [Gradient; 2] = [
    Gradient { name: "black", radius: 0.75, stops: [(0.0, 0x5c5c62), (1.0, 0x0f0f12)] },
    Gradient { name: "white", radius: 0.8, stops: [(0.3, WHITE), (1.0, 0xcfcdc6)] },
];
const NUMBERS: [Rgb; 2] = [WHITE, 0x1a1a1a];

impl Pictured for Tournament {
    fn board(history: &History<Self>, marks: &[Step]) -> Box<dyn BoardPicture> {
        // Stones and passes are numbered, and the other steps of an opening are not.
        let moves = Stones::of(history).moves;
        let number = |cell| moves.iter().position(|&(_, played)| played == Some(cell)).map(|index| index + 1);
        let stone = |(cell, colour): (Cell, Colour)| Stone { cell, side: colour.index(), number: number(cell) };
        let position = history.position().position();
        Box::new(Grid {
            look: &LOOK,
            size: position.size(),
            stones: position.stones().map(stone).collect(),
            last: moves.last().and_then(|&(_, cell)| cell),
            winning_line: position.winning_line(),
            forbidden: if history.ending().is_none() { position.forbidden() } else { Vec::new() },
            offers: history.position().offers().to_vec(),
            marks: marks.iter().filter_map(|step| step.cell()).collect(),
        })
    }

    fn title(&self) -> String {
        format!("Gomoku, {0} by {0}, {1}", self.options().size, self.options().rule)
    }

    /// Players can swap colours during the opening, so they are not named by colour until it is over.
    fn side(&self, seat: Seat) -> &'static str {
        if self.phase() == Phase::Play { self.colour_of(seat).name() } else { PLAYERS[seat.index()] }
    }

    fn duty(&self) -> &'static str {
        if self.phase() == Phase::Play { "move" } else { self.phase().name() }
    }

    fn last_move(history: &History<Self>) -> Option<String> {
        let (step, note) = history.entries().next_back()?;
        let mut earlier = history.clone();
        earlier.rewind(history.moves().len() - 1);
        let before = earlier.position();
        let side = before.side(note.seat);
        let name = before.move_name(step);
        let number = Stones::of(history).moves.len();
        Some(match (before.phase(), step) {
            (_, Step::Pass) => format!("Move {number}: {side} passes"),
            (Phase::Offer, _) => format!("The {side} offers {name}"),
            (Phase::Pick, _) => format!("Move {number}: {side} picks {name}"),
            (_, Step::Cell(_)) => format!("Move {number}: {side} plays {name}"),
            (_, Step::Choose(_)) => format!("The {side} takes {name}"),
            _ => format!("The {side} says {name}"),
        })
    }

    fn seat_name(&self, seat: Seat) -> String {
        if self.phase() == Phase::Play { self.colour_of(seat).name().into() } else { format!("seat {}", seat.index()) }
    }

    fn how_to_play(&self) -> String {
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
        // The colours and the wooden background are fixed, so that stones look the same in dark and light terminals.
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

fn centre(cell: Cell) -> Pixel {
    (MARGIN + PITCH * usize::from(cell.col), MARGIN + PITCH * usize::from(cell.row))
}

fn draw(grid: &Grid) -> Drawing {
    let side = 2 * MARGIN + PITCH * (grid.size - 1);
    let mut drawing = Drawing::new(side, side - FRAME);
    drawing.rect((FRAME, FRAME), (side - 2 * FRAME, side - 2 * FRAME), 8, Paint::fill(WOOD));
    draw_lines(&mut drawing, grid.size);
    if let [from, .., to] = grid.winning_line[..] {
        drawing.line(centre(from), centre(to), Paint::stroke(ACCENT, 12.0).id("winning-line"));
    }
    for &cell in &grid.forbidden {
        drawing.cross(centre(cell), 6, Paint::stroke(ACCENT, 3.0));
    }
    for &stone in &grid.stones {
        draw_stone(&mut drawing, grid, stone);
    }
    for &cell in &grid.offers {
        drawing.circle(centre(cell), RADIUS / 2, Paint::shade(&STONES[Colour::Black.index()]));
    }
    for &cell in &grid.marks {
        drawing.circle(centre(cell), RADIUS, Paint::stroke(MARK, 4.0));
    }
    drawing
}

fn draw_stone(drawing: &mut Drawing, grid: &Grid, Stone { cell, side, number }: Stone) {
    let (x, y) = centre(cell);
    drawing.circle((x + 1, y + 2), RADIUS, Paint::fill(0).opacity(0.28));
    drawing.circle((x, y), RADIUS, Paint::shade(&STONES[side]));
    if grid.winning_line.contains(&cell) {
        drawing.circle((x, y), RADIUS, Paint::stroke(ACCENT, 2.5));
    }
    let is_last = grid.last == Some(cell);
    if is_last {
        drawing.circle((x, y), RADIUS - 4, Paint::fill(ACCENT).id("last-move"));
    }
    if let Some(number) = number {
        let colour = if is_last { WHITE } else { NUMBERS[side] };
        drawing.text((x, y), if number < 100 { 14 } else { 11 }, colour, number);
    }
}

fn draw_lines(drawing: &mut Drawing, size: usize) {
    let far = MARGIN + PITCH * (size - 1);
    for index in 0..size {
        let at = MARGIN + PITCH * index;
        let paint = Paint::stroke(LINES, if index % (size - 1) == 0 { 2.0 } else { 1.0 });
        drawing.line((MARGIN, at), (far, at), paint);
        drawing.line((at, MARGIN), (at, far), paint);
        for edge in [MARGIN - LABEL, far + LABEL] {
            drawing.text((at, edge), 13, INK, char::from(b'a' + index as u8));
            drawing.text((edge, at), 13, INK, size - index);
        }
    }
    let inset = if size < 12 { 2 } else { 3 };
    let corners = [inset, size - 1 - inset].map(|row| [inset, size - 1 - inset].map(|col| Cell::new(row, col)));
    let middle = (size % 2 == 1).then_some(Cell::new(size / 2, size / 2));
    for star in corners.into_iter().flatten().filter(|_| size >= 9).chain(middle) {
        drawing.circle(centre(star), 4, Paint::fill(LINES));
    }
}
