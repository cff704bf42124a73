//! Lists of moves, with one game on each line or one game over several. `#` starts a comment, which may hold notes such
//! as the size and rule.

use std::collections::HashSet;
use std::ops::Range;

use super::list::{self, ListWord};
use super::words::{PASSES, ending_note, ending_noted};
use crate::record::draft::{Draft, DraftStep};
use crate::record::reading::Reading;
use crate::record::stones::Stones;
use crate::record::{Format, Origin, RecordError, RecordedPlayer};
use crate::rules::history::Ending;
use crate::rules::{Cell, Rule, Seat, quoted};

/// The note for a game with no moves, since an empty file would look like a failed download.
const NO_MOVES: &str = "no moves";

pub(in crate::record) fn write(stones: &Stones, players: [RecordedPlayer<'_>; 2]) -> Result<String, RecordError> {
    let size = stones.start.size();
    let (cells, lost) = stones.in_turn(Format::Pos)?;
    let moves: String = cells.iter().map(|cell| cell.map_or("pass".to_owned(), |cell| cell.name(size))).collect();
    let mut lines = vec![if moves.is_empty() { format!("# {NO_MOVES}") } else { moves }];
    let passes = if stones.has_passes { format!(", {PASSES}") } else { String::new() };
    lines.push(format!("# size {size}, rule {}{passes}", stones.start.rule()));
    for (colour, player) in stones.holders(players).into_iter().filter(|(_, player)| player.name.is_some()) {
        lines.push(format!("# {}: {}", colour.name(), player.title()));
    }
    lines.extend(stones.ending.map(ending_note).into_iter().chain(lost).map(|note| format!("# {note}")));
    Ok(lines.join("\n") + "\n")
}

/// What the comments and the end of a line say of its game.
#[derive(Clone, Copy, Default)]
struct Notes {
    size: Option<u8>,
    rule: Option<Rule>,
    ending: Option<Ending>,
    has_passes: bool,
    says_no_moves: bool,
}

impl Notes {
    /// Returns `None` unless the whole comment consists of notes, so that a name or a remark is not mistaken for one.
    fn read(comment: &str) -> Option<Self> {
        let mut notes = Self::default();
        for part in comment.split(',').map(str::trim) {
            match part.split_once(' ').unwrap_or((part, "")) {
                (PASSES, "") => notes.has_passes = true,
                ("size", size) => notes.size = Some(size.parse().ok()?),
                ("rule", rule) => notes.rule = Some(rule.parse().ok()?),
                _ if part == NO_MOVES => notes.says_no_moves = true,
                _ => notes.ending = Some(ending_noted(part)?),
            }
        }
        Some(notes)
    }

    fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            rule: self.rule.or(other.rule),
            ending: self.ending.or(other.ending),
            has_passes: self.has_passes || other.has_passes,
            says_no_moves: self.says_no_moves || other.says_no_moves,
        }
    }
}

struct ListLine {
    /// The range of this line's moves in [`MoveList::moves`].
    moves: Range<usize>,
    /// The line's notes, including those of the comment lines under it.
    notes: Notes,
}

#[derive(Default)]
struct MoveList<'a> {
    moves: Vec<&'a str>,
    lines: Vec<ListLine>,
    /// The notes above the first move.
    heading: Notes,
    /// Whether some line starts with a move number above 1, and so continues a game.
    is_numbered_on: bool,
    /// The word that stopped the reading.
    stray: Option<&'a str>,
}

impl<'a> MoveList<'a> {
    fn read(reading: &Reading<'a>) -> Self {
        let mut list = Self::default();
        for (_, line) in reading.lines() {
            list.add(line);
            if list.stray.is_some() {
                break;
            }
        }
        list
    }

    fn add(&mut self, line: &'a str) {
        // A leading `#/` is the tail of a Gomocalc link, not a comment.
        let line = line.strip_prefix("#/").filter(|rest| starts_with_move(rest)).unwrap_or(line);
        let (text, comment) = line.split_once('#').unwrap_or((line, ""));
        let (text, result) = list::split_result(text);
        let result = result.or_else(|| arena_game(comment).map(|(_, result)| result));
        let notes = Notes::read(comment).unwrap_or_default().or(Notes { ending: result, ..Notes::default() });
        let first = self.moves.len();
        for word in list::words(text) {
            match word {
                ListWord::Move(name) => self.moves.push(name),
                ListWord::Number(number) => self.is_numbered_on |= self.moves.len() == first && number.parse() != Ok(1),
                ListWord::Other(word) => return self.stray = Some(word),
            }
        }
        if self.moves.len() > first {
            self.lines.push(ListLine { moves: first..self.moves.len(), notes });
        } else {
            let above = self.lines.last_mut().map_or(&mut self.heading, |line| &mut line.notes);
            *above = notes.or(*above);
        }
    }

    fn holds_a_game(&self) -> bool {
        // Prose may start with "pass".
        let has_stone = self.moves.iter().any(|name| !name.eq_ignore_ascii_case("pass"));
        has_stone || self.heading.says_no_moves || self.heading.ending.is_some()
    }

    /// The moves that name a cell that was already played.
    fn repeats(&self) -> Vec<&'a str> {
        let mut seen = HashSet::new();
        let is_repeat = |name: &&str| !name.eq_ignore_ascii_case("pass") && !seen.insert(name.to_ascii_lowercase());
        self.moves.iter().copied().filter(is_repeat).take(self.lines.len()).collect()
    }

    /// Whether the repeated cells show that the lines are separate games. An isolated repeat is a typo, which is
    /// refused later as an illegal move.
    fn are_games(&self, repeats: &[&str]) -> bool {
        let starts_again = |line: &ListLine| self.moves[line.moves.start].eq_ignore_ascii_case(self.moves[0]);
        repeats.len() >= self.lines.len().div_ceil(2).max(2) || self.lines[1..].iter().any(starts_again)
    }

    /// The lines of the game that is wanted.
    fn game(&self, reading: &mut Reading<'_>) -> Result<&[ListLine], RecordError> {
        let count = self.lines.len();
        if count < 2 || self.lines[0].moves.len() < 3 || self.is_numbered_on {
            reading.choose(1)?;
            return Ok(&self.lines);
        }
        if reading.options.index.is_none() {
            let repeats = self.repeats();
            let Some(&repeat) = repeats.first().filter(|_| self.are_games(&repeats)) else {
                reading.warn(format!("the {count} lines were read as one game; give index if each is its own"));
                return Ok(&self.lines);
            };
            let place = reading.place(reading.place_of(repeat));
            reading.warn(format!("{place}: {} comes again, so each line was read as a game", quoted(repeat)));
        }
        Ok(std::slice::from_ref(&self.lines[reading.choose(count)?]))
    }
}

/// The names and the result in the arena's comment, such as `game 3: search 1-0 random (the loser crashed)`.
fn arena_game(comment: &str) -> Option<([&str; 2], Ending)> {
    let (number, game) = comment.trim().strip_prefix("game ")?.split_once(": ")?;
    number.parse::<u64>().ok()?;
    let game = game.split_once(" (the loser ").map_or(game, |(game, _)| game);
    let results = [(" 1-0 ", Some(Seat::First)), (" 0-1 ", Some(Seat::Second)), (" 1/2-1/2 ", None)];
    results.into_iter().find_map(|(mark, winner)| Some((game.split_once(mark)?.into(), Ending::Recorded(winner))))
}

/// Reads the comments above the file's first move, and those that go with the game on `lines`.
fn read_names(reading: &mut Reading<'_>, list: &MoveList<'_>, lines: &[ListLine]) {
    let text = reading.text;
    let place = |index: usize| list.moves.get(index).map_or(text.len(), |name| reading.place_of(name));
    let own =
        lines.first().zip(lines.last()).map_or(0..0, |(first, last)| place(first.moves.start)..place(last.moves.end));
    let mut names = [None; 2];
    for (_, comment) in text[..place(0)].lines().chain(text[own].lines()).filter_map(|line| line.split_once('#')) {
        match comment.trim().split_once(':') {
            Some((colour, name)) if colour.eq_ignore_ascii_case("black") => names[0] = Some(name),
            Some((colour, name)) if colour.eq_ignore_ascii_case("white") => names[1] = Some(name),
            _ => names = arena_game(comment).map_or(names, |(names, _)| names.map(Some)),
        }
    }
    for (seat, name) in Seat::BOTH.into_iter().zip(names) {
        reading.name(seat, name.unwrap_or_default());
    }
}

fn starts_with_move(text: &str) -> bool {
    matches!(list::words(text).next(), Some(ListWord::Move(_)))
}

pub(in crate::record) fn is_whole_file(reading: &Reading<'_>) -> bool {
    let list = MoveList::read(reading);
    list.holds_a_game() && list.stray.is_none()
}

pub(in crate::record) fn starts_file(reading: &Reading<'_>) -> bool {
    MoveList::read(reading).holds_a_game()
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let list = MoveList::read(reading);
    if let Some(word) = list.stray {
        return Err(list::not_a_move(reading, word));
    }
    if !list.holds_a_game() && reading.is_binary() {
        return Err(reading.refuse(0, "there are no moves"));
    }
    let lines = list.game(reading)?;
    let notes = lines.iter().fold(list.heading, |above, line| line.notes.or(above));
    read_names(reading, &list, lines);
    let size = reading.size(notes.size.map(|size| (0, size.into())))?;
    let origin = reading.options.origin;
    if origin.is_none() && notes.size.is_none() {
        reading.warn("a1 was taken to be the bottom left; set origin to top-left if the board is upside down");
    }
    let mut draft = Draft::new(size);
    draft.rule = notes.rule;
    draft.has_passes = notes.has_passes;
    draft.ending = notes.ending;
    for name in lines.iter().flat_map(|line| &list.moves[line.moves.clone()]) {
        let mut action = list::action(name, size);
        if let DraftStep::Stone(Ok(cell), _) = &mut action
            && origin == Some(Origin::TopLeft)
        {
            *cell = Cell::new(size - 1 - usize::from(cell.row), cell.col.into());
        }
        draft.push(reading.place_of(name), action);
    }
    Ok(draft)
}
