//! Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, or a legacy encoding.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much of a file its encoding is guessed from.
const SAMPLE: usize = 8 * 1024;

pub(crate) struct Decoded {
    pub text: String,
    /// The legacy encoding that had to be guessed, if any.
    pub guessed: Option<&'static str>,
}

/// Decodes a whole file. Bytes that mean nothing become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    decode_declared(bytes, None)
}

/// As [`decode`], for a file that names its own encoding. The label is believed only if the file is not Unicode.
pub(crate) fn decode_declared(bytes: &[u8], label: Option<&[u8]>) -> Decoded {
    let declared = label.and_then(Encoding::for_label).filter(|encoding| encoding.output_encoding() != UTF_8);
    let known = unicode(bytes).or(declared);
    let encoding = known.unwrap_or_else(|| legacy(bytes));
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    // Old programs end a file with Ctrl-Z or pad it with NULs, and a second save can double the mark.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).to_owned();
    Decoded { text, guessed: known.is_none().then(|| encoding.name()) }
}

/// Streams `source` as UTF-8 with no byte-order mark, judging its encoding by how it starts.
pub(crate) fn reader<R: Read>(mut source: R) -> io::Result<impl Read> {
    let mut head = Vec::with_capacity(SAMPLE);
    source.by_ref().take(SAMPLE as u64).read_to_end(&mut head)?;
    let encoding = unicode(&head).unwrap_or_else(|| legacy(&head));
    let whole = Cursor::new(head).chain(source);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(whole))
}

/// `bytes` may stop in the middle of a character.
fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_utf8 = || str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(bytes)).or_else(|| is_utf8().then_some(UTF_8))
}

/// ASCII in UTF-16 has a zero in every other byte, which no other text has.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let narrow = |low: usize| units.iter().filter(|unit| unit[low] != 0 && unit[1 - low] == 0).count();
    let (little, big) = (narrow(0), narrow(1));
    (little.max(big) * 4 > units.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

fn legacy(bytes: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..bytes.len().min(start + SAMPLE)], false);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streamed(bytes: &[u8]) -> String {
        io::read_to_string(reader(bytes).unwrap()).unwrap()
    }

    #[test]
    fn unicode_reads_alike_however_it_was_saved() {
        for text in ["h8", "1. h8 h9 Černý 白\r\n", &"é白 a1\n".repeat(3000)] {
            for marked in [text.to_owned(), format!("\u{feff}{text}")] {
                let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
                for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                    let decoded = decode(&bytes);
                    assert_eq!((decoded.text.as_str(), decoded.guessed), (text, None));
                    assert_eq!(streamed(&bytes), text);
                }
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_guessed_and_named() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1251, "PB[Чёрные начинают и выигрывают]"),
            (encoding_rs::SHIFT_JIS, "C[これは五目並べの棋譜の表です]"),
            (encoding_rs::GBK, "C[黑棋先走，五子连珠获胜]"),
        ] {
            let bytes = encoding.encode(text).0;
            let decoded = decode(&bytes);
            assert_eq!((decoded.text.as_str(), decoded.guessed), (text, Some(encoding.name())));
            assert_eq!(streamed(&bytes), text);
        }
    }

    #[test]
    fn a_declared_encoding_beats_a_guess_but_not_unicode() {
        assert_eq!(decode_declared(b"[\x95\x5c]", Some(b"Shift_JIS")).text, "[表]");
        assert_eq!(decode_declared("[表]".as_bytes(), Some(b"Shift_JIS")).text, "[表]");
    }

    #[test]
    fn padding_and_empty_files_are_no_text() {
        assert_eq!(decode(b"h8 h9 i8 i9\r\n\x1a\0").text, "h8 h9 i8 i9\r\n");
        assert_eq!((decode(b"").text, streamed(b"")), (String::new(), String::new()));
    }
}
