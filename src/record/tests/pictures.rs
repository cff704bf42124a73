use super::*;

pub(super) fn after<G: Game>(options: G::Options, moves: &str) -> History<G> {
    let mut history = History::new(G::new(options).unwrap());
    for name in moves.split_whitespace() {
        history.play_named(name).unwrap();
    }
    history
}

fn small_gomoku(moves: &str) -> History<Tournament> {
    after(GomokuOptions::new(5, Rule::Freestyle).into(), moves)
}

/// Checks what every picture has, and returns its pieces of text.
fn texts<G: Pictured>(history: &History<G>) -> Vec<String> {
    let svg = Picture::of(history, None, &[]).unwrap().svg([None; 2]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let has = |id| document.descendants().filter(|node| node.attribute("id") == Some(id)).count();
    assert_eq!(has("last-move"), history.moves().len().min(1));
    assert_eq!(has("winning-line"), history.position().winning_line().len().min(1));
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn pictures_show_coordinates_move_numbers_the_last_move_and_the_winning_line() {
    for seed in 0..12 {
        let plies = [0, 4, 500][seed as usize % 3];
        let board = GomokuOptions::new(5 + seed as usize, Rule::ALL[seed as usize / 4]);
        let heaps = NimOptions { heaps: vec![1, 3 + 20 * seed as u32], ..NimOptions::default() };
        texts(&random_game::<TicTacToe>((), plies, seed));
        texts(&random_game::<Tournament>(board.into(), plies, seed));
        texts(&random_game::<Nim>(heaps, plies, seed));
    }
    let has_all = |texts: Vec<String>, wanted: &[&str]| wanted.iter().all(|text| texts.contains(&text.to_string()));
    assert!(has_all(texts(&after::<TicTacToe>((), "a1 a2 a3 b2")), &["a", "c", "3", "4", "X to move"]));
    let largest = GomokuOptions::new(22, Rule::Freestyle);
    assert!(has_all(texts(&random_game::<Tournament>(largest.into(), 30, 1)), &["a", "i", "v", "22", "30"]));
    let one_stone = after::<Nim>(NimOptions { heaps: vec![1], ..NimOptions::default() }, "a1");
    assert!(has_all(texts(&one_stone), &["a", "1", "0 left", "Move 1: first player plays a1", "Second player wins"]));
}

#[test]
fn text_boards_are_pinned() {
    let picture = Picture::of(&small_gomoku("c3 c4 a1"), Some(2), &["d4", "E1"]).unwrap();
    let caption = "Marked: d4 e1\nMove 2: white plays c4\nBlack to move\n";
    let ascii = "  a b c d e\n5 . . . . . 5\n4 . .(O|.]. 4\n3 . . X . . 3\n2 . . . . . 2\n1 . . . .[.]1\n  a b c d e\n";
    assert_eq!(picture.text(TextStyle::Ascii), format!("{ascii}{caption}"));
    let emoji = "🇦🇧🇨🇩🇪\n🟨🟨🟨🟨🟨 5\n🟨🟨⬜🟩🟨 4\n🟨🟨⚫🟨🟨 3\n🟨🟨🟨🟨🟨 2\n🟨🟨🟨🟨🟩 1\n";
    assert_eq!(picture.text(TextStyle::Emoji).replace('\u{200b}', ""), format!("{emoji}{caption}"));

    let heaps = after::<Nim>(NimOptions { heaps: vec![3, 12], ..NimOptions::default() }, "a3 b2");
    let text = Picture::of(&heaps, None, &["b3"]).unwrap().text(TextStyle::Ascii);
    assert_eq!(text, "a  0\nb 10  o o o o o o o * * *\nMove 2: second player plays b2\nFirst player to move\n");
}

#[test]
fn a_text_board_imports_as_its_position() {
    let (history, _) = gomoku("(;GM[4]SZ[15]AB[gh][ih][hg][hi]AW[aa];W[oo])", RENJU);
    for style in [TextStyle::Ascii, TextStyle::Emoji] {
        let text = Picture::of(&history, None, &["a1", "h9"]).unwrap().text(style);
        assert!(text.contains("Forbidden: h8\n"), "{text}");
        assert_eq!(gomoku(&text, RENJU).0.position(), history.position(), "{text}");
    }
}

#[test]
fn an_earlier_ply_shows_the_game_as_it_was() {
    let mut history = small_gomoku("c3 c4");
    history.end(Ending::Timeout(Seat::First)).unwrap();
    let svg = |history: &History<Tournament>, ply| Picture::of(history, ply, &[]).unwrap().svg([None; 2]);
    assert_eq!(svg(&history, Some(1)), svg(&small_gomoku("c3"), None));
    assert!(svg(&history, Some(2)).contains("Black ran out of time"));
    let refusal = |ply, marks| Picture::of(&history, ply, marks).err().unwrap().to_string();
    assert!(refusal(Some(3), &[]).contains("use 0 to 2"));
    assert!(refusal(None, &["f1"]).contains("off the board"));
    assert!(refusal(None, &["a1"; 501]).contains("at most 500"));
}

#[test]
fn a_name_stays_text_in_svg() {
    let svg = Picture::of(&small_gomoku(""), None, &[]).unwrap().svg([Some("</title><b>&\u{1}\u{ffff}"), None]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(title.text().unwrap().contains("</title><b>&   against an unnamed player"));
}

#[cfg(feature = "server")]
#[test]
fn a_png_has_its_stones_marks_and_letters() {
    // 260 pixels is this drawing's own width, and its cells are 36 apart from 58.
    let file = Picture::of(&small_gomoku("a5 b5 c3"), None, &["e1"]).unwrap().png(260);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap()];
    assert_eq!(decoder.next_frame(&mut pixels).unwrap().width, 260);
    let rgb = |x: usize, y: usize| &pixels[4 * (260 * y + x)..][..3];
    assert!(rgb(58, 70).iter().all(|&shade| shade < 70), "black");
    assert!(rgb(94, 70).iter().all(|&shade| shade > 200), "white");
    assert_eq!(rgb(130, 140), [0xd9, 0x38, 0x1e], "the last move");
    assert_eq!(rgb(217, 202), [0x00, 0x8a, 0x5a], "the mark");
    assert!((0..260).filter(|&x| rgb(x, 268)[0] < 150).count() > 20, "the caption");
}
