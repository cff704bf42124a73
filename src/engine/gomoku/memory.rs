//! What timed searches keep from one move of a game to the next.
//!
//! A server's threads share these memories, because any thread may get a game's next move. A game is recognised by its
//! stones.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::search::Experience;
use super::table::TranspositionTable;
use crate::rules::Gomoku;

/// About one entry for each node. A larger table would only cost cache misses, and the room of other games.
const BYTES_PER_MILLISECOND: usize = 10 << 10;

#[derive(Default)]
pub(super) struct GameMemory {
    pub table: TranspositionTable,
    pub experience: Box<Experience>,
}

impl GameMemory {
    fn bytes(&self) -> usize {
        self.table.bytes() + size_of::<Experience>()
    }
}

pub(crate) struct GameMemories {
    /// The most that one table may take.
    table_bytes: usize,
    /// The most that is kept between searches.
    total_bytes: usize,
    /// The least recently used comes first.
    kept: Mutex<VecDeque<GameMemory>>,
}

impl GameMemories {
    /// Memories for `threads` threads, each of which may use `bytes`. Half of that is for the search under way.
    pub fn new(bytes: usize, threads: usize) -> Self {
        Self { table_bytes: bytes / 2, total_bytes: (bytes / 2).saturating_mul(threads), kept: Mutex::default() }
    }

    /// The memory of the game that led to `game`, or else a new one, ready for a search until `deadline`.
    ///
    /// A position that is searched again starts afresh, so that its answer does not depend on who asked before. The
    /// exception is a search that `needs_proof`, which may be in that memory.
    pub(super) fn take(&self, game: &Gomoku, deadline: Instant, needs_proof: bool) -> GameMemory {
        let milliseconds = deadline.saturating_duration_since(Instant::now()).as_millis().clamp(10, 10_000) as usize;
        let table_bytes = (milliseconds * BYTES_PER_MILLISECOND).next_power_of_two().min(self.table_bytes);
        let mut kept = self.lock();
        let stones = |place: usize| Some((kept[place].experience.earlier_position(game)?.stone_count(), place));
        let fits = |&(count, _): &(usize, usize)| needs_proof || count < game.stone_count();
        let closest = (0..kept.len()).filter_map(stones).filter(fits).max();
        let mut memory = closest.and_then(|(_, place)| kept.remove(place)).unwrap_or_default();
        self.make_room(&mut kept, memory.bytes().max(table_bytes));
        drop(kept);
        memory.table.carry_on(table_bytes);
        memory
    }

    pub(super) fn keep(&self, memory: GameMemory) {
        let mut kept = self.lock();
        self.make_room(&mut kept, memory.bytes());
        kept.push_back(memory);
    }

    fn make_room(&self, kept: &mut VecDeque<GameMemory>, bytes: usize) {
        let mut total = bytes + kept.iter().map(GameMemory::bytes).sum::<usize>();
        while total > self.total_bytes
            && let Some(oldest) = kept.pop_front()
        {
            total -= oldest.bytes();
        }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<GameMemory>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, GomokuOptions, Rule};

    /// Searches the game of these moves, and returns how many stones its memory had seen.
    fn visit(memories: &GameMemories, moves: &str) -> Option<usize> {
        let mut game = Gomoku::new(GomokuOptions::new(15, Rule::Freestyle)).unwrap();
        moves.split(' ').for_each(|name| game.play(game.parse_move(name).unwrap()).unwrap());
        let GameMemory { table, experience } = memories.take(&game, Instant::now(), false);
        let seen = experience.earlier_position(&game).map(Gomoku::stone_count);
        memories.keep(GameMemory { table, experience: Box::new(experience.carried_to(&game)) });
        assert!(memories.lock().iter().map(GameMemory::bytes).sum::<usize>() <= memories.total_bytes);
        seen
    }

    #[test]
    fn each_game_gets_its_own_latest_memory_until_newer_games_need_the_room() {
        let memories = GameMemories::new(600 << 10, 2);
        assert_eq!(["h8 h9", "a1", "h8"].map(|moves| visit(&memories, moves)), [None; 3]);
        assert_eq!(["h8 h9 i8 i9", "a1 a2 a3"].map(|moves| visit(&memories, moves)), [Some(2), Some(1)]);
        assert_eq!(["o1", "h8 g8 g7", "a1 a2 a3 a4"].map(|moves| visit(&memories, moves)), [None, None, Some(3)]);
        assert_eq!(visit(&memories, "a1 a2 a3 a4"), None);
    }
}
