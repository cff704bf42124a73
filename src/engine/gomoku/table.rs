//! The transposition table, shared between threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::board::Point;
use super::score::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub best: Point,
    pub score: Score,
    /// The evaluation without search.
    pub estimate: Score,
    /// The depth of the search that gave `score`, from 0 to 4095.
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the true score is at least `score`.
    pub fn is_lower(self) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact)
    }

    pub fn is_upper(self) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact)
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.estimate as u16) << 16
            | (self.best.index() as u64) << 32
            | (self.bound as u64) << 42
            | (self.depth.clamp(0, 4095) as u64) << 44
            | u64::from(age) << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            score: (data as i16).into(),
            estimate: ((data >> 16) as i16).into(),
            best: Point::from_index((data >> 32) as usize),
            bound: match (data >> 42) % 4 {
                0 => Bound::None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            depth: (data >> 44) as i32 % 4096,
        }
    }
}

/// The whole hash is kept, xored with the data, so that neither a collision nor a torn write passes for a proof.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

#[derive(Default)]
pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// Starts a search with nothing remembered, in `bytes` rounded down to a power of two.
    pub fn reset(&mut self, bytes: usize) {
        self.buckets.clear();
        let buckets = Self::buckets_in(bytes);
        if buckets > self.buckets.capacity() {
            // Freed first, so that the old and the new table never count against memory together.
            self.buckets = Vec::new();
            self.buckets.reserve_exact(buckets);
        }
        self.buckets.resize_with(buckets, Bucket::default);
        self.age = 0;
    }

    /// Starts a search that builds on the earlier ones, unless the table has to grow to `bytes`.
    pub fn carry_on(&mut self, bytes: usize) {
        if Self::buckets_in(bytes) > self.buckets.len() {
            self.reset(bytes);
        }
        self.age = self.age.wrapping_add(1);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    fn buckets_in(bytes: usize) -> usize {
        1 << (bytes / size_of::<Bucket>()).max(1).ilog2()
    }

    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[hash as usize & (self.buckets.len() - 1)]
    }

    /// Starts loading the bucket of `hash` while the move that leads there is made.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        #[cfg(target_arch = "x86_64")]
        {
            fearless_simd::kernel!(
                #[inline]
                fn load(sse2: Sse2, bucket: &Bucket) {
                    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                    _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
                }
            );
            if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
                load(sse2, self.bucket(hash));
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(self.bucket(hash).0[0].data.load(Relaxed));
    }

    pub fn probe(&self, hash: u64) -> Option<Entry> {
        self.bucket(hash).0.iter().find_map(|slot| {
            let data = slot.data.load(Relaxed);
            (slot.check.load(Relaxed) ^ data == hash).then(|| Entry::unpack(data))
        })
    }

    /// Replaces the same position, or else the oldest and shallowest entry of the bucket.
    pub fn store(&self, hash: u64, entry: Entry) {
        let worth = |slot: &&Slot| match slot.data.load(Relaxed) {
            data if slot.check.load(Relaxed) ^ data == hash => i32::MIN,
            0 => i32::MIN + 1,
            data => Entry::unpack(data).depth - 128 * i32::from(self.age.wrapping_sub((data >> 56) as u8)),
        };
        if let Some(slot) = self.bucket(hash).0.iter().min_by_key(worth) {
            let data = entry.pack(self.age);
            slot.check.store(hash ^ data, Relaxed);
            slot.data.store(data, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_hash() {
        let mut table = TranspositionTable::default();
        table.reset(64);
        let entry =
            Entry { best: Point::new(21, 21), score: -29_990, estimate: -4000, depth: 4095, bound: Bound::Upper };
        table.store(7, entry);
        (8..20).for_each(|hash| table.store(hash, Entry { depth: 1, ..entry }));
        assert_eq!(table.probe(7), Some(entry));
        assert_eq!(table.probe(7 | 1 << 63), None);
    }
}
