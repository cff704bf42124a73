use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rng::Rng;

fn exported<G: Recordable>(record: &Record<G>, format: Format) -> String {
    write(record, format, ["human", "search level 7"]).unwrap()
}

/// Whatever the bytes, the answer is a refusal or a game that can be written and read again.
fn assert_sound(bytes: &[u8], options: ImportOptions) {
    match read(bytes, &options) {
        Err(refusal) => assert!((10..400).contains(&refusal.to_string().chars().count()), "{refusal}"),
        Ok(Imported { record, .. }) => {
            let file = match &record {
                AnyRecord::TicTacToe(record) => exported(record, Format::Csv),
                AnyRecord::Gomoku(record) => exported(record, Format::Csv),
                AnyRecord::Nim(record) => exported(record, Format::Csv),
            };
            assert_eq!(read(file.as_bytes(), &NONE).unwrap().record, record);
        }
    }
}

const PIECES: [&str; 36] = [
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
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn gomoku_comes_back_from_every_format(seed: u64, size in 5usize..=22, rule in 0usize..3, plies in prop_oneof![0usize..3, 0usize..60]) {
        let (_, record) = random_game::<Gomoku>(GomokuOptions::new(size, Rule::ALL[rule]), plies, seed);
        for format in Format::ALL {
            let told = ImportOptions { size: Some(size), rule: Some(Rule::ALL[rule]), ..NONE };
            let (back, _, warnings) = gomoku(exported(&record, format), if format == Format::Pos { told } else { NONE });
            prop_assert_eq!(&back, &record);
            prop_assert!(warnings.is_empty() || matches!(format, Format::Psq | Format::Pos), "{}", warnings);
        }
    }

    #[test]
    fn the_small_games_come_back_from_csv(
        seed: u64, plies in 0usize..12, heaps in prop::collection::vec(3u32..1001, 1..11), min_take in 1u32..4, more in prop::option::of(0u32..4), misere: bool,
    ) {
        let back = |file: String| read(file.as_bytes(), &NONE).map(|imported| (imported.record, imported.warnings));
        let (_, record) = random_game::<TicTacToe>((), plies, seed);
        prop_assert_eq!(back(exported(&record, Format::Csv)), Ok((AnyRecord::TicTacToe(record), vec![])));
        let (_, record) = random_game::<Nim>(NimOptions { heaps, min_take, max_take: more.map(|n| min_take + n), misere }, plies, seed);
        prop_assert_eq!(back(exported(&record, Format::Csv)), Ok((AnyRecord::Nim(record), vec![])));
    }

    #[test]
    fn damaged_files_are_read_or_refused(seed: u64) {
        let (rng, options) = (&mut Rng::new(seed), GomokuOptions::new(9, Rule::Renju));
        let (nim, gomoku) = (random_game::<Nim>(NimOptions::default(), 4, seed).1, random_game::<Gomoku>(options, 8, seed).1);
        for file in Format::ALL.map(|format| exported(&gomoku, format)).into_iter().chain([exported(&nim, Format::Csv)]) {
            let mut bytes = file.into_bytes();
            for _ in 0..6 {
                let at = rng.below(bytes.len() + 1);
                let cut = at..bytes.len().min(at + rng.below(6));
                let patch = if rng.chance(0.7) { rng.pick(&PIECES).unwrap().into() } else { vec![rng.bits() as u8; rng.below(2)] };
                bytes.splice(cut, patch);
                assert_sound(&bytes, NONE);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..24), noise: Vec<u8>, index in prop::option::of(0usize..3)) {
        for format in Format::ALL.map(Some).into_iter().chain([None]) {
            assert_sound(pieces.concat().as_bytes(), ImportOptions { format, index, ..NONE });
            assert_sound(&noise, ImportOptions { format, index, ..NONE });
        }
    }
}
