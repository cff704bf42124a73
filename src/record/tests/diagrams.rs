use super::*;
use crate::rules::{Opening, TournamentOptions};

const BOARD: &str = "x....\n.....\n..o..\n.....\n....x";

#[test]
fn gomoku_reads_however_it_is_drawn() {
    let with = |signs: [&str; 3]| BOARD.replace('x', signs[0]).replace('o', signs[1]).replace('.', signs[2]);
    for diagram in [
        BOARD.to_owned(),
        BOARD.replace('\n', "\n\n"),
        format!("-----\n{BOARD}\n====="),
        with(["b ", "W ", "- "]),
        with(["X", "O", "*"]),
        with(["⚫", "⚪\u{fe0f}", "⬜"]),
        with(["⬛", "⬜", "🟨"]),
        with(["[X]", "[O]", "[ ]"]),
        with(["| X ", "| O ", "|   "]).replace('\n', "|\n+---+---+---+---+---+\n") + "|",
        "Puzzle 4\n  a b c d e\n5 X . . . . 5\n4 . . . . . 4\n3 . .(O). . 3\n2 . . . . . 2\n1 . . . . X 1\n".into(),
        "  +-----------+\n5 | X + + + + |\n4 | + + + + + |\n3 | + + O + + |\n2 | + + + + + |\n1 | + + + + X |\n  +-----------+".into(),
        "---------\n● ┬ ┬ ┬ ┐\n├ ┼ ┼ ┼ ┤\n├ ┼ ○ ┼ ┤\n├ ┼ ┼ ┼ ┤\n└ ┴ ┴ ┴ ●\n---------".into(),
        "   1|2|3|4|5\n0: x _ _ _ _\n1: _ _ _ _ _\n2: _ _ o _ _\n3: _ _ _ _ _\n4: _ _ _ _ x".into(),
    ] {
        assert_eq!(set_up(&gomoku(&diagram, NONE).0), "a5 e1 / c3 / white", "{diagram}");
    }
    assert_eq!(set_up(&assert_reads("xo...\n.....\n..*..\n.....\n.....", NONE, "", "each *")), "a5 / b5 / black");
    assert_eq!(set_up(&gomoku("+ + + + +\n".repeat(5), NONE).0), " /  / black");
    assert_reads(BOARD.replace('o', "."), NONE, "", "so white was assumed");
}

#[test]
fn tictactoe_reads_as_programs_print_it() {
    let expected = AnyHistory::TicTacToe(History::from_setup(TicTacToe::from_rows(&["..x", "...", "ox."]).unwrap()));
    for diagram in [
        ". . x\n. . .\no x .",
        "   |   | X\n---+---+---\n   |   |\n---+---+---\n O | X |",
        " | |X\n-+-+-\n | | \n-+-+-\nO|X| ",
        "- | - | X\n---------\n- | - | -\n---------\nO | X | -",
        "3 | . | . | X\n2 | . | . | .\n1 | O | X | .",
        "Noughts and crosses\nX = black, O = white, . = empty\n..x\n...\nox.",
        "_|_|X\n_|_|_\nO|X|_",
        "=============\n||   ||   || X ||\n||   ||   ||   ||\n|| O || X ||   ||\n=============",
        "┌───┬───┬───┐\n│   │   │ X │\n├───┼───┼───┤\n│   │   │   │\n├───┼───┼───┤\n│ O │ X │   │\n└───┴───┴───┘",
        "> Current board:\n>\n> -, -, X\n> -, -, -\n> O, X, -",
        "[[' ', ' ', 'X'],\n [' ', ' ', ' '],\n ['O', 'X', ' ']]",
        "[['' '' 'X']\n ['' '' '']\n ['O' 'X' '']]",
        "⬜⬜❌\n⬜⬜⬜\n⭕❌⬜\nIt's O's turn!",
    ] {
        assert_eq!(read(diagram.as_bytes(), &NONE).map(|read| read.history), Ok(expected.clone()), "{diagram}");
    }
}

#[test]
fn a_drawing_that_is_not_wholly_understood_is_refused_at_its_line() {
    for (diagram, cause) in [
        (BOARD[..23].to_owned(), "line 4: the board ends at its row 4"),
        (format!("{}\n-----", &BOARD[..23]), "line 4: the board ends at its row 4"),
        (format!("{BOARD}\n....."), "line 6: this is row 6"),
        (BOARD.replacen(".....", "..x.", 1), "line 2: this row has 4 cells"),
        (format!("{}\n\n{BOARD}", BOARD.replace('o', "7")), "line 3, column 3: \"7\" is no stone"),
        ("xeo\neee\noex\n\nx..\n...\n...".into(), "line 1, column 2: \"e\" is no stone"),
        (BOARD.replace('x', "*"), "line 1: \"*\" may be a stone"),
        (BOARD.replace('x', "+"), "line 1: \"+\" may be a stone"),
        (BOARD.replace('o', "●"), "line 3: \"x\" and \"●\" cannot both"),
        (BOARD.replace('.', "o"), "line 1: \"o\" fills over half"),
        (BOARD.replace('.', "⬜").replace('x', "⬛"), "may be a stone"),
        (format!("a b c d e f\n{BOARD}"), "line 1: this line names 6 columns"),
        (format!("e d c b a\n{BOARD}"), "line 1: \"e\" is no stone"),
        ("9 x..\n8 ...\n7 ...".into(), "line 1: the rows are not numbered in order"),
        ("0 x . .\n. . .\n. . .".into(), "line 2: the rows are not numbered in order"),
        ("| X     |\n|   O   |\n|       |".into(), "line 1: this is no whole row"),
        ("|X|||\n||O||\n|||X|".into(), "line 1: this is no whole row"),
        ("🟦⬜⬜\n⬜🟩⬜\n⬜⬜🟦".into(), "line 1: \"🟦\" may be a stone"),
        (" | | \nX|O| \n | | \n-----\n | | \n |X| \n | | ".into(), "line 5, column 2: this is row 4"),
        ("o....\n.....\n..+..\n.....\n.....".into(), "line 3: \"+\" may be a stone"),
        ("x . o   o to move\n. . .\n. x .".into(), "line 1"),
    ] {
        assert_refused(diagram, NONE, cause);
    }
}

#[test]
fn text_beside_a_diagram_is_understood_or_refused() {
    for turn in [
        "Black to move",
        "Black's turn",
        "Black (X) to play",
        "Turn: X",
        "Daily puzzle: Black to play and win by VCF",
        "next player: x",
        "Problem 7: ● to play and win in 3.",
    ] {
        for file in [format!("{turn}\n{BOARD}"), format!("X = black, O is white\n{BOARD}\n\n{turn}")] {
            assert_eq!(set_up(&gomoku(&file, NONE).0), "a5 e1 / c3 / black", "{file}");
        }
    }
    assert_eq!(gomoku(format!("Renju puzzle, 5x5\n{BOARD}"), NONE).0.start().options().rule, Rule::Renju);
    assert_reads(format!("From our club evening\n{BOARD}"), NONE, "", "line 1: text beside the diagram was dropped");
    for text in [
        "O = Black",
        "X: white",
        "then b2 b3",
        "b2b3",
        "and add 2, 3",
        "Black just moved",
        "White is not to move",
        "The second player goes",
        "白先",
        "Ход чёрных",
        "Schwarz am Zug",
        "WTM",
        "Shown upside down",
        "Board 15x15",
        "Move 4: white plays b2",
        "White to move. Black to move",
        "1 0 2",
    ] {
        assert_refused(format!("{BOARD}\n{text}"), NONE, "line 6");
    }
}

#[test]
fn a_file_of_diagrams_gives_each_with_its_own_caption() {
    let first = "xx...\n.....\n.....\n.....\n.....";
    let second = ".....\n.....\n..x..\n.....\n.....";
    for file in [
        format!("White to move\n{first}\nBlack to move\n{second}"),
        format!("Problem 1\n{first}\nWhite to move\n\nProblem 2\n{second}\nBlack to move"),
        format!("---------\n{first}\n\n{second}\nBlack to move"),
        format!("-----\n{first}\n-----\n{second}\nBlack to move"),
        format!("{first}\n--------\n\n{second}\n--------\nBlack to move"),
        format!("{first}\n\n{second}\nBlack to move").replace('.', "-"),
        format!("{first}\n\n{}\nBlack to move", second.replace('.', "-")),
    ] {
        assert_eq!(set_up(&assert_reads(&file, NONE, "", "2 games")), "a5 b5 /  / white");
        assert_eq!(set_up(&assert_reads(&file, SECOND, "", "2 games")), "c3 /  / black");
    }
    let alike = format!("Black to move\n{first}\nBlack to move\n{second}");
    assert_eq!(set_up(&gomoku(alike, SECOND).0), "c3 /  / black");
    assert_refused(format!("{first}\nBlack to move\n{second}"), NONE, "line 6: it is not clear which diagram");
}

#[test]
fn every_text_board_imports_as_its_stones_and_result() {
    for seed in 0..120 {
        let opening = if seed % 4 == 0 { Opening::Soosyrv8 } else { Opening::None };
        let size = if opening == Opening::None { 5 + seed as usize % 18 } else { 15 };
        let options = TournamentOptions::new(GomokuOptions::new(size, Rule::Renju), opening);
        let history = random_game::<Tournament>(options, seed as usize / 3, seed);
        let small = random_game::<TicTacToe>((), seed as usize % 10, seed);
        for style in [TextStyle::Ascii, TextStyle::Emoji] {
            let text = Picture::of(&history, None, &["a1", "b1"]).unwrap().text(style);
            let (back, _) = gomoku(&text, RENJU);
            assert_eq!(back.position().rows(), history.position().rows(), "{text}");
            if opening == Opening::None {
                assert_eq!((back.turn(), back.ending()), (history.turn(), history.ending()), "{text}");
            }
            let text = Picture::of(&small, None, &["b2"]).unwrap().text(style);
            let AnyHistory::TicTacToe(back) = read(text.as_bytes(), &NONE).unwrap().history else { panic!("{text}") };
            assert_eq!((back.position(), back.ending()), (small.position(), small.ending()), "{text}");
        }
    }
}
