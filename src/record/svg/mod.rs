//! Pictures of positions. They hold no script, no style sheet and nothing that a user wrote.

pub(super) mod gomoku;
pub(super) mod nim;
pub(super) mod tictactoe;

use std::fmt::Display;

use crate::game::{Game, Seat, Status};

const PAPER: &str = "#faf6ee";
const INK: &str = "#3b3226";
const FAINT: &str = "#7d705c";
/// Marks the last move and the winning line.
const ACCENT: &str = "#d9381e";
const SEATS: [&str; 2] = ["#1f62b5", "#b85c00"];

/// The strip under the board that holds the caption.
const CAPTION: usize = 40;

type Point = (usize, usize);

struct Canvas {
    width: usize,
    height: usize,
    body: String,
}

impl Canvas {
    fn new(width: usize, height: usize) -> Self {
        Self { width, height, body: String::new() }
    }

    fn add(&mut self, element: impl AsRef<str>) {
        self.body += element.as_ref();
        self.body.push('\n');
    }

    fn circle(&mut self, (x, y): Point, radius: usize, paint: impl Display) {
        self.add(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    fn line(&mut self, (x1, y1): Point, (x2, y2): Point, paint: impl Display) {
        self.add(format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {paint}/>"#));
    }

    fn rect(&mut self, (x, y): Point, (width, height): Point, paint: impl Display) {
        self.add(format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#));
    }

    /// Centred on the point. Not every renderer knows `dominant-baseline`, so the baseline is moved instead.
    fn text(&mut self, (x, y): Point, size: usize, colour: &str, text: impl Display) {
        let y = y + size * 9 / 25;
        self.add(format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>"#));
    }

    /// `title` names the game, and `seats` its players.
    fn finish<G: Game>(mut self, title: &str, game: &G, moves: &[G::Move], seats: [&str; 2]) -> String {
        let last = moves.last().map_or("No moves yet".to_owned(), |&mv| {
            format!("Move {}: {} plays {}", moves.len(), seats[game.turn().other().index()], game.move_name(mv))
        });
        let caption = match game.status() {
            Status::Active => last,
            Status::Drawn => last + " and draws",
            Status::Won(winner) => last + if winner == game.turn() { " and loses" } else { " and wins" },
        };
        self.text((self.width / 2, self.height + CAPTION / 2 - 2), 14, INK, &caption);
        let (width, height) = (self.width, self.height + CAPTION);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round">
<title>{title}. {caption}.</title>
<rect width="{width}" height="{height}" rx="12" fill="{PAPER}"/>
{}</svg>
"#,
            self.body
        )
    }
}

fn fill(colour: &str) -> String {
    format!(r#"fill="{colour}""#)
}

fn stroke(colour: &str, width: f32) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
}

/// Each move with its number, from 1, and its seat.
fn numbered<M: Copy>(moves: &[M]) -> impl Iterator<Item = (usize, Seat, M)> {
    moves.iter().enumerate().map(|(ply, &mv)| (ply + 1, Seat::after(ply), mv))
}
