//! Reasons as data, and the languages that they are read in.
//!
//! An engine states a typed fact, declared with [`facts!`]. The fact becomes a [`Why`], which can be stored, and a
//! [`Language`] renders that from its Fluent message files.

mod facts;
mod folder;
mod lists;
mod messages;
mod why;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

#[cfg(test)]
pub(crate) use facts::Form;
pub(crate) use facts::{Argument, Word, facts};
pub use messages::Language;
pub use why::{Arg, Why};

use crate::rules::quoted;

/// The languages on offer: English, Chinese and Russian, and any from a folder of message files.
///
/// ```
/// use counterplay::{Languages, Why};
///
/// let languages = Languages::default();
/// let chinese = languages.find("zh-CN")?;
/// assert_eq!(chinese.render(&Why::played("h8")), "走 h8。");
/// # Ok::<(), counterplay::LanguageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Languages {
    /// English is first.
    all: Vec<Arc<Language>>,
}

/// Why a language or a message file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LanguageError(String);

impl Default for Languages {
    fn default() -> Self {
        Self { all: messages::built_in().to_vec() }
    }
}

impl Languages {
    /// The built-in languages, and those in `folder` as `de.ftl` or `de/*.ftl`.
    ///
    /// Files for a built-in language override its messages. A message that a language lacks is given in English.
    pub fn with_folder(folder: &Path) -> Result<Self, LanguageError> {
        let mut languages = Self::default();
        for (tag, files) in folder::read(folder)? {
            let fallback = languages.closest(&tag.to_string()).unwrap_or(&languages.all[0]);
            let language = Arc::new(Language::checked(tag, files, Arc::clone(fallback))?);
            match languages.all.iter_mut().find(|known| known.tag() == language.tag()) {
                Some(known) => *known = language,
                None => languages.all.push(language),
            }
        }
        Ok(languages)
    }

    /// The language with this tag or, failing that, its parent language: `zh-CN` finds `zh`.
    pub fn find(&self, tag: &str) -> Result<&Language, LanguageError> {
        self.closest(tag).map(Arc::as_ref).ok_or_else(|| {
            let known: Vec<&str> = self.tags().collect();
            LanguageError(format!("lang {} is unknown; use one of {}", quoted(tag), known.join(", ")))
        })
    }

    /// The default language.
    pub fn english(&self) -> &Language {
        &self.all[0]
    }

    /// Every language's tag, English first.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|language| language.tag())
    }

    fn closest(&self, tag: &str) -> Option<&Arc<Language>> {
        let plain = |letter: u8| if letter == b'_' { b'-' } else { letter.to_ascii_lowercase() };
        let covers = |language: &&Arc<Language>| {
            let mut wanted = tag.trim().bytes().map(plain);
            language.tag().bytes().all(|letter| wanted.next() == Some(plain(letter)))
                && wanted.next().is_none_or(|next| next == b'-')
        };
        self.all.iter().filter(covers).max_by_key(|language| language.tag().len())
    }
}

/// The sentence in the built-in English.
pub(crate) fn english(why: &Why) -> String {
    messages::built_in()[0].render(why)
}
