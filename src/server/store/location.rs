use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::postgres::Target;

/// Where a database is. A location prints without its password.
#[derive(Clone)]
pub(crate) enum Location {
    Memory,
    File(PathBuf),
    Postgres(Box<Target>),
}

impl FromStr for Location {
    /// The error never quotes the text, which may hold a password.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const CHOICES: &str = "give a SQLite file's path, `memory` or a postgres:// URL";
        let text = text.trim();
        match text.split_once("://").map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "postgres" || scheme == "postgresql" => {
                Ok(Self::Postgres(Box::new(Target::parse(rest)?)))
            }
            Some((scheme, path)) if scheme == "sqlite" && !path.is_empty() => Ok(Self::File(path.into())),
            Some(_) => Err(format!("the database is a URL of an unknown kind; {CHOICES}")),
            None if text.is_empty() => Err(format!("the database's name is empty; {CHOICES}")),
            None if text.starts_with('$') => Err(format!("the database is a variable left unexpanded; {CHOICES}")),
            None if is_mistyped_postgres(text) => Err(format!("the database looks like a broken URL; {CHOICES}")),
            None if text.eq_ignore_ascii_case("memory") || text == ":memory:" => Ok(Self::Memory),
            None => Ok(Self::File(text.into())),
        }
    }
}

/// If such a text were taken as a path, the file's name would hold the password.
fn is_mistyped_postgres(text: &str) -> bool {
    ["postgres:", "postgresql:", "postgres//", "postgresql//", "host="].iter().any(|start| text.starts_with(start))
        || text.contains("password=")
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => out.write_str("memory"),
            Self::File(path) => path.display().fmt(out),
            Self::Postgres(target) => target.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read_and_shown_without_its_password() {
        for (text, shown) in [
            (" Memory ", "memory"),
            (":memory:", "memory"),
            ("data/games.db", "data/games.db"),
            ("sqlite:///data/games.db", "/data/games.db"),
            ("postgres://ann:hunter2@db:6543/games?sslmode=verify-full", "postgres://ann@db:6543/games"),
            ("postgresql://ann@db/games?password=hunter2&sslmode=disable", "postgres://ann@db:5432/games"),
        ] {
            assert_eq!(text.parse::<Location>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_refusal_never_repeats_the_password() {
        for text in [
            "mysql://ann:hunter2@db/games",
            "postgres:/ann:hunter2@db/games",
            "host=db password=hunter2",
            "postgres://ann:hunter2@db:port/games",
            "postgres://ann:p@hunter2@db/games",
            "postgres://ann:hunter2@db/games?sslmode=sometimes",
            "${DATABASE_URL}",
            "",
        ] {
            let refusal = text.parse::<Location>().err().unwrap_or_else(|| panic!("{text} was accepted"));
            assert!(!refusal.contains("hunter2"), "{refusal}");
        }
    }
}
