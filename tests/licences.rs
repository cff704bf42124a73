//! The binary carries the licences of all that is built into it.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use support::Server;

const REWRITE: &str = "cargo test --test licences -- --ignored";
const HEADING: &str = "Rust's standard library and crates

The standard library is copyright The Rust Project Contributors, under the MIT licence or the Apache License 2.0.
SQLite is in the public domain. Each crate below is linked in on some platform, and its source is at crates.io.
The crates' own licence files follow the list.

";

fn printed(program: &str, arguments: &str) -> String {
    let mut command = Command::new(program);
    let output = command.args(arguments.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each is such as `csv v1.4.0`.
fn linked_crates(flags: &str) -> BTreeSet<String> {
    let tree = printed(env!("CARGO"), &format!("tree --locked --edges normal,no-proc-macro --prefix none {flags}"));
    tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)").into()).collect()
}

#[test]
fn the_binary_prints_the_licence_of_every_crate_the_font_and_the_viewer() {
    let licences = printed(env!("CARGO_BIN_EXE_counterplay"), "licences");
    let crates = linked_crates("--offline");
    assert!(crates.len() > 100, "{crates:?}");
    for name in crates {
        assert!(licences.contains(&format!("\n{name}: ")), "licences/crates.txt lacks {name}; run `{REWRITE}`");
    }
    for words in [include_str!("../LICENSE"), "SIL OPEN FONT LICENSE", "SmartBear"] {
        assert!(licences.contains(words), "{words}");
    }
}

#[test]
fn the_viewer_links_to_the_licences_of_its_own_version() {
    let server = Server::start();
    let file = |name: &str| {
        let answer = server.get(&format!("/docs/{name}"));
        assert_eq!(answer.status, 200, "{name}");
        answer.text()
    };
    let licences = file("LICENSE.txt");
    for bundle in ["swagger-ui-bundle.js", "swagger-ui-standalone-preset.js"] {
        let script = file(bundle);
        let link = script.split_whitespace().find(|word| word.ends_with("LICENSE.txt")).unwrap();
        assert_eq!(file(link), licences);
    }
    let version = licences.split([' ', ',']).nth(2).unwrap();
    assert!(
        file("swagger-ui-bundle.js").contains(&format!("PACKAGE_VERSION:\"{version}\"")),
        "Swagger UI is no longer {version}; renew licences/swagger-ui.txt from the NOTICE, LICENSE and \
         swagger-ui-bundle.js.LICENSE.txt of npm's swagger-ui-dist"
    );
}

#[test]
#[ignore = "rewrites licences/crates.txt, and downloads the crates of other platforms"]
fn rewrite_the_list_of_crates() {
    let linked = linked_crates("--target all");
    let metadata: Value =
        serde_json::from_str(&printed(env!("CARGO"), "metadata --locked --format-version 1")).unwrap();
    let mut list = HEADING.to_owned();
    // Copies of a text that differ only in their spacing are printed once.
    let mut texts: BTreeMap<String, (BTreeSet<&str>, String)> = BTreeMap::new();
    for package in metadata["packages"].as_array().unwrap() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&name) {
            continue;
        }
        let mut files = licence_files(Path::new(field("manifest_path")).parent().unwrap());
        // Where a crate offers the choice, the shorter licence is taken.
        if !field("license").contains("AND") && files.iter().any(|file| capitals(file).contains("MIT")) {
            files.retain(|file| !capitals(file).contains("APACHE"));
        }
        list += &format!("{name}: {}", field("license"));
        if files.is_empty() {
            let authors: Vec<_> = package["authors"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
            list += &format!("; has no licence file; {}", [&authors[..], &[field("repository")]].concat().join(", "));
        }
        list += "\n";
        for file in files {
            let text = fs::read_to_string(file).unwrap().replace('\r', "");
            let words = text.split_whitespace().collect();
            texts.entry(words).or_insert((BTreeSet::new(), text)).0.insert(field("name"));
        }
    }
    for (names, text) in texts.into_values().collect::<BTreeSet<_>>() {
        list += &format!("\n{}\n{}\n\n{}\n", "-".repeat(80), Vec::from_iter(names).join(", "), text.trim_end());
    }
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/licences/crates.txt"), list).unwrap();
}

/// Subfolders are searched too, as they hold the licences of bundled C libraries and tables.
fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let is_licence = |path: &Path| {
        let name = capitals(path);
        ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|word| name.contains(word)) && !name.ends_with(".RS")
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| {
        if path.is_dir() { licence_files(&path) } else { Vec::from_iter(is_licence(&path).then_some(path)) }
    };
    paths.flat_map(within).collect()
}

fn capitals(file: &Path) -> String {
    file.file_name().unwrap().to_string_lossy().to_uppercase()
}
