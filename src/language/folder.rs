//! An operator's message files: finding them, and refusing those that could not be rendered.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fluent_bundle::{FluentError, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use unic_langid::LanguageIdentifier;

use super::LanguageError;
use super::lists::FUNCTIONS;
use super::messages::Bundle;

/// A parsed message file.
pub(super) struct MessageFile {
    path: PathBuf,
    resource: Arc<FluentResource>,
}

/// Reads the files of each language in `folder`. A language sorts before its regional variants.
pub(super) fn read(folder: &Path) -> Result<BTreeMap<LanguageIdentifier, Vec<MessageFile>>, LanguageError> {
    let mut languages: BTreeMap<LanguageIdentifier, Vec<MessageFile>> = BTreeMap::new();
    for entry in entries(folder)? {
        let mut paths = if entry.is_dir() { entries(&entry)? } else { vec![entry.clone()] };
        paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ftl")));
        for path in paths {
            languages.entry(tag_of(&entry)?).or_default().push(MessageFile::read(path)?);
        }
    }
    if languages.is_empty() {
        return Err(refusal(folder, "it holds no message files; name them like de.ftl or de/gomoku.ftl"));
    }
    Ok(languages)
}

/// The paths in a folder, sorted, without hidden files.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, LanguageError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| refusal(folder, error))? {
        let entry = entry.map_err(|error| refusal(folder, error))?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn tag_of(path: &Path) -> Result<LanguageIdentifier, LanguageError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    // Language tags may have up to eight letters, so without this check `gomoku.ftl` would pass for a language.
    let tag = name.parse().ok().filter(|tag: &LanguageIdentifier| tag.language.as_str().len() <= 3);
    tag.ok_or_else(|| refusal(path, "its name is not a language tag such as de or pt-BR"))
}

fn refusal(path: &Path, cause: impl Display) -> LanguageError {
    LanguageError(format!("cannot use the messages in {}: {cause}", path.display()))
}

impl MessageFile {
    fn read(path: PathBuf) -> Result<Self, LanguageError> {
        let bytes = fs::read(&path).map_err(|error| refusal(&path, error))?;
        let text = crate::text::decode(&bytes);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(refusal(&path, "it is not Unicode; save it as UTF-8"));
        }
        Self::parse(path, &text)
    }

    pub(super) fn parse(path: PathBuf, text: &str) -> Result<Self, LanguageError> {
        match FluentResource::try_new(text.to_owned()) {
            Ok(resource) => Ok(Self { path, resource: Arc::new(resource) }),
            Err((_, errors)) => {
                let line = 1 + text.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count();
                Err(refusal(&path, format_args!("line {line}: {}", errors[0])))
            }
        }
    }

    pub(super) fn add_to(&self, bundle: &mut Bundle) -> Result<(), LanguageError> {
        bundle.add_resource(Arc::clone(&self.resource)).map_err(|errors| match &errors[0] {
            FluentError::Overriding { id, .. } => refusal(&self.path, format_args!("{id} is defined twice")),
            other => refusal(&self.path, other),
        })
    }

    /// Refuses a message that refers to something undefined, or uses an argument that the English message lacks.
    pub(super) fn check(&self, bundle: &Bundle, english: &Bundle) -> Result<(), LanguageError> {
        for entry in self.resource.entries() {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let used = arguments(bundle, id).map_err(|cause| refusal(&self.path, format_args!("{id} {cause}")))?;
            let Ok(given) = arguments(english, id) else { continue };
            if let Some(unknown) = used.difference(&given).next() {
                let given: Vec<String> = given.iter().map(|name| format!("${name}")).collect();
                let cause = format!("{id} has no argument ${unknown}; it has [{}]", given.join(", "));
                return Err(refusal(&self.path, cause));
            }
        }
        Ok(())
    }
}

/// The arguments that a message uses, itself or through the messages that it refers to.
pub(super) fn arguments<'a>(bundle: &'a Bundle, id: &'a str) -> Result<BTreeSet<&'a str>, String> {
    let mut walk = Walk { bundle, within: Vec::new(), arguments: BTreeSet::new() };
    walk.message(id)?;
    Ok(walk.arguments)
}

struct Walk<'a> {
    bundle: &'a Bundle,
    /// The chain of messages being visited, for detecting cycles.
    within: Vec<&'a str>,
    arguments: BTreeSet<&'a str>,
}

impl<'a> Walk<'a> {
    fn message(&mut self, id: &'a str) -> Result<(), String> {
        if self.within.contains(&id) {
            return Err(format!("makes {id} refer to itself"));
        }
        let message = self.bundle.get_message(id).ok_or_else(|| format!("refers to {id}, which is not defined"))?;
        self.within.push(id);
        if let Some(pattern) = message.value() {
            self.pattern(pattern)?;
        }
        self.within.pop();
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern<&'a str>) -> Result<(), String> {
        pattern.elements.iter().try_for_each(|element| match element {
            PatternElement::Placeable { expression } => self.expression(expression),
            PatternElement::TextElement { .. } => Ok(()),
        })
    }

    fn expression(&mut self, expression: &Expression<&'a str>) -> Result<(), String> {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector)?;
                variants.iter().try_for_each(|variant| self.pattern(&variant.value))
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&'a str>) -> Result<(), String> {
        match inline {
            InlineExpression::VariableReference { id } => {
                self.arguments.insert(id.name);
                Ok(())
            }
            InlineExpression::MessageReference { id, .. } => self.message(id.name),
            InlineExpression::FunctionReference { id, arguments } => {
                if FUNCTIONS.iter().all(|&(name, _)| name != id.name) {
                    return Err(format!("calls {}, which is not AND, OR, COUNT or LAST", id.name));
                }
                arguments.positional.iter().try_for_each(|argument| self.inline(argument))
            }
            InlineExpression::Placeable { expression } => self.expression(expression),
            _ => Ok(()),
        }
    }
}
