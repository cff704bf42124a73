use super::*;

/// Checks what every picture has, and returns its pieces of text.
fn texts<G: Recordable>(options: G::Options, plies: usize, seed: u64) -> Vec<String> {
    let (game, record) = random_game::<G>(options, plies, seed);
    let svg = game.picture(&record.moves);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let has = |id| document.descendants().filter(|node| node.attribute("id") == Some(id)).count();
    assert_eq!(has("last-move"), record.moves.len().min(1));
    assert_eq!(has("winning-line"), game.winning_line().len().min(1));
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn pictures_show_coordinates_move_numbers_the_last_move_and_the_winning_line() {
    for seed in 0..12 {
        let plies = [0, 4, 500][seed as usize % 3];
        texts::<TicTacToe>((), plies, seed);
        texts::<Gomoku>(GomokuOptions::new(5 + seed as usize, Rule::ALL[seed as usize / 4]), plies, seed);
        texts::<Nim>(NimOptions { heaps: vec![1, 3 + 20 * seed as u32], ..NimOptions::default() }, plies, seed);
    }
    let has_all = |texts: Vec<String>, wanted: &[&str]| wanted.iter().all(|text| texts.contains(&text.to_string()));
    assert!(has_all(texts::<TicTacToe>((), 4, 1), &["a", "c", "3", "4"]));
    assert!(has_all(texts::<Gomoku>(GomokuOptions::new(22, Rule::Freestyle), 30, 1), &["a", "i", "v", "22", "30"]));
    let one_stone = NimOptions { heaps: vec![1], ..NimOptions::default() };
    assert!(has_all(texts::<Nim>(one_stone, 1, 1), &["a", "1", "0 left", "Move 1: first player plays a1 and loses"]));
}
