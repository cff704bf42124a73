use super::oracle::Referee;
use super::*;
use crate::rng::Rng;

fn options(opening: Opening) -> TournamentOptions {
    TournamentOptions::new(GomokuOptions::new(15, Rule::Renju), opening)
}

fn after(options: TournamentOptions, steps: &str) -> Tournament {
    let mut game = Tournament::new(options).unwrap();
    for name in steps.split_whitespace() {
        game.play(game.parse_move(name).unwrap()).unwrap();
    }
    game
}

fn sorted(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.into_iter().collect();
    names.sort();
    names
}

#[test]
fn every_protocol_matches_its_rules_as_written() {
    let mut twins = 0;
    for seed in 0..240 {
        let opening = Opening::ALL[seed % 8];
        let size = if opening.has_passes() { 15 } else { [9, 11, 15, 21][seed / 8 % 4] };
        let referee = Referee::play(opening, size, Rng::new(seed as u64));
        let mut game = after(TournamentOptions { size, ..options(opening) }, "");
        for moment in &referee.moments {
            assert_eq!(game.turn().index(), moment.seat, "{opening} {moment:?}");
            assert_eq!(game.phase().name(), moment.phase);
            assert_eq!(game.seat_of(Colour::Black).index(), moment.black_seat);
            let legal = game.legal_moves();
            assert_eq!(sorted(legal.iter().map(|&step| game.move_name(step))), sorted(moment.legal.clone()));
            for step in Cell::all(size).map(Step::Cell).chain(Step::words()).filter(|step| !legal.contains(step)) {
                let mut tried = game.clone();
                assert!(tried.play(step).is_err() && tried == game, "{step:?} at {moment:?}");
            }
            twins += usize::from(moment.phase == "offer" && legal.len() + game.offers().len() < 221);
            game.play(game.parse_move(&moment.played.to_uppercase()).unwrap()).unwrap();
        }
        assert_eq!(game.phase(), Phase::Play);
        assert_eq!(game.seat_of(Colour::Black).index(), referee.black_seat);
        assert_eq!(game.colour_of(game.turn()), game.position().mover());
        assert!(game.offers().is_empty());
        for colour in Colour::BOTH {
            let stones = game.position().stones().filter(|stone| stone.1 == colour);
            assert_eq!(sorted(stones.map(|(cell, _)| cell.name(size))), referee.stones(colour == Colour::Black));
        }
    }
    assert!(twins > 10, "only {twins} offers had a twin");
}

#[test]
fn a_wrong_step_is_refused_with_what_is_expected() {
    let four_stones = "h8 black h9 black h10 white h7";
    for (opening, steps, wrong, said) in [
        (Opening::Pro, "", "a1", "seat 0 must place stone 1, which is black, on the centre, h8"),
        (Opening::LongPro, "h8 h9", "k8", "stone 3, which is black, outside the central 7×7, e5 to k11"),
        (Opening::Swap2, "h8 h9 c3", "d4", "seat 1 must choose black or white, or say place2"),
        (Opening::Swap2, "h8 h9 c3", "swap", "\"swap\" is not a step; seat 1 must choose"),
        (Opening::Swap, "h8 h9 c3", "place2", "place2 is not allowed now; seat 1 must choose black or white"),
        (Opening::Soosyrv8, "h8 h9 h10 white a1", "declare9", "declare1 to declare8"),
        (Opening::Soosyrv8, "h8 h9 h10 white a1 declare2 black b2 c3", "pass", "pick one of the offers b2, c3"),
        (Opening::Taraguchi10, &format!("{four_stones} offer g8"), "i8", "is the offer g8 turned or flipped"),
        (Opening::Taraguchi10, &format!("{four_stones} offer g8"), "g8", "name a cell as offer 2 of 10"),
        (Opening::None, "h8 h9 h10", "pass", "without the option passes"),
    ] {
        let mut game = after(options(opening), steps);
        let refusal = game.parse_move(wrong).and_then(|step| game.play(step)).unwrap_err().to_string();
        assert!(refusal.contains(said), "{refusal}");
    }
}

#[test]
fn a_protocol_needs_its_board() {
    for (opening, size, rule, said) in [
        (Opening::Pro, 5, Rule::Standard, "odd size from 7"),
        (Opening::LongPro, 7, Rule::Standard, "odd size from 9"),
        (Opening::Pro, 20, Rule::Standard, "not 20"),
        (Opening::Soosyrv8, 15, Rule::Standard, "needs rule renju"),
        (Opening::Taraguchi10, 19, Rule::Renju, "size 15"),
    ] {
        let refusal = Tournament::new(TournamentOptions::new(GomokuOptions::new(size, rule), opening)).unwrap_err();
        assert!(refusal.to_string().contains(said), "{refusal}");
    }
    let one_stone = after(options(Opening::None), "h8").position;
    assert!(Tournament::from_position(options(Opening::Swap), one_stone).is_err());
}

#[test]
fn the_winner_is_the_seat_that_holds_the_colour() {
    let game = after(options(Opening::Swap2), "h8 a1 i8 black a3 j8 a5 k8 a7 l8");
    assert_eq!(game.status(), Status::Won(Seat::Second));
    assert_eq!(game.winning_line().len(), 5);
    assert!(game.legal_moves().is_empty());
}

#[test]
fn passes_come_after_three_stones_and_two_in_a_row_draw() {
    let options = TournamentOptions { passes: true, ..options(Opening::None) };
    assert!(after(options, "h8 h9").play(Step::Pass).unwrap_err().to_string().contains("three stones"));
    let mut game = after(options, "h8 h9 c3 pass m3 pass");
    assert_eq!(game.legal_moves().last(), Some(&Step::Pass));
    assert!(game.play(Step::Cell(Cell::PASS)).is_err());
    game.play(Step::Pass).unwrap();
    assert_eq!(game.status(), Status::Drawn);
    assert!(game.ended_by_passes() && game.legal_moves().is_empty());
}

#[test]
fn black_with_only_forbidden_points_draws_or_must_pass() {
    let board = GomokuOptions::new(6, Rule::Renju);
    let rows = ["xxx.xx", "xoxoxo", "oxxoox", "xoooxo", "oxxoox", "xoxxxo"];
    let position = Gomoku::composed(board, &rows, Seat::First).unwrap();
    assert_eq!(Tournament::from(position.clone()).status(), Status::Drawn);
    let mut game = Tournament::from_position(TournamentOptions { passes: true, ..board.into() }, position).unwrap();
    assert_eq!(game.legal_moves(), [Step::Pass]);
    game.play(Step::Pass).unwrap();
    game.play(game.parse_move("d6").unwrap()).unwrap();
    assert_eq!(game.status(), Status::Won(Seat::Second));
}
