//! Strict reading of JSON, with errors that name the field.

pub(crate) mod schema;

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::error::{Code, Error};

/// Seeds stay below 2^53, so that clients that read numbers as doubles hold them exactly.
pub(crate) const MAX_SEED: u64 = (1 << 53) - 1;
pub(crate) type Seed = Whole<0, MAX_SEED>;

/// Reads an object. `field` is the object's path in the request, or empty for the whole body.
pub(crate) fn read<T: DeserializeOwned>(text: &str, field: &str) -> Result<T, Error> {
    read_value::<Object<T>>(text, field).map(|object| object.0)
}

pub(crate) fn read_value<T: DeserializeOwned>(text: &str, field: &str) -> Result<T, Error> {
    let mut input = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut input).map_err(|error| refusal(text, field, &error))?;
    input.end().map_err(malformed)?;
    Ok(value)
}

fn malformed(error: serde_json::Error) -> Error {
    Error::new(Code::MalformedJson, format!("the body is not JSON: {error}; send one JSON object"))
}

fn refusal(text: &str, field: &str, error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return malformed(error);
    }
    let place = format!("{field}.{}", error.path());
    let place = Some(place.trim_matches('.')).filter(|place| !place.is_empty()).unwrap_or("the body");
    let message = error.inner().to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::invalid(format!("{}: {}", shortened(place), in_plain_words(cause)))
}

/// Serde's message without Rust's names for types, and with a fix where it gives none.
pub(crate) fn in_plain_words(message: &str) -> String {
    let (cause, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let cause = shortened(cause).replace("sequence", "a list").replace("type: map", "type: an object");
    match expected {
        "" if cause.starts_with("missing") => format!("{cause}; add it"),
        "" if cause.starts_with("unknown") || cause.starts_with("duplicate") => format!("{cause}; remove it"),
        "" => cause,
        "f64" => format!("{cause}; expected a number"),
        "a sequence" => format!("{cause}; expected a list"),
        "a boolean" => format!("{cause}; expected true or false"),
        _ => format!("{cause}; expected {expected}"),
    }
}

/// Messages repeat the client's text, which can be as long as the body.
fn shortened(text: &str) -> String {
    text.char_indices().nth(120).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(crate) fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("views have only string keys")
}

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2048);
    serde_json::to_writer(&mut bytes, value).expect("views have only string keys");
    bytes
}

/// A struct that must be written as an object: serde alone would also read it from a list.
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// A whole number from `MIN` to `MAX`. As in JSON Schema, `200.0` counts as whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Whole<const MIN: u64, const MAX: u64>(pub u64);

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Range(MIN, MAX)).map(Self)
    }
}

/// Reads a whole number of any size. The game's rules check its range.
pub(crate) fn integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = (number.fract() == 0.0).then_some(number as i64);
    whole.ok_or_else(|| de::Error::invalid_value(Unexpected::Float(number), &"a whole number"))
}

/// A [`Whole`] in a query string, where everything is text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digits<const MIN: u64, const MAX: u64>(pub u64);

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Digits<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let range = Range(MIN, MAX);
        match text.trim().parse() {
            Ok(number) => range.visit_u64(number).map(Self),
            Err(_) => Err(de::Error::invalid_value(Unexpected::Str(&text), &range)),
        }
    }
}

struct Range(u64, u64);

impl Visitor<'_> for Range {
    type Value = u64;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a whole number from {} to {}", self.0, self.1)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u64, E> {
        if (self.0..=self.1).contains(&number) { Ok(number) } else { Err(self.refuse(number)) }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u64, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(self.refuse(number)),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u64, E> {
        if number as u64 as f64 == number { self.visit_u64(number as u64) } else { Err(self.refuse(number)) }
    }
}

impl Range {
    fn refuse<E: de::Error>(&self, number: impl fmt::Debug) -> E {
        E::custom(format_args!("{number:?} is not allowed, expected {}", self as &dyn de::Expected))
    }
}
