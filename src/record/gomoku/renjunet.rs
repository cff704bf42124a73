//! RenjuNet's database, `rif`: XML with tables of rules and players, and games such as
//! `<game rule="1" black="4" white="9" bresult="0.5"><move>h8 i9</move></game>`.

use xmlparser::{ElementEnd, Reference, Stream, Token, Tokenizer};

use super::list;
use super::words::lost_by;
use crate::record::RecordError;
use crate::record::draft::Draft;
use crate::record::reading::Reading;
use crate::rules::history::Ending;
use crate::rules::{Rule, Seat};

const SIZE: i64 = 15;
/// The id of gomoku in RenjuNet's own table of rules, for a game that was cut out without that table.
const GOMOKU: &str = "7";

/// The attributes that are read from a `<rule>`, a `<player>` or a `<game>`.
#[derive(Clone, Copy, Default)]
struct Element<'a> {
    id: &'a str,
    is_gomoku: bool,
    rule: &'a str,
    /// A player's name and surname, or the ids of a game's black and white.
    names: [&'a str; 2],
    black_points: &'a str,
    moves: Option<&'a str>,
}

#[derive(Default)]
struct RifFile<'a> {
    /// The rules by id. `players` is keyed by id too.
    rules: Vec<(&'a str, Rule)>,
    players: Vec<(&'a str, [&'a str; 2])>,
    games: usize,
    wanted: Option<Element<'a>>,
}

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    reading.text.trim_start().starts_with('<') && reading.text.contains("<game") && reading.text.contains("<move")
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let mut database = RifFile::default();
    let scanned = database.scan(reading);
    match (scanned, database.wanted) {
        (Err(refusal), None) => return Err(refusal),
        (Err(refusal), Some(_)) => reading.warn(format!("{refusal}; the rest of the file was dropped")),
        (Ok(()), _) => {}
    }
    reading.choose(database.games)?;
    let game =
        database.wanted.ok_or_else(|| reading.refuse(0, "there is no whole <game>; the file may be cut short"))?;
    let mut draft = Draft::new(reading.stated_size(0, SIZE)?);
    draft.rule = database.rules.iter().find(|&&(id, _)| id == game.rule).map(|&(_, rule)| rule);
    draft.usual_rule = if game.rule == GOMOKU { Rule::Standard } else { Rule::Renju };
    draft.ending = match game.black_points {
        "1" => Some(lost_by(Seat::Second)),
        "0" => Some(lost_by(Seat::First)),
        "0.5" => Some(Ending::Agreement),
        _ => None,
    };
    for (seat, wanted) in Seat::BOTH.into_iter().zip(game.names).filter(|(_, id)| !id.is_empty()) {
        match database.players.iter().find(|&&(id, _)| id == wanted) {
            Some((_, names)) => reading.name(seat, &unescaped(&names.join(" "))),
            None => reading.warn("a player has no name, because the file's table of players does not list them"),
        }
    }
    if let Some(moves) = game.moves {
        list::read_into(&mut draft, reading, moves)?;
    }
    reading.warn("the tournament and the opening's swaps and offers were dropped");
    Ok(draft)
}

/// An attribute's value, with references such as `&amp;` resolved.
fn unescaped(value: &str) -> String {
    let mut text = String::new();
    let mut rest = value;
    while let Some(start) = rest.find('&') {
        text += &rest[..start];
        let mut stream = Stream::from(&rest[start..]);
        let (sign, length) = match stream.consume_reference() {
            Ok(Reference::Char(sign)) => (sign, stream.pos()),
            _ => ('&', 1),
        };
        text.push(sign);
        rest = &rest[start + length..];
    }
    text + rest
}

impl<'a> RifFile<'a> {
    fn scan(&mut self, reading: &Reading<'a>) -> Result<(), RecordError> {
        let mut tag = "";
        let mut element = Element::default();
        let mut at = 0;
        for token in Tokenizer::from(reading.text.trim_start()) {
            let token = token.map_err(|_| reading.refuse(at, "the XML is broken here"))?;
            at = reading.place_of(token.span().as_str()) + token.span().len();
            match token {
                Token::ElementStart { local, .. } => {
                    tag = local.as_str();
                    if matches!(tag, "rule" | "player" | "game") {
                        element = Element::default();
                    }
                }
                Token::Attribute { local, value, .. } => element.set(tag, local.as_str(), value.as_str()),
                Token::Text { text } | Token::Cdata { text, .. } if tag == "move" && !text.trim().is_empty() => {
                    if element.moves.is_some() {
                        return Err(reading.refuse(at, "a game has a second list of moves; keep them in one <move>"));
                    }
                    element.moves = Some(text.as_str());
                }
                Token::ElementEnd { end: ElementEnd::Close(_, local), .. } => {
                    self.add(local.as_str(), element, reading.options.index.unwrap_or(0));
                    tag = "";
                }
                Token::ElementEnd { end: ElementEnd::Empty, .. } => {
                    self.add(tag, element, reading.options.index.unwrap_or(0));
                    tag = "";
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, tag: &str, element: Element<'a>, index: usize) {
        match tag {
            "rule" => self.rules.push((element.id, if element.is_gomoku { Rule::Standard } else { Rule::Renju })),
            "player" if !element.id.is_empty() => self.players.push((element.id, element.names)),
            "game" => {
                if self.games == index {
                    self.wanted = Some(element);
                }
                self.games += 1;
            }
            _ => {}
        }
    }
}

impl<'a> Element<'a> {
    fn set(&mut self, tag: &str, name: &str, value: &'a str) {
        match (tag, name) {
            ("rule" | "player", "id") => self.id = value,
            ("player", "name") | ("game", "black") => self.names[0] = value,
            ("player", "surname") | ("game", "white") => self.names[1] = value,
            ("rule", "category") => self.is_gomoku |= value == "2",
            ("rule", "name") => self.is_gomoku |= value.to_ascii_lowercase().contains("gomoku"),
            ("game", "rule") => self.rule = value,
            ("game", "bresult") => self.black_points = value,
            _ => {}
        }
    }
}
