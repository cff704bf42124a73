use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;
use std::fs;

use fluent_syntax::ast::Entry;
use serde_json::json;

use super::folder::{MessageFile, arguments};
use super::messages::message_id;
use super::*;
use crate::engine;

/// Every fact that can be stated.
fn forms() -> Vec<Form> {
    let topics = [
        why::CommonFact::forms(),
        engine::tictactoe::facts::TicTacToeFact::forms(),
        engine::gomoku::explain::facts::Fact::forms(),
        engine::gomoku::review::facts::ReviewFact::forms(),
        engine::gomoku::opening::facts::OpeningFact::forms(),
        engine::nim::NimFact::forms(),
        engine::nim::TableFact::forms(),
        engine::gomoku::simple::facts::Fact::forms(),
    ];
    topics.into_iter().flatten().collect()
}

/// The fact with each value of one argument in turn.
fn varied(form: &Form, name: &'static str, values: &[Arg]) -> Vec<Why> {
    values.iter().map(|value| example(form).with(name, value.clone())).collect()
}

fn example(form: &Form) -> Why {
    form.args.iter().fold(Why::new(form.key), |why, (name, values)| why.with(name, values[0].clone()))
}

fn examples(form: &Form) -> Vec<Why> {
    form.args.iter().flat_map(|(name, values)| varied(form, name, values)).chain([example(form)]).collect()
}

#[test]
fn every_key_renders_in_every_language_in_its_own_letters() {
    for language in messages::built_in() {
        for why in forms().iter().filter(|form| form.key != "common.verbatim").flat_map(examples) {
            let text = language.own_sentence(&why).unwrap_or_else(|| panic!("{language:?} cannot say {why:?}"));
            let has_english = text.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| word.len() > 1);
            assert_eq!(has_english, language.tag() == "en", "{text}");
            assert!(text.ends_with(['.', '。']) && !text.contains(['\n', '{', '$']), "{text}");
            assert!(!text.starts_with(|letter: char| letter.is_lowercase() && !letter.is_ascii()), "{text}");
        }
    }
}

#[test]
fn no_english_percentage_follows_an_article() {
    for why in forms().iter().flat_map(examples) {
        let text = messages::built_in()[0].own_sentence(&why).unwrap_or_default();
        let words: Vec<&str> = text.split(' ').collect();
        assert!(!words.windows(2).any(|pair| pair[0] == "a" && pair[1].contains('%')), "{text}");
    }
}

#[test]
fn messages_use_the_arguments_of_their_facts() {
    for form in forms() {
        let id = message_id(form.key);
        let given: BTreeSet<&str> = form.args.iter().map(|&(name, _)| name).collect();
        for language in messages::built_in() {
            assert_eq!(arguments(language.bundle(), &id), Ok(given.clone()), "{id} in {language:?}");
        }
    }
}

#[test]
fn each_word_has_its_own_wording() {
    for form in forms() {
        for (name, values) in form.args.iter().filter(|(_, values)| matches!(values[0], Arg::Text(_))) {
            for language in messages::built_in() {
                let texts: HashSet<_> = varied(&form, name, values).iter().map(|why| language.render(why)).collect();
                assert_eq!(texts.len(), values.len(), "{name} of {} in {language:?}: {texts:?}", form.key);
            }
        }
    }
}

#[test]
fn built_in_files_parse_and_hold_no_sentence_without_a_fact() {
    let ids: Vec<String> = forms().iter().map(|form| message_id(form.key)).collect();
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "two facts share a key");
    let topics: HashSet<&str> = ids.iter().filter_map(|id| id.split('-').next()).collect();
    for (tag, files) in messages::FILES {
        let text = files.concat();
        let file = MessageFile::parse(tag.into(), &text).unwrap();
        file.add_to(&mut messages::Bundle::new_concurrent(Vec::new())).unwrap();
        for entry in fluent_syntax::parser::parse(text.as_str()).unwrap().body {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let is_sentence = id.split_once('-').is_some_and(|(topic, _)| topics.contains(topic));
            assert!(!is_sentence || ids.iter().any(|known| known == id), "{id} in {tag} has no fact");
        }
    }
}

#[test]
fn plurals_and_lists_follow_the_language() {
    let languages = Languages::default();
    let say = |tag, heaps: &[u32]| {
        languages.find(tag).unwrap().render(&engine::nim::NimFact::Guess { heaps: heaps.to_vec() }.into())
    };
    for (stones, russian) in
        [(1, "1 камень"), (3, "3 камня"), (11, "11 камней"), (21, "21 камень"), (1000, "1000 камней")]
    {
        assert_eq!(say("ru", &[stones]), format!("Ходит наугад и оставляет {russian}."));
    }
    assert_eq!(say("en", &[1]), "Guesses, and leaves 1 stone.");
    assert_eq!(say("en", &[1, 2, 3]), "Guesses, and leaves heaps of 1, 2 and 3.");
    assert_eq!(say("zh", &[1, 2, 3]), "随手一取，留下各有 1、2、3 颗的几堆石子。");
}

#[test]
fn moves_that_are_words_are_translated() {
    use engine::gomoku::opening::facts::OpeningFact as Step;
    for language in &messages::built_in()[1..] {
        for step in ["pass", "black", "white", "place2", "offer", "declare1", "declare8"] {
            let gives_up = Step::GivesUp { chance: 5, better: step.into(), better_chance: 50 };
            for why in [Why::played(step), Step::Chance { step: step.into() }.into(), gives_up.into()] {
                let text = language.render(&why);
                assert!(!text.contains(|letter: char| letter.is_ascii_alphabetic()), "{text}");
                assert!(!english(&why).contains("place2") && !english(&why).contains("declare"));
            }
        }
    }
}

#[test]
fn a_tag_finds_its_language_or_is_refused_with_the_list() {
    let languages = Languages::default();
    for (asked, tag) in [("en", "en"), ("zh-CN", "zh"), ("zh_Hans_CN", "zh"), ("RU", "ru"), (" en-GB", "en")] {
        assert_eq!(languages.find(asked).unwrap().tag(), tag);
    }
    for asked in ["xx", "", "eng", "zhcn"] {
        assert!(languages.find(asked).unwrap_err().to_string().ends_with("use one of en, zh, ru"));
    }
}

#[test]
fn reasons_survive_json_and_unknown_keys_do_no_harm() {
    for why in forms().iter().flat_map(examples) {
        assert_eq!(serde_json::from_value::<Why>(json!(why)).unwrap(), why);
    }
    let guess = Why::from(engine::nim::NimFact::Guess { heaps: vec![1, 2] });
    assert_eq!(json!(guess), json!({"key": "nim.guess", "args": {"heaps": [1, 2]}}));
    assert_eq!(english(&Why::new("chess.castles")), "chess.castles");
    assert_eq!(Languages::default().find("ru").unwrap().render(&Why::verbatim("A { $b }.")), "A { $b }.");
}

fn with_files(files: &[(&str, &[u8])]) -> Result<Languages, LanguageError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    Languages::with_folder(folder.path())
}

#[test]
fn an_operators_files_add_and_reword_languages() {
    let languages = with_files(&[
        ("de.ftl", "\u{feff}common-played = Spielt { $played }.\r\n".as_bytes()),
        ("de_CH/a.ftl", b"nim-last_wins = Gwunne."),
        ("ru/mine.ftl", "common-played = Ход: { $played }.".as_bytes()),
        ("tlh.ftl", b"nim-guess = { LAST($heaps) ->\n [one] wa'\n *[other] law'\n }"),
        ("README.md", b"Not messages."),
        ("._de.ftl", b"\0\x05"),
    ])
    .unwrap();
    assert_eq!(languages.tags().collect::<Vec<_>>(), ["en", "zh", "ru", "de", "de-CH", "tlh"]);
    let say = |tag, why: Why| languages.find(tag).unwrap().render(&why);
    let wins = || engine::nim::NimFact::LastWins.into();
    assert_eq!(say("de-AT", Why::played("h8")), "Spielt h8.");
    assert_eq!(say("de", wins()), "Makes the last move, which wins.");
    assert_eq!(say("de-ch", wins()), "Gwunne.");
    assert_eq!(say("de-ch", Why::played("h8")), "Spielt h8.");
    assert_eq!(say("ru", Why::played("h8")), "Ход: h8.");
    assert_eq!(say("ru", wins()), "Делает последний ход и выигрывает.");
    assert_eq!(say("tlh", engine::nim::NimFact::Guess { heaps: vec![2] }.into()), "law'");
}

#[test]
fn a_bad_file_is_refused_by_name_and_cause() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("de.ftl", b"a = b\ncommon-played = { $played\n", "line "),
        ("de.ftl", b"common-played = { $cell }", "common-played has no argument $cell; it has [$played]"),
        ("de.ftl", b"common-played = { stein }", "refers to stein, which is not defined"),
        ("de.ftl", b"a = { b }\nb = { a }", "refer to itself"),
        ("de.ftl", b"common-played = { UPPER($played) }", "calls UPPER"),
        ("de.ftl", b"a = 1\na = 2", "a is defined twice"),
        ("de.ftl", b"a = gr\xfcn", "UTF-8"),
        ("gomoku.ftl", b"a = b", "not a language tag"),
        ("de.txt", b"a = b", "holds no message files"),
    ];
    for (name, bytes, cause) in cases {
        let error = with_files(&[(name, bytes)]).unwrap_err().to_string();
        assert!(error.contains(cause) && (error.contains(name) || name == "de.txt"), "{error}");
    }
}

fn kind(values: &[Arg]) -> String {
    match &values[0] {
        Arg::Flag(_) => "flag".into(),
        Arg::Number(_) => "number".into(),
        Arg::Text(_) if values.len() == 1 => "text".into(),
        Arg::Text(_) => "word".into(),
        Arg::Why(_) => "why".into(),
        Arg::List(items) => format!("[{}]", kind(&items[..1])),
    }
}

/// `UPDATE_DOCS=1 cargo test --lib language` rewrites the table.
#[test]
fn the_manual_lists_every_key_and_word() {
    const HEAD: &str = "| Key | Arguments | Meaning |\n|---|---|---|\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reasons.md");
    let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.split_once(HEAD).unwrap();
    let mut wanted = format!("{prose}{HEAD}");
    for form in forms() {
        let args: Vec<String> = form.args.iter().map(|(name, values)| format!("`{name}`: {}", kind(values))).collect();
        writeln!(wanted, "| `{}` | {} | {} |", form.key, args.join(", "), form.meaning.trim()).unwrap();
        for value in form.args.iter().filter(|(_, values)| kind(values) == "word").flat_map(|(_, words)| words) {
            let Arg::Text(word) = value else { continue };
            assert!(prose.contains(&format!("`{word}`")), "docs/reasons.md does not list the word {word}");
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "docs/reasons.md is stale; run UPDATE_DOCS=1 cargo test --lib language");
}
