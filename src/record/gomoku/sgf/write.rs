//! Writing SGF.

use super::APPLICATION;
use crate::record::annotation::Remark;
use crate::record::gomoku::words::PASSES;
use crate::record::stones::Stones;
use crate::record::{Mark, RecordedPlayer};
use crate::rules::gomoku::Colour;
use crate::rules::history::Ending;
use crate::rules::{Cell, Status};

const MOVES_A_LINE: usize = 12;

/// Writes the game as SGF. `remarks` has one entry for the start and then one for each move, and may be shorter.
pub(in crate::record) fn write(stones: &Stones, players: [RecordedPlayer<'_>; 2], remarks: &[Remark]) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut file = format!("(;FF[4]GM[4]CA[UTF-8]AP[{APPLICATION}:{version}]");
    let passes = if stones.has_passes { format!(", {PASSES}") } else { String::new() };
    file += &format!("SZ[{}]RU[{}{passes}]", stones.start.size(), stones.start.rule());
    for (colour, player) in stones.holders(players) {
        file += &format!("P{}[{}]", letter(colour), escaped(&player.title()));
    }
    file += &result(stones);
    file.extend(stones.lost().map(|lost| format!("GC[{lost}]")));
    if stones.is_set_up() {
        file += &set_up(stones);
    }
    file.extend(remarks.first().map(properties));
    // The rest of the game comes before a move's variation, so the variations close from the last to the first.
    let mut variations = Vec::new();
    for (index, &(colour, cell)) in stones.moves.iter().enumerate() {
        let remark = remarks.get(index + 1);
        if index % MOVES_A_LINE == 0 || remark.is_some() {
            file.push('\n');
        }
        if let Some(remark) = remark.filter(|remark| !remark.variation.is_empty()) {
            variations.push(&remark.variation);
            file.push('(');
        }
        file += &node(colour, cell);
        file.extend(remark.map(properties));
    }
    for variation in variations.into_iter().rev() {
        let nodes: String = variation.iter().map(|&(colour, cell)| node(colour, cell)).collect();
        file += &format!(")\n({nodes})");
    }
    file + ")\n"
}

fn properties(remark: &Remark) -> String {
    let mark = match remark.mark {
        None => "",
        Some(Mark::Bad) => "BM[1]",
        Some(Mark::VeryBad) => "BM[2]",
    };
    if remark.comments.is_empty() { mark.into() } else { format!("{mark}C[{}]", escaped(&remark.comments.join("\n"))) }
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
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
