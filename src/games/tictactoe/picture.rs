//! Crosses and noughts on nine tiles.

use anstyle::AnsiColor;

use crate::picture::drawing::{ACCENT, Drawing, FAINT, MARK, Paint, Pixel, SEATS, WHITE};
use crate::picture::grid::{Grid, Look, Stone};
use crate::picture::{BoardPicture, Pictured, styled};
use crate::rules::history::History;
use crate::rules::tictactoe::SIZE;
use crate::rules::{Cell, Game, Seat, TicTacToe};

static LOOK: Look = Look { draw, emoji: ['❌', '⭕'], last_emoji: ['❌', '⭕'] };

const TILE: usize = 96;
const PITCH: usize = TILE + 8;
const MARGIN: usize = 34;

impl Pictured for TicTacToe {
    fn board(history: &History<Self>, marks: &[Cell]) -> Box<dyn BoardPicture> {
        let position = history.position();
        let number = |cell| history.moves().iter().position(|&played| played == cell).map(|index| index + 1);
        let stone = |cell| Some(Stone { cell, side: position.stone(cell)?.index(), number: number(cell) });
        Box::new(Grid {
            look: &LOOK,
            size: SIZE,
            stones: Cell::all(SIZE).filter_map(stone).collect(),
            last: history.moves().last().copied(),
            winning_line: position.winning_line(),
            marks: marks.to_vec(),
            forbidden: Vec::new(),
            offers: Vec::new(),
        })
    }

    fn title(&self) -> String {
        "Tic-tac-toe".to_owned()
    }

    fn side(&self, seat: Seat) -> &'static str {
        ["X", "O"][seat.index()]
    }

    fn seat_name(&self, seat: Seat) -> String {
        seat.mark().into()
    }

    fn how_to_play(&self) -> String {
        "Tic-tac-toe: three in a row win. Name a cell as b2, or by its number, 1 to 9 in reading order.".into()
    }

    fn paint(line: &str) -> String {
        let [blue, yellow, red] =
            [AnsiColor::Blue, AnsiColor::Yellow, AnsiColor::Red].map(|ink| ink.on_default().bold());
        let paint = |sign| match sign {
            'X' => styled(blue, sign),
            'O' => styled(yellow, sign),
            '(' | ')' | '[' | ']' | '|' => styled(red, sign),
            _ => sign.into(),
        };
        line.chars().map(paint).collect()
    }
}

fn corner(cell: Cell) -> Pixel {
    (MARGIN + PITCH * usize::from(cell.col), MARGIN / 2 + PITCH * usize::from(cell.row))
}

fn centre(cell: Cell) -> Pixel {
    let (left, top) = corner(cell);
    (left + TILE / 2, top + TILE / 2)
}

fn draw(grid: &Grid) -> Drawing {
    let side = PITCH * (SIZE - 1) + TILE;
    let mut drawing = Drawing::new(side + 2 * MARGIN, side + MARGIN / 2 + 28);
    for cell in Cell::all(SIZE) {
        let colour = if grid.winning_line.contains(&cell) { 0xfde7d9 } else { WHITE };
        drawing.rect(corner(cell), (TILE, TILE), 12, Paint::fill(colour));
        drawing.rect(corner(cell), (TILE, TILE), 12, Paint::stroke(0xddd3c0, 1.0));
    }
    for index in 0..SIZE {
        let (x, y) = centre(Cell::new(index, index));
        drawing.text((x, MARGIN / 2 + side + 14), 15, FAINT, char::from(b'a' + index as u8));
        drawing.text((MARGIN / 2, y), 15, FAINT, SIZE - index);
    }
    for &stone in &grid.stones {
        draw_stone(&mut drawing, stone, grid.last == Some(stone.cell));
    }
    if let [from, _, to] = grid.winning_line[..] {
        drawing.line(centre(from), centre(to), Paint::stroke(ACCENT, 7.0).opacity(0.8).id("winning-line"));
    }
    for &cell in &grid.marks {
        drawing.rect(corner(cell), (TILE, TILE), 12, Paint::stroke(MARK, 5.0));
    }
    drawing
}

fn draw_stone(drawing: &mut Drawing, Stone { cell, side, number }: Stone, is_last: bool) {
    let paint = Paint::stroke(SEATS[side], 9.0);
    match Seat::BOTH[side] {
        Seat::First => drawing.cross(centre(cell), 22, paint),
        Seat::Second => drawing.circle(centre(cell), 25, paint),
    }
    let (left, top) = corner(cell);
    if is_last {
        drawing.rect((left, top), (TILE, TILE), 12, Paint::stroke(ACCENT, 2.5).id("last-move"));
    }
    if let Some(number) = number {
        drawing.text((left + 12, top + 14), 13, if is_last { ACCENT } else { FAINT }, number);
    }
}
