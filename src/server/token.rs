//! Secret tokens. Each is shown once, and only its hash is stored.

use std::cell::RefCell;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::json::MAX_SEED;

/// Random bits from the operating system. They are fetched in bulk, because a system call costs more than a move.
fn random_bits() -> u128 {
    thread_local!(static SPARE: RefCell<Vec<u128>> = const { RefCell::new(Vec::new()) });
    SPARE.with_borrow_mut(|spare| {
        loop {
            if let Some(bits) = spare.pop() {
                return bits;
            }
            let mut bytes = [[0; 16]; 64];
            getrandom::fill(bytes.as_flattened_mut()).expect("the operating system provides random bytes");
            spare.extend(bytes.map(u128::from_le_bytes));
        }
    })
}

pub(crate) fn draw_seed() -> u64 {
    random_bits() as u64 & MAX_SEED
}

/// What a person's token starts with, so that no other token has to be looked up.
pub(crate) const PERSON_PREFIX: &str = "person_";

/// 128 random bits in hexadecimal. It has no `Debug`, so that it cannot be logged.
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn generate() -> Self {
        Self(format!("{:032x}", random_bits()))
    }

    pub(crate) fn for_person() -> Self {
        Self(format!("{PERSON_PREFIX}{}", Self::generate().0))
    }

    /// `secret` must have at least 16 bytes.
    pub(crate) fn from_secret(secret: &[u8]) -> Self {
        Self(data_encoding::HEXLOWER.encode(&secret[..16]))
    }

    pub(crate) fn hash(&self) -> TokenHash {
        TokenHash::of(self.0.as_bytes())
    }
}

impl Serialize for Token {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// The hash of a secret. Hashes are compared in constant time.
#[derive(Clone, Copy, Serialize, serde::Deserialize)]
pub(crate) struct TokenHash(pub(crate) [u8; 16]);

impl TokenHash {
    pub(crate) fn of(secret: &[u8]) -> Self {
        Self(*Sha256::digest(secret).first_chunk().expect("SHA-256 has 32 bytes"))
    }
}

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
