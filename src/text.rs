//! Decodes bytes as UTF-8, or as UTF-16 if a byte-order mark says so. Invalid bytes become U+FFFD.

pub(crate) mod table;

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Streams `source` as valid UTF-8, without its first byte-order mark.
pub(crate) fn reader(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_reads(bytes: &[u8], text: &str) {
        assert_eq!(decode(bytes), text);
        assert_eq!(std::io::read_to_string(reader(bytes)).unwrap(), text);
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn a_mark_names_the_encoding() {
        for text in ["", "h8", "1. h8 h9 Černý 白\r\n", &"é白 a1\n".repeat(3000)] {
            let marked = format!("\u{feff}{text}");
            assert_reads(text.as_bytes(), text);
            assert_reads(marked.as_bytes(), text);
            assert_reads(&utf16(&marked, u16::to_le_bytes), text);
            assert_reads(&utf16(&marked, u16::to_be_bytes), text);
        }
    }

    #[test]
    fn ascii_survives_another_encoding() {
        assert_reads(b"PB[Andr\xe9]", "PB[Andr\u{fffd}]");
    }
}
