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

/// Lets an enum be a fact's argument. Each variant becomes a word, which a message can use to choose its wording.
macro_rules! words {
    ($name:ty { $($variant:ident = $word:literal),+ $(,)? }) => {
        impl $crate::language::Argument for $name {
            fn into_arg(self) -> $crate::language::Arg {
                $crate::language::Arg::Text(match self { $(Self::$variant => $word),+ }.into())
            }

            #[cfg(test)]
            fn examples() -> Vec<$crate::language::Arg> {
                vec![$(Self::$variant.into_arg()),+]
            }
        }
    };
}

pub(crate) use facts;
pub(crate) use words;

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

// In messages a seat is named by its tic-tac-toe mark.
words!(Seat { First = "x", Second = "o" });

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
