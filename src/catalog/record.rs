//! stub
use crate::game::*;
pub(crate) const MAX_BYTES: usize = 1 << 20;
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Csv,
    Sgf,
    Psq,
    Pos,
}
impl Format {
    pub(crate) fn name(self) -> &'static str {
        ["csv", "sgf", "psq", "pos"][self as usize]
    }
    pub(crate) fn media_type(self) -> &'static str {
        ""
    }
}
impl std::str::FromStr for Format {
    type Err = String;
    fn from_str(_: &str) -> Result<Self, String> {
        todo!()
    }
}
#[derive(Default)]
pub(crate) struct ImportOptions {
    pub format: Option<Format>,
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    pub origin: Option<Format>,
    pub index: Option<usize>,
}
pub(crate) struct Record<G: Game> {
    pub options: G::Options,
    pub moves: Vec<G::Move>,
    pub resigned: Option<Seat>,
}
pub(crate) trait Recordable: Game {
    const FORMATS: &'static [Format] = &[];
    fn picture(&self, _: &[Self::Move]) -> String {
        todo!()
    }
}
impl<G: Game> Recordable for G {}
pub(crate) fn write<G: Recordable>(_: &Record<G>, _: Format, _: [&str; 2]) -> Result<String, String> {
    todo!()
}
pub(crate) enum AnyRecord {
    TicTacToe(Record<TicTacToe>),
    Gomoku(Record<Gomoku>),
    Nim(Record<Nim>),
}
pub(crate) struct Imported {
    pub record: AnyRecord,
    pub warnings: Vec<String>,
}
pub(crate) fn read(_: &[u8], _: &ImportOptions) -> Result<Imported, String> {
    todo!()
}
