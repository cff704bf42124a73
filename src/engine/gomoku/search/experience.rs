//! The move-ordering and correction histories, which the next move's search can start from.

use super::corrections::Corrections;
use super::ordering::MoveHistory;
use crate::rules::Gomoku;

pub(crate) struct Experience {
    last_position: Option<Gomoku>,
    pub(super) history: MoveHistory,
    pub(super) corrections: Corrections,
}

impl Default for Experience {
    fn default() -> Self {
        Self { last_position: None, history: MoveHistory::new(), corrections: Corrections::new() }
    }
}

impl Experience {
    /// The position that was last searched, if `game` continues it.
    pub fn earlier_position(&self, game: &Gomoku) -> Option<&Gomoku> {
        self.last_position.as_ref().filter(|last| game.continues(last))
    }

    /// Keeps the histories if `game` continues the position that was last searched, and clears them otherwise.
    pub fn carried_to(mut self, game: &Gomoku) -> Self {
        if self.earlier_position(game).is_some() {
            self.corrections.fade();
        } else {
            self = Self::default();
        }
        Self { last_position: Some(game.clone()), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tuning::PLY;
    use super::*;
    use crate::engine::gomoku::board::{Board, Point};
    use crate::rules::{Game, GomokuOptions, Rule};

    fn game(size: usize, rule: Rule, moves: &str) -> Gomoku {
        let mut game = Gomoku::new(GomokuOptions::new(size, rule)).unwrap();
        for name in moves.split_whitespace() {
            game.play(game.parse_move(name).unwrap()).unwrap();
        }
        game
    }

    fn line(moves: &str) -> Board {
        let start = game(15, Rule::Freestyle, "h8");
        let mut board = Board::new(&start);
        for name in moves.split_whitespace() {
            board.make(Point::from(start.parse_move(name).unwrap()));
        }
        board
    }

    /// The histories of a search that found white 200 better than its estimate after `h8 i9 g9`.
    fn taught() -> Experience {
        let mut experience = Experience::default().carried_to(&game(15, Rule::Freestyle, "h8"));
        for _ in 0..100 {
            experience.corrections.note(&line("i9 g9"), 200, 4 * PLY);
        }
        experience
    }

    #[test]
    fn an_error_is_learned_and_expected_of_lines_with_the_same_stones() {
        let corrections = taught().corrections;
        assert!((195..=200).contains(&corrections.expected(&line("i9 g9"))));
        assert!(corrections.expected(&line("i9")) < 0, "black is to move");
        assert_eq!(corrections.expected(&line("g9 i9")), 0, "the colours are swapped");
    }

    #[test]
    fn a_stone_keeps_its_colour_after_a_pass() {
        let mut board = line("i9");
        board.make(Point::PASS);
        assert!(taught().corrections.expected(&board) > 0, "white is to move again");
    }

    #[test]
    fn it_fades_as_its_game_goes_on_and_is_dropped_for_any_other() {
        let expected = |next: Gomoku| taught().carried_to(&next).corrections.expected(&line("i9 g9"));
        assert!((110..=120).contains(&expected(game(15, Rule::Freestyle, "h8 a1 a2"))));
        assert_eq!(expected(game(15, Rule::Freestyle, "a1 h8 a2")), 0);
        assert_eq!(expected(game(15, Rule::Standard, "h8")), 0);
        assert_eq!(expected(game(20, Rule::Freestyle, "h8")), 0);
    }
}
