//! `selfplay`, `fit`, `improve`, `fit-levels` and `--network`.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;

/// Games so small that a generation takes a moment.
const TINY: &str = "--size 9 --rule freestyle,caro --nodes 100 --games 40 --epochs 2 --threads 1 --test-nodes 100";
/// A network in the first released file format.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/network-format-1.bin");

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("networks-{name}"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn within(folder: &Path, arguments: &str) -> Command {
    let mut command = command(&arguments.split(' ').collect::<Vec<_>>());
    command.current_dir(folder);
    command
}

#[track_caller]
fn run(folder: &Path, arguments: &str) -> String {
    printed(&mut within(folder, arguments), "")
}

#[track_caller]
fn refusal(folder: &Path, arguments: &str) -> String {
    let output = within(folder, arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {:?}", output.status);
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn self_play_resumes_after_a_cut_and_joined_files_are_fitted() {
    let folder = &empty_folder("fit");
    let play = "selfplay a.txt --size 9 --nodes 100 --network primer --games 6 --seed 1";
    run(folder, play);
    let whole = fs::read_to_string(folder.join("a.txt")).unwrap();
    fs::write(folder.join("a.txt"), &whole[..whole.len() / 2]).unwrap();
    assert_has(&run(folder, play), &["holds 6 games"]);
    assert_eq!(fs::read_to_string(folder.join("a.txt")).unwrap(), whole);

    run(folder, "selfplay b.txt --size 9,11 --rule renju --start edge,swap --nodes 100 --games 4 --threads 2");
    fs::write(folder.join("both.txt"), whole + &fs::read_to_string(folder.join("b.txt")).unwrap()).unwrap();
    fs::write(folder.join("old.bin"), FORMAT_1).unwrap();
    let fitted = run(folder, "fit a.txt both.txt -o new.bin --epochs 1 --from old.bin --shape regions=1");
    assert_has(&fitted, &["10 games", "repeated games left out: 6", "epoch 1"]);
    let header = b"counterplay gomoku network 2\nchannels=64,hidden=32,regions=1,sight=5\n";
    assert!(fs::read(folder.join("new.bin")).unwrap().starts_with(header));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 5, "no scratch file is left");

    assert_has(&refusal(folder, "fit a.txt -o x.bin --from new.bin --shape regions=0"), &["only grow"]);
    assert_has(&refusal(folder, "fit a.txt -o x.bin --shape channels=70"), &["channels=64|128"]);
    assert_has(&refusal(folder, "fit a.txt new.bin -o x.bin"), &["new.bin: line 1"]);
    assert_has(&refusal(folder, "fit -o a.txt b.txt"), &["a.txt holds games"]);
    assert_has(&refusal(folder, "selfplay c.txt --network a.txt"), &["a.txt is not a network"]);
}

#[test]
fn a_candidate_is_promoted_only_when_the_test_accepts_it() {
    let folder = &empty_folder("verdicts");
    // Bounds far from the truth decide the test at once, one way and then the other.
    let lenient = run(folder, &format!("improve run {TINY} --seed 1 --generations 1 --sprt -1000,-50 --rate 0.1"));
    assert_has(
        &lenient,
        &["network 0 plays 40 games", "against network 0, promoted", "caro 9", "champion is network 1"],
    );
    let strict = run(folder, &format!("improve run {TINY} --generations 2 --sprt 100,1000 --rate 0.1"));
    assert_has(&strict, &["network 1 plays 40 games", "against network 1, rejected", "champion is network 1"]);
    let read = |name: &str| fs::read(folder.join("run").join(name)).unwrap();
    assert!(read("champion.bin") == read("networks/1.bin") && read("champion.bin") != read("networks/2.bin"));
    assert_has(&String::from_utf8(read("log.txt")).unwrap(), &["promoted", "rejected"]);
    assert_has(&refusal(folder, "improve run --from primer"), &["began from another network"]);
}

#[test]
fn a_refused_run_plays_no_game_and_replaces_nothing() {
    let folder = &empty_folder("refused");
    let improve = format!("improve run {TINY} --generations 1 --test-games 4");
    assert_has(&refusal(folder, &format!("{improve} --shape regions=0")), &["only grow"]);

    fs::write(folder.join("run/joined/notes.txt"), "not a game\n").unwrap();
    assert_has(&refusal(folder, &improve), &["notes.txt: line 1"]);
    fs::remove_file(folder.join("run/joined/notes.txt")).unwrap();

    fs::write(folder.join("old.bin"), FORMAT_1).unwrap();
    run(folder, "improve other --from old.bin --generations 0");
    let own = fs::read(folder.join("other/champion.bin")).unwrap();
    fs::write(folder.join("run/champion.bin"), &own).unwrap();
    assert_has(&refusal(folder, &improve), &["champion.bin would be replaced"]);
    assert!(fs::read(folder.join("run/champion.bin")).unwrap() == own);
    assert!(!folder.join("run/games/1.txt").exists());

    for (name, cause) in [("0.bin", "0.bin would be replaced"), ("7.bin", "progress.json is missing")] {
        let left_over = folder.join("run/networks").join(name);
        fs::rename(folder.join("run/champion.bin"), &left_over).unwrap();
        assert_has(&refusal(folder, &improve), &[cause]);
        fs::rename(&left_over, folder.join("run/champion.bin")).unwrap();
    }

    run(folder, &format!("{improve} --shape regions=0 --from run/champion.bin"));
    assert!(fs::read(folder.join("run/networks/0.bin")).unwrap() == own);
}

/// A run that was stopped in its first test, with these pairs of games by board.
fn stopped_in_a_test(name: &str, pairs: &str) -> PathBuf {
    let folder = empty_folder(name);
    run(&folder, "improve run --generations 0");
    let progress = format!(r#"{{"seed": 1, "generation": 1, "champion": 0, "pairs": {{{pairs}}}}}"#);
    fs::write(folder.join("run/progress.json"), progress).unwrap();
    fs::copy(folder.join("run/networks/0.bin"), folder.join("run/networks/1.bin")).unwrap();
    folder
}

#[test]
fn a_resumed_test_plays_every_board_and_publishes_its_own_verdict() {
    // As a run with other flags leaves it: more games than the test now has, and one board that it has not.
    let folder = &stopped_in_a_test("resumed", r#""freestyle 9": [10, 0, 20, 0, 10], "renju 9": [0, 0, 0, 0, 99]"#);
    fs::remove_file(folder.join("run/champion.bin")).unwrap();

    let log = run(folder, &format!("improve run {TINY} --generations 1 --sprt 100,1000 --test-games 8"));
    assert_has(&log, &["rejected", "in 82 games", "caro 9"]);
    let read = |name: &str| fs::read(folder.join("run").join(name)).unwrap();
    assert!(read("champion.bin") == read("networks/0.bin"));
}

#[test]
fn a_candidate_that_is_fitted_again_is_tested_afresh() {
    let folder = &stopped_in_a_test("refitted", r#""freestyle 9": [0, 0, 9, 0, 90], "caro 9": [0, 0, 9, 0, 90]"#);
    fs::remove_file(folder.join("run/networks/1.bin")).unwrap();
    let log = run(folder, &format!("improve run {TINY} --generations 1 --test-games 4"));
    assert_has(&log, &["undecided", "in 4 games"]);
}

#[test]
fn a_board_has_as_much_of_the_test_as_its_flags_give_it() {
    let folder = &empty_folder("shares");
    let flags = TINY.replace("--size 9 --rule freestyle,caro", "--size 9,9,9,11 --rule freestyle");
    run(folder, &format!("improve run {flags} --seed 1 --generations 1 --sprt 0,1 --test-games 32"));
    let log = fs::read_to_string(folder.join("run/log.txt")).unwrap();
    let games_on = |board| log.lines().find(|line| line.contains(board)).unwrap().rsplit(' ').next().unwrap();
    assert_eq!([games_on("freestyle 9"), games_on("freestyle 11")], ["24", "8"], "{log}");
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_network() {
    let folder = &empty_folder("killed");
    let improve = |name: &str| format!("improve {name} {TINY} --seed 1 --generations 1 --test-games 8");
    run(folder, &improve("whole"));

    let mut child = within(folder, &improve("killed").replace("--generations 1", "--generations 99"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !fs::metadata(folder.join("killed/games/1.txt")).is_ok_and(|file| file.len() > 0) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let second = refusal(folder, &improve("killed"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&second, &["another run"]);
    run(folder, &improve("killed"));
    for name in ["games/1.txt", "networks/1.bin"] {
        assert!(
            fs::read(folder.join("whole").join(name)).unwrap() == fs::read(folder.join("killed").join(name)).unwrap()
        );
    }
}

#[test]
fn a_network_plays_level_10_in_the_arena_and_the_brain() {
    let folder = &empty_folder("playing");
    let games = |sides: &str| {
        run(folder, &format!("arena {sides} --size 9 --nodes 200 --games 2 --save games.txt"));
        let saved = fs::read_to_string(folder.join("games.txt")).unwrap();
        saved.lines().map(|line| line.split('#').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(games("search,network=embedded search"), games("search search"));
    assert_ne!(games("search,network=primer search"), games("search search"));
    assert_eq!(games("search search,network=embedded --network primer"), games("search,network=primer search"));
    assert_eq!(games("search,level=5 search,level=6 --network primer"), games("search,level=5 search,level=6"));
    assert_refused("arena search search --network missing.bin", "missing.bin");
    assert_refused("arena --game nim random random --network primer", "for gomoku");

    let script = "START 15\nINFO max_node 300\nINFO timeout_turn 60000\nTURN 7,7\nTURN 0,0\nTURN 14,0\nTURN 0,14\n";
    let moves = |arguments: &str| {
        let answers = printed(&mut within(folder, arguments), script);
        answers.lines().filter(|line| !line.starts_with("MESSAGE")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(moves("gomocup --seed 1 --network embedded"), moves("gomocup --seed 1"));
    assert_ne!(moves("gomocup --seed 1 --network primer"), moves("gomocup --seed 1"));
    assert_refused("gomocup --network missing.bin", "missing.bin");
}

#[test]
fn levels_are_fitted_one_at_a_time_and_a_wrong_file_is_kept() {
    let folder = &empty_folder("levels");
    let ladder = || serde_json::from_slice::<serde_json::Value>(&fs::read(folder.join("l.json")).unwrap()).unwrap();
    assert_has(&run(folder, "fit-levels l.json --levels 1 --games 40"), &["level 1:", "the aim is 29.5%"]);

    // Level 2 is made far too weak, so the fit must bring its temperature back down.
    let mut weakened = ladder();
    weakened["intuitive"][1]["temperature"] = 1000.into();
    weakened["intuitive"][1]["sees_threes"] = 0.1.into();
    fs::write(folder.join("l.json"), weakened.to_string()).unwrap();
    run(folder, "fit-levels l.json --levels 2 --games 40");
    assert!(ladder()["intuitive"][1]["temperature"].as_u64().unwrap() < 500, "{}", ladder());
    assert_eq!(ladder()["intuitive"][0], weakened["intuitive"][0]);

    weakened["intuitive"][1]["temperature"] = 0.into();
    for (text, cause) in [(weakened.to_string(), "out of range"), ("notes".into(), "cannot read the levels")] {
        fs::write(folder.join("l.json"), &text).unwrap();
        assert_has(&refusal(folder, "fit-levels l.json"), &[cause]);
        assert_eq!(fs::read_to_string(folder.join("l.json")).unwrap(), text);
    }
    assert_has(&refusal(folder, "fit-levels new.json --reference ./missing"), &["missing"]);
    assert_has(&refusal(folder, "fit-levels new.json --levels 10"), &["10"]);
}
