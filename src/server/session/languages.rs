//! Which language a request is answered in.

use super::{Result, Service, Session};
use crate::error::Error;
use crate::language::Language;

impl Service {
    /// The language that is asked for, or else English.
    pub(crate) fn language(&self, asked: Option<&str>) -> Result<&'static Language> {
        let Some(tag) = asked else { return Ok(self.languages.english()) };
        self.languages.find(tag).map_err(|unknown| Error::invalid(unknown.to_string()))
    }

    /// The game's language, or English if the operator has since removed that language.
    pub(super) fn language_of(&self, session: &Session) -> &'static Language {
        self.languages.find(&session.lang).unwrap_or(self.languages.english())
    }

    /// The language that is asked for, or else the game's.
    pub(super) fn language_for(&self, session: &Session, asked: Option<&str>) -> Result<&'static Language> {
        if asked.is_some() { self.language(asked) } else { Ok(self.language_of(session)) }
    }
}
