use super::*;
use crate::rules::gomoku::oracle::{crowded_position, is_forbidden};
use crate::rules::{Cell, Game, GomokuOptions, Status};

fn positions(count: u64) -> impl Iterator<Item = Gomoku> {
    (0..count).map(|seed| {
        let mut rng = Rng::new(seed);
        let options = GomokuOptions::new([5, 8, 11, 15, 22][rng.below(5)], Rule::ALL[seed as usize % Rule::ALL.len()]);
        crowded_position(options, 4 + rng.below(40), &mut rng)
    })
}

fn after(game: &Gomoku, cell: Cell) -> Option<Gomoku> {
    let mut next = game.clone();
    next.play(cell).ok().map(|()| next)
}

fn fives(game: &Gomoku, colour: Colour) -> Vec<Cell> {
    game.empty_cells().filter(|&cell| game.makes_five(cell, colour)).collect()
}

/// The cells, forbidden or not, on which a stone of the mover's leaves the opponent no five.
fn blocks(game: &Gomoku) -> Vec<Cell> {
    let opponent = game.mover().other();
    let threatened = fives(game, opponent);
    let stops_all = |&cell: &Cell| {
        let stones = game.stones().chain([(cell, game.mover())]);
        let next = Gomoku::from_stones(*game.options(), stones, opponent).unwrap();
        threatened.iter().all(|&five| five == cell || !next.makes_five(five, opponent))
    };
    let is_close = |cell: &Cell| threatened.iter().any(|&five| Point::from(*cell).way_to(five.into(), 6).is_some());
    game.empty_cells().filter(is_close).filter(stops_all).collect()
}

fn is_unstoppable(game: &Gomoku) -> bool {
    !fives(game, game.mover().other()).is_empty() && blocks(game).is_empty()
}

fn snapshot(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let cell = |point| (point, board.keys(point), Colour::BOTH.map(|colour| board.threat(point, colour)));
    (
        board.hash(),
        board.threat_kinds,
        board.threats,
        board.near().collect::<Vec<_>>(),
        board.all_empty().map(cell).collect::<Vec<_>>(),
    )
}

#[test]
fn making_and_unmaking_match_a_board_built_afresh() {
    for game in positions(60) {
        let mut board = Board::new(&game);
        let mut rng = Rng::new(1);
        let mut line = vec![game];
        for _ in 0..30 {
            let game = line.last().unwrap();
            if line.len() > 1 && (game.status() != Status::Active || rng.chance(0.4)) {
                line.pop();
                board.unmake();
            } else {
                let cell = rng.pick(&game.legal_moves()).unwrap();
                line.push(after(game, cell).unwrap());
                board.make(cell.into());
            }
            assert_eq!(snapshot(&board), snapshot(&Board::new(line.last().unwrap())));
        }
    }
}

#[test]
fn threats_match_counting_the_ways_to_five() {
    for game in positions(150) {
        let board = Board::new(&game);
        let mover = game.mover();
        let old_fives = fives(&game, mover);
        assert_eq!(board.at_least(mover, Threat::Five).map(Cell::from).collect::<Vec<_>>(), old_fives);
        assert_eq!(board.has(mover, Threat::Five), !old_fives.is_empty());
        for cell in board.near().map(Cell::from).filter(|_| old_fives.is_empty()) {
            let Some(next) = after(&game, cell).filter(|next| next.status() == Status::Active) else { continue };
            let threat = board.threat(cell.into(), mover);
            assert_eq!(!fives(&next, mover).is_empty(), threat >= Threat::Four, "{cell:?} in {:#?}", game.rows());
            assert_eq!(is_unstoppable(&next), threat == Threat::OpenFour, "{cell:?} in {:#?}", game.rows());
        }
        assert!(board.far().all(|point| board.threat(point, mover) == Threat::None));
    }
}

#[test]
fn the_blocks_of_a_four_in_caro_are_all_that_stop_it() {
    let mut by_number = [0; 3];
    for seed in 0..1500 {
        let options = GomokuOptions::new(9, [Rule::Caro, Rule::Caro6][seed % 2]);
        let game = crowded_position(options, 15 + seed % 24, &mut Rng::new(seed as u64));
        if !fives(&game, game.mover()).is_empty() || fives(&game, game.mover().other()).is_empty() {
            continue;
        }
        let situation = Board::new(&game).situation();
        let mut found: Vec<Cell> = situation.blocks().iter().map(|&block| block.into()).collect();
        found.sort();
        assert_eq!(found, blocks(&game), "{:#?}", game.rows());
        assert_eq!(found.is_empty(), situation == Situation::Loses);
        by_number[found.len()] += 1;
    }
    assert!(by_number.iter().all(|&tried| tried >= 10), "{by_number:?}");
}

#[test]
fn forbidden_points_match_the_rules_as_written() {
    let mut forbidden = 0;
    for seed in 0..300 {
        let game =
            crowded_position(GomokuOptions::new(9, Rule::Renju), 16 + 2 * (seed % 14), &mut Rng::new(seed as u64));
        let mut board = Board::new(&game);
        for cell in game.empty_cells().filter(|_| game.mover() == Colour::Black) {
            let expected = is_forbidden(&game, cell);
            assert_eq!(!board.allows(cell.into()), expected, "{cell:?} in {:#?}", game.rows());
            forbidden += usize::from(expected);
        }
    }
    assert!(forbidden > 200, "only {forbidden} forbidden points were tried");
}

#[test]
fn every_move_outside_the_defences_loses_to_an_open_four() {
    let mut threatened = 0;
    for game in positions(900).filter(|game| game.size() <= 11) {
        let mut board = Board::new(&game);
        if board.situation() != Situation::Threatened {
            continue;
        }
        threatened += 1;
        let defences = board.defences();
        for cell in game.legal_moves().into_iter().filter(|&cell| !defences.contains(cell.into())) {
            let next = after(&game, cell).unwrap();
            let wins = |four| {
                after(&next, four).is_some_and(|next| is_unstoppable(&next) && fives(&next, game.mover()).is_empty())
            };
            assert!(next.empty_cells().any(wins), "{cell:?} defends {:#?}", game.rows());
        }
    }
    assert!(threatened > 20, "only {threatened} positions were tried");
}
