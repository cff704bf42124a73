use std::fs;

use super::*;

fn arena(arguments: &str) -> String {
    printed(command(&["arena"]).args(arguments.split(' ')), "")
}

#[test]
fn agents_play_each_game() {
    assert_has(&arena("--game tic-tac-toe neural forks --games 19"), &["20 games", "0 won, 20 drawn", "Elo       +0"]);
    let nim = arena("--game nim --heaps 3,5,7 --max-take none --misere false learned perfect --games 10");
    assert_has(&nim, &["5 won, 0 drawn, 5 lost", "1-1: 5", "0 contradicted"]);
    let gomoku =
        arena("search,nodes=500,name=quick random --size 9 --rule renju --games 4 --concurrency 2 --balance 200");
    assert_has(&gomoku, &["quick against random", "4 won", "0 contradicted", "forfeits  0"]);
}

#[test]
fn a_sequential_test_stops_when_it_has_decided() {
    assert_has(&arena("--game nim perfect random --sprt -10,30"), &["accepted, +30 Elo rather than -10"]);
}

#[test]
fn openings_come_from_a_file_and_games_go_to_one() {
    let folder = tempfile::tempdir().unwrap();
    let book: Vec<u8> = "\u{feff}H8, I9\r\n\r\nc3d4e5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("book.txt"), book).unwrap();
    let arguments = ["arena", "weights", "random", "--games", "6", "--openings", "book.txt", "--save", "games.txt"];
    printed(command(&arguments).current_dir(&folder), "");
    let saved = fs::read_to_string(folder.path().join("games.txt")).unwrap();
    let starts: Vec<&str> = saved.lines().map(|line| &line[..5]).collect();
    assert_eq!(starts, ["h8 i9", "h8 i9", "c3 d4", "c3 d4", "h8 i9", "h8 i9"]);
    assert_has(&saved, &["# game 1: weights 1-0 random", "# game 2: random 0-1 weights"]);
}

#[test]
fn our_own_brain_plays_as_a_program() {
    let brain = format!("{},arg=--level,arg=4,arg=--seed=1,info.max_memory=30000000", BRAIN.replace(',', ",,"));
    let arguments = ["arena", &brain, "random", "--games", "4", "--rule", "renju", "--grace-ms", "60000"];
    assert_has(&printed(&mut command(&arguments), ""), &["4 won", "forfeits  0", "forfeits  0"]);
}

#[test]
fn a_search_on_a_clock_keeps_within_it() {
    let output = printed(&mut command(&["arena", "search", "random", "--games", "2", "--initial-ms", "5000"]), "");
    assert_has(&output, &["2 won", "forfeits  0", "forfeits  0"]);
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    for (arguments, cause) in [
        ("search wine", "use search, weights or random"),
        ("weights,level=3 random", "weights takes no level below 10"),
        ("weights,combine=mean random", "use max or sum"),
        ("search,combine=sum random", "search takes no weights"),
        ("search,depth=3 random", "not a setting"),
        ("weights,own=1,3,5,7,9 random", "with colons between"),
        ("search,nodes=many random", "nodes is \"many\""),
        ("search,model=x random", "no gomoku agent takes model"),
        ("./no-such-program random", "cannot run ./no-such-program"),
        ("--game nim nobody.py random", "cannot run ./nobody.py"),
        ("weights random ./missing,name=Ann", "Ann: cannot run ./missing"),
        ("weights random random --sprt 0,5", "compares two sides"),
        ("--game nim --heaps 900,900 learned random", "perfect"),
        ("--game nim --size 9 perfect random", "--size is an option of gomoku"),
        ("weights random --size 30", "5 to 22"),
        ("weights random --sprt 5,0", "the lower first"),
        ("weights random --openings no-such-file", "no-such-file"),
    ] {
        assert_refused(&format!("arena {arguments}"), cause);
    }
}

#[test]
fn gomoku_is_played_through_openings_by_agents_and_by_the_brain() {
    let renju = arena("search,level=5 weights,random-opening=true --rule renju --opening taraguchi10 --games 2");
    assert_has(&renju, &["2 won", "fairness  seat 0 scored 50.0%, black ", "forfeits  0", "forfeits  0"]);
    assert_has(&arena("search,level=5 random --balanced --rule caro --size 9 --games 2"), &["2 won"]);
    let flags = ["--opening", "swap2", "--nodes", "500", "--games", "2"];
    let brain = printed(command(&["arena", BRAIN, "random"]).args(flags), "");
    assert_has(&brain, &["2 won", "forfeits  0"]);
    assert_refused("arena ./pbrain random --opening pro", "no opening but swap2");
}

fn arena_json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&arena(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn a_level_is_rated_as_itself() {
    for (arguments, level, rating) in [("--game nim learned,level=3", 3, 1417), ("search,level=2 --games 60", 2, 1150)]
    {
        let rated = arena_json(arguments);
        let [low, high] = [0, 1].map(|end| rated["interval"][end].as_i64().unwrap());
        assert!(rated["level"] == level && (low - 10..high + 10).contains(&rating), "{rated}");
    }
    assert_has(
        &arena("--game tictactoe random --games 200"),
        &["is rated", "after 200 games", "level 1, Newcomer (1178)"],
    );
}

#[test]
fn a_round_robin_ranks_its_sides_and_saves_every_game() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "arena --game nim --heaps 21,30 random perfect random --games 10 --save games.txt --json";
    let output = command(&arguments.split(' ').collect::<Vec<_>>()).current_dir(&folder).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["10 of 30 games: random (1) against perfect", "30 of 30"]);
    let standings = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["standings"];
    let best = &standings[0];
    assert!(best["name"] == "perfect" && best["games"] == 20 && best["score"] == 1.0, "{best}");
    assert_eq!(best["against"], serde_json::json!([null, 10.0, 10.0]));
    assert_eq!((0..3).map(|row| standings[row]["points"].as_f64().unwrap()).sum::<f64>(), 30.0);
    let saved = fs::read_to_string(folder.path().join("games.txt")).unwrap();
    assert_has(&saved, &["# game 1: random (1) 0-1 perfect", "# game 30: random (3) 0-1 perfect"]);
}

/// The output of a round robin of the sides in `table`, or its error.
fn with_table(table: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.csv"), table).unwrap();
    let arguments = ["arena", "--sides", "class.csv", "--game", "nim", "--games", "20"];
    let output = command(&arguments).current_dir(&folder).output().unwrap();
    String::from_utf8(if output.status.success() { output.stdout } else { output.stderr }).unwrap()
}

#[test]
fn a_table_of_sides_reads_the_same_however_it_was_saved() {
    let clean = with_table("name,side\nZoë,\"perfect,level=3\"\nLi,random\n");
    assert_has(&clean, &["Standings", "Zoë", "Li", "against each column", "Zoë", "Li"]);
    for table in [
        "name,side\rZoë,perfect,level=3\rLi,random",
        "\u{feff}Class 7b;;\r\n\r\nSide;Seat;Name\r\nperfect, level=3;1; Zoë \r\n;;\r\nRandom;2;Li\r\n",
        "Name,Side,,\nZoë,\"perfect,level=3\",,\nName,Side,,\nLi,random,,\n",
    ] {
        assert_eq!(with_table(table), clean, "{table}");
    }
    let unicode_text = "\u{feff}name\tside\r\nZoë\tperfect,level=3\r\nLi\trandom\r\n";
    assert_eq!(with_table(unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_table_of_sides_loses_no_name() {
    let standings = with_table("name,side,notes\n# Class 7b, room 2\n#1 Team,perfect,grade=A\nLi,random\n");
    assert_has(&standings, &["Standings", "#1 Team", "Li"]);
    assert_has(&with_table(b"name,side\nLi,random\nZo\xeb,perfect\n"), &["line 3", "save the table as CSV UTF-8"]);
}

#[test]
fn a_wrong_table_of_sides_names_its_fault() {
    for (table, cause) in [
        ("Ann,random\nBo,perfect", "the headings name and side"),
        ("name,side\nAnn,random", "two sides or more"),
        ("name,side\nAnn,random\n\nBo,", "line 4: its side is empty"),
        ("side,name\nrandom,Ann\nperfect,level=3,Bo", "line 3: it has more cells than the header"),
        ("name,side,notes\nAnn,random\nBo,perfect,level=3", "line 3: a setting of its side is in the next cell"),
        ("name,side\nAnn,random\nBo,perfect,level=12", "line 3: levels run from 1 to 10"),
        ("name,side\nAnn,random\nBo,perfekt", "Bo: agent \"perfekt\" does not play nim"),
        ("PK\u{3}\u{4}", "save it as CSV"),
    ] {
        assert_has(&with_table(table), &[cause]);
    }
}
