//! A reason as data.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Argument, facts};

/// A reason, independent of language: the key of a sentence, and its arguments.
///
/// Its JSON form is `{"key": "tictactoe.fork", "args": {"threats": ["a2", "c3"]}}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    key: Cow<'static, str>,
    args: NamedArgs,
}

facts! {
    /// The sentences that belong to no game.
    pub(super) enum CommonFact {
        /// Names the move only, for a player that gives no explanation.
        Played { played: String } = "common.played",
        /// `move_why` is true of the move, but every move is proven to lose.
        LostAnyway { move_why: Why } = "common.lost_anyway",
        /// A sentence that exists only as text, such as one stored by release 0.1.
        Verbatim { text: String } = "common.verbatim",
    }
}

impl Why {
    pub(crate) fn new(key: &'static str) -> Self {
        Self { key: key.into(), args: NamedArgs::default() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: Arg) -> Self {
        let args = &mut self.args.0;
        match args.binary_search_by(|(known, _)| (**known).cmp(name)) {
            Ok(place) => args[place].1 = value,
            Err(place) => args.insert(place, (name.into(), value)),
        }
        self
    }

    /// Says only which move was played.
    pub fn played(move_name: impl Into<String>) -> Self {
        CommonFact::Played { played: move_name.into() }.into()
    }

    /// Adds to a move's reason that the game is lost whatever is played.
    pub(crate) fn lost_anyway(self) -> Self {
        CommonFact::LostAnyway { move_why: self }.into()
    }

    /// A sentence that reads the same in every language.
    pub fn verbatim(text: impl Into<String>) -> Self {
        CommonFact::Verbatim { text: text.into() }.into()
    }

    /// The sentence's name, such as `gomoku.block_three`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The arguments, by name.
    pub fn args(&self) -> impl Iterator<Item = (&str, &Arg)> {
        self.args.0.iter().map(|(name, value)| (name.as_ref(), value))
    }
}

impl Argument for Why {
    fn into_arg(self) -> Arg {
        Arg::Why(self)
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        vec![Self::played("b2").into_arg()]
    }
}

/// The arguments, sorted by name. There are so few that a tree map would cost more than the rest of a reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct NamedArgs(Vec<(Cow<'static, str>, Arg)>);

impl Serialize for NamedArgs {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for NamedArgs {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(input)?.into_iter().collect()))
    }
}

/// One argument of a [`Why`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arg {
    /// Whether something holds.
    Flag(bool),
    /// A count, a weight or a percentage.
    Number(i64),
    /// A move's name, or a word that messages choose by, such as `black`.
    Text(Cow<'static, str>),
    /// A list of values of one kind.
    List(Vec<Arg>),
    /// The reason for another move.
    Why(Why),
}

/// The untagged form of an [`Arg`], for JSON.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Arg", untagged)]
enum Bare {
    Flag(bool),
    Number(i64),
    Text(Cow<'static, str>),
    List(Vec<Arg>),
    Why(Why),
}

/// The tagged form of an [`Arg`], for binary formats that do not describe their types. Stored games depend on the order
/// of the variants.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Arg")]
enum Tagged {
    Flag(bool),
    Number(i64),
    Text(Cow<'static, str>),
    List(Vec<Arg>),
    Why(Why),
}

impl Serialize for Arg {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { Bare::serialize(self, out) } else { Tagged::serialize(self, out) }
    }
}

impl<'de> Deserialize<'de> for Arg {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() { Bare::deserialize(input) } else { Tagged::deserialize(input) }
    }
}
