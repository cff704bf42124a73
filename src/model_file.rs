//! The file that holds a trained model.
//!
//! The first line names the format and the game, and the second holds the training's settings as JSON. The model
//! follows in its game's own format, and then a checksum of everything before it. A bare model, without this wrapper,
//! is also a valid file.

use crate::rules::SetupError;

/// The largest size of a model file.
pub(crate) const MAX_BYTES: usize = 1 << 20;

const PRODUCT: &str = "counterplay";
const FORMAT: &str = "model 2";

pub(crate) struct ModelFile<'a> {
    pub game: &'a str,
    /// One line of JSON.
    pub settings: Option<&'a str>,
    pub model: &'a [u8],
}

impl<'a> ModelFile<'a> {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Some(settings) = self.settings else { return self.model.to_vec() };
        let mut bytes = format!("{PRODUCT} {} {FORMAT}\n{settings}\n", self.game).into_bytes();
        bytes.extend(self.model);
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, SetupError> {
        let (game, format) = first_line(bytes)
            .and_then(|(line, _)| line.strip_prefix(PRODUCT)?.strip_prefix(' ')?.split_once(' '))
            .filter(|(game, _)| game.len() < 20 && game.bytes().all(|byte| byte.is_ascii_lowercase()))
            .ok_or_else(|| {
                SetupError("this is not a model file; `counterplay train --model FILE` writes one".into())
            })?;
        if format.trim_end() != FORMAT {
            return Ok(Self { game, settings: None, model: bytes });
        }
        let checked = || {
            let (contents, &stated) = bytes.split_last_chunk()?;
            let (_, rest) = first_line(contents)?;
            let (settings, model) = first_line(rest)?;
            (checksum(contents) == stated).then_some((settings, model))
        };
        let (settings, model) = checked().ok_or_else(|| {
            SetupError("the model file is damaged or cut short; copy it again, as binary data and not as text".into())
        })?;
        Ok(Self { game, settings: Some(settings), model })
    }

    /// The model in a file, which must be one for `game`.
    pub(crate) fn model_for(game: &str, bytes: &'a [u8]) -> Result<&'a [u8], SetupError> {
        let file = Self::read(bytes)?;
        if file.game != game {
            return Err(SetupError(format!("this model plays {}, not {game}; name a model of {game}", file.game)));
        }
        Ok(file.model)
    }
}

/// 64-bit FNV-1a, little-endian.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

/// The first line, and what follows it.
pub(crate) fn first_line(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&bytes[..end]).ok()?, &bytes[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_format_is_pinned_and_any_damage_shows() {
        let bytes = ModelFile { game: "nim", settings: Some("{}"), model: b"\0\n\xff" }.to_bytes();
        assert_eq!(bytes, b"counterplay nim model 2\n{}\n\0\n\xff\xe9\x34\xd9\x62\xfc\x07\xd6\xb7");
        assert_eq!(ModelFile::model_for("nim", &bytes), Ok(&b"\0\n\xff"[..]));
        assert!(ModelFile::model_for("tictactoe", &bytes).unwrap_err().to_string().contains("plays nim"));

        let is_whole = |bytes: &[u8]| ModelFile::read(bytes).is_ok_and(|file| file.settings.is_some());
        for place in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[place] ^= 1;
            assert!(!is_whole(&damaged) && !is_whole(&bytes[..place]), "{place}");
        }
    }
}
