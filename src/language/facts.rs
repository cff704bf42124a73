//! How an engine declares what it can say.

use super::Arg;
use crate::rules::Seat;

/// Declares an enum of facts, each with its key, and its conversion into a [`Why`](super::Why).
///
/// The fields become the message's arguments. The key `nim.guess` uses the message `nim-guess`, and a fact's doc
/// comment becomes its line in `docs/reasons.md`. Add each new enum to `language/tests.rs`, which checks that facts,
/// messages and that page agree.
macro_rules! facts {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[doc = $meaning:literal])+ $fact:ident $({ $($field:ident: $type:ty),+ $(,)? })? = $key:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility enum $name {
            $($(#[doc = $meaning])+ $fact $({ $($field: $type),+ })?,)+
        }

        impl From<$name> for $crate::language::Why {
            fn from(fact: $name) -> Self {
                match fact {
                    $($name::$fact $({ $($field),+ })? => Self::new($key)
                        $($(.with(stringify!($field), $crate::language::Argument::into_arg($field)))+)?,)+
                }
            }
        }

        #[cfg(test)]
        impl $name {
            pub(crate) fn forms() -> Vec<$crate::language::Form> {
                vec![$($crate::language::Form {
                    key: $key,
                    meaning: concat!($($meaning),+),
                    args: vec![$($((stringify!($field), <$type as $crate::language::Argument>::examples())),+)?],
                }),+]
            }
        }
    };
}

pub(crate) use facts;

/// A fact's key, its meaning, and values to try for each argument.
#[cfg(test)]
pub(crate) struct Form {
    pub key: &'static str,
    pub meaning: &'static str,
    pub args: Vec<(&'static str, Vec<Arg>)>,
}

/// A type that a fact's field may have.
pub(crate) trait Argument {
    fn into_arg(self) -> Arg;

    /// Example values for tests, enough to reach every wording.
    #[cfg(test)]
    fn examples() -> Vec<Arg>;
}

/// An enum that may be a fact's argument. Each variant's name becomes a word, by which a message chooses its wording.
pub(crate) trait Word: Copy + Into<&'static str> + strum::VariantArray {}

impl<T: Word> Argument for T {
    fn into_arg(self) -> Arg {
        Arg::Text(self.into().into())
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        T::VARIANTS.iter().map(|word| word.into_arg()).collect()
    }
}

/// In messages a seat is named by its tic-tac-toe mark.
impl Argument for Seat {
    fn into_arg(self) -> Arg {
        Arg::Text(["x", "o"][self.index()].into())
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        Seat::BOTH.map(Self::into_arg).into()
    }
}

impl Argument for bool {
    fn into_arg(self) -> Arg {
        Arg::Flag(self)
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        vec![Arg::Flag(false), Arg::Flag(true)]
    }
}

impl Argument for u32 {
    fn into_arg(self) -> Arg {
        Arg::Number(self.into())
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        [5, 0, 1, 2, 21].map(Arg::Number).into()
    }
}

impl Argument for String {
    fn into_arg(self) -> Arg {
        Arg::Text(self.into())
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        vec![Arg::Text("b2".into())]
    }
}

/// `None` becomes the word `none`.
impl<T: Argument> Argument for Option<T> {
    fn into_arg(self) -> Arg {
        self.map_or(Arg::Text("none".into()), T::into_arg)
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        T::examples().into_iter().chain([Self::None.into_arg()]).collect()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn into_arg(self) -> Arg {
        Arg::List(self.into_iter().map(T::into_arg).collect())
    }

    #[cfg(test)]
    fn examples() -> Vec<Arg> {
        [3, 1, 0].map(|length| Arg::List(T::examples().into_iter().cycle().take(length).collect())).into()
    }
}
