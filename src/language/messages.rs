//! One language: its messages, and the sentence for a reason. The message files of three languages are compiled in.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use unic_langid::LanguageIdentifier;

use super::folder::MessageFile;
use super::lists::{self, SmallWords};
use super::{LanguageError, Why};

pub(super) type Bundle = FluentBundle<Arc<FluentResource>>;

/// A language that reasons can be read in.
pub struct Language {
    tag: String,
    /// The files of a built-in language, which are parsed when it is first used.
    embedded: &'static [&'static str],
    messages: OnceLock<Messages>,
    /// The language that supplies any message that this one lacks.
    fallback: Option<Arc<Language>>,
}

struct Messages {
    bundle: Bundle,
    words: Arc<SmallWords>,
}

impl Language {
    pub(super) fn built_in(tag: &str, files: &'static [&'static str], fallback: Option<Arc<Self>>) -> Self {
        Self { tag: tag.to_owned(), embedded: files, messages: OnceLock::new(), fallback }
    }

    /// Builds a language from an operator's files, and fails if any message could not be rendered.
    pub(super) fn checked(
        tag: LanguageIdentifier,
        files: Vec<MessageFile>,
        fallback: Arc<Self>,
    ) -> Result<Self, LanguageError> {
        let mut bundle = new_bundle(tag.clone());
        for file in &files {
            file.add_to(&mut bundle)?;
        }
        for file in &files {
            file.check(&bundle, &built_in()[0].messages().bundle)?;
        }
        let messages = Messages::new(bundle, Some(&fallback));
        Ok(Self { tag: tag.to_string(), embedded: &[], messages: messages.into(), fallback: Some(fallback) })
    }

    /// The language's name in the API, such as `zh`.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// Whether this is the language of [`Explanation::text`](crate::Explanation::text), which all others fall back on.
    #[cfg(feature = "server")]
    pub(crate) fn is_built_in_english(&self) -> bool {
        self.fallback.is_none()
    }

    /// The sentence for a reason. If no file has a message for it, as with a reason from a newer release, the result is
    /// its key.
    pub fn render(&self, why: &Why) -> String {
        self.own_sentence(why).unwrap_or_else(|| match &self.fallback {
            Some(fallback) => fallback.render(why),
            None => why.key().to_owned(),
        })
    }

    pub(super) fn own_sentence(&self, why: &Why) -> Option<String> {
        let Messages { bundle, words } = self.messages();
        let args = why.args().map(|(name, arg)| (name, lists::value(arg, words, |inner| self.render(inner)))).collect();
        format(bundle, &message_id(why.key()), Some(&args))
    }

    #[cfg(test)]
    pub(super) fn bundle(&self) -> &Bundle {
        &self.messages().bundle
    }

    fn messages(&self) -> &Messages {
        self.messages.get_or_init(|| {
            let mut bundle = new_bundle(self.tag.parse().unwrap_or_default());
            // Errors are ignored here, because a test checks that the embedded files have none.
            let resource = FluentResource::try_new(self.embedded.concat()).unwrap_or_else(|(readable, _)| readable);
            bundle.add_resource_overriding(Arc::new(resource));
            Messages::new(bundle, self.fallback.as_deref())
        })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Language").field(&self.tag).finish()
    }
}

impl Messages {
    fn new(bundle: Bundle, fallback: Option<&Language>) -> Self {
        let word = |id: &str, inherited: fn(&SmallWords) -> &String| {
            let from_fallback = || Some(inherited(&fallback?.messages().words).clone());
            format(&bundle, id, None).or_else(from_fallback).unwrap_or_default()
        };
        let words = SmallWords {
            comma: word("list-comma", |words| &words.comma),
            and: word("list-and", |words| &words.and),
            or: word("list-or", |words| &words.or),
            pass: word("pass", |words| &words.pass),
        };
        Self { bundle, words: Arc::new(words) }
    }
}

/// Fluent's names cannot hold a dot.
pub(super) fn message_id(key: &str) -> String {
    key.replace('.', "-")
}

fn new_bundle(tag: LanguageIdentifier) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag]);
    // Unicode's bidirectional isolation marks would show in terminals and break text searches.
    bundle.set_use_isolating(false);
    for (name, function) in lists::FUNCTIONS {
        bundle.add_function(name, function).expect("each function has its own name");
    }
    bundle
}

fn format(bundle: &Bundle, id: &str, args: Option<&FluentArgs<'_>>) -> Option<String> {
    let pattern = bundle.get_message(id)?.value()?;
    let mut text = String::with_capacity(128);
    let mut errors = Vec::new();
    bundle.write_pattern(&mut text, pattern, args, &mut errors).ok()?;
    errors.is_empty().then_some(text)
}

/// A language's files, one for each topic.
macro_rules! files {
    ($tag:literal) => {
        &[
            include_str!(concat!("messages/", $tag, "/common.ftl")),
            include_str!(concat!("messages/", $tag, "/gomoku.ftl")),
            include_str!(concat!("messages/", $tag, "/insight.ftl")),
            include_str!(concat!("messages/", $tag, "/nim.ftl")),
            include_str!(concat!("messages/", $tag, "/opening.ftl")),
            include_str!(concat!("messages/", $tag, "/review.ftl")),
            include_str!(concat!("messages/", $tag, "/tictactoe.ftl")),
            include_str!(concat!("messages/", $tag, "/weights.ftl")),
        ]
    };
}

pub(super) const FILES: [(&str, &[&str]); 3] = [("en", files!("en")), ("zh", files!("zh")), ("ru", files!("ru"))];

/// The built-in languages, English first. Each is parsed when it is first used.
pub(super) fn built_in() -> &'static [Arc<Language>] {
    static ALL: LazyLock<Vec<Arc<Language>>> = LazyLock::new(|| {
        let mut all = Vec::new();
        for (tag, files) in FILES {
            let english = all.first().cloned();
            all.push(Arc::new(Language::built_in(tag, files, english)));
        }
        all
    });
    &ALL
}
