use super::*;

/// A session whose typed lines are parted by `|`.
fn play(arguments: &str, typed: &str) -> String {
    printed(command(&["play"]).args(arguments.split_whitespace()), typed.replace('|', "\r\n"))
}

#[test]
fn two_people_play_to_the_end() {
    let output = play("--two-players", "a1|1|B1|2|c 1|b2|moves");
    let board = "  a b c\n3 O O . 3\n2 . . . 2\n1[X|X|X]1\n  a b c\n";
    assert_has(&output, &["x> ", "o> ", board, "The winner is x.", "the game is over", "a1 a3 b1 b3 c1"]);
}

#[test]
fn the_ai_replies_with_its_reason_in_every_game() {
    assert_has(&play("tic-tac-toe --seed 1", "a1|a3"), &["You are x", "The AI plays b2. ", "The AI plays a2. Blocks"]);
    assert_has(&play("nim", "3|1|1|1"), &["\na 5  o o o o o\n", "The AI plays a2. ", "The AI wins."]);
    assert_has(
        &play("gomoku --agent weights --second --size 5", ""),
        &["3 . .(X). . 3", "Takes c3, worth 1", "white> "],
    );
    assert_has(&play("nim --heaps 900,900 --second", "quit"), &["against perfect", "The AI plays"]);
}

#[test]
fn a_puzzle_is_set_judged_and_solved() {
    for game in ["tictactoe", "nim", "gomoku"] {
        let arguments = format!("{game} --puzzle 1 --seed 3 --time-ms 20");
        let shown = play(&arguments, "solution");
        let line = shown.split_once("The line: ").unwrap().1.lines().next().unwrap();
        let first = line.split(' ').next().unwrap();
        assert_has(&play(&arguments, first), &["Puzzle 3: you move, and win in", "Correct."]);
    }
    assert_has(&play("gomoku --puzzle --seed 3 --time-ms 20", "a1"), &["win in 3 moves", "That is not the win"]);
    assert_refused("play nim --puzzle --heaps 3", "cannot be used with");
    assert_refused("play --puzzle 6", "1 to 5");
}

#[test]
fn strength_and_weights_are_the_players_own() {
    assert_has(&play("nim --strength 2.5", "level 7.3|level 7.35"), &["at level 2.5", "at level 7.3", "in tenths"]);
    assert_has(&play("gomoku --second --own 2.5,3,5,7,9", ""), &["against weights", "worth 2.5"]);
}

#[test]
fn a_typo_asks_again_and_changes_nothing() {
    let input = [b"zz\n\xff\x1b[31m\np99\n".as_slice(), &[b'x'; 5000], b"\nh8\nh8\nmoves\n"].concat();
    let output = printed(&mut command(&["play", "gomoku", "--two-players"]), input);
    assert_has(&output, &["\"zz\" is not a cell", "is not a cell", "off the board", "h8 is taken", "white> \nh8\n"]);
    assert_eq!((output.matches("is not a cell").count(), output.contains('\x1b')), (3, false));
}

#[test]
fn hint_undo_level_and_new() {
    let output = play("nim --second --heaps 9", "undo|level 11|level 3|1|undo|moves|new|quit|hint");
    assert_has(&output, &["no move to take back", "1 to 10", "learned at level 3", "The AI plays", "player 2> \na"]);
    assert!(!output.contains("Hint"));
    let output = play("gomoku --two-players --time-ms 20", "h8|g8|i8|a1|j8|a3|k8|hint|undo|undo|moves|level 2");
    assert_has(&output, &["Hint: l8. Blocks black's four", "h8 g8 i8 a1 j8\n", "no levels"]);
}

#[test]
fn a_game_starts_from_a_composed_position_or_a_record() {
    let output = play("gomoku --board xxxx./...../...../...../..... --turn 1 --agent weights", "undo|e5|moves");
    assert_has(&output, &["You are white", "no move to take back", "The AI plays", "e5 "]);
    assert_has(&play("nim --heaps 3 --turn 1", "2|1"), &["You are player 2", "You win."]);
    assert_refused("play --board x../.../... --turn 0", "seat 1 moves");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;GM[4]SZ[9]RU[renju]RE[B+T];B[ee];W[ef];B[aa])").unwrap();
    let output = printed(command(&["play", "--from", "game.sgf"]).current_dir(&folder), "moves");
    assert_has(&output, &["You are white", "white> ", "e5 e4 a9"]);
    assert_refused("play --from Cargo.lock", "cannot play on from Cargo.lock");
}

#[test]
fn reasons_come_in_the_language_that_is_asked_for_or_not_at_all() {
    assert!(play("--lang ru", "a1").contains(|letter| ('а'..='я').contains(&letter)));
    assert_has(&play("nim --second --no-explain", ""), &["The AI plays a1.\n"]);
    assert_refused("play --lang xx", "en, zh, ru");
}

#[test]
fn draws_resignations_and_games_without_help() {
    assert_has(
        &play("nim", "2|draw|resign|undo|undo|draw"),
        &["The AI declines.", "The AI wins.", "The game is drawn."],
    );
    let output = play("--two-players", "draw|a1|b2|a2|draw|c3|draw");
    assert_eq!((output.matches("Make your move").count(), output.matches("is drawn").count()), (2, 1));
    assert_has(&play("--no-hints --no-undo", "a1|hint|undo"), &["without hints", "without undo"]);
}

#[test]
fn a_person_who_is_too_slow_loses_on_time() {
    let mut child = command(&["play", "--two-players", "--move-ms", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap())).map(Result::unwrap);
    writeln!(input, "a1").unwrap();
    assert!(lines.any(|line| line.contains("(X)")));
    std::thread::sleep(std::time::Duration::from_millis(20));
    writeln!(input, "b2").unwrap();
    drop(input);
    assert!(lines.any(|line| line == "Time is up for o. The winner is x."));
    drop(lines);
    child.wait().unwrap();
}

#[test]
fn renju_marks_and_refuses_forbidden_points() {
    let output = play("gomoku --rule renju --two-players", "g8|a1|i8|c1|h7|e1|h9|g1|h8");
    assert_has(&output, &[" X ! X ", "h8 is forbidden to black"]);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |variables: &[&str]| {
        printed(command(&["play", "gomoku"]).envs(variables.iter().map(|name| (name, "1"))), "").contains('\x1b')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour), [false, true, false]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child =
        command(&["play"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_trained_model_plays_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    printed(command(&["train", "nim", "--model", "nim.model"]).current_dir(&folder), "");
    let output = printed(command(&["play", "nim", "--model", "nim.model", "--second"]).current_dir(&folder), "");
    assert_has(&output, &["The AI plays a1."]);
    assert_refused("play nim --model Cargo.toml", "cannot read the model Cargo.toml");
    assert_refused("play --agent forks --level 3", "forks takes no level below 10");
}

#[test]
fn an_opening_protocol_says_what_is_due() {
    let output = play("gomoku --opening swap2 --level 3 --size 9", "a1|black|e5|i9|moves");
    let due = "Now seat 0, black so far, must place stone 2, which is white";
    assert_has(
        &output,
        &[due, "black is not allowed now", "The AI plays white. Takes white", "black> ", "a1 e5 i9 white "],
    );
    let offering = play("gomoku --two-players --rule renju --opening soosyrv8", "h8|h9|h10|white|a1|declare1|black|b1");
    assert_has(&offering, &[" 1(O)? .", "must pick one of the offers b1"]);
    assert_refused("play gomoku --opening soosyrv8", "needs rule renju");
    assert_refused("play nim --balanced", "an option of gomoku");
}
