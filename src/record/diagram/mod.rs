//! A board drawn in text, with or without coordinates. Three rows are tic-tac-toe, and more are gomoku.
//!
//! Every line of the file is accounted for, as a row, a frame, the names of columns or a caption, or the file is refused.

mod boards;
mod caption;
mod line;
mod signs;

use boards::Diagram;
use caption::Statement;
use line::{DrawnLine, unquoted};

use super::draft::{Draft, DraftStep, SetUp};
use super::reading::{Reading, TITLE_LINES};
use super::{AnyHistory, RecordError};
use crate::rules::gomoku::{Colour, SIZES};
use crate::rules::history::{Ending, History};
use crate::rules::{Cell, Game, Rule, Seat, TicTacToe, tictactoe};

/// Two rows are enough, so that a diagram with a broken row is refused as a diagram.
pub(super) fn recognises(reading: &Reading<'_>) -> bool {
    let lines = reading.lines().take(TITLE_LINES + 2 * SIZES.end());
    lines.filter(|(_, line)| line::resembles_row(unquoted(line))).count() >= 2
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<AnyHistory, RecordError> {
    let text = reading.text;
    let mut boards = Vec::new();
    let mut facts = Vec::new();
    let mut start = 0;
    for line in text.lines() {
        if matches!(DrawnLine::read(unquoted(line)), DrawnLine::Text) {
            // A row with a wrong sign is named before the board that it leaves short.
            caption::read(reading, unquoted(line), &mut facts)?;
            boards::read(reading, &text[start..reading.place_of(line)], &mut boards)?;
            start = reading.place_of(line) + line.len();
        }
    }
    boards::read(reading, &text[start..], &mut boards)?;

    let index = reading.choose(boards.len())?;
    let board =
        boards.get(index).ok_or_else(|| reading.refuse(0, "there is no diagram here; draw rows of x, o and ."))?;
    if board.is_numbered_from_top {
        reading.warn("the rows are numbered from the top; the board was kept as drawn, with a1 at the bottom left");
    }
    if let Some(sign) = board.doubtful {
        reading.warn(format!("each {sign} was read as an empty cell"));
    }
    let own = facts_of(reading, facts, &boards, index)?;
    let caption = Caption::of(reading, own, board)?;
    if board.size == tictactoe::SIZE { tictactoe(reading, board, &caption) } else { gomoku(reading, board, &caption) }
}

/// The facts that go with one of the boards. Captions stand either all above their boards or all below.
fn facts_of(
    reading: &Reading<'_>,
    mut facts: Vec<(usize, Statement)>,
    boards: &[Diagram],
    index: usize,
) -> Result<Vec<(usize, Statement)>, RecordError> {
    if boards.len() == 1 {
        return Ok(facts);
    }
    let boards_above = |at: usize| boards.partition_point(|board| board.at < at);
    let is_outside = |at: usize| boards_above(at) % boards.len() == 0;
    // A title, or a rule or size above or below all the boards, goes with each of them.
    let is_shared = |(at, fact): &(usize, Statement)| {
        *fact == Statement::Title || matches!(fact, Statement::Rule(_) | Statement::Size(_)) && is_outside(*at)
    };
    let mut places = facts.iter().filter(|fact| !is_shared(fact)).map(|&(at, _)| at);
    let Some(first) = places.next() else { return Ok(facts) };
    let last = places.next_back().unwrap_or(first);
    let is_above = boards_above(first) == 0;
    if is_above == (boards_above(last) == boards.len()) {
        let cause = "it is not clear which diagram this caption goes with; put one above each, or send one diagram";
        return Err(reading.refuse(last, cause));
    }
    facts.retain(|fact| is_shared(fact) || boards_above(fact.0) == index + usize::from(!is_above));
    Ok(facts)
}

/// What the text says of one board.
#[derive(Default)]
struct Caption {
    turn: Option<Seat>,
    ending: Option<Ending>,
    rule: Option<Rule>,
}

impl Caption {
    fn of(reading: &mut Reading<'_>, facts: Vec<(usize, Statement)>, board: &Diagram) -> Result<Self, RecordError> {
        let mut caption = Self::default();
        let mut after_last_move = None;
        for (at, fact) in &facts {
            let holds = match *fact {
                Statement::Turn(seat) => *caption.turn.get_or_insert(seat) == seat,
                Statement::Ending(ending) => *caption.ending.get_or_insert(ending) == ending,
                Statement::Rule(rule) => *caption.rule.get_or_insert(rule) == rule,
                Statement::Size(size) => size == board.size,
                Statement::Played(seat, ref name) => {
                    after_last_move = Some(seat.other());
                    Cell::parse(name, board.size).is_ok_and(|cell| board.stones[cell.index(board.size)] == Some(seat))
                }
                Statement::Title => true,
            };
            if !holds {
                return Err(reading.refuse(*at, "this disagrees with the diagram or with its other text; correct one"));
            }
        }
        if let Some((at, _)) = facts.iter().find(|(_, fact)| *fact == Statement::Title) {
            reading.warn(format!("{}: text beside the diagram was dropped", reading.place(*at)));
        }
        caption.turn = caption.turn.or(after_last_move);
        Ok(caption)
    }
}

fn tictactoe(reading: &mut Reading<'_>, board: &Diagram, caption: &Caption) -> Result<AnyHistory, RecordError> {
    reading.ignore_gomoku_options(TicTacToe::NAME);
    let marks = |row: &[Option<Seat>]| row.iter().map(|stone| stone.map_or('.', Seat::mark)).collect();
    let rows: Vec<String> = board.stones.chunks(board.size).map(marks).collect();
    let start = TicTacToe::from_rows(&rows).map_err(|refusal| reading.refuse(board.at, refusal))?;
    if caption.turn.is_some_and(|turn| turn != start.turn()) {
        let cause = format!("it must be {} to move, because x moves first", start.turn().mark());
        return Err(reading.refuse(board.at, cause));
    }
    let mut history = History::from_setup(start);
    if let Some(ending) = caption.ending {
        reading.end(&mut history, ending);
    }
    Ok(AnyHistory::TicTacToe(history))
}

fn gomoku(reading: &mut Reading<'_>, board: &Diagram, caption: &Caption) -> Result<AnyHistory, RecordError> {
    let mut draft = Draft::new(reading.stated_size(board.at, board.size as i64)?);
    draft.rule = caption.rule;
    draft.ending = caption.ending;
    let stones = board.stones.iter().map(|stone| stone.map(Colour::from));
    let set_up = SetUp { cells: Cell::all(board.size).zip(stones).collect(), mover: caption.turn.map(Colour::from) };
    draft.push(board.at, DraftStep::SetUp(set_up));
    draft.replay(reading)
}
