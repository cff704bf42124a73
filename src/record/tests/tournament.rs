//! Caro, passes and opening protocols.

use super::pictures::after;
use super::*;
use crate::rules::{Opening, TournamentOptions};

fn with(rule: Rule, opening: Opening) -> TournamentOptions {
    TournamentOptions::new(GomokuOptions::new(15, rule), opening)
}

#[test]
fn a_gomocup_caro_game_goes_on_past_a_shut_five() {
    let moves = "2,1,0\n1,1,0\n3,1,0\n7,1,0\n4,1,0\n9,3,0\n5,1,0\n9,4,0\n6,1,0\n9,5,0\n1,9,0\n9,6,0\n3,9,0\n9,7,0\n";
    let (history, _) = gomoku(format!("Piskvorky 15x15, 11:11, 0\n{moves}a.zip\nb.zip\n-1\n1,Caro15\n"), NONE);
    assert_eq!(history.start().options().rule, Rule::Caro);
    assert_eq!(history.status(), Status::Won(Seat::Second));
    assert_eq!(gomoku("(;GM[4]RU[8])", NONE).0.start().options().rule, Rule::Caro6);
}

#[test]
fn csv_keeps_every_step_and_the_others_keep_the_stones() {
    for opening in Opening::ALL {
        for seed in 0..24 {
            let history = random_game::<Tournament>(with(Rule::Renju, opening), seed as usize, seed);
            assert_eq!(gomoku(write(&history, Format::Csv, UNNAMED).unwrap(), NONE), (history.clone(), String::new()));
            let winner = |history: &History<Tournament>| match history.status() {
                Status::Won(seat) => Some(history.position().colour_of(seat)),
                _ => None,
            };
            for format in [Format::Sgf, Format::Pos, Format::Psq] {
                let Ok(file) = write(&history, format, UNNAMED) else {
                    assert!(format == Format::Psq && history.move_names().contains(&"pass".to_owned()));
                    continue;
                };
                assert_eq!(file.contains("only the stones are kept"), opening != Opening::None, "{file}");
                let (back, _) = gomoku(&file, NONE);
                assert_eq!(back.position().rows(), history.position().rows(), "{file}");
                assert_eq!(winner(&back), winner(&history), "{file}");
            }
        }
    }
}

#[test]
fn names_follow_the_colours() {
    let mut history = after::<Tournament>(with(Rule::Standard, Opening::Swap), "h8 h9 c3 black");
    history.end(Ending::Resignation(Seat::First)).unwrap();
    assert!(write(&history, Format::Sgf, named("one", "two")).unwrap().contains("PB[two]PW[one]RE[B+R]"));
}

#[test]
fn passes_come_back_from_the_formats_that_have_them() {
    let options = TournamentOptions { passes: true, ..with(Rule::Renju, Opening::None) };
    let history = after::<Tournament>(options, "h8 h9 c3 pass a1 pass pass");
    for format in [Format::Csv, Format::Sgf, Format::Pos] {
        assert_eq!(gomoku(write(&history, format, UNNAMED).unwrap(), NONE), (history.clone(), String::new()));
    }
    assert!(write(&history, Format::Psq, UNNAMED).unwrap_err().to_string().contains("psq has no pass"));
    let drawn = write(&after::<Tournament>(options, "h8 h9 c3 pass pass"), Format::Psq, UNNAMED).unwrap();
    assert!(drawn.contains("the passes at the end are dropped"));
    assert_reads(drawn, NONE, "h8 h9 c3", "notes");
}

#[test]
fn another_programs_passes_are_played_or_compose_a_position() {
    assert_reads([6, 112, 113, 111, 240, 114, 240], NONE, "h8 i8 g8 pass j8", "byte 6: the pass");
    let composed = assert_reads("(;GM[4];B[hh];W[];B[ii];W[aa])", NONE, "i7 a15", "early pass");
    assert_eq!(set_up(&composed), "h8 /  / black");
}

#[test]
fn pictures_follow_an_opening() {
    let steps = "h8 h9 i9 white g7 declare2 black j10 a1 j10";
    let history = after::<Tournament>(with(Rule::Renju, Opening::Soosyrv8), steps);
    for (ply, ending) in [
        (3, "Move 3: first player plays i9\nSecond player to choose\n"),
        (6, "The second player says declare2\nFirst player to choose\n"),
        (9, "Offered: j10 a1\nThe first player offers a1\nSecond player to pick\n"),
        (10, "o\nMove 5: second player picks j10\nWhite to move\n"),
    ] {
        let text = Picture::of(&history, Some(ply), &[]).unwrap().text(TextStyle::Ascii);
        assert!(text.ends_with(ending), "{text}");
    }
}
