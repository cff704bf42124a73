//! Links that hold their moves: Gomocalc's `…/#/h8i9` and PlayOK's `…/p/?g=gm+h8i9#2`. None is ever followed.

use data_encoding::BASE64_NOPAD;
use percent_encoding::percent_decode_str;

use super::{list, playok};
use crate::record::draft::Draft;
use crate::record::reading::{Reading, tidy};
use crate::record::{ImportOptions, RecordError};
use crate::rules::Rule;
use crate::text;

const PLAYOK: &str = "g=gm";
/// How a record's first tag starts in Base64. No move starts this way.
const PACKED_BRACKET: &str = "W0";

/// Chats put brackets or quotes around a link, and words around those.
fn links(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|sign: char| sign.is_whitespace() || "<>()[]\"'`".contains(sign));
    words.filter(|word| {
        let is_playok = word.contains("playok.") && word.contains(PLAYOK);
        is_playok || word.contains("#/") && (word.contains("gomocalc") || word.starts_with("http"))
    })
}

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    links(reading.text)
        .next()
        .is_some_and(|link| link.contains("playok.") || link.contains("gomocalc") || has_moves(link))
}

/// Decodes the PlayOK record that a `…/p/?g=gm.W0V2…` link holds in Base64.
fn packed_record(link: &str) -> Option<String> {
    let written = link.split_once("g=gm.")?.1.split(|sign| "#&.,!?;:".contains(sign)).next()?;
    // Links use both the standard and the URL-safe alphabet, with or without padding.
    let packed = percent_decode_str(written).decode_utf8().ok()?.replace('-', "+").replace('_', "/").replace('=', "");
    let record = tidy(&text::decode(&BASE64_NOPAD.decode(packed.as_bytes()).ok()?));
    record.contains("[GameType ").then_some(record)
}

/// Reads a record decoded from a link. Its moves have no position in the file, so all are reported at the link's, `at`.
fn read_packed(reading: &mut Reading<'_>, at: usize, record: &str) -> Result<Draft, RecordError> {
    let options = ImportOptions { index: None, ..*reading.options };
    let mut inner = Reading::new(record.as_bytes(), record, &options);
    let mut draft =
        playok::read(&mut inner).map_err(|cause| reading.refuse(at, format!("in the link's record, {cause}")))?;
    for (place, _) in &mut draft.steps {
        *place = at;
    }
    reading.names = inner.names;
    for warning in inner.warnings {
        reading.warn(warning);
    }
    Ok(draft)
}

/// Whether a link holds only moves. This recognises Gomocalc's page when another site hosts it.
fn has_moves(link: &str) -> bool {
    let moves = moves(link);
    !moves.is_empty() && list::words(moves).all(|word| matches!(word, list::ListWord::Move(_)))
}

fn moves(link: &str) -> &str {
    let start = link.split_once("#/").or_else(|| link.split_once(PLAYOK)).map_or(link, |(_, moves)| moves);
    let moves = start.split(['#', '&', '?']).next().unwrap_or(start);
    ["+", ".", "%2B", "%2b", "%20"].into_iter().find_map(|mark| moves.strip_prefix(mark)).unwrap_or(moves)
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    let index = reading.choose(links(reading.text).count())?;
    let link =
        links(reading.text).nth(index).ok_or_else(|| reading.refuse(0, "there is no Gomocalc or PlayOK link here"))?;
    if let Some(record) = packed_record(link) {
        return read_packed(reading, reading.place_of(link), &record);
    }
    let moves = moves(link);
    if link.contains(PLAYOK) && moves.starts_with(PACKED_BRACKET) {
        return Err(reading.refuse(reading.place_of(link), "this link is cut short or damaged; copy all of it"));
    }
    if !moves.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        let cause = "this link holds no moves, and is not followed; download the game from the site and send that";
        return Err(reading.refuse(reading.place_of(link), cause));
    }
    let mut draft = Draft::new(reading.size(None)?);
    if link.contains(PLAYOK) {
        draft.usual_rule = Rule::Standard;
    }
    list::read_into(&mut draft, reading, moves)?;
    Ok(draft)
}
