mod cost;
mod diagrams;
mod lists;
mod pictures;
mod programs;
mod properties;
mod results;
mod sgf;
mod tables;
mod tournament;

use super::*;
use crate::picture::{Picture, Pictured, TextStyle};
use crate::rng::Rng;
use crate::rules::history::Ending;
use crate::rules::{Game, Gomoku, GomokuOptions, Nim, NimOptions, Seat, Status, TicTacToe, Tournament};

const NONE: ImportOptions = ImportOptions { format: None, size: None, rule: None, origin: None, index: None };
const RENJU: ImportOptions = ImportOptions { rule: Some(Rule::Renju), ..NONE };
const SECOND: ImportOptions = ImportOptions { index: Some(1), ..NONE };
const UNNAMED: [RecordedPlayer<'_>; 2] =
    [RecordedPlayer { name: None, label: "human" }, RecordedPlayer { name: None, label: "search level 7" }];

fn as_format(name: &str) -> ImportOptions {
    ImportOptions { format: Some(name.parse().unwrap()), ..NONE }
}

fn named<'a>(first: &'a str, second: &'a str) -> [RecordedPlayer<'a>; 2] {
    [first, second].map(|name| RecordedPlayer { name: Some(name), label: "human" })
}

/// A gomoku file's game, and its warnings in one string.
#[track_caller]
fn gomoku(file: impl AsRef<[u8]>, options: ImportOptions) -> (History<Tournament>, String) {
    let Imported { history: AnyHistory::Gomoku(history), warnings, .. } = read(file.as_ref(), &options).unwrap() else {
        panic!("not gomoku");
    };
    (history, warnings.join("\n"))
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>, options: ImportOptions, moves: &str, warning: &str) -> History<Tournament> {
    let (history, warnings) = gomoku(file, options);
    assert_eq!(history.move_names().join(" "), moves);
    assert!(warnings.contains(warning), "no {warning:?} in {warnings:?}");
    history
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, options: ImportOptions, cause: &str) {
    let refusal = read(file.as_ref(), &options).unwrap_err().to_string();
    assert!(refusal.contains(cause), "no {cause:?} in {refusal:?}");
}

/// A set-up as `black stones / white stones / colour to move`.
fn set_up(history: &History<Tournament>) -> String {
    let start = history.setup().expect("no set-up").position();
    let [black, white] = crate::rules::gomoku::Colour::BOTH.map(|wanted| {
        let own = start.stones().filter(|&(_, colour)| colour == wanted);
        own.map(|(cell, _)| cell.name(start.size())).collect::<Vec<_>>().join(" ")
    });
    format!("{black} / {white} / {}", start.mover().name())
}

/// Up to `plies` more random moves, and perhaps an ending.
fn played_on<G: Game>(mut history: History<G>, plies: usize, seed: u64) -> History<G> {
    let mut rng = Rng::new(seed);
    for _ in 0..plies {
        if let Some(mv) = rng.pick(&history.position().legal_moves()) {
            history.play(mv).unwrap();
        }
    }
    let seat = Seat::BOTH[rng.below(2)];
    let endings = [
        Ending::Resignation(seat),
        Ending::Timeout(seat),
        Ending::Agreement,
        Ending::Aborted,
        Ending::Recorded(Some(seat)),
        Ending::Recorded(None),
    ];
    if let Some(&ending) = endings.get(rng.below(10)).filter(|_| history.status() == Status::Active) {
        history.end(ending).unwrap();
    }
    history
}

fn random_game<G: Game>(options: G::Options, plies: usize, seed: u64) -> History<G> {
    played_on(History::new(G::new(options).unwrap()), plies, seed)
}

#[test]
fn what_is_no_record_is_refused_with_the_formats_named_and_nothing_quoted() {
    let mut rng = Rng::new(1);
    let noise: Vec<u8> = (0..200_000).map(|_| rng.bits() as u8).collect();
    for file in [
        &b" \r\n"[..],
        b"Dear Sir",
        b"Passwords",
        b"# Shopping\n",
        b"7,7 8,8",
        b"%PDF-1.4\n",
        b"<html><h1>Hello</h1></html>",
        b"[Event \"?\"]\n\n1. e4 e5 2. Nf3",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"#\x70\x62\x60",
        b"h8\x01\x02",
        &noise,
    ] {
        let refusal = read(file, &NONE).unwrap_err().to_string();
        assert!(refusal.contains("the formats are") && !refusal.contains('"'), "{refusal}");
        assert!(Source::names().iter().all(|name| refusal.contains(name)), "{refusal}");
    }
    assert_refused("h8 ".repeat(MAX_BYTES / 3 + 1), NONE, "over 1 MiB");
}

#[test]
fn a_named_format_is_read_as_that_and_nothing_else() {
    for name in Source::names().into_iter().filter(|&name| name != "pos") {
        assert_refused("h8 i9 hello", as_format(name), " ");
    }
    assert_refused("h8 i9", as_format("sgf"), "no SGF game");
    assert_refused("h8 i9", as_format("csv"), "move column");
    assert_refused("(;B[hh])", as_format("pos"), "not a move");
    assert_reads("", as_format(" POS "), "", "assumed");
}

#[test]
fn only_gomoku_has_formats_besides_csv() {
    let history = random_game::<Nim>(NimOptions::default(), 2, 1);
    assert_eq!(write(&history, Format::Sgf, UNNAMED).unwrap_err().to_string(), "format sgf does not hold nim; use csv");
}

#[test]
fn the_written_formats_are_pinned() {
    let (history, _) = gomoku("h8 a1 o15 # white resigned", RENJU);
    let file = |format| write(&history, format, UNNAMED).unwrap().replace(env!("CARGO_PKG_VERSION"), "V");
    assert_eq!(file(Format::Pos), "h8a1o15\n# size 15, rule renju\n# white resigned\n");
    assert_eq!(
        file(Format::Sgf),
        "(;FF[4]GM[4]CA[UTF-8]AP[Counterplay:V]SZ[15]RU[renju]PB[human]PW[search level 7]RE[B+R]\n;B[hh];W[ao];B[oa])\n"
    );
    assert_eq!(
        file(Format::Psq),
        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n1,15,0\r\n15,1,0\r\nhomo-human\r\nhomo-search level 7\r\n-1\r\n\
         renju\r\nwhite resigned\r\n"
    );
    assert_eq!(
        file(Format::Csv),
        "game,size,rule,ply,seat,move\ngomoku,15,renju,0,0,h8\ngomoku,15,renju,1,1,a1\n\
         gomoku,15,renju,2,0,o15\ngomoku,15,renju,3,1,resign\n"
    );
}

#[test]
fn a_name_stays_text_in_every_format() {
    let history = random_game::<Tournament>(GomokuOptions::new(9, Rule::Standard).into(), 4, 3);
    for name in [
        "a];B[aa]\\",
        "白\\",
        "9,9,0\r\n1,1,0",
        "move",
        "x, rule renju",
        "(;B[hh])",
        "\"=1\n",
        "C:\\x.exe",
        "'=a,'b'",
        "1",
        "[a",
        "# b",
    ] {
        for format in Format::ALL {
            let file = write(&history, format, named(name, name)).unwrap();
            assert_eq!(gomoku(&file, NONE).0, history, "{file}");
            let kept = name.replace(char::is_control, " ").trim().to_owned();
            assert_eq!(read(file.as_bytes(), &NONE).unwrap().names, [Some(kept.clone()), Some(kept)], "{file}");
        }
    }
    let file = write(&history, Format::Csv, named(" =1+1", "a;@b,\"-c")).unwrap();
    assert!(file.contains(r#"standard," '=1+1","a;'@b,""'-c",0,0,"#), "{file}");
}

#[test]
fn formats_with_no_set_up_hold_one_only_if_moves_lead_to_it() {
    let (even, _) = gomoku("(;GM[4]RU[renju]AB[gh][ih][hg][hi][hh]AW[aa][ca][ea][ga];W[oo])", NONE);
    let (uneven, _) = gomoku("(;GM[4]AB[aa][bb]PL[W])", NONE);
    for format in [Format::Psq, Format::Pos] {
        let file = write(&even, format, UNNAMED).unwrap();
        assert!(file.contains("the first 9 stones were set up"), "{file}");
        assert_eq!(gomoku(file, NONE).0.position(), even.position());
        assert!(write(&uneven, format, UNNAMED).unwrap_err().to_string().contains("set-up; use sgf or csv"));
    }
}

fn write<G: Recordable>(
    history: &History<G>,
    format: Format,
    players: [RecordedPlayer<'_>; 2],
) -> Result<String, RecordError> {
    write_annotated(history, format, players, &[])
}
