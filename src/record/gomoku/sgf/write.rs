//! Writing SGF.

use super::APPLICATION;
use crate::game::gomoku::Colour;
use crate::game::{Cell, Status};
use crate::history::Ending;
use crate::record::Player;
use crate::record::gomoku::words::PASSES;
use crate::record::stones::Stones;

const MOVES_A_LINE: usize = 12;

pub(in crate::record) fn write(stones: &Stones, players: [Player<'_>; 2]) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut file = format!("(;FF[4]GM[4]CA[UTF-8]AP[{APPLICATION}:{version}]");
    let passes = if stones.has_passes { format!(", {PASSES}") } else { String::new() };
    file += &format!("SZ[{}]RU[{}{passes}]", stones.start.size(), stones.start.rule());
    for (colour, player) in stones.holders(players) {
        let name = player.title().replace('\\', "\\\\").replace(']', "\\]");
        file += &format!("P{}[{name}]", letter(colour));
    }
    file += &result(stones);
    file.extend(stones.lost().map(|lost| format!("GC[{lost}]")));
    if stones.is_set_up() {
        file += &set_up(stones);
    }
    for line in stones.moves.chunks(MOVES_A_LINE) {
        file.push('\n');
        file.extend(line.iter().map(|&(colour, cell)| node(colour, cell)));
    }
    file + ")\n"
}

fn node(colour: Colour, cell: Option<Cell>) -> String {
    format!(";{}{}", letter(colour), cell.map_or("[]".to_owned(), point))
}

fn result(stones: &Stones) -> String {
    let how = match stones.ending {
        Some(Ending::Resignation(_)) => "R",
        Some(Ending::Timeout(_)) => "T",
        _ => "",
    };
    match stones.status {
        _ if stones.ending == Some(Ending::Aborted) => "RE[Void]".to_owned(),
        _ if stones.ending == Some(Ending::Recorded(None)) => "RE[Draw]".to_owned(),
        Status::Won(winner) => format!("RE[{}+{how}]", letter(winner.into())),
        Status::Drawn => "RE[0]".to_owned(),
        Status::Active => String::new(),
    }
}

fn set_up(stones: &Stones) -> String {
    let mut properties = String::new();
    for wanted in Colour::BOTH {
        let own = stones.start.stones().filter(|&(_, colour)| colour == wanted);
        let points: String = own.map(|(cell, _)| point(cell)).collect();
        if !points.is_empty() {
            properties += &format!("\nA{}{points}", letter(wanted));
        }
    }
    properties + &format!("PL[{}]", letter(stones.start.mover()))
}

fn letter(colour: Colour) -> char {
    match colour {
        Colour::Black => 'B',
        Colour::White => 'W',
    }
}

fn point(cell: Cell) -> String {
    format!("[{}{}]", char::from(b'a' + cell.col), char::from(b'a' + cell.row))
}
