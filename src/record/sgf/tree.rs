//! SGF's syntax. Only a game's main line is kept, so nesting costs a counter and no stack.

/// Deeper than a game on the largest board can need.
pub(super) const MAX_DEPTH: usize = 1000;

pub(super) struct Property<'a> {
    pub at: usize,
    pub name: String,
    /// As written, escapes and all.
    pub values: Vec<&'a str>,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    /// The properties of the main line's nodes, in order.
    pub main_line: Vec<Property<'a>>,
    pub variations: usize,
    /// Whether some value holds a `]` that should have been escaped.
    pub has_bare_bracket: bool,
    /// Just past the closing parenthesis.
    pub end: usize,
}

pub(super) enum Fault {
    TooDeep(usize),
    Broken(usize, String),
}

/// Where the next game starts: a parenthesis and then a semicolon.
pub(in crate::record) fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|at| text[at + 1..].trim_start().starts_with(';'))
}

/// Parses the game whose opening parenthesis is at `start`.
pub(super) fn parse(text: &str, start: usize) -> Result<Tree<'_>, Fault> {
    let (mut tree, mut rest, mut depth, mut on_main_line) = (Tree::default(), &text[start..], 0, true);
    let mut previous = ' ';
    loop {
        rest = rest.trim_start();
        let at = text.len() - rest.len();
        let Some(mark) = rest.chars().next() else {
            return Err(Fault::Broken(at, "the file ends before the game's closing `)`; it may be cut short".into()));
        };
        match mark {
            '(' if depth == MAX_DEPTH => return Err(Fault::TooDeep(at)),
            '(' => (depth, tree.variations) = (depth + 1, tree.variations + usize::from(previous == ')')),
            ')' if depth <= 1 => return Ok(Tree { end: at + 1, ..tree }),
            ')' => (depth, on_main_line) = (depth - 1, false),
            ';' => {}
            _ => {
                let (property, after) = property(text, rest, &mut tree.has_bare_bracket)?;
                tree.main_line.extend(on_main_line.then_some(property));
                (rest, previous) = (after, mark);
                continue;
            }
        }
        (rest, previous) = (&rest[1..], mark);
    }
}

fn past_name(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_alphanumeric())
}

fn property<'a>(text: &str, start: &'a str, has_bare_bracket: &mut bool) -> Result<(Property<'a>, &'a str), Fault> {
    let (at, mut rest) = (text.len() - start.len(), past_name(start));
    let written = &start[..start.len() - rest.len()];
    // Early versions spell names out, as in AddBlack; only the capitals count.
    let capitals: String = written.chars().filter(|c| !c.is_ascii_lowercase()).collect();
    let name = if capitals.is_empty() { written.to_ascii_uppercase() } else { capitals };
    let mut values = Vec::new();
    while let Some(inside) = rest.trim_start().strip_prefix('[').filter(|_| !name.is_empty()) {
        let length = value_length(inside, has_bare_bracket).ok_or_else(|| {
            Fault::Broken(at, "this property's value has no closing `]`; the file may be cut short".into())
        })?;
        values.push(&inside[..length]);
        rest = &inside[length + 1..];
    }
    if values.is_empty() {
        let found = crate::game::quoted(start.split_whitespace().next().unwrap_or(start));
        return Err(Fault::Broken(at, format!("{found} is not a property; write a name and a value, such as B[hh]")));
    }
    Ok((Property { at, name, values }, rest))
}

/// Programs leave brackets unescaped in names and comments, so one closes a value only if SGF goes on after it.
fn value_length(inside: &str, has_bare_bracket: &mut bool) -> Option<usize> {
    let mut bytes = inside.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        if byte == b'\\' {
            bytes.next();
        } else if byte == b']' {
            let after = inside[index + 1..].trim_start();
            let next = past_name(after).trim_start();
            if after.starts_with([';', '(', ')']) || next.is_empty() || next.starts_with('[') {
                return Some(index);
            }
            *has_bare_bracket = true;
        }
    }
    None
}
