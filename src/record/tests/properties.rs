use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rng::Rng;
use crate::rules::gomoku::Colour;
use crate::rules::{Cell, with_history};

fn exported<G: Recordable>(history: &History<G>, format: Format) -> String {
    write(history, format, UNNAMED).unwrap()
}

/// Whatever the bytes, the answer is a refusal or a game that can be written and read again.
fn assert_sound(bytes: &[u8], options: ImportOptions) {
    match read(bytes, &options) {
        Err(refusal) => assert!((10..600).contains(&refusal.to_string().chars().count()), "{refusal}"),
        Ok(Imported { history, .. }) => {
            let file = with_history!(&history, history => exported(history, Format::Csv));
            assert_eq!(read(file.as_bytes(), &NONE).unwrap().history, history);
        }
    }
}

/// Any numbers of stones, but too few for a five.
fn composed(options: GomokuOptions, rng: &mut Rng) -> History<Tournament> {
    let mut cells: Vec<Cell> = Cell::all(options.size).collect();
    rng.shuffle(&mut cells);
    let colours = [vec![Colour::Black; rng.below(5)], vec![Colour::White; 1 + rng.below(4)]].concat();
    let start = Gomoku::from_stones(options, cells.into_iter().zip(colours), Colour::BOTH[rng.below(2)]).unwrap();
    History::from_setup(start.into())
}

/// One sound file of each format.
fn samples(seed: u64) -> Vec<Vec<u8>> {
    let options = GomokuOptions::new(9, Rule::Renju);
    let gomoku = random_game::<Tournament>(options.into(), 8, seed);
    let puzzle = played_on(composed(options, &mut Rng::new(seed)), 2, seed);
    let mut written = Vec::from(Format::ALL.map(|format| exported(&gomoku, format)));
    written.extend([Format::Csv, Format::Sgf].map(|format| exported(&puzzle, format)));
    written.push(exported(&random_game::<Nim>(NimOptions::default(), 4, seed), Format::Csv));
    written.push(Picture::of(&puzzle, None, &[]).unwrap().text(TextStyle::Ascii));
    let others: [&[u8]; 8] = [
        b"One\nTwo\n10,10,5\n9,9,30\n0\n",
        b"15\n15\n2\n7 7\n6 8\n",
        b"\x03\x70\x62\x60",
        b"\xffRenLib\xff\x03\x04..........\0\0\x78\x09\0\x01ab\0\0c\0\x69\x80\x67\x40\x89\x40",
        b"<database><rule id='1' category='2'/><game rule='1' bresult='1'><move>h8 i9</move></game></database>",
        b"[GameType \"61,15\"]\n\n1. c3 d5 2. e4 white 3. -- f6 0-1",
        b"https://www.playok.com/p/?g=gm+h8i9#1",
        b"https://www.playok.com/p/?g=gm.W0dhbWVUeXBlICI2MSwxNSJdCjEuIGg4IGk5IDEtMAo%3D",
    ];
    written.into_iter().map(String::into_bytes).chain(others.map(Vec::from)).collect()
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.below(bytes.len() + 1);
    let cut = at..bytes.len().min(at + rng.below(6));
    let patch = match rng.below(10) {
        0 => bytes[cut.clone()].repeat(rng.below(200)),
        1..4 => vec![rng.bits() as u8; rng.below(2)],
        _ => rng.pick(PIECES).unwrap().into(),
    };
    bytes.splice(cut, patch);
}

const PIECES: &[&str] = &[
    "(;",
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    "B[hh]",
    "W[ii]",
    "AB[aa:cc]",
    "AW[dd]",
    "AE[aa]",
    "PL[W]",
    "SZ[",
    "CA[gbk]",
    "RE[B+R]",
    "Piskvorky ",
    "15x15",
    "8,8,0",
    "-1",
    "-9223372036854775808",
    "4294967295",
    "game,ply,move",
    "nim",
    "heaps",
    "resign",
    "h8",
    "1.",
    "1-0",
    "#",
    ",",
    "\"",
    "\n",
    "\r",
    " ",
    "白",
    "pass",
    "#/",
    "setup_turn",
    "<game>",
    "</move>",
    "black",
    "x.o",
];

// `PROPTEST_CASES` makes this a longer fuzzing run.
proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn gomoku_comes_back_from_every_format(seed: u64, size in 5usize..=22, rule in prop::sample::select(&Rule::ALL[..]), plies in prop_oneof![0usize..3, 0usize..60]) {
        let history = random_game::<Tournament>(GomokuOptions::new(size, rule).into(), plies, seed);
        for format in Format::ALL {
            let (back, warnings) = gomoku(exported(&history, format), NONE);
            prop_assert_eq!(&back, &history);
            prop_assert_eq!(warnings, "");
        }
    }

    #[test]
    fn a_set_up_comes_back_from_csv_and_sgf(seed: u64, size in 5usize..=22, rule in prop::sample::select(&Rule::ALL[..]), plies in 0usize..9) {
        let history = played_on(composed(GomokuOptions::new(size, rule), &mut Rng::new(seed)), plies, seed);
        for format in [Format::Csv, Format::Sgf] {
            prop_assert_eq!(gomoku(exported(&history, format), NONE), (history.clone(), String::new()));
        }
    }

    #[test]
    fn the_small_games_come_back_from_csv(
        seed: u64, plies in 0usize..12, heaps in prop::collection::vec(3u32..1001, 1..11), min_take in 1u32..4, more in prop::option::of(0u32..4), misere: bool,
    ) {
        let back = |file: String| read(file.as_bytes(), &NONE).map(|imported| (imported.history, imported.warnings));
        let from_start = random_game::<TicTacToe>((), plies, seed);
        let from_middle = played_on(History::from_setup(*from_start.position()), 2, seed);
        for history in [from_start, from_middle] {
            prop_assert_eq!(back(exported(&history, Format::Csv)), Ok((AnyHistory::TicTacToe(history), vec![])));
        }
        let from_start = random_game::<Nim>(NimOptions { heaps, min_take, max_take: more.map(|n| min_take + n), misere }, plies, seed);
        let from_middle = played_on(History::from_setup(from_start.position().clone()), 2, seed);
        for history in [from_start, from_middle] {
            prop_assert_eq!(back(exported(&history, Format::Csv)), Ok((AnyHistory::Nim(history), vec![])));
        }
    }

    #[test]
    fn damaged_files_are_read_or_refused_in_little_memory(seed: u64) {
        let mut rng = Rng::new(seed);
        for mut bytes in samples(seed) {
            prop_assert!(read(&bytes, &NONE).is_ok());
            for _ in 0..6 {
                damage(&mut bytes, &mut rng);
                let cost = allocation_counter::measure(|| assert_sound(&bytes, NONE));
                prop_assert!(cost.bytes_max < 500_000 + 100 * bytes.len() as u64);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24), noise: Vec<u8>, index in prop::option::of(0usize..3)) {
        for options in Source::names().into_iter().map(as_format).chain([NONE]) {
            assert_sound(pieces.concat().as_bytes(), ImportOptions { index, ..options });
            assert_sound(&noise, ImportOptions { index, ..options });
        }
    }
}
