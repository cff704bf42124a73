//! A table held in memory and split into games. Its columns may come in any order.

use std::io::{BufRead, Read};
use std::ops::Range;

use csv::StringRecord;

use crate::record::RecordError;
use crate::record::reading::Reading;
use crate::rules::{Kind, quoted};
use crate::text::table::{self, TableError, is_named};

/// Every row that is not empty or a comment, from the header on.
pub(super) struct Sheet {
    /// The fields of all rows, concatenated, so that a row takes memory for its own length and not for the widest
    /// row's.
    fields: StringRecord,
    rows: Vec<SheetRow>,
}

pub(super) struct SheetRow {
    pub at: usize,
    fields: Range<u32>,
}

fn bare(field: &str) -> &str {
    field.trim_matches(|sign: char| sign.is_whitespace() || matches!(sign, '"' | '\''))
}

fn is_move_column(field: &str) -> bool {
    is_named(field, "move")
}

/// Finds the first row that names a `move` column, and returns the rows from there on. A caption such as
/// `White to move` is not a header.
pub(super) fn find_header(text: &str) -> Result<Option<table::TableRows<impl BufRead>>, TableError> {
    let is_header =
        |row: &table::TableRow| (row.separator != b' ' && row.fields.iter().any(is_move_column)).then_some(());
    Ok(table::TableRows::find(text.as_bytes().chain(&b"\n"[..]), is_header)?.map(|((), rows)| rows))
}

impl Sheet {
    pub(super) fn read(reading: &mut Reading<'_>) -> Result<Self, RecordError> {
        let refusal = |error: TableError| RecordError(error.to_string());
        let Some(mut rows) = find_header(reading.text).map_err(refusal)? else {
            return Err(reading.refuse(0, "no header names a move column; start with one such as game,ply,seat,move"));
        };
        rows.allows_line_ends = true;
        let mut sheet = Self { fields: StringRecord::new(), rows: Vec::new() };
        let mut lines = (1..).zip(reading.text.lines());
        while let Some(row) = rows.advance().map_err(refusal)? {
            let line = lines.find(|&(number, _)| number == row.line);
            sheet.push(line.map_or(0, |(_, line)| reading.place_of(line)), &row.fields);
        }
        let title = &reading.text[..sheet.rows.first().map_or(0, |header| header.at)];
        if title.lines().any(|line| line.contains(char::is_alphanumeric) && !line.starts_with("sep=")) {
            reading.warn("the lines above the header were dropped");
        }
        Ok(sheet)
    }

    fn push(&mut self, at: usize, fields: &StringRecord) {
        let first = self.fields.len() as u32;
        self.fields.extend(fields);
        self.rows.push(SheetRow { at, fields: first..self.fields.len() as u32 });
    }

    fn fields_of(&self, row: &SheetRow) -> impl Iterator<Item = &str> + Clone + use<'_> {
        row.fields.clone().map(|index| bare(&self.fields[index as usize]))
    }

    /// A row that names a game is data, even if one of its players is called "move".
    fn is_header(&self, row: &SheetRow) -> bool {
        let is_game = |field: &str| Kind::names().any(|name| name == field);
        self.fields_of(row).any(is_move_column) && !self.fields_of(row).any(is_game)
    }

    /// Splits the sheet into games. A new game starts at a new header, or where the first ply number repeats.
    pub(super) fn games(&self) -> impl Iterator<Item = GameRows<'_>> {
        let tables = self.rows.chunk_by(|_, next| !self.is_header(next)).filter_map(<[SheetRow]>::split_first);
        tables.flat_map(move |(header, rows)| {
            let plies = GameRows { sheet: self, header, rows }.column("ply");
            let first = rows.first().map(|row| plies.of(row)).filter(|first| matches!(*first, "0" | "1"));
            let games = rows.chunk_by(move |_, next| first != Some(plies.of(next)));
            games.map(move |rows| GameRows { sheet: self, header, rows })
        })
    }
}

/// One game's rows, under their header.
#[derive(Clone, Copy)]
pub(crate) struct GameRows<'a> {
    sheet: &'a Sheet,
    header: &'a SheetRow,
    pub(super) rows: &'a [SheetRow],
}

#[derive(Clone, Copy)]
pub(super) struct SheetColumn<'a> {
    sheet: &'a Sheet,
    /// `None` if the table has no such column.
    index: Option<usize>,
}

impl<'a> SheetColumn<'a> {
    /// The field without spaces or quotes around it.
    pub(super) fn of(self, row: &SheetRow) -> &'a str {
        bare(self.whole(row))
    }

    /// The field unchanged, or an empty string if it is missing.
    pub(super) fn whole(self, row: &SheetRow) -> &'a str {
        let index = self.index.and_then(|index| row.fields.clone().nth(index));
        index.map_or("", |index| &self.sheet.fields[index as usize])
    }
}

impl<'a> GameRows<'a> {
    pub(crate) fn start(&self) -> usize {
        self.rows.first().unwrap_or(self.header).at
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.sheet.fields_of(self.header)
    }

    pub(super) fn column(&self, name: &str) -> SheetColumn<'a> {
        SheetColumn { sheet: self.sheet, index: self.headings().position(|heading| is_named(heading, name)) }
    }

    /// The value of a column, which must be the same in every row that fills it in. `parse` receives lower-case text,
    /// and `wanted` describes valid values in the error.
    pub(crate) fn option<T: PartialEq>(
        &self,
        reading: &Reading<'_>,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, RecordError> {
        let column = self.column(name);
        let mut agreed = None;
        for row in self.rows.iter().filter(|row| !column.of(row).is_empty()) {
            let text = column.of(row).to_lowercase();
            let refuse = |fix: &str| reading.refuse(row.at, format!("{name} is {}; {fix}", quoted(&text)));
            let value = parse(&text).ok_or_else(|| refuse(&format!("write {wanted}")))?;
            if agreed.as_ref().is_some_and(|agreed| *agreed != value) {
                return Err(refuse("it must be the same in every row of a game"));
            }
            agreed = Some(value);
        }
        Ok(agreed)
    }
}
