//! SGF's syntax. Only a game's main line is kept, so nesting needs a depth counter and no stack.

use crate::rules::quoted;

/// Deeper than a game on the largest board can need.
const MAX_DEPTH: usize = 1000;
/// This allows two hundred properties for each move of the longest game.
const MAX_PROPERTIES: usize = 100_000;

pub(super) struct Property<'a> {
    pub at: usize,
    pub name: String,
    /// The values as written, with their escapes. There is at least one.
    pub values: Box<[&'a str]>,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    /// The properties of the main line's nodes, in order.
    pub main_line: Vec<Property<'a>>,
    pub variations: usize,
    /// Whether some value holds a `]` that should have been escaped.
    pub has_bare_bracket: bool,
    /// The offset just past the game's closing parenthesis.
    pub end: usize,
}

impl<'a> Tree<'a> {
    /// The place and value of the first property with this name, unless it is empty.
    pub(super) fn find(&self, name: &str) -> Option<(usize, &'a str)> {
        let property = self.main_line.iter().find(|property| property.name == name)?;
        let value = property.values[0].trim();
        (!value.is_empty()).then_some((property.at, value))
    }
}

/// A value as text. A backslash keeps the character after it, or joins two lines.
pub(super) fn unescaped(value: &str) -> String {
    let mut text = String::new();
    let mut signs = value.chars();
    while let Some(sign) = signs.next() {
        text.extend(if sign == '\\' { signs.next().filter(|&kept| kept != '\n') } else { Some(sign) });
    }
    text
}

pub(super) enum SyntaxFault {
    TooLarge(usize, String),
    Broken(usize, String),
}

/// Where the next game starts: a parenthesis and then a semicolon.
pub(super) fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|at| text[at + 1..].trim_start().starts_with(';'))
}

pub(super) struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether the file may hold two-byte characters of a legacy encoding that were not decoded.
    is_legacy: bool,
    has_bare_bracket: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, is_legacy: bool) -> Self {
        Self { text, rest: text, is_legacy, has_bare_bracket: false }
    }

    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The game whose opening parenthesis is at `start`.
    pub(super) fn game(&mut self, start: usize) -> Result<Tree<'a>, SyntaxFault> {
        self.rest = &self.text[start..];
        self.has_bare_bracket = false;
        let mut tree = Tree::default();
        let mut depth = 0;
        let mut on_main_line = true;
        let mut previous = ' ';
        loop {
            self.rest = self.rest.trim_start();
            let at = self.at();
            let Some(mark) = self.rest.chars().next() else {
                let cause = "the file ends before the game's closing `)`; it may be cut short";
                return Err(SyntaxFault::Broken(at, cause.into()));
            };
            if "();".contains(mark) {
                self.rest = &self.rest[1..];
            }
            match mark {
                '(' if depth == MAX_DEPTH => {
                    let cause = format!("variations nest more than {MAX_DEPTH} deep; save the main line only");
                    return Err(SyntaxFault::TooLarge(at, cause));
                }
                '(' => {
                    depth += 1;
                    tree.variations += usize::from(previous == ')');
                }
                ')' if depth <= 1 => return Ok(Tree { end: at + 1, has_bare_bracket: self.has_bare_bracket, ..tree }),
                ')' => {
                    depth -= 1;
                    on_main_line = false;
                }
                ';' => {}
                _ if tree.main_line.len() == MAX_PROPERTIES => {
                    let cause = format!("the main line has over {MAX_PROPERTIES} properties; save the moves only");
                    return Err(SyntaxFault::TooLarge(at, cause));
                }
                _ => {
                    let property = self.property()?;
                    tree.main_line.extend(on_main_line.then_some(property));
                }
            }
            previous = mark;
        }
    }

    fn property(&mut self) -> Result<Property<'a>, SyntaxFault> {
        let at = self.at();
        self.rest = past_name(self.rest);
        let written = &self.text[at..self.at()];
        // Early versions spell names out, as in AddBlack; only the capitals count.
        let capitals: String = written.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
        let name = if capitals.is_empty() { written.to_ascii_uppercase() } else { capitals };
        let mut values = Vec::new();
        while let Some(inside) = self.rest.trim_start().strip_prefix('[').filter(|_| !name.is_empty()) {
            let Some(value) = self.value(inside) else {
                let cause = "this property's value has no closing `]`; the file may be cut short";
                return Err(SyntaxFault::Broken(at, cause.into()));
            };
            values.push(value);
        }
        if values.is_empty() {
            let found = quoted(self.text[at..].split_whitespace().next().unwrap_or_default());
            return Err(SyntaxFault::Broken(
                at,
                format!("{found} is not a property; write a name and a value, such as B[hh]"),
            ));
        }
        Ok(Property { at, name, values: values.into() })
    }

    /// Reads a value. Programs leave `]` unescaped in names and comments, so a `]` closes the value only if valid SGF
    /// follows it.
    fn value(&mut self, inside: &'a str) -> Option<&'a str> {
        let mut bytes = inside.bytes().enumerate();
        let mut after_wide = false;
        while let Some((index, byte)) = bytes.next() {
            match byte {
                // In Shift JIS, GBK and Big5 the second byte of a letter may look like a backslash.
                b'\\' if !after_wide => drop(bytes.next()),
                b']' if goes_on(&inside[index + 1..]) => {
                    self.rest = &inside[index + 1..];
                    return Some(&inside[..index]);
                }
                b']' => self.has_bare_bracket = true,
                // If a value ends in half a two-byte character, decoding swallows the `]`. The next move then ends the
                // value.
                b';' if after_wide && is_move(&inside[index + 1..]) => {
                    self.rest = &inside[index..];
                    return Some(&inside[..index]);
                }
                _ => {}
            }
            after_wide = self.is_legacy && !byte.is_ascii();
        }
        None
    }
}

fn past_name(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric())
}

/// Whether `text` starts with something that may follow a value.
fn goes_on(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = past_name(text).trim_start();
    text.starts_with([';', '(', ')']) || after_name.is_empty() || after_name.starts_with('[')
}

fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'B' | b'W', b'[', _, _, b']', ..])
}
