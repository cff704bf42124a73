mod pictures;
mod properties;
mod sgf;
mod tables_and_lists;

use super::*;
use crate::game::{GomokuOptions, NimOptions, Status};
use crate::rng::Rng;

const NONE: ImportOptions = ImportOptions { format: None, size: None, rule: None, origin: None, index: None };

/// A gomoku file's game and moves, and its warnings in one string.
fn gomoku(file: impl AsRef<[u8]>, options: ImportOptions) -> (Record<Gomoku>, String, String) {
    let Imported { record: AnyRecord::Gomoku(record), warnings } = read(file.as_ref(), &options).unwrap() else {
        panic!("not gomoku");
    };
    let names: Vec<String> = record.moves.iter().map(|cell| cell.name(record.options.size)).collect();
    (record, names.join(" "), warnings.join("\n"))
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>, options: ImportOptions, moves: &str, warning: &str) {
    let (_, read, warnings) = gomoku(file, options);
    assert_eq!(read, moves);
    assert!(warnings.contains(warning), "no {warning:?} in {warnings:?}");
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, options: ImportOptions, cause: &str) {
    let refusal = read(file.as_ref(), &options).unwrap_err().to_string();
    assert!(refusal.contains(cause), "no {cause:?} in {refusal:?}");
}

/// Up to `plies` random moves, and perhaps a resignation.
fn random_game<G: Game>(options: G::Options, plies: usize, seed: u64) -> (G, Record<G>) {
    let (mut game, mut rng, mut moves) = (G::new(options.clone()).unwrap(), Rng::new(seed), Vec::new());
    while let Some(mv) = rng.pick(&game.legal_moves()).filter(|_| moves.len() < plies) {
        game.play(mv).unwrap();
        moves.push(mv);
    }
    let resigned = Seat::BOTH.get(rng.below(4)).copied().filter(|_| game.status() == Status::Active);
    (game, Record { options, moves, resigned })
}

#[test]
fn what_is_no_record_is_refused_with_the_formats_named() {
    assert_refused(" \r\n", NONE, "empty");
    assert_refused("Dear Sir", NONE, "sgf, psq");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", NONE, "line 1");
    assert_refused("h8 ".repeat(MAX_BYTES / 3 + 1), NONE, "over 1 MiB");
    assert_refused("h8 i9", ImportOptions { format: Some(Format::Sgf), ..NONE }, "no SGF game");
    assert_refused("h8 i9", ImportOptions { format: Some(Format::Psq), ..NONE }, "not a move");
    assert_refused("h8 i9", ImportOptions { format: Some(Format::Csv), ..NONE }, "move column");
}

#[test]
fn only_gomoku_has_formats_besides_csv() {
    let (_, record) = random_game::<Nim>(NimOptions::default(), 2, 1);
    assert_eq!(
        write(&record, Format::Sgf, ["a", "b"]).unwrap_err().to_string(),
        "format sgf does not hold nim; use csv"
    );
    assert_eq!((" SGF ".parse(), "Top-Left".parse()), (Ok(Format::Sgf), Ok(Origin::TopLeft)));
}

#[test]
fn the_written_formats_are_pinned() {
    let (record, ..) = gomoku("h8 a1 o15 # white resigned", ImportOptions { rule: Some(Rule::Renju), ..NONE });
    let file = |format| write(&record, format, ["a]b", "9,9\nc"]).unwrap().replace(env!("CARGO_PKG_VERSION"), "V");
    assert_eq!(file(Format::Pos), "h8a1o15\n# white resigned\n");
    assert_eq!(
        file(Format::Sgf),
        "(;FF[4]GM[4]CA[UTF-8]AP[Counterplay:V]SZ[15]RU[renju]PB[a\\]b]PW[9,9\nc]RE[B+R]\n;B[hh];W[ao];B[oa])\n"
    );
    assert_eq!(
        file(Format::Psq),
        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n1,15,0\r\n15,1,0\r\na]b\r\nc\r\n-1\r\nrenju\r\nwhite resigned\r\n"
    );
    assert_eq!(
        file(Format::Csv),
        "game,size,rule,ply,seat,move\ngomoku,15,renju,0,0,h8\ngomoku,15,renju,1,1,a1\n\
         gomoku,15,renju,2,0,o15\ngomoku,15,renju,3,1,resign\n"
    );
}
