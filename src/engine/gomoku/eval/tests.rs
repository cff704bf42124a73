use super::block::{COARSENING, GATED_SHIFT};
use super::shape::*;
use super::weights::*;
use super::*;
use crate::engine::gomoku::bench;
use crate::engine::gomoku::board::features::{FEATURE_LIMIT, feature_views};
use crate::rng::Rng;
use crate::rules::gomoku::oracle::crowded_position;
use crate::rules::{Cell, GomokuOptions, Rule};

const FORMAT_1: &[u8] = include_bytes!("../../../../tests/fixtures/network-format-1.bin");
const FORMAT_2: &[u8] = include_bytes!("../../../../tests/fixtures/network-format-2.bin");

/// The whole network from the stored weights, one number at a time.
struct Plain<'a> {
    weights: &'a NetworkWeights,
    layout: Layout,
    board: &'a Board,
}

impl Plain<'_> {
    fn at(&self, index: usize) -> i32 {
        self.weights.numbers[index].into()
    }

    /// The cells that `colour` sees from `point`, as bits below a leading 1, and whether any stone is in sight.
    fn ray(&self, point: Point, [down, right]: [i64; 2], colour: Colour) -> (usize, bool) {
        let board = self.board;
        let cell =
            |steps| Cell::checked(point.row() as i64 + down * steps, point.col() as i64 + right * steps, board.size());
        let cells: Vec<Point> = (1..=self.weights.shape.sight as i64).map_while(cell).map(Point::from).collect();
        let seen: Vec<_> = cells.iter().take_while(|&&cell| board.stone(cell) != Some(colour.other())).collect();
        let ray = seen.into_iter().rev().fold(1, |ray, &cell| 2 * ray + usize::from(!board.is_empty(cell)));
        (ray, cells.iter().any(|&cell| !board.is_empty(cell)))
    }

    fn channels(&self, point: Point) -> Vec<i32> {
        let Self { layout, board, .. } = self;
        let shape = self.weights.shape;
        let bias = |channel: usize| self.at(layout.cell_bias.start + channel / BLOCK * HALF + channel % HALF);
        let mut sums: Vec<i32> = (0..shape.channels).map(bias).collect();
        for (direction, [down, right]) in [[0, 1], [1, 0], [1, 1], [1, -1]].into_iter().enumerate() {
            for (side, colour) in [board.mover(), board.mover().other()].into_iter().enumerate() {
                let rays = [[down, right], [-down, -right]].map(|step| self.ray(point, step, colour));
                let (low, high) = (rays[0].0.min(rays[1].0), rays[0].0.max(rays[1].0));
                let view = high * (high - 1) / 2 + low - 1;
                for (channel, sum) in sums.iter_mut().enumerate().filter(|_| rays[0].1 || rays[1].1) {
                    let row = shape.first_row(channel / BLOCK, role(board.rule(), colour), direction) + view;
                    *sum += self.at(row * BLOCK + (channel + side * HALF) % BLOCK);
                }
            }
        }
        sums.into_iter().map(|sum| if board.is_empty(point) { sum.clamp(0, CELL_MAX.into()) } else { 0 }).collect()
    }

    fn cells(&self) -> Vec<Vec<i32>> {
        Cell::all(self.board.size()).map(|cell| self.channels(cell.into())).collect()
    }

    /// Six cells by six, from every third row and column.
    fn regions(&self, cells: &[Vec<i32>]) -> Vec<Vec<i32>> {
        let size = self.board.size();
        let starts = || (0..size - 3).step_by(3).filter(|_| self.weights.shape.has_regions);
        let region = |top: usize, left: usize| {
            let is_inside =
                |index: &usize| (top..top + 6).contains(&(index / size)) && (left..left + 6).contains(&(index % size));
            let channel = |channel: usize| {
                let sum: i32 = (0..cells.len()).filter(is_inside).map(|index| cells[index][channel]).sum();
                (sum / REGION_SCALE + self.at(self.layout.region_bias.start + channel)).clamp(0, REGION_MAX.into())
            };
            (0..self.weights.shape.channels).map(channel).collect()
        };
        starts().flat_map(|top| starts().map(move |left| region(top, left))).collect()
    }

    fn evaluate(&self) -> (Score, Vec<Rated>) {
        let Self { layout, board, .. } = self;
        let inputs = self.weights.shape.inputs();
        let units = self.weights.shape.hidden;
        let cells = self.cells();
        let regions = self.regions(&cells);
        let poolings = self.weights.shape.poolings();
        let pool = |input: usize| {
            let channel = input / BLOCK / poolings * BLOCK + input % BLOCK;
            let sum = |places: &[Vec<i32>]| places.iter().map(|place| place[channel]).sum::<i32>();
            if (input / BLOCK).is_multiple_of(poolings) { sum(&cells) / 2 } else { sum(&regions) }.min(32767)
        };
        let pooled: Vec<i32> = (0..inputs).map(pool).collect();
        let unit = |unit| {
            let sum: i32 =
                (0..inputs).map(|at| pooled[at] * self.at(layout.hidden_weights.start + at * units + unit)).sum();
            let bias = self.at(layout.hidden_bias.start + role(board.rule(), board.mover()) * units + unit);
            (sum.div_euclid(CELL_ONE / 2 * POOLING) + bias).clamp(0, HIDDEN_MAX)
        };
        let hidden: Vec<i32> = (0..units).map(unit).collect();
        let weighed =
            |first: usize, step: usize| (0..units).map(|at| hidden[at] * self.at(first + at * step)).sum::<i32>();
        let logit = self.at(layout.value_bias) * HEAD_ONE + weighed(layout.value_weights.start, 1);
        let worth = |input| {
            weighed(layout.policy_weights.start + input, inputs).div_euclid(HEAD_ONE)
                + self.at(layout.policy_bias.start + input)
        };
        let worth: Vec<i32> = (0..inputs).map(worth).collect();
        let rate = |point: Point| {
            let pull = |ago| self.at(layout.recency.start + recency_index(point, board.recent(ago), ago));
            let cell = &cells[point.row() * board.size() + point.col()];
            let side = board.size().div_ceil(3) - 1;
            let nearest = |at: usize| (0..side).min_by_key(|&first| (6 * first + 5).abs_diff(2 * at + 1)).unwrap();
            let region = regions.get(nearest(point.row()) * side + nearest(point.col()));
            let mut of_cell = 0;
            let mut of_region = 0;
            for channel in 0..cell.len() {
                let input = channel / BLOCK * poolings * BLOCK + channel % BLOCK;
                of_cell += cell[channel] * worth[input];
                if let Some(region) = region {
                    let coarse = (region[channel] + (1 << COARSENING) / 2) >> COARSENING;
                    of_cell += cell[channel] * ((coarse * self.at(layout.gates.start + channel)) >> GATED_SHIFT);
                    of_region += region[channel] * worth[input + BLOCK];
                }
            }
            let logit = of_cell.div_euclid(CELL_ONE) + of_region.div_euclid(CELL_ONE) + pull(0) + pull(1);
            Rated { point, rating: (logit * NAT).div_euclid(HEAD_ONE).clamp(-MAX_RATING, MAX_RATING) as i16 }
        };
        let value = (logit / HEAD_ONE * PER_LOGIT / HEAD_ONE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        (value, board.all_empty().map(rate).collect())
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)]
            .into_iter()
            .flatten(),
    );
    levels.push(Level::baseline());
    levels
}

fn random_weights(shape: &str, rng: &mut Rng) -> NetworkWeights {
    let shape: NetworkShape = shape.parse().unwrap();
    let layout = shape.layout();
    let mut real: Vec<f32> = (0..layout.length).map(|_| (rng.unit() as f32 - 0.5) * 0.6).collect();
    for bias in layout.cell_bias.chain(layout.region_bias) {
        real[bias] = -real[bias].abs();
    }
    NetworkWeights::quantised(shape, &real)
}

fn assert_every_level_matches_plain_arithmetic(network: &Network, weights: &NetworkWeights, seed: u64) {
    let mut rng = Rng::new(seed);
    let options = GomokuOptions::new([7, 15, 22, 5, 20][seed as usize % 5], Rule::ALL[rng.below(Rule::ALL.len())]);
    let mut board = Board::new(&crowded_position(options, rng.below(options.size), &mut rng));
    let mut evaluators: Vec<_> =
        levels().into_iter().map(|simd| Evaluator { simd, ..Evaluator::new(network, &board) }).collect();
    for _ in 0..5 {
        for _ in 0..3 {
            if board.ply() > 0 && rng.chance(0.4) {
                board.unmake();
            } else {
                board.make(rng.pick(&board.all_empty().collect::<Vec<_>>()).unwrap());
            }
        }
        if rng.chance(0.3) {
            evaluators.iter_mut().for_each(|evaluator| _ = evaluator.value(&board));
            board.hand_over();
        }
        let expected = Plain { weights, layout: weights.shape.layout(), board: &board }.evaluate();
        for evaluator in &mut evaluators {
            let mut moves: Vec<Rated> = board.all_empty().map(|point| Rated { point, rating: 0 }).collect();
            evaluator.rate(&board, &mut moves);
            assert_eq!((evaluator.value(&board), moves), expected, "{}, {:?}", weights.shape, evaluator.simd);
        }
    }
}

#[test]
fn every_simd_level_matches_plain_arithmetic_through_moves_and_undoing() {
    for seed in 0..6 {
        assert_every_level_matches_plain_arithmetic(&CHAMPION, &NetworkWeights::champion(), seed);
    }
}

#[test]
fn so_it_does_in_every_kind_of_shape() {
    let shapes =
        ["sight=4", "channels=128,hidden=64", "sight=5", "hidden=64,regions=0", "channels=256,regions=0,sight=4"];
    for (seed, shape) in (0..).zip(shapes) {
        let weights = random_weights(shape, &mut Rng::new(seed));
        assert_every_level_matches_plain_arithmetic(&Network::new(weights.clone()), &weights, seed);
    }
}

/// One evaluator is asked at the end of each line of moves along a row.
fn assert_lines_match_plain_arithmetic(lines: &[&[usize]]) {
    let weights = random_weights("regions=1", &mut Rng::new(1));
    let network = Network::new(weights.clone());
    let mut board = Board::new(&crowded_position(GomokuOptions::new(15, Rule::Freestyle), 0, &mut Rng::new(1)));
    let mut evaluator = Evaluator::new(&network, &board);
    for columns in lines {
        columns.iter().for_each(|&col| board.make(Point::new(7, col)));
        let mut moves: Vec<Rated> = board.all_empty().map(|point| Rated { point, rating: 0 }).collect();
        evaluator.rate(&board, &mut moves);
        let expected = Plain { weights: &weights, layout: weights.shape.layout(), board: &board }.evaluate();
        assert_eq!((evaluator.value(&board), moves), expected);
        columns.iter().for_each(|_| board.unmake());
    }
}

#[test]
fn two_stones_that_trade_colours_are_noticed() {
    assert_lines_match_plain_arithmetic(&[&[8, 7, 9], &[8, 9, 7]]);
}

#[test]
fn a_line_is_followed_afresh_after_another_has_taken_its_place() {
    assert_lines_match_plain_arithmetic(&[&[5, 6, 7, 8], &[7, 6, 5, 8, 9], &[7, 6], &[3], &[7, 6, 5, 8, 9]]);
}

#[test]
fn a_file_of_format_1_lends_freestyles_weights_to_standard_and_caro() {
    assert!(FORMAT_1.starts_with(b"counterplay gomoku network 1\n"));
    let weights = NetworkWeights::from_bytes(FORMAT_1).unwrap();
    let lines = |rule| &weights.numbers[weights.shape.role_lines(0, role(rule, Colour::Black))];
    for rule in Rule::ALL {
        assert_eq!(lines(rule) == lines(Rule::Freestyle), rule != Rule::Renju, "{rule}");
    }
}

#[test]
fn every_feature_has_a_row_of_its_own() {
    assert!(feature_views(5).len() <= FEATURE_LIMIT);
}

#[test]
fn a_released_file_that_names_no_sight_gives_the_values_that_it_always_gave() {
    assert!(FORMAT_2.starts_with(b"counterplay gomoku network 2\nchannels=64,hidden=32,regions=1\n"));
    let network = Network::new(NetworkWeights::from_bytes(FORMAT_2).unwrap());
    let boards = bench::positions().map(|game| Board::new(&game));
    let values: Vec<Score> = boards.map(|board| Evaluator::new(&network, &board).value(&board)).collect();
    assert_eq!(values, [336, 108, 382, -216, 280, 25, 62, 526]);
}

#[test]
fn a_file_states_its_shape_and_the_largest_is_under_13_mb() {
    let weights = random_weights("channels=256,hidden=64,regions=1", &mut Rng::new(0));
    let bytes = weights.to_bytes();
    assert!(bytes.starts_with(b"counterplay gomoku network 2\nchannels=256,hidden=64,regions=1,sight=5\n"));
    assert!(bytes.len() < 13_000_000);
    assert_eq!(NetworkWeights::from_bytes(&bytes), Ok(weights));
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let whole = NetworkWeights::champion().to_bytes();
    let cases: [(&[u8], &str); 8] = [
        (b"", "not a network"),
        (b"0 15 renju 0.5 h8", "not a network"),
        (&FORMAT_1[..FORMAT_1.len() - 2], "cut short"),
        (&FORMAT_1[..100], "cut short"),
        (&whole[..whole.len() - 1], "cut short"),
        (b"counterplay gomoku network 2\r\nchannels=64\r\n", "as binary"),
        (b"counterplay gomoku network 3\n", "newer"),
        (b"counterplay gomoku network 2\nchannels=1024\n", "newer"),
    ];
    for (bytes, cause) in cases {
        assert!(NetworkWeights::from_bytes(bytes).unwrap_err().contains(cause), "{cause}");
    }
}
