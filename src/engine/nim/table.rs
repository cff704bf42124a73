//! What a Nim model knows: one learned value for each position that a move can leave.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::Heaps;
use super::verdicts::Verdicts;
use crate::model_file::ModelFile;
use crate::rng::Rng;
use crate::rules::nim::MAX_HEAPS;
use crate::rules::{Game, Nim, NimOptions, Seat, SetupError, Take};

/// The most positions that a table holds.
pub(crate) const MAX_POSITIONS: u64 = 20_000;

/// The format's name and version. The rules follow, then each position's value and visits, all little-endian.
const HEADER: &[u8] = b"counterplay nim table 1\n";

/// Refuses heaps with more positions than a table holds.
pub(crate) fn check_learnable(heaps: &[u32]) -> Result<(), SetupError> {
    let positions = heaps.iter().fold(1u128, |product, &stones| product.saturating_mul(u128::from(stones) + 1));
    if positions > MAX_POSITIONS.into() {
        return Err(SetupError(format!(
            "heaps {heaps:?} make {positions} positions (the product of each heap plus one) and the learned agent \
             takes on at most {MAX_POSITIONS}; use smaller heaps, or play the agent perfect"
        )));
    }
    Ok(())
}

/// `max_take`, unless none of `heaps` is large enough for it to matter.
pub(crate) fn binding_max_take(rules: &NimOptions, heaps: &[u32]) -> Option<u32> {
    rules.max_take.filter(|most| heaps.iter().any(|stones| stones > most))
}

/// The values that a Nim agent has learned.
#[derive(Clone, Debug)]
pub struct Table {
    options: NimOptions,
    /// A position's number is the sum of each heap times its stride, so every move lowers it.
    strides: [usize; MAX_HEAPS],
    /// For each position, the value of leaving it to the opponent: from -1 for a loss to 1 for a win, and 0 if unknown.
    pub(crate) values: Vec<f64>,
    /// By position, how many training games passed through it.
    pub(crate) visits: Vec<u32>,
    verdicts: OnceLock<Verdicts>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options && self.values == other.values && self.visits == other.visits
    }
}

impl Table {
    /// A table that knows nothing yet, for valid rules.
    pub(crate) fn new(options: NimOptions) -> Result<Self, SetupError> {
        check_learnable(&options.heaps)?;
        let mut strides = [0; MAX_HEAPS];
        let mut positions = 1;
        for (stride, &stones) in strides.iter_mut().zip(&options.heaps).rev() {
            *stride = positions;
            positions *= stones as usize + 1;
        }
        Ok(Self {
            options,
            strides,
            values: vec![0.0; positions],
            visits: vec![0; positions],
            verdicts: OnceLock::new(),
        })
    }

    pub(crate) fn options(&self) -> &NimOptions {
        &self.options
    }

    pub(crate) fn heaps(&self, position: usize) -> Heaps {
        let mut stones = [0; MAX_HEAPS];
        let mut rest = position;
        for (stones, stride) in stones.iter_mut().zip(&self.strides[..self.options.heaps.len()]) {
            *stones = (rest / stride) as u32;
            rest %= stride;
        }
        Heaps::new(&stones[..self.options.heaps.len()])
    }

    /// The wins and losses that the values prove. The result is cached, so call this only after training.
    pub(crate) fn verdicts(&self) -> &Verdicts {
        self.verdicts.get_or_init(|| Verdicts::of(self))
    }

    /// The positions from which one move leaves `position`.
    pub(super) fn leading_to(&self, position: usize) -> impl Iterator<Item = usize> {
        let heaps = self.heaps(position);
        (0..heaps.len()).flat_map(move |heap| {
            let gone = self.options.heaps[heap] - heaps[heap];
            self.options.takes(gone).map(move |count| position + count as usize * self.strides[heap])
        })
    }

    /// Whether a game from the full heaps can come to `position`.
    pub(super) fn is_reachable(&self, position: usize) -> bool {
        let most = self.options.max_take.unwrap_or(u32::MAX);
        let can_go = |gone: u32| gone.div_ceil(most) <= gone / self.options.min_take;
        self.options.heaps.iter().zip(&*self.heaps(position)).all(|(full, left)| can_go(full - left))
    }

    /// The position with this number, ready for looking up its moves.
    pub(crate) fn at(&self, position: usize) -> TablePosition<'_> {
        TablePosition { table: self, heaps: self.heaps(position), strides: self.strides, position }
    }

    /// Finds `game` in the table, or returns `None` if its rules differ or its heaps are too large. Heaps that fit only
    /// in another order are matched largest to largest.
    pub(super) fn find(&self, game: &Nim) -> Option<TablePosition<'_>> {
        let heaps = Heaps::new(game.heaps());
        let sizes = &self.options.heaps;
        let fits = |slots: &[usize; MAX_HEAPS]| {
            heaps.iter().zip(slots).all(|(&stones, &slot)| stones <= sizes.get(slot).copied().unwrap_or(0))
        };
        let mut slots: [usize; MAX_HEAPS] = std::array::from_fn(|heap| heap);
        if !fits(&slots) {
            let largest_first = |heaps: &[u32]| {
                let mut order: [usize; MAX_HEAPS] = std::array::from_fn(|heap| heap);
                order.sort_by_key(|&heap| Reverse(heaps.get(heap)));
                order
            };
            for (heap, slot) in largest_first(&heaps).into_iter().zip(largest_first(sizes)) {
                slots[heap] = slot;
            }
        }
        let strides = slots.map(|slot| self.strides[slot]);
        let position = heaps.iter().zip(strides).map(|(&stones, stride)| stones as usize * stride).sum();
        (fits(&slots) && self.differing_rule(game.options()).is_none()).then_some(TablePosition {
            table: self,
            heaps,
            strides,
            position,
        })
    }

    /// The name of the first rule in which `other` differs, with the table's setting and `other`'s.
    fn differing_rule(&self, other: &NimOptions) -> Option<(&'static str, [String; 2])> {
        let both = [&self.options, other];
        let [own_limit, other_limit] = both.map(|rules| binding_max_take(rules, &self.options.heaps));
        if self.options.min_take != other.min_take {
            Some(("min_take", both.map(|rules| rules.min_take.to_string())))
        } else if own_limit != other_limit {
            Some(("max_take", both.map(|rules| rules.max_take.map_or("null".into(), |most| most.to_string()))))
        } else {
            (self.options.misere != other.misere).then(|| ("misere", both.map(|rules| rules.misere.to_string())))
        }
    }

    /// Refuses a position under other rules, or with larger heaps than the table was trained on.
    pub(crate) fn check_plays(&self, game: &Nim) -> Result<(), SetupError> {
        if let Some((rule, [trained, asked])) = self.differing_rule(game.options()) {
            return Err(SetupError(format!(
                "the model was trained with {rule} {trained} and this game has {rule} {asked}; \
                 set {rule} to {trained}, or train a model for these rules"
            )));
        }
        self.find(game).map(drop).ok_or_else(|| {
            SetupError(format!(
                "the model was trained on heaps {:?} and cannot play heaps {:?}; \
                 use heaps no larger than its own, or train a model on these",
                self.options.heaps,
                game.heaps()
            ))
        })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let NimOptions { heaps, min_take, max_take, misere } = &self.options;
        let rules = [*min_take, max_take.unwrap_or(0), u32::from(*misere), heaps.len() as u32];
        let mut bytes = HEADER.to_vec();
        bytes.extend(rules.iter().chain(heaps).flat_map(|number| number.to_le_bytes()));
        bytes.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(self.visits.iter().flat_map(|visits| visits.to_le_bytes()));
        bytes
    }

    /// Reads [`Self::to_bytes`], alone or in a model file.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SetupError> {
        Self::read(ModelFile::model_for(Nim::NAME, bytes)?).ok_or_else(|| {
            SetupError("this is not a Nim model, or is damaged or from a newer release; train it again".into())
        })
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let numbers = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect::<Vec<u32>>();
        let (rules, rest) = bytes.strip_prefix(HEADER)?.split_at_checked(16)?;
        let [min_take, max_take, misere, count] = numbers(rules).try_into().ok()?;
        let (heaps, rest) = rest.split_at_checked((count as usize).checked_mul(4)?)?;
        let heaps = numbers(heaps);
        let max_take = (max_take != 0).then_some(max_take);
        let rules = NimOptions { min_take, max_take, misere: misere != 0, ..NimOptions::default() };
        let game = Nim::from_heaps(rules, heaps.clone(), Seat::First).ok()?;

        let mut table = Self::new(NimOptions { heaps, ..game.options().clone() }).ok()?;
        let (values, visits) = rest.split_at_checked(8 * table.values.len())?;
        let whole = visits.len() == 4 * table.visits.len();
        table.values = values.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        table.visits = numbers(visits);
        (whole && table.values.iter().all(|value| value.abs() <= 1.0)).then_some(table)
    }
}

/// A position and where it lies in a table.
#[derive(Clone, Copy)]
pub(crate) struct TablePosition<'a> {
    table: &'a Table,
    pub heaps: Heaps,
    strides: [usize; MAX_HEAPS],
    position: usize,
}

impl TablePosition<'_> {
    /// The number of the position that a legal move leaves.
    pub(crate) fn after(&self, take: Take) -> usize {
        self.position - take.count as usize * self.strides[take.heap]
    }

    pub(crate) fn value(&self, take: Take) -> f64 {
        self.table.values[self.after(take)]
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Take> {
        self.heaps.moves(&self.table.options)
    }

    /// The value of the best move, or minus infinity if there is no move.
    pub(crate) fn best_value(&self) -> f64 {
        self.moves()
            .map(|take| self.value(take))
            .fold(f64::NEG_INFINITY, |best, value| if value > best { value } else { best })
    }

    /// Picks one of the moves that pass `test`, uniformly at random.
    pub(crate) fn draw(&self, rng: &mut Rng, test: impl Fn(Take) -> bool) -> Option<Take> {
        let passing = || self.moves().filter(|&take| test(take));
        passing().nth(rng.below(passing().count()))
    }

    /// The move with the highest value; `rng` settles ties.
    pub(crate) fn choice(&self, rng: &mut Rng) -> Option<Take> {
        let best = self.best_value();
        self.draw(rng, |take| self.value(take) == best)
    }
}
