use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

use data_encoding::{Encoding, Specification};
use serde::{Serialize, Serializer};

/// Crockford's base 32, whose text sorts as its bytes do. Capitals are read too.
static BASE_32: LazyLock<Encoding> = LazyLock::new(|| {
    const LETTERS: &str = "abcdefghjkmnpqrstvwxyz";
    let mut base = Specification::new();
    base.symbols = format!("0123456789{LETTERS}");
    base.translate.from = LETTERS.to_uppercase();
    base.translate.to = LETTERS.to_owned();
    base.encoding().expect("there are 32 different symbols")
});
const TIME_BYTES: usize = 5;
/// Five bytes of such ticks last until the year 2248.
const TICK_MS: i64 = 8;

/// The id of a game or a model: its creation time, followed by 112 random bits.
///
/// Starting with the time keeps active games on the same few pages of the database, however many are stored. It also
/// puts listings in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) [u8; 20]);

impl Id {
    pub(super) const FIRST: Self = Self([0; 20]);
    pub(super) const LAST: Self = Self([u8::MAX; 20]);

    pub(crate) fn generate() -> Self {
        let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let mut id = Self::generate_at(since.as_millis() as i64);
        // The next byte is the fraction of the tick that has passed, so that a client's games sort in creation order.
        let tick_micros = TICK_MS as u128 * 1000;
        id.0[TIME_BYTES] = (since.as_micros() % tick_micros * 256 / tick_micros) as u8;
        id
    }

    pub(super) fn generate_at(unix_ms: i64) -> Self {
        let mut id = Self::last_at(unix_ms);
        getrandom::fill(&mut id.0[TIME_BYTES..]).expect("the operating system provides random bytes");
        id
    }

    /// The greatest id that can be made at that time.
    pub(super) fn last_at(unix_ms: i64) -> Self {
        let mut id = Self::LAST;
        id.0[..TIME_BYTES].copy_from_slice(&(unix_ms.max(0) / TICK_MS).to_be_bytes()[8 - TIME_BYTES..]);
        id
    }

    fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        read(BASE_32.encode_mut_str(&self.0, &mut [0; 32]))
    }
}

impl FromStr for Id {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let bytes = BASE_32.decode(text.as_bytes()).map_err(drop)?;
        bytes.try_into().map(Self).map_err(drop)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| out.pad(text))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| serializer.serialize_str(text))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn text_reads_back_and_sorts_alike(a: [u8; 20], b: [u8; 20]) {
            let [a, b] = [a, b].map(Id);
            prop_assert_eq!(a.to_string().parse(), Ok(a));
            prop_assert_eq!(a.to_string().to_uppercase().parse(), Ok(a));
            prop_assert_eq!(a.to_string().cmp(&b.to_string()), a.cmp(&b));
        }
    }

    #[test]
    fn the_text_of_an_id_never_changes() {
        assert_eq!(Id(std::array::from_fn(|place| place as u8)).to_string(), "000g40r40m30e209185gr38e1w8124gk");
    }

    #[test]
    fn other_text_is_no_id() {
        for text in ["", "nope", &"u".repeat(32), &"é".repeat(16), &"0".repeat(33)] {
            assert_eq!(text.parse::<Id>(), Err(()));
        }
    }

    #[test]
    fn later_ids_sort_later_and_simultaneous_ones_differ() {
        assert!(Id::generate_at(1000) <= Id::last_at(1000) && Id::last_at(1000) < Id::generate_at(1008));
        assert_ne!(Id::generate_at(1000), Id::generate_at(1000));
    }
}
