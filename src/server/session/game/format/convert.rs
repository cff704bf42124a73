//! Converts between a game in memory and the latest stored format. Reading returns `None` for invalid data.

use std::borrow::Cow;
use std::time::Duration;

use serde_json::value::RawValue;

use super::{three, two as stored};
use crate::engine::{Explanation, Level, Reason};
use crate::games::agents::{AgentSettings, CellWeights, Combine};
use crate::games::json::MoveName;
use crate::json::schema::REASONS;
use crate::language::Why;
use crate::rules::clock::{Clock, TimeControl};
use crate::rules::history::{Ending, Note};
use crate::rules::{AnyHistory, AnyMove, Kind, Seat, with_history};
use crate::server::session::Session;
use crate::server::session::game::{Ai, Identity, Participant, Timer, TokenHashes};
use crate::server::store::{Id, StoredGame};
use crate::server::wire::RematchOf;

pub(super) fn from_session(session: &Session) -> stored::Game<'_> {
    let game = &session.game;
    let player = |seat: usize| stored::StoredPlayer {
        token: session.tokens.seats[seat],
        ai: session.players[seat].ai().map(from_ai),
        name: session.identities[seat].name.as_deref(),
        app_ref: session.identities[seat].app_ref.as_deref(),
    };
    let moves = game.move_names().into_iter().zip(game.notes());
    stored::Game {
        name: session.name(),
        options: game.stored_options().into(),
        setup: game.stored_setup().map(|(board, turn)| stored::Setup { board: board.into(), turn: turn as u8 }),
        seed: session.seed,
        lang: &session.lang,
        owner: session.tokens.owner,
        players: [player(0), player(1)],
        moves: moves.map(|(name, note)| from_move(name, note, session.created_at)).collect(),
        ending: game.ending().map(from_ending),
        was_undone: session.was_undone,
        clock: session.timer.map(|timer| from_clock(timer.clock, timer.since)),
        draw_offer: game.draw_offer().map(|seat| seat as u8),
        allows_hints: session.allows_hints,
        allows_undo: session.allows_undo,
        spare_tokens: session.spare_tokens.map(|tokens| (tokens.owner, tokens.seats)),
        app: session.app.as_deref(),
        metadata: session.metadata.as_deref().map(RawValue::get),
        rematch: session.rematch.map(|id| id.to_string()),
        rematch_of: session.rematch_of.map(|earlier| (earlier.id.to_string(), earlier.swapped)),
    }
}

pub(super) fn to_session(game: stored::Game<'_>, id: Id, row: &StoredGame) -> Option<Session> {
    let kind = Kind::find(game.name).ok()?;
    let [first, second] = &game.players;
    let setup = match &game.setup {
        Some(setup) => Some((&*setup.board, to_seat(setup.turn)?)),
        None => None,
    };
    let mut history = kind.restore(&game.options, setup)?;
    for mv in game.moves {
        replay(&mut history, mv, row.created_at)?;
    }
    if let Some(seat) = game.draw_offer {
        history.offer_draw(to_seat(seat)?).ok()?;
    }
    if let Some(ending) = game.ending {
        history.end(to_ending(ending)?).ok()?;
    }
    let rematch_of = match game.rematch_of {
        Some((id, swapped)) => Some(RematchOf { id: id.parse().ok()?, swapped }),
        None => None,
    };
    Some(Session {
        id,
        was_finished: history.turn().is_none(),
        game: history,
        players: [to_player(first, kind)?, to_player(second, kind)?],
        tokens: TokenHashes { owner: game.owner, seats: [first.token, second.token] },
        spare_tokens: game.spare_tokens.map(|(owner, seats)| TokenHashes { owner, seats }),
        identities: [to_identity(first), to_identity(second)],
        app: game.app.map(String::from),
        metadata: game.metadata.map(serde_json::from_str).transpose().ok()?,
        rematch: game.rematch.as_deref().map(str::parse).transpose().ok()?,
        rematch_of,
        seed: game.seed,
        lang: game.lang.into(),
        allows_hints: game.allows_hints,
        allows_undo: game.allows_undo,
        is_rated: false,
        rating_changes: None,
        abandoned_by: None,
        timer: game.clock.as_ref().map(to_timer),
        has_moved: [false; 2],
        takeback_offer: None,
        was_undone: game.was_undone,
        version: row.version,
        created_at: row.created_at,
        updated_at: row.updated_at,
    })
}

pub(super) fn additions(session: &Session) -> three::Additions {
    three::Additions {
        has_moved: session.has_moved,
        takeback_offer: session.takeback_offer.map(|seat| seat as u8),
        timer: session.timer.map(|timer| three::Timer {
            first_move_ms: timer.first_move.as_millis() as u64,
            most_moves: timer.most_moves as u32,
        }),
        is_rated: session.is_rated,
        rating_changes: session.rating_changes,
        abandoned_by: session.abandoned_by.map(|seat| seat as u8),
        proven_wins: (0..)
            .zip(session.game.notes())
            .filter(|(_, note)| note.is_proven_win)
            .map(|(ply, _)| ply)
            .collect(),
        sums_weights: session.players.each_ref().map(|player| {
            player.ai().and_then(|ai| ai.settings.weights).is_some_and(|weights| weights.combine == Combine::Sum)
        }),
    }
}

pub(super) fn add(session: &mut Session, additions: three::Additions) -> Option<()> {
    session.has_moved = additions.has_moved;
    session.is_rated = additions.is_rated;
    session.rating_changes = additions.rating_changes;
    for ply in additions.proven_wins {
        with_history!(&mut session.game, history => history.note_mut(ply as usize))?.is_proven_win = true;
    }
    for (player, sums) in session.players.iter_mut().zip(additions.sums_weights) {
        if sums && let Participant::Ai(ai) = player {
            ai.settings.weights.as_mut()?.combine = Combine::Sum;
        }
    }
    if let Some(seat) = additions.abandoned_by {
        session.abandoned_by = Some(to_seat(seat)?);
    }
    if let Some(seat) = additions.takeback_offer {
        session.takeback_offer = Some(to_seat(seat)?);
    }
    if let Some(timer) = &mut session.timer {
        let stored = additions.timer?;
        timer.first_move = Duration::from_millis(stored.first_move_ms);
        timer.most_moves = stored.most_moves as usize;
    }
    Some(())
}

/// Formats 1 and 2 do not say who has moved since the game was created, but their moves' times and reasons do.
pub(super) fn infer_additions(session: &mut Session) {
    let notes = session.game.notes();
    for note in notes {
        // A move with no time counts, so that nobody can abort a game that is under way.
        let came_later = session.version > 1 && note.at.is_none_or(|at| at > session.created_at);
        session.has_moved[note.seat.index()] |= came_later || note.reason.is_some();
    }
    if let Some(timer) = &mut session.timer {
        timer.most_moves = notes.len();
        if timer.since.is_some() {
            session.has_moved = [true; 2];
        }
    }
}

fn to_seat(index: u8) -> Option<Seat> {
    Seat::BOTH.get(usize::from(index)).copied()
}

fn from_ai(ai: &Ai) -> stored::Ai<'static> {
    stored::Ai {
        agent: ai.agent.name,
        strength: ai.settings.level.tenths(),
        time_ms: ai.time_ms,
        assist: ai.settings.assist,
        weights: ai.settings.weights.map(|weights| [weights.own, weights.opponent]),
        model: ai.model.map(|id| id.to_string()),
        explains: ai.explains,
        shows_strength: ai.agent.levels,
        is_adaptive: ai.is_adaptive,
    }
}

fn to_identity(player: &stored::StoredPlayer<'_>) -> Identity {
    Identity { name: player.name.map(String::from), app_ref: player.app_ref.map(String::from) }
}

fn to_player(player: &stored::StoredPlayer<'_>, kind: Kind) -> Option<Participant> {
    let Some(ai) = &player.ai else { return Some(Participant::Human) };
    Some(Participant::Ai(Ai {
        agent: kind.agents().find(|agent| agent.name == ai.agent)?,
        settings: AgentSettings {
            level: Level::from_tenths(ai.strength)?,
            assist: ai.assist,
            weights: ai.weights.map(|[own, opponent]| CellWeights { own, opponent, combine: Combine::Max }),
        },
        time_ms: ai.time_ms,
        model: ai.model.as_deref().map(str::parse).transpose().ok()?,
        explains: ai.explains,
        is_adaptive: ai.is_adaptive,
    }))
}

fn from_move(name: MoveName, note: &Note, created_at: i64) -> stored::Move<'_> {
    let after_ms = note.at.map(|at| at.saturating_sub(created_at));
    stored::Move { name, after_ms, reason: note.reason.as_deref().unwrap_or_default().into() }
}

fn replay(history: &mut AnyHistory, mv: stored::Move<'_>, created_at: i64) -> Option<()> {
    let note = history.play_named(&mv.name).ok()?;
    note.at = mv.after_ms.map(|after| created_at.saturating_add(after));
    note.reason = (!mv.reason.is_empty()).then(|| mv.reason.into());
    Some(())
}

pub(crate) fn pack_reason(game: &AnyHistory, explanation: &Explanation<AnyMove>) -> Box<[u8]> {
    let Explanation { reason, why, cells, .. } = explanation;
    let reason = stored::Reason { kind: reason.name(), why: Cow::Borrowed(why), cells: game.names(cells).into() };
    stored::write(&[], &reason)[..].into()
}

/// The reason in a move's note, if it has one: its kind, its facts and the cells that it is about.
pub(crate) fn unpack_reason(note: &Note) -> Option<(Reason, Why, Vec<MoveName>)> {
    let stored::Reason { kind, why, cells } = postcard::from_bytes(note.reason.as_deref()?).ok()?;
    Some((REASONS.into_iter().find(|known| known.name() == kind)?, why.into_owned(), cells.into_owned()))
}

fn from_ending(ending: Ending) -> stored::Ending {
    match ending {
        Ending::Resignation(seat) => stored::Ending::Resignation(seat as u8),
        Ending::Timeout(seat) => stored::Ending::Timeout(seat as u8),
        Ending::Agreement => stored::Ending::Agreement,
        Ending::Aborted => stored::Ending::Aborted,
        Ending::Recorded(winner) => stored::Ending::Recorded(winner.map(|seat| seat as u8)),
    }
}

fn to_ending(ending: stored::Ending) -> Option<Ending> {
    match ending {
        stored::Ending::Resignation(seat) => to_seat(seat).map(Ending::Resignation),
        stored::Ending::Timeout(seat) => to_seat(seat).map(Ending::Timeout),
        stored::Ending::Agreement => Some(Ending::Agreement),
        stored::Ending::Aborted => Some(Ending::Aborted),
        stored::Ending::Recorded(None) => Some(Ending::Recorded(None)),
        stored::Ending::Recorded(Some(seat)) => Some(Ending::Recorded(Some(to_seat(seat)?))),
    }
}

fn from_clock(clock: Clock, read_at: Option<i64>) -> stored::Clock {
    let ms = |time: Duration| time.as_millis() as u64;
    let control = match clock.control {
        TimeControl::Game { initial, increment } => {
            stored::TimeControl::Game { initial_ms: ms(initial), increment_ms: ms(increment) }
        }
        TimeControl::Move(limit) => stored::TimeControl::Move { limit_ms: ms(limit) },
    };
    stored::Clock { control, remaining_ms: clock.remaining.map(ms), read_at }
}

fn to_timer(clock: &stored::Clock) -> Timer {
    let time = Duration::from_millis;
    let control = match clock.control {
        stored::TimeControl::Game { initial_ms, increment_ms } => {
            TimeControl::Game { initial: time(initial_ms), increment: time(increment_ms) }
        }
        stored::TimeControl::Move { limit_ms } => TimeControl::Move(time(limit_ms)),
    };
    let remaining = clock.remaining_ms.map(time);
    Timer { clock: Clock { control, remaining }, since: clock.read_at, ..Timer::new(control, None) }
}
