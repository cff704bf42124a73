//! Lists in messages, which Fluent lacks.
//!
//! `{ $cells }` is "a1, b2, c3". `AND($cells)` and `OR($cells)` put a word before the last. `COUNT($cells)` and
//! `LAST($heaps)` are numbers to choose a plural by.

use std::borrow::Cow;
use std::sync::Arc;

use fluent_bundle::types::FluentType;
use fluent_bundle::{FluentArgs, FluentValue};

use super::{Arg, Why};

/// A language's list separators, and its word for a pass, which is the one move whose name is translated.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SmallWords {
    pub comma: String,
    pub and: String,
    pub or: String,
    pub pass: String,
}

impl SmallWords {
    fn name<'a>(&'a self, text: &'a str) -> &'a str {
        if text == "pass" { &self.pass } else { text }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct ListValue {
    items: Vec<Arg>,
    words: Arc<SmallWords>,
}

type Function = for<'a> fn(&[FluentValue<'a>], &FluentArgs<'_>) -> FluentValue<'a>;

pub(super) const FUNCTIONS: [(&str, Function); 4] = [
    ("AND", |args, _| on_list(args, |list| list.join(&list.words.and).into())),
    ("OR", |args, _| on_list(args, |list| list.join(&list.words.or).into())),
    ("COUNT", |args, _| on_list(args, |list| list.items.len().into())),
    ("LAST", |args, _| on_list(args, |list| list.last_number().into())),
];

/// Converts an argument to a Fluent value.
pub(super) fn value<'a>(arg: &'a Arg, words: &'a Arc<SmallWords>, render: impl Fn(&Why) -> String) -> FluentValue<'a> {
    match arg {
        Arg::Flag(flag) => if *flag { "true" } else { "false" }.into(),
        Arg::Number(number) => number.into(),
        Arg::Text(text) => words.name(text).into(),
        Arg::Why(why) => render(why).into(),
        Arg::List(items) => FluentValue::Custom(Box::new(ListValue { items: items.clone(), words: Arc::clone(words) })),
    }
}

fn on_list<'a>(args: &[FluentValue<'a>], read: impl Fn(&ListValue) -> FluentValue<'a>) -> FluentValue<'a> {
    match args {
        [FluentValue::Custom(value)] => (**value).as_any().downcast_ref().map_or(FluentValue::Error, read),
        _ => FluentValue::Error,
    }
}

impl ListValue {
    fn join(&self, last_joint: &str) -> String {
        let mut text = String::new();
        write_items(&mut text, &self.items, &self.words, &self.words.comma, last_joint);
        text
    }

    fn last_number(&self) -> i64 {
        let mut items = &self.items;
        loop {
            match items.last() {
                Some(Arg::List(inner)) => items = inner,
                Some(&Arg::Number(number)) => return number,
                _ => return 0,
            }
        }
    }
}

fn write_items(text: &mut String, items: &[Arg], words: &SmallWords, comma: &str, last_joint: &str) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.push_str(if index + 1 == items.len() { last_joint } else { comma });
        }
        match item {
            Arg::Flag(flag) => text.push_str(&flag.to_string()),
            Arg::Number(number) => text.push_str(&number.to_string()),
            Arg::Text(name) => text.push_str(words.name(name)),
            Arg::Why(why) => text.push_str(why.key()),
            // A Nim position: one heap is a plain number, and several are written as the API writes them.
            Arg::List(heaps) if heaps.len() == 1 => write_items(text, heaps, words, "", ""),
            Arg::List(heaps) => {
                text.push('[');
                write_items(text, heaps, words, ", ", ", ");
                text.push(']');
            }
        }
    }
}

impl FluentType for ListValue {
    fn duplicate(&self) -> Box<dyn FluentType + Send> {
        Box::new(self.clone())
    }

    fn as_string(&self, _: &intl_memoizer::IntlLangMemoizer) -> Cow<'static, str> {
        self.join(&self.words.comma).into()
    }

    fn as_string_threadsafe(&self, _: &intl_memoizer::concurrent::IntlLangMemoizer) -> Cow<'static, str> {
        self.join(&self.words.comma).into()
    }
}
