//! Piskvork's `psq`: a header, then `x,y,milliseconds` counted from 1 at the top left, then perhaps
//! the players' names, a status number and a tournament's notes.

use super::draft::{Action, Draft, Step};
use super::reading::{Reading, lines, resignation, rule_named, who_resigned};
use super::{Record, RecordError};
use crate::game::{Cell, Gomoku, quoted};

const MARK: &str = "piskvork";

pub(super) fn write(record: &Record<Gomoku>, players: [&str; 2]) -> String {
    let size = record.options.size;
    let mut lines = vec![format!("Piskvorky {size}x{size}, 0:0, 0")];
    lines.extend(record.moves.iter().map(|cell| format!("{},{},0", cell.col + 1, cell.row + 1)));
    // A name that began with a digit would be read as a move.
    let name = |name: &str| name.trim_start_matches(|c: char| !c.is_alphabetic()).replace(char::is_control, " ");
    lines.extend(players.map(name));
    lines.extend(["-1".to_owned(), record.options.rule.to_string()]);
    lines.extend(record.resigned.map(resignation));
    lines.join("\r\n") + "\r\n"
}

pub(super) fn is_start(text: &str) -> bool {
    is_header(text) || text.lines().next().and_then(numbers).is_some_and(|numbers| numbers.len() == 3)
}

fn is_header(line: &str) -> bool {
    line.trim_start().get(..MARK.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARK))
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    line.trim_end_matches(',').split(',').map(|number| number.trim().parse().ok()).collect()
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let all: Vec<(usize, &str)> = lines(reading.text).filter(|(_, line)| !line.is_empty()).collect();
    let games: Vec<_> = all.chunk_by(|_, (_, next)| !is_header(next)).collect();
    let mut lines = games.get(reading.choose(games.len())?).copied().unwrap_or_default();
    let header = lines.first().copied().filter(|(_, line)| is_header(line));
    lines = &lines[usize::from(header.is_some())..];
    let stated = header.map(|(at, line)| size(line).map(|size| (at, size)).map_err(|cause| reading.refuse(at, cause)));
    let mut draft = Draft { size: reading.size(stated.transpose()?)?, keeps_fouls: true, ..Draft::default() };

    while let [(at, line), rest @ ..] = lines
        && let Some(&[x, y] | &[x, y, _]) = numbers(line).as_deref()
    {
        let cell = Cell::checked(y.saturating_sub(1), x.saturating_sub(1), draft.size);
        let cell = cell.ok_or_else(|| format!("{x},{y} is off the board; both run from 1 to {}", draft.size));
        draft.steps.push(Step { at: *at, action: Action::Move(cell, None) });
        lines = rest;
    }
    let status = lines.iter().position(|(_, line)| numbers(line).is_some_and(|numbers| numbers.len() == 1));
    let (names, notes) = lines.split_at(status.unwrap_or(lines.len()));
    let is_like_move = |line: &str| line.trim_start().starts_with(|c: char| c.is_ascii_digit()) && line.contains(',');
    let is_broken = names.iter().any(|(_, line)| is_like_move(line)) || header.is_none() && draft.steps.is_empty();
    if let Some(&(at, line)) = lines.first().filter(|_| is_broken) {
        return Err(
            reading.refuse(at, format!("{} is not a move; write x,y,milliseconds, such as 8,8,0", quoted(line)))
        );
    }
    if !names.is_empty() {
        reading.warn("the players' names were dropped");
    }
    for &(at, note) in notes.iter().skip(1) {
        if numbers(note).is_some_and(|numbers| numbers.len() == 3) {
            return Err(reading.refuse(at, "a move follows the status line that ends the moves; remove one of them"));
        }
        // Gomocup adds the winner and the league, as in `1,Renju`.
        let words = note.trim_start_matches(|c: char| !c.is_alphabetic());
        match (who_resigned(words), rule_named(words)) {
            (Some(seat), _) => draft.resigned = Some(seat),
            (_, Some(rule)) => draft.rule = draft.rule.or(Some(rule)),
            _ => reading.warn("the notes after the moves were dropped"),
        }
    }
    Ok(draft)
}

fn size(header: &str) -> Result<i64, String> {
    let board = header.split(',').next().unwrap_or_default().trim_start_matches(|c: char| !c.is_ascii_digit());
    let sides = board
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.trim().parse::<i64>().ok().zip(height.trim().parse::<i64>().ok()));
    match sides {
        Some((width, height)) if width == height => Ok(width),
        Some((width, height)) => Err(format!("the board is {width} by {height}; only square boards are played")),
        None => Err("the header names no board size; it should read like `Piskvorky 15x15, 0:0, 0`".into()),
    }
}
