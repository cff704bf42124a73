//! Piskvork's `psq`: a header, then `x,y,milliseconds` counted from 1 at the top left, then perhaps
//! the players' names, a status number and a tournament's notes.

use super::words::{PASSES, ending_note, ending_noted, lost_by, rule_named};
use crate::record::draft::Draft;
use crate::record::reading::{Reading, TITLE_LINES};
use crate::record::stones::Stones;
use crate::record::{Format, RecordError, RecordedPlayer};
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat, quoted};

/// A line's position in the file, and its text.
pub(super) type PlacedLine<'a> = (usize, &'a str);

/// The prefix that marks a player's name as a person's and not a program's.
const PERSON: &str = "homo-";

pub(in crate::record) fn write(stones: &Stones, players: [RecordedPlayer<'_>; 2]) -> Result<String, RecordError> {
    let size = stones.start.size();
    let (mut cells, mut lost) = stones.in_turn(Format::Psq)?;
    if cells.last() == Some(&None) {
        lost.push("the passes at the end are dropped".to_owned());
    }
    while cells.pop_if(|cell| cell.is_none()).is_some() {}
    let Some(cells) = cells.into_iter().collect::<Option<Vec<_>>>() else {
        return Err(RecordError("format psq has no pass, and this game goes on after one; use sgf, pos or csv".into()));
    };
    let mut lines = vec![format!("Piskvorky {size}x{size}, 0:0, 0")];
    lines.extend(cells.iter().map(|cell| format!("{},{},0", cell.col + 1, cell.row + 1)));
    // Piskvork takes any other name for the path of a program to run.
    lines.extend(stones.holders(players).map(|(_, player)| format!("{PERSON}{}", player.title())));
    lines.push("-1".to_owned());
    lines.push(stones.start.rule().to_string());
    lines.extend(stones.has_passes.then(|| PASSES.to_owned()));
    lines.extend(stones.ending.map(ending_note));
    lines.extend(lost);
    Ok(lines.join("\r\n") + "\r\n")
}

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    let starts_with_move = reading.lines().next().is_some_and(|(_, line)| numbers::<3>(line).is_some());
    starts_with_move || reading.lines().take(TITLE_LINES).any(|(_, line)| is_header(line))
}

/// The prefix alone is not enough, because a player may be called `piskvork.exe`.
fn is_header(line: &str) -> bool {
    let is_marked = line.get(.."piskvork".len()).is_some_and(|start| start.eq_ignore_ascii_case("piskvork"));
    is_marked && (line.contains(',') || sides(line).is_some() || line.eq_ignore_ascii_case("piskvorky"))
}

/// Exactly `N` numbers, with commas between.
pub(super) fn numbers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let mut fields = line.trim_end_matches(',').split(',');
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = fields.next()?.trim().parse().ok()?;
    }
    fields.next().is_none().then_some(numbers)
}

/// A move's column and row. Its time may be missing.
pub(super) fn point(line: &str) -> Option<[i64; 2]> {
    numbers(line).map(|[x, y, _]| [x, y]).or_else(|| numbers(line))
}

pub(super) fn not_a_move(reading: &Reading<'_>, (at, line): PlacedLine<'_>) -> RecordError {
    reading.refuse(at, format!("{} is not a move; write x,y,milliseconds, such as 8,8,0", quoted(line)))
}

/// Drops the last line if the file ends in the middle of it, since its row number may have lost a digit.
pub(super) fn without_cut_move<'a, 'b>(reading: &mut Reading<'_>, lines: &'b [PlacedLine<'a>]) -> &'b [PlacedLine<'a>] {
    let [.., (_, before), (at, last)] = *lines else { return lines };
    let ends_file = at + last.len() == reading.text.len();
    let is_part = last.starts_with(|digit| ('1'..='9').contains(&digit))
        && last.split(',').count() < 3
        && last.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if !(ends_file && is_part && numbers::<3>(before).is_some()) {
        return lines;
    }
    reading.warn(format!("{}: the file is cut short in the middle of a move, which was dropped", reading.place(at)));
    &lines[..lines.len() - 1]
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let all: Vec<PlacedLine<'_>> = reading.lines().collect();
    let game = chosen_game(reading, &all)?;
    let header = game.first().filter(|(_, line)| is_header(line));
    let stated = header.map(|&(at, line)| size(line).map(|size| (at, size)).map_err(|cause| reading.refuse(at, cause)));
    let mut draft = Draft::new(reading.size(stated.transpose()?)?);
    draft.keeps_fouls = true;

    let whole = without_cut_move(reading, game);
    let mut lines = &whole[usize::from(header.is_some())..];
    while let [(at, line), rest @ ..] = lines
        && let Some([x, y]) = point(line)
    {
        draft.push_point(*at, x, y, 1);
        lines = rest;
    }
    // Gomocup gives the stones of a prepared opening no time.
    let has_opening = whole.iter().find_map(|(_, line)| numbers::<3>(line)).is_some_and(|[_, _, time]| time == 0);
    let status = lines.iter().position(|(_, line)| numbers::<1>(line).is_some());
    if status.is_none() && header.is_some() && whole.len() == game.len() {
        draft.cut = Some("the status line that ends the moves is missing");
    }
    let (names, notes) = lines.split_at(status.unwrap_or(lines.len()));
    let is_like_move = |line: &str| line.starts_with(|digit: char| digit.is_ascii_digit()) && line.contains(',');
    let is_broken = names.iter().any(|(_, line)| is_like_move(line)) || header.is_none() && draft.is_empty();
    if let Some(&line) = lines.first().filter(|_| is_broken) {
        return Err(not_a_move(reading, line));
    }
    if let [(_, first), (_, second)] = *names {
        // The header's last field says which of the two players moved first.
        let is_reversed =
            header.is_some_and(|(_, line)| line.rsplit(',').next().is_some_and(|last| last.trim() == "1"));
        let is_ours = notes.get(1).is_some_and(|(_, note)| note.parse::<Rule>().is_ok());
        read_names(reading, if is_reversed { [second, first] } else { [first, second] }, is_ours);
    } else if !names.is_empty() {
        reading.warn("the lines after the moves were dropped, because they are not two names");
    }
    if let Some((_, status)) = notes.first() {
        read_status(status, &mut draft);
    }
    for &note in notes.iter().skip(1) {
        read_note(reading, note, has_opening, &mut draft)?;
    }
    Ok(draft)
}

/// Stores black's and white's names. Piskvork's placeholders `homo-1` and `homo-2` are not names.
pub(super) fn read_names(reading: &mut Reading<'_>, lines: [&str; 2], is_ours: bool) {
    for (seat, line) in Seat::BOTH.into_iter().zip(lines) {
        let name = match line.strip_prefix(PERSON) {
            Some("1" | "2") if !is_ours => None,
            Some(title) => RecordedPlayer::name_in(title),
            None => Some(line),
        };
        reading.name(seat, name.unwrap_or_default());
    }
}

/// Piskvork's status is 15 if the side to move ran out of time, and -2 if its program failed.
pub(super) fn read_status(line: &str, draft: &mut Draft) {
    match numbers(line) {
        Some([15]) => draft.forfeit = Some(Ending::Timeout),
        Some([-2]) => draft.forfeit = Some(lost_by),
        _ => {}
    }
}

fn chosen_game<'a, 'b>(
    reading: &mut Reading<'_>,
    all: &'b [PlacedLine<'a>],
) -> Result<&'b [PlacedLine<'a>], RecordError> {
    let is_start = |(_, line): &PlacedLine<'_>| is_header(line) || numbers::<3>(line).is_some();
    let title = all.iter().position(is_start).filter(|&start| is_header(all[start].1)).unwrap_or(0);
    if title > 0 {
        reading.warn("the lines above the header were dropped");
    }
    let mut games = all[title..].chunk_by(|_, (_, next)| !is_header(next));
    let index = reading.choose(games.clone().count())?;
    Ok(games.nth(index).unwrap_or_default())
}

fn read_note(
    reading: &mut Reading<'_>,
    (at, note): PlacedLine<'_>,
    has_opening: bool,
    draft: &mut Draft,
) -> Result<(), RecordError> {
    if numbers::<3>(note).is_some() {
        return Err(reading.refuse(at, "a move follows the status line that ends the moves; remove one of them"));
    }
    // Gomocup adds the winning player and the league, as in `1,Renju`. Player 1 moves first after the opening, and
    // so may hold either colour; but a game that the board has not ended is always lost by the side to move.
    match note.split_once(',') {
        Some(("0", _)) => draft.ending = Some(Ending::Recorded(None)),
        Some(("1" | "2", _)) if has_opening => {
            draft.forfeit = Some(lost_by);
            draft.has_colourless_winner = true;
        }
        Some(("1", _)) => draft.ending = Some(lost_by(Seat::Second)),
        Some(("2", _)) => draft.ending = Some(lost_by(Seat::First)),
        _ => {}
    }
    let words = note.trim_start_matches(|letter: char| !letter.is_alphabetic());
    if let Some(ending) = ending_noted(words) {
        draft.ending = Some(ending);
    } else if words == PASSES {
        draft.has_passes = true;
    } else if let Some(rule) = rule_named(words).filter(|_| draft.rule.is_none()) {
        draft.rule = Some(rule);
    } else {
        reading.warn("the notes after the moves were dropped");
    }
    Ok(())
}

fn sides(header: &str) -> Option<(i64, i64)> {
    let board = header.split(',').next()?.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let (width, height) = board.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}

fn size(header: &str) -> Result<i64, String> {
    match sides(header) {
        Some((width, height)) if width == height => Ok(width),
        Some((width, height)) => Err(format!("the board is {width} by {height}; only square boards are played")),
        None => Err("the header names no board size; it should read like `Piskvorky 15x15, 0:0, 0`".into()),
    }
}
