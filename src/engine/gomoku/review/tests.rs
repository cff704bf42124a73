use super::*;
use crate::engine::review::tests::{after, assert_sound, loser_of};
use crate::engine::review::{FaultKind, Judgement, Review};
use crate::engine::{Agent, Level, Limits};
use crate::language::english;
use crate::rng::Rng;
use crate::rules::{GomokuOptions, Opening, Rule, Seat, Step, Tournament, TournamentOptions};

const NODES: u64 = 60_000;
static NEVER: AtomicBool = AtomicBool::new(false);

fn empty(rule: Rule) -> Gomoku {
    Gomoku::new(GomokuOptions::new(15, rule)).unwrap()
}

fn parse<G: Game>(game: &G, moves: &str) -> Vec<G::Move> {
    moves.split_whitespace().map(|name| game.parse_move(name).unwrap()).collect()
}

fn review(start: &Gomoku, moves: &[Cell], nodes: u64) -> Review<Cell> {
    let review = Review::new(Search::new().judge_moves(start, moves, nodes, &NEVER), loser_of(&after(start, moves)));
    assert_sound(start, moves, &review);
    review
}

fn last_move(moves: &str, nodes: u64) -> ReviewedMove<Cell> {
    let start = empty(Rule::Freestyle);
    review(&start, &parse(&start, moves), nodes).moves.pop().unwrap()
}

fn seeded_game(start: &Gomoku, levels: [u8; 2], seed: u64) -> Vec<Cell> {
    let mut search = Search::new();
    let mut game = start.clone();
    let mut rng = Rng::new(seed);
    let next = || {
        let limits = Limits { level: Level::new(levels[game.turn().index()])?, ..Limits::nodes(NODES) };
        let mv = search.decide(&game, &limits, &NEVER, &mut rng)?.mv;
        game.play(mv).ok().map(|()| mv)
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn each_kind_of_fault_is_named_and_shown() {
    for (moves, kind, judgement, sentence) in [
        ("h8 a2 i8 a3 j8 a4 k8 a5 o15", FaultKind::MissedWin, Judgement::Blunder, "Misses five in a row at "),
        ("h8 a1 i8 a3 j8 a5 c12", FaultKind::MissedWin, Judgement::Mistake, "makes an open four with h8, i8, j8."),
        ("h8 h9 i8 i9 g9 j9 k9 g10 a1", FaultKind::MissedWin, Judgement::Blunder, "Misses a forced win within "),
        ("h8 i9 g8 h10 i8 j8 f8 e8 a1", FaultKind::MissedBlock, Judgement::Blunder, "open three h10, i9, j8 unblocked"),
        ("h8 h9 a1", FaultKind::GaveUpGround, Judgement::Blunder, "chance of winning is "),
        ("h8 h9 i8 i9 j8 j9 k8 k9 a1", FaultKind::MissedWin, Judgement::Blunder, "Now white wins instead, with five"),
        ("h8 a1 h9 a15 h10 o1", FaultKind::MissedBlock, Judgement::Mistake, "white would have held out longer by"),
        ("h8 h9 i8 i9 j8 g8 k8 a1", FaultKind::MissedBlock, Judgement::Mistake, "so black can make five at l8; white"),
    ] {
        let judged = last_move(moves, NODES);
        let text = english(&judged.why);
        assert!(text.contains(sentence), "{moves}: {text}");
        assert_eq!((judged.fault.unwrap().kind, judged.judgement), (kind, judgement), "{moves}: {text}");
    }
}

#[test]
fn a_four_left_unblocked_and_a_five_passed_over_are_found_with_no_nodes() {
    let fault = last_move("h8 g8 h9 a1 h10 h11 h7 o15", 0).fault.unwrap();
    let block = parse(&empty(Rule::Freestyle), "h6");
    assert_eq!((fault.kind, fault.better(), &fault.line), (FaultKind::MissedBlock, block[0], &block));
    assert_eq!(last_move("h8 a2 i8 a3 j8 a4 k8 a5 o15", 0).fault.unwrap().kind, FaultKind::MissedWin);
}

#[test]
fn the_losing_move_is_decisive_and_later_ones_are_no_faults() {
    let start = empty(Rule::Freestyle);
    let review = review(&start, &parse(&start, "h8 h9 i8 i10 j8 a1 k8 o14 l8"), NODES);
    let ply = review.decisive_ply.unwrap();
    assert!([1, 3, 5].contains(&ply));
    assert!(review.moves[7..].iter().all(|judged| judged.fault.is_none()));
    assert_eq!((review.moves[8].judgement, review.moves[8].outcome), (Judgement::Best, Some(Outcome::Win)));
}

#[test]
fn a_resignation_in_an_open_position_has_no_decisive_move() {
    let start = empty(Rule::Freestyle);
    for moves in ["a1 o15", ""] {
        let judged = Search::new().judge_moves(&start, &parse(&start, moves), 5000, &NEVER);
        assert_eq!(Review::new(judged, Some(Seat::First)).decisive_ply, None);
    }
}

#[test]
fn reviews_repeat_and_their_proofs_stand_under_every_rule() {
    let mut search = Search::new();
    for (seed, rule) in (0..).zip(Rule::ALL) {
        let start = empty(rule);
        let moves = seeded_game(&start, [2, 5], seed);
        let first = review(&start, &moves, NODES);
        assert_eq!(search.judge_moves(&start, &moves, NODES, &NEVER), first.moves);
        for (ply, judged) in first.moves.iter().enumerate().filter(|(_, judged)| judged.outcome.is_some()) {
            let next = after(&start, &moves[..=ply]);
            let Some(answer) = search.decide(&next, &Limits::nodes(20_000), &NEVER, &mut Rng::new(0)) else { continue };
            assert_ne!(answer.evaluation.outcome, judged.outcome, "{judged:?} in {:#?}", next.rows());
        }
    }
}

#[test]
fn a_stopped_review_is_the_first_glance_and_still_sound() {
    for (seed, rule) in (0..10).zip(Rule::ALL.into_iter().cycle()) {
        let start = empty(rule);
        let moves = seeded_game(&start, [1, 3], seed);
        // The ends of proofs depend on the size of the table, so this one is as small as that of a review of no nodes.
        let stopped = Search::with_memory(256_000).judge_moves(&start, &moves, u64::MAX / 2, &AtomicBool::new(true));
        let verdicts = |judged: &[ReviewedMove<Cell>]| -> Vec<_> {
            judged.iter().map(|judged| (judged.judgement, judged.win_probability, judged.fault.clone())).collect()
        };
        assert_eq!(verdicts(&stopped), verdicts(&review(&start, &moves, 0).moves));
    }
}

#[test]
fn a_long_game_with_too_few_nodes_to_set_up_a_search_gets_only_the_glance() {
    let start = Gomoku::new(GomokuOptions::new(22, Rule::Freestyle)).unwrap();
    let of = |side| Cell::all(22).filter(move |cell| (cell.col / 2 + cell.row) % 2 == side);
    let moves: Vec<Cell> = of(0).zip(of(1)).flat_map(<[Cell; 2]>::from).take(480).collect();
    let hasty = review(&start, &moves, Search::review_nodes(Duration::from_millis(1)));
    let chances = |review: &Review<Cell>| review.moves.iter().map(|judged| judged.win_probability).collect::<Vec<_>>();
    assert_eq!(chances(&hasty), chances(&review(&start, &moves, 0)));
    assert!(hasty.moves[100..].iter().all(|judged| !judged.why.key().starts_with("gomoku.")));
}

#[test]
fn few_random_moves_are_praised_and_the_loser_is_shown_a_fault() {
    let start = empty(Rule::Freestyle);
    let mut blind = Vec::new();
    for seed in 0..5 {
        let (mut game, mut rng, mut moves) = (start.clone(), Rng::new(seed), Vec::new());
        let limits = Limits { level: Level::new(3).unwrap(), ..Limits::nodes(NODES) };
        while let Some(decision) = Search::new().decide(&game, &limits, &NEVER, &mut rng) {
            let mv = if game.turn() == Seat::First { decision.mv } else { rng.pick(&game.legal_moves()).unwrap() };
            game.play(mv).unwrap();
            moves.push(mv);
        }
        blind.extend(review(&start, &moves, NODES).moves.into_iter().skip(1).step_by(2).map(|judged| judged.judgement));
    }
    let praised = blind.iter().filter(|judgement| matches!(judgement, Judgement::Best | Judgement::Good));
    assert!(5 * praised.count() < blind.len(), "{blind:?}");
}

#[test]
fn the_decisive_move_is_the_fault_that_threw_away_the_last_real_chance() {
    let start = empty(Rule::Freestyle);
    let moves = parse(&start, "g8 f9 h9 f7 f8 h8 e7 d6 g10 g9 f10 d9 e9 e8 g6 d8 d10 g7 e10 h10 c10");
    assert_eq!(review(&start, &moves, 5 * NODES).decisive_ply, Some(7));
}

#[test]
fn a_line_in_a_sentence_ends_in_five_or_says_that_it_goes_on() {
    let mut seen = [false; 2];
    for seed in 0..4 {
        let start = empty(Rule::Freestyle);
        let moves = seeded_game(&start, [2, 1], seed);
        for (ply, judged) in review(&start, &moves, NODES).moves.iter().enumerate() {
            let args = serde_json::json!(judged.why)["args"].take();
            let Some(line) = args["line"].as_array() else { continue };
            let line: Vec<Cell> = line.iter().map(|name| start.parse_move(name.as_str().unwrap()).unwrap()).collect();
            let is_whole = loser_of(&after(&after(&start, &moves[..=ply]), &line)).is_some();
            assert_eq!(english(&judged.why).contains("and so on"), !is_whole);
            seen[usize::from(is_whole)] = true;
        }
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_better_move_is_given_a_reason_or_none() {
    let text = english(&last_move("a1", NODES).why);
    assert!(text.starts_with("Gives up ground") && !text.contains("The point of"), "{text}");
}

#[test]
fn a_bad_offer_is_a_fault_even_after_another() {
    let board = GomokuOptions::new(15, Rule::Renju);
    let start = Tournament::new(TournamentOptions::new(board, Opening::Soosyrv8)).unwrap();
    let steps = parse(&start, "h8 i8 h9 white h7 declare8 black j8 a3 a5");
    let review = Search::new().review(&start, &steps, None, 4 * NODES, &NEVER);
    assert!(review.moves[8..].iter().all(|judged| judged.fault.is_some()), "{:?}", &review.moves[8..]);
}

#[test]
fn a_set_up_that_is_lost_has_no_decisive_move() {
    let rows = [".......", ".......", ".xxxx..", ".......", ".......", ".......", "......."];
    let start = Gomoku::composed(GomokuOptions::new(7, Rule::Freestyle), &rows, Seat::Second).unwrap();
    let review = review(&start, &parse(&start, "a5 f5"), 1000);
    assert_eq!((review.decisive_ply, review.moves[0].judgement), (None, Judgement::Lost));
    assert_eq!(review.accuracy(Seat::Second), None);
}

#[test]
fn seats_follow_the_opening_and_passes_are_judged() {
    let options =
        TournamentOptions { passes: true, ..TournamentOptions::new(GomokuOptions::default(), Opening::Swap2) };
    let start = Tournament::new(options).unwrap();
    let review = |steps: &str| {
        let steps = parse(&start, steps);
        let review = Search::new().review(&start, &steps, loser_of(&after(&start, &steps)), NODES, &NEVER);
        assert_sound(&start, &steps, &review);
        review
    };
    let lost = review("h8 h9 i8 black g8 j8 a1 k8 pass l8");
    assert!(lost.moves[..4].iter().all(|judged| judged.why.key().starts_with("opening.")));
    let fault = lost.moves[8].fault.as_ref().unwrap();
    assert_eq!((lost.moves[8].mv, lost.moves[8].seat, fault.kind), (Step::Pass, Seat::First, FaultKind::MissedBlock));
    assert_eq!(lost.moves[lost.decisive_ply.unwrap()].seat, Seat::First);
    assert_eq!(review("h8 h9 i8 white pass pass").moves[5].outcome, Some(Outcome::Draw));
    assert_eq!(review("h8 h9").moves.len(), 2);
}

#[test]
fn a_stone_in_the_corner_is_a_fault_even_where_the_chance_cannot_fall_any_further() {
    for rule in Rule::ALL {
        for moves in ["h8 a1 h9 a15", "h8 a1 i9 a15"] {
            let start = empty(rule);
            let judged = review(&start, &parse(&start, moves), 50_000).moves.pop().unwrap();
            assert!(![Judgement::Best, Judgement::Good].contains(&judged.judgement), "{rule} {moves}: {judged:?}");
        }
    }
}

#[test]
fn no_move_is_praised_whose_sentence_says_that_it_loses() {
    let start = empty(Rule::Freestyle);
    let moves = "g9 h8 f8 h10 g7 e9 h7 f7 e10 g8 e6 j8 i8 g6 i9 i10 h9 j9 j7 g10 j10 i7 h5 h11 g12 d9 e8 c9 b9 d8 d7 c8 \
                 c7 k9 h6 e7 b10";
    for nodes in [500, 15_000] {
        for judged in review(&start, &parse(&start, moves), nodes).moves {
            let is_praised = [Judgement::Best, Judgement::Good].contains(&judged.judgement);
            assert!(!(is_praised && english(&judged.why).contains("wins first")), "{judged:?}");
        }
    }
}
