//! RenLib's `lib`: a header, then a tree of moves on 15×15, depth first, so that the main line comes first.
//!
//! A node is a cell byte and a flags byte, followed by any data that the flags announce. Everything comes in pairs of
//! bytes.

use crate::record::RecordError;
use crate::record::draft::{Draft, DraftStep};
use crate::record::reading::Reading;

const MARK: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const SIZE: i64 = 15;

const HAS_MORE_FLAGS: u8 = 0x01;
/// The node only holds a label for its cell.
const IS_NO_MOVE: u8 = 0x02;
const HAS_COMMENT: u8 = 0x08;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_NO_CHILD: u8 = 0x40;
const HAS_SIBLING: u8 = 0x80;
/// A flag in the second, optional pair of flag bytes.
const HAS_LABEL: u8 = 0x01;

pub(in crate::record) fn recognises(reading: &Reading<'_>) -> bool {
    reading.bytes.starts_with(MARK)
}

pub(in crate::record) fn read(reading: &mut Reading<'_>) -> Result<Draft, RecordError> {
    if reading.bytes.len() < HEADER_BYTES || !recognises(reading) {
        return Err(reading.refuse(0, "this does not start with the whole header of a RenLib library"));
    }
    reading.choose(1)?;
    let mut draft = Draft::new(reading.stated_size(0, SIZE)?);
    let mut nodes = Nodes { bytes: reading.bytes, at: HEADER_BYTES, is_cut: false, has_text: false };
    // The file may simply end: when RenLib saves a position, the last node lacks `HAS_NO_CHILD`.
    while let Some(LibraryNode { at, cell, flags }) = nodes.next() {
        match cell {
            // The root.
            0 if at == HEADER_BYTES => {}
            _ if flags & IS_NO_MOVE != 0 => {
                nodes.skip_children(flags);
                if flags & HAS_SIBLING == 0 {
                    break;
                }
                continue;
            }
            0 => draft.push(at, DraftStep::Pass),
            _ => draft.push_point(at, i64::from(cell % 16), i64::from(cell / 16) + 1, 1),
        }
        if flags & HAS_NO_CHILD != 0 {
            break;
        }
    }
    draft.cut = nodes.is_cut.then_some("the main line ends in the middle of a node");
    if nodes.any(|node| node.flags & IS_NO_MOVE == 0) {
        reading.warn("only the main line was read; the library's other lines were dropped");
    }
    if nodes.has_text {
        reading.warn("comments and labels were dropped");
    }
    Ok(draft)
}

struct LibraryNode {
    at: usize,
    cell: u8,
    flags: u8,
}

/// The nodes in the order of the file, without their comments and labels.
struct Nodes<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Whether the file ended inside a node.
    is_cut: bool,
    has_text: bool,
}

impl Nodes<'_> {
    /// Reads the next pair of bytes. If there is none, the file is marked as cut short.
    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = self.bytes.get(self.at..).and_then(<[u8]>::first_chunk).copied();
        self.at += 2;
        self.is_cut |= pair.is_none();
        pair
    }

    fn skip_text(&mut self, is_last: fn(u8) -> bool) {
        self.has_text = true;
        while self.pair().is_some_and(|pair| !pair.into_iter().any(is_last)) {}
    }

    /// Skips the subtree of the node just read, which had these `flags`.
    fn skip_children(&mut self, flags: u8) {
        let mut due = usize::from(flags & HAS_NO_CHILD == 0);
        while due > 0
            && let Some(LibraryNode { flags, .. }) = self.next()
        {
            due = due - 1 + usize::from(flags & HAS_NO_CHILD == 0) + usize::from(flags & HAS_SIBLING != 0);
        }
    }
}

impl Iterator for Nodes<'_> {
    type Item = LibraryNode;

    fn next(&mut self) -> Option<LibraryNode> {
        let at = self.at;
        if at >= self.bytes.len() {
            return None;
        }
        let [cell, flags] = self.pair()?;
        let has_label = flags & HAS_MORE_FLAGS != 0 && self.pair().is_some_and(|more| more[1] & HAS_LABEL != 0);
        if flags & HAS_OLD_COMMENT != 0 {
            self.skip_text(|byte| !byte.is_ascii());
        } else if flags & HAS_COMMENT != 0 {
            self.skip_text(|byte| byte == 0);
        }
        if has_label {
            self.skip_text(|byte| byte == 0);
        }
        Some(LibraryNode { at, cell, flags })
    }
}
