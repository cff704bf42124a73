use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::gomoku::oracle;
use super::*;
use crate::rng::Rng;

/// The contract that every game keeps, checked along one random game.
fn plays_to_the_end<G: Game + PartialEq>(options: G::Options, seed: u64) -> G {
    let mut game = G::new(options).unwrap();
    let mut rng = Rng::new(seed);
    let mut last = None;
    while let Some(mv) = rng.pick(&game.legal_moves()) {
        assert_eq!(game.status(), Status::Active);
        assert_eq!(game.parse_move(&format!(" {} ", game.move_name(mv).to_uppercase())), Ok(mv));
        let mover = game.turn();
        game.play(mv).unwrap();
        assert_eq!(game.turn(), mover.other());
        last = Some(mv);
    }
    assert_ne!(game.status(), Status::Active);
    let ended = game.clone();
    assert_eq!(game.play(last.unwrap()), Err(MoveError::GameOver));
    assert_eq!(game, ended);
    game
}

fn gomoku(rule: Rule, black: &str, white: &str) -> Gomoku {
    let mut game = Gomoku::new(GomokuOptions::new(15, rule)).unwrap();
    let mut sides = [black.split(' '), white.split(' ')];
    while let Some(name) = sides[game.turn().index()].next() {
        game.play(game.parse_move(name).unwrap()).unwrap();
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tictactoe_games_end(seed: u64) {
        let game = plays_to_the_end::<TicTacToe>((), seed);
        prop_assert_eq!(game.winning_line().len(), if game.status() == Status::Drawn { 0 } else { 3 });
        prop_assert_eq!(TicTacToe::from_rows(&game.rows()), Ok(game));
    }

    #[test]
    fn gomoku_games_end(seed: u64, size in 5usize..=22, rule in 0..Rule::ALL.len()) {
        let options = GomokuOptions::new(size, Rule::ALL[rule]);
        let game = plays_to_the_end::<Gomoku>(options, seed);
        if let Status::Won(winner) = game.status() {
            prop_assert!(options.rule.wins(winner.into(), game.winning_line().len()));
        }
        prop_assert_eq!(Gomoku::from_rows(options, &game.rows()), Ok(game));
    }

    #[test]
    fn nim_games_end(seed: u64, heaps in prop::collection::vec(3u32..40, 1..5), min_take in 1u32..4, more in prop::option::of(0u32..4), misere: bool) {
        let game = plays_to_the_end::<Nim>(NimOptions { heaps, min_take, max_take: more.map(|n| min_take + n), misere }, seed);
        prop_assert_eq!(game.status() == Status::Won(game.turn()), misere);
    }

    #[test]
    fn any_text_is_a_move_on_the_board_or_an_error(text in "\\PC{0,3}|[a-zA-Z][0-9]{0,12}") {
        let game = Gomoku::new(GomokuOptions::default()).unwrap();
        if let Ok(cell) = game.parse_move(&text) {
            prop_assert!(game.legal_moves().contains(&cell));
        }
    }

    #[test]
    fn forbidden_points_match_the_rules_as_written(seed: u64, plies in 10usize..50) {
        let game = oracle::crowded_position(GomokuOptions::new(11, Rule::Renju), plies, &mut Rng::new(seed));
        for cell in game.empty_cells() {
            prop_assert_eq!(!game.lines().allows(cell, Colour::Black), oracle::is_forbidden(&game, cell), "{:?} {:#?}", cell, game.rows());
        }
    }
}

#[test]
fn tictactoe_has_255168_games() {
    fn games(game: TicTacToe) -> usize {
        game.legal_moves().iter().map(|cell| games(game.after(cell.index(3)))).sum::<usize>().max(1)
    }
    assert_eq!(games(TicTacToe::default()), 255_168);
}

#[test]
fn six_in_a_line_wins_only_where_the_rule_says() {
    let six = "c8 d8 e8 g8 h8 f8";
    let far = "a1 c1 e1 g1 o15";
    assert_eq!(gomoku(Rule::Freestyle, six, far).status(), Status::Won(Seat::First));
    assert_eq!(gomoku(Rule::Standard, six, far).status(), Status::Active);
    assert_eq!(gomoku(Rule::Renju, "a1 c1 e1 g1 o15 o1", six).status(), Status::Won(Seat::Second));
}

#[test]
fn caro_shuts_a_five_between_two_stones_and_not_at_the_edge() {
    for (black, white, caro, caro6) in [
        ("d8 e8 f8 g8 h8", "c8 i8 a1 a3", false, false),
        ("d8 e8 f8 g8 h8", "c8 j8 a1 a3", true, true),
        ("a8 b8 c8 d8 e8", "f8 a1 a3 a5", true, true),
        ("d8 e8 f8 h8 i8 g8", "c8 j8 a1 a3 a5", false, true),
        ("d8 e8 f8 h8 i8 g8", "o1 o3 a1 a3 a5", false, true),
    ] {
        assert_eq!(gomoku(Rule::Caro, black, white).status() != Status::Active, caro, "{black}");
        assert_eq!(gomoku(Rule::Caro6, black, white).status() != Status::Active, caro6, "{black}");
    }
}

#[test]
fn a_forbidden_move_is_refused_with_its_foul() {
    for (black, white, foul) in [
        ("g8 i8 h7 h9", "a1 c1 e1 g1", "two threes"),
        ("e8 g8 i8 k8", "a1 c1 e1 g1", "two fours"),
        ("e8 f8 g8 i8 j8", "a1 c1 e1 g1 o15", "an overline"),
    ] {
        let mut game = gomoku(Rule::Renju, black, white);
        let refusal = game.play(game.parse_move("h8").unwrap()).unwrap_err();
        assert!(matches!(refusal, MoveError::Forbidden { .. }) && refusal.to_string().contains(foul), "{refusal}");
    }
}

#[test]
fn a_composed_position_holds_any_stones_and_its_own_side_to_move() {
    let options = GomokuOptions::new(5, Rule::Freestyle);
    let rows = ["oooo.", ".....", ".....", ".....", "x...."];
    let mut game = Gomoku::composed(options, &rows, Seat::Second).unwrap();
    assert_ne!(game, Gomoku::composed(options, &rows, Seat::First).unwrap());
    game.play(Cell::new(0, 4)).unwrap();
    assert_eq!(game.status(), Status::Won(Seat::Second));
    assert_eq!(Gomoku::composed(options, &game.rows(), game.turn()), Ok(game));
    assert!(Gomoku::from_rows(options, &rows).is_err());
    let two_fives = Gomoku::composed(options, &["ooooo", ".....", ".....", ".....", "xxxxx"], Seat::First);
    assert!(two_fives.unwrap_err().to_string().contains("black through a1 and white through a5"));
}

#[test]
fn bad_setups_name_their_cause() {
    let nim = |heaps: &[u32], min_take, max_take| {
        Nim::new(NimOptions { heaps: heaps.to_vec(), min_take, max_take, misere: true }).unwrap_err().to_string()
    };
    assert!(nim(&[], 1, None).contains("heaps"));
    assert!(nim(&[1001], 1, None).contains("1001"));
    assert!(nim(&[9], 4, Some(2)).contains("max_take"));
    assert!(nim(&[2], 3, None).contains("nobody could move"));
    assert!(TicTacToe::from_rows(&["xx.", "...", "..."]).unwrap_err().to_string().contains("2 x and 0 o"));
    assert!(TicTacToe::from_rows(&["x..", "..", "..."]).unwrap_err().to_string().contains("rows[1]"));
}

#[test]
fn a_refusal_says_which_rule_the_move_breaks() {
    fn refusal<G: Game>(game: &G, name: &str) -> MoveError {
        let mv = game.parse_move(name).unwrap();
        game.clone().play(mv).unwrap_err()
    }
    let rows = [".......", ".......", "...x...", "..x.x..", "...x...", ".......", "......."];
    let renju = Gomoku::composed(GomokuOptions::new(7, Rule::Renju), &rows, Seat::First).unwrap();
    assert_eq!(refusal(&renju, "d4"), MoveError::Forbidden { cell: "d4".into(), foul: Foul::DoubleThree });
    assert_eq!(refusal(&renju, "c4").cause(), "c4 is taken");
    assert_eq!(refusal(&TicTacToe::from_rows(&["xxx", "oo.", "..."]).unwrap(), "a1"), MoveError::GameOver);

    let nim = Nim::new(NimOptions::default()).unwrap();
    assert_eq!(refusal(&nim, "a4"), MoveError::WrongCount { count: 4, heap: 0, stones: 10, least: 1, most: 3 });
    assert_eq!(refusal(&nim, "b1"), MoveError::NoSuchHeap { last: 0 });
    let pro = Tournament::new(TournamentOptions::new(GomokuOptions::default(), Opening::Pro)).unwrap();
    assert!(matches!(refusal(&pro, "a1"), MoveError::WrongStep { objection: Objection::NotDue, .. }));
}
