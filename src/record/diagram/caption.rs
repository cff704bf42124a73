//! The text beside a diagram. Each clause is understood, or is a title that could not change the position, or is refused.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::line::is_drawn;
use super::signs;
use crate::record::RecordError;
use crate::record::reading::Reading;
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat, quoted};

#[derive(Clone, PartialEq)]
pub(super) enum Statement {
    Turn(Seat),
    /// The side that made the last move, and the name of its cell.
    Played(Seat, String),
    Ending(Ending),
    Rule(Rule),
    Size(usize),
    /// Words that say nothing that a set-up could hold.
    Title,
}

/// Words that head a diagram, perhaps with its number.
const HEADINGS: [&str; 12] = [
    "daily", "size", "puzzle", "problem", "diagram", "position", "game", "board", "exercise", "gomoku", "rule", "rules",
];
/// Words that, with one side, say whose turn it is.
const TURN: [&str; 7] = ["move", "moves", "play", "plays", "turn", "next", "go"];
const FILLERS: [&str; 11] = ["to", "s", "it", "its", "is", "the", "now", "current", "player", "side", "for"];
/// Words that make a clause more than a title. They include the colours in some languages with Latin letters.
const MEANINGFUL: &str = "black white blacks whites x o b w cross crosses nought noughts stone stones empty \
    move moves moved play plays played turn next then go goes first second last start starts pass passes swap swapped \
    row rows column columns top bottom left right corner upside flipped mirrored rotated renju caro freestyle \
    wtm btm sente gote resigned resigns won wins lost draw drawn schwarz weiss zug noir noirs blanc blancs trait negras blancas \
    pretas brancas nero bianco zwart wit svart vit valge czarne";
static MEANINGFUL_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| MEANINGFUL.split(' ').collect());

/// Adds what a line of text says.
pub(super) fn read(reading: &Reading<'_>, line: &str, facts: &mut Vec<(usize, Statement)>) -> Result<(), RecordError> {
    // Our own boards list some cells under them.
    if let Some((label @ ("Winning line" | "Forbidden" | "Offered" | "Marked"), cells)) = line.split_once(": ")
        && cells.split(' ').all(is_cell_name)
    {
        facts.extend((label == "Forbidden").then(|| (reading.place_of(line), Statement::Rule(Rule::Renju))));
        return Ok(());
    }
    if !line.split(|sign: char| !sign.is_alphabetic()).any(is_word) && size(&line.to_lowercase()).is_none() {
        return Err(not_a_row(reading, line));
    }
    // Two numbers with a comma between may be a move.
    let pieces = line.split(',').map(str::trim);
    let has_point = pieces.clone().zip(pieces.skip(1)).any(|(left, right)| {
        left.ends_with(|sign: char| sign.is_ascii_digit()) && right.starts_with(|sign: char| sign.is_ascii_digit())
    });
    for clause in line.split(['.', ',', ';', '。', '，']).map(str::trim).filter(|clause| !clause.is_empty()) {
        let said = understood(&clause.to_lowercase()).filter(|_| !has_point).ok_or_else(|| {
            let cause = format!(
                "{} is not understood, and may change what the diagram means; remove it, or keep to x for black, \
                 o for white and a caption such as \"White to move\"",
                quoted(if has_point { line } else { clause })
            );
            reading.refuse(reading.place_of(clause), cause)
        })?;
        for fact in said {
            // One title stands for all that follow it, so that a long text costs no memory.
            if fact != Statement::Title || facts.last().is_none_or(|(_, last)| *last != fact) {
                facts.push((reading.place_of(clause), fact));
            }
        }
    }
    Ok(())
}

/// Whether some letters are a word, and not a row with one unknown sign in it, such as `xAoA`.
fn is_word(letters: &str) -> bool {
    let mut unknown = letters.chars().filter(|&sign| !is_drawn(sign));
    letters == "won" || letters.len() >= 3 && unknown.next().is_some_and(|first| unknown.any(|sign| sign != first))
}

fn not_a_row(reading: &Reading<'_>, line: &str) -> RecordError {
    let signs = line.trim_matches(|sign: char| sign.is_ascii_digit());
    match signs.char_indices().find(|&(_, sign)| !is_drawn(sign)) {
        Some((index, sign)) => {
            let cause =
                format!("{} is no stone or empty cell; draw rows of x, o and . only", quoted(&sign.to_string()));
            reading.refuse(reading.place_of(signs) + index, cause)
        }
        None => reading.refuse(reading.place_of(line), "this is no whole row; draw each of its cells as x, o or ."),
    }
}

/// What a clause in lower case says, or `None` if it says something that is not understood.
fn understood(clause: &str) -> Option<Vec<Statement>> {
    let is_punctuation = |sign: char| sign.is_ascii_punctuation() && sign != '@' || "’“”–—：".contains(sign);
    let mut words: Vec<&str> = clause
        .split(|sign: char| sign.is_whitespace() || is_punctuation(sign))
        .filter(|word| !word.is_empty())
        .collect();
    if let Some(facts) = our_caption(&words) {
        return Some(facts);
    }
    // A puzzle's task, as in `White to play and win in 3`.
    if let Some(task) = words.windows(2).position(|pair| matches!(pair, ["and", "win" | "wins"]))
        && words[task + 2..]
            .iter()
            .all(|&word| matches!(word, "in" | "moves" | "by" | "vcf" | "vct") || is_number(word))
    {
        words.truncate(task);
    }
    // "Standard" is a rule only where it is called one.
    let speaks_of_rules = words.iter().any(|word| word.starts_with("rule") || *word == "gomoku");
    let mut facts = Vec::new();
    let mut rest = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let is_heading =
            HEADINGS.contains(&word) || is_number(word) && index > 0 && HEADINGS.contains(&words[index - 1]);
        let is_rule = word != "standard" || speaks_of_rules;
        match (Rule::ALL.into_iter().find(|rule| is_rule && rule.name() == word), size(word)) {
            (Some(rule), _) => facts.push(Statement::Rule(rule)),
            (_, Some(size)) => facts.push(Statement::Size(size)),
            _ if is_heading || FILLERS.contains(&word) => {}
            _ => rest.push(word),
        }
    }
    let (sides, others): (Vec<&str>, Vec<&str>) = rest.iter().partition(|word| side(word).is_some());
    let is_plain = |word: &&str| word.is_ascii() && !is_cell_name(word) && !MEANINGFUL_WORDS.contains(word);
    let is_one_side = |words: &[&str]| words.iter().all(|word| side(word) == side(words[0]));
    match (&sides[..], &others[..]) {
        ([mover, ..], [_, ..]) if is_one_side(&sides) && others.iter().all(|word| TURN.contains(word)) => {
            facts.push(Statement::Turn(side(mover)?))
        }
        // A legend that gives each sign its usual side.
        ([_, _, ..], []) if sides.chunks(2).all(|pair| pair.len() == 2 && is_one_side(pair)) => {}
        ([], []) if !facts.is_empty() => {}
        ([], _) if facts.is_empty() && others.iter().all(is_plain) => facts.push(Statement::Title),
        _ => return None,
    }
    Some(facts)
}

/// The captions of `board.txt`, and a few other set phrases.
fn our_caption(words: &[&str]) -> Option<Vec<Statement>> {
    Some(vec![match *words {
        // The second is what punctuation leaves of a legend such as `. = empty`.
        ["no", "moves", "yet"] | ["empty"] => return Some(Vec::new()),
        ["five", "in", "a", "row"] | ["noughts", "and", "crosses"] => Statement::Title,
        ["move", number, mover, "passes"] if is_number(number) => return side(mover).map(|_| Vec::new()),
        ["move", number, mover, "plays", cell] if is_number(number) => Statement::Played(side(mover)?, cell.to_owned()),
        [loser, "resigned"] => Statement::Ending(Ending::Resignation(side(loser)?)),
        [loser, "ran", "out", "of", "time"] => Statement::Ending(Ending::Timeout(side(loser)?)),
        [winner, "won"] => Statement::Ending(Ending::Recorded(Some(side(winner)?))),
        ["drawn", "by", "agreement"] => Statement::Ending(Ending::Agreement),
        ["drawn"] => Statement::Ending(Ending::Recorded(None)),
        ["aborted"] => Statement::Ending(Ending::Aborted),
        // Either the board shows this win, or it is a puzzle's promise.
        [winner, "wins"] => side(winner).map(|_| Statement::Title)?,
        // A set-up keeps nothing of an opening protocol but the stones.
        ["move", _, "first" | "second", "player", "plays" | "picks", _]
        | ["the", "first" | "second", "player", "offers" | "takes" | "says", _]
        | ["first" | "second", "player", "to", "place" | "choose" | "declare" | "offer" | "pick"]
        | ["first" | "second", "player", "resigned" | "won"]
        | ["first" | "second", "player", "ran", "out", "of", "time"] => Statement::Title,
        _ => return None,
    }])
}

fn side(word: &str) -> Option<Seat> {
    match word {
        "black" => Some(Seat::First),
        "white" => Some(Seat::Second),
        _ => signs::stone(word.trim_end_matches('\u{fe0f}').parse().ok()?),
    }
}

/// The side of a board, from `15x15`, or 0 if the board is not square.
fn size(word: &str) -> Option<usize> {
    let (width, height) = word.split_once(['x', '×'])?;
    width.parse().ok().zip(height.parse::<usize>().ok()).map(|(width, height)| if width == height { width } else { 0 })
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// One cell's name, or several that are joined.
fn is_cell_name(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..])
}
