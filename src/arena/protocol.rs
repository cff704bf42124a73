//! What both ends of the Gomocup protocol share: its lines and its coordinates.

use std::io::{BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Instant;

use crate::rules::{Cell, quoted};

/// Longer lines are truncated, as the protocol allows.
const LONGEST_LINE: usize = 4096;

/// `time_left` when a match has no clock.
pub(super) const UNLIMITED: i64 = i32::MAX as i64;

/// A line that is not empty.
pub(super) struct Line {
    /// The first word, in upper case.
    pub keyword: String,
    pub text: String,
    pub arrived: Instant,
}

impl Line {
    fn new(bytes: &[u8]) -> Option<Self> {
        let text = crate::text::decode(bytes).trim().to_owned();
        let keyword = text.split_whitespace().next()?.to_ascii_uppercase();
        Some(Self { keyword, text, arrived: Instant::now() })
    }

    /// Whether this is an answer to `ABOUT`.
    pub(super) fn is_about(&self) -> bool {
        self.text.contains("name=")
    }

    pub(super) fn after_keyword(&self) -> &str {
        self.text[self.keyword.len()..].trim()
    }
}

/// Reads lines ended by CR, LF or both on a separate thread. That thread calls `queued` with each line's keyword just
/// before it sends the line to the receiver.
pub(super) fn listen(source: impl Read + Send + 'static, queued: impl Fn(&str) + Send + 'static) -> Receiver<Line> {
    let (sender, lines) = sync_channel(1024);
    thread::spawn(move || {
        let mut bytes = Vec::new();
        for byte in BufReader::new(source).bytes().map_while(Result::ok).chain([b'\n']) {
            if !matches!(byte, b'\r' | b'\n') {
                bytes.extend((bytes.len() < LONGEST_LINE).then_some(byte));
            } else if let Some(line) = Line::new(&std::mem::take(&mut bytes)) {
                queued(&line.keyword);
                if sender.send(line).is_err() {
                    return;
                }
            }
        }
    });
    lines
}

/// Parses numbers separated by commas, spaces or tabs.
pub(super) fn number_list(text: &str) -> Option<Vec<i64>> {
    text.split([',', ' ', '\t']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// Parses a list of exactly `N` numbers.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    number_list(text)?.try_into().ok()
}

pub(super) fn cell_at([x, y]: [i64; 2], size: usize) -> Result<Cell, String> {
    Cell::checked(y, x, size).ok_or_else(|| format!("{x},{y} is off the board; both run from 0 to {}", size - 1))
}

pub(super) fn read_cell(text: &str, size: usize) -> Result<Cell, String> {
    cell_at(numbers(text).ok_or_else(|| format!("{} is not a move; write x,y, such as 7,7", quoted(text)))?, size)
}

pub(super) fn write_cell(cell: Cell) -> String {
    format!("{},{}", cell.col, cell.row)
}
