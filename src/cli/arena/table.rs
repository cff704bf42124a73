//! The table of `--sides`: a `name` and a `side` in each row, as a spreadsheet or an editor saves it.

use std::error::Error;
use std::path::Path;

use super::side::Side;
use crate::cli::files;
use crate::text;
use crate::text::table::{TableRow, TableRows, is_named, is_padding};

const LARGEST_TABLE: usize = 1 << 20;

/// Where the header has its columns.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Columns {
    name: usize,
    side: usize,
    /// The number of columns up to the last one that has a heading.
    count: usize,
}

impl Columns {
    fn of(header: &TableRow) -> Option<Self> {
        let find = |name| header.fields.iter().position(|heading| is_named(heading, name));
        let headed = header.fields.iter().enumerate().filter(|(_, heading)| !bare(heading).is_empty());
        Some(Self { name: find("name")?, side: find("side")?, count: headed.last()?.0 + 1 })
    }

    fn read(self, row: &TableRow, folder: &Path) -> Result<Side, String> {
        let field = |index| bare(row.fields.get(index).unwrap_or_default());
        let filled = (0..row.fields.len()).rfind(|&index| !field(index).is_empty()).map_or(0, |last| last + 1);
        // A person who types the table leaves a side's commas unquoted. In the last column they can only be the side's.
        let text = match filled > self.count {
            true if row.separator == b',' && self.side + 1 == self.count => {
                (self.side..filled).map(field).collect::<Vec<_>>().join(",")
            }
            true => {
                return Err("it has more cells than the header; put quotes round a cell that holds a separator".into());
            }
            false if row.separator == b',' && continues_side(field(self.side), field(self.side + 1), folder) => {
                return Err("a setting of its side is in the next cell; put quotes round a side that has commas".into());
            }
            false => field(self.side).to_owned(),
        };
        if [&text, field(self.name)].iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("its text is not in UTF-8; save the table as CSV UTF-8".into());
        }
        if text.is_empty() {
            return Err("its side is empty; give an agent or a program, or remove the row".into());
        }
        let mut side = Side::read(&text, folder)?;
        if !field(self.name).is_empty() {
            side.name = field(self.name).replace(char::is_control, " ");
        }
        Ok(side)
    }
}

/// Whether the cell after a side reads as one of that side's settings.
fn continues_side(side: &str, next: &str, folder: &Path) -> bool {
    next.contains('=') && Side::read(&format!("{side},{next}"), folder).is_ok()
}

fn bare(field: &str) -> &str {
    field.trim_matches(is_padding)
}

pub(super) fn read(path: &Path) -> Result<Vec<Side>, Box<dyn Error>> {
    let bytes = files::read(path, LARGEST_TABLE)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return Err("it is a spreadsheet's own file; save it as CSV".into());
    }
    let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let Some((columns, mut rows)) = TableRows::find(text.as_bytes(), Columns::of)? else {
        return Err("no row has the headings name and side; start the table with them".into());
    };
    rows.allows_line_ends = true;
    rows.starts_with_names = true;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut sides = Vec::new();
    while let Some(row) = rows.advance()? {
        // Tables that were joined repeat their header.
        if Columns::of(row) != Some(columns) {
            sides.push(columns.read(row, folder).map_err(|cause| format!("line {}: {cause}", row.line))?);
        }
    }
    if sides.is_empty() {
        return Err("it has no row below its header; add one for each side".into());
    }
    Ok(sides)
}
