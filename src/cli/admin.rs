use std::io::{self, BufWriter, Write};

use clap::{Subcommand, ValueEnum};
use serde_json::{Value, json};

use super::Finish;
use super::hosting::{Source, block_on};
use crate::server::session::Session;
use crate::server::store::{self, Id, ListedGame, ListedModel, Opener, Store};

const PAGE: u64 = 1000;

#[derive(clap::Args)]
#[command(mut_arg("database", |database| database.global(true)))]
#[command(mut_arg("from_platform", |platform| platform.global(true)))]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    source: Source,
}

#[derive(Subcommand)]
enum Action {
    /// List games or models, the newest first
    List {
        what: What,
        /// The most to list; 0 for all
        #[arg(long, default_value_t = 50, value_name = "N")]
        limit: u64,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Delete games or models; games that use a deleted model can still be played
    Delete {
        what: What,
        #[arg(required = true, value_parser = id, value_name = "ID")]
        ids: Vec<Id>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum What {
    #[value(alias = "game")]
    Games,
    #[value(alias = "model")]
    Models,
}

fn id(text: &str) -> Result<Id, &'static str> {
    text.trim().parse().map_err(|()| "an id is 32 letters and digits, as `admin list` shows")
}

pub(super) fn run(args: Args) -> Finish {
    let location = args.source.location()?;
    block_on(async {
        let store = Store::open(&location, Opener::Tool).await?;
        let finish = match args.action {
            Action::List { what, limit, json } => {
                list(&store, what, if limit == 0 { u64::MAX } else { limit }, json).await
            }
            Action::Delete { what, ids } => delete(&store, what, &ids).await,
        };
        store.close().await;
        // A reader such as `head` may stop early.
        let hung_up = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        finish.or_else(|error| if error.downcast_ref().is_some_and(hung_up) { Ok(()) } else { Err(error) })
    })
}

/// One line of a listing, as text and as JSON.
struct Entry {
    id: Id,
    text: String,
    json: Value,
}

async fn list(store: &Store, what: What, mut left: u64, json: bool) -> Finish {
    let mut out = BufWriter::new(io::stdout().lock());
    match what {
        _ if json => {}
        What::Games => {
            let common = columns(["ID", "GAME", "VERSION", "CREATED", "UPDATED"]);
            writeln!(out, "{}", game_columns(&common, ["STATUS", "RESULT", "APP"]))?;
        }
        What::Models => writeln!(out, "{}", columns(["ID", "GAME", "STATUS", "CREATED", "UPDATED"]))?,
    }
    let mut before = None;
    while left > 0 {
        let entries = page(store, what, before, left.min(PAGE) as u32).await?;
        let Some(last) = entries.last() else { break };
        before = Some(last.id);
        left -= entries.len() as u64;
        for entry in entries {
            writeln!(out, "{}", if json { entry.json.to_string() } else { entry.text })?;
        }
    }
    if left == 0 && !page(store, what, before, 1).await?.is_empty() {
        out.flush()?;
        eprintln!("There are more; --limit 0 lists all.");
    }
    Ok(out.flush()?)
}

async fn page(store: &Store, what: What, before: Option<Id>, limit: u32) -> store::Result<Vec<Entry>> {
    Ok(match what {
        What::Games => store.list_games(before, limit).await?.iter().map(game_entry).collect(),
        What::Models => store.list_models(before, limit).await?.iter().map(model_entry).collect(),
    })
}

fn game_entry(ListedGame { id, kind, stored }: &ListedGame) -> Entry {
    let session = Session::decode(*id, stored);
    let (result, app) = session.as_ref().map(Session::result_and_app).unwrap_or_default();
    let result = json!(result);
    let status = match (&session, result.is_null()) {
        (None, _) => "unreadable",
        (_, true) => "active",
        (_, false) => "finished",
    };
    let outcome = match (&result["winner"], result["reason"].as_str()) {
        (_, None) => "-".to_owned(),
        (_, Some("aborted")) => "aborted".to_owned(),
        (Value::Null, Some(reason)) => format!("draw:{reason}"),
        (seat, Some(reason)) => format!("seat{seat}:{reason}"),
    };
    let created = time(stored.created_at);
    let updated = time(stored.updated_at);
    let common = columns([&id.to_string(), kind, &stored.version.to_string(), &created, &updated]);
    let text = game_columns(&common, [status, &outcome, app.unwrap_or("-")]);
    let json = json!({"id": id, "game": kind, "version": stored.version, "created_at": created, "updated_at": updated,
        "status": status, "result": result, "app": app});
    Entry { id: *id, text, json }
}

fn model_entry(model: &ListedModel) -> Entry {
    let ListedModel { id, kind, status, .. } = model;
    let created = time(model.created_at);
    let updated = time(model.updated_at);
    let text = columns([&id.to_string(), kind, status, &created, &updated]);
    let json = json!({"id": id, "game": kind, "status": status, "created_at": created, "updated_at": updated});
    Entry { id: *id, text, json }
}

fn time(unix_ms: i64) -> String {
    jiff::Timestamp::from_second(unix_ms / 1000).unwrap_or_default().to_string()
}

fn columns([id, game, state, created, updated]: [&str; 5]) -> String {
    format!("{id:32}  {game:9}  {state:7}  {created:20}  {updated}")
}

fn game_columns(common: &str, [status, result, app]: [&str; 3]) -> String {
    format!("{common:96}  {status:8}  {result:17}  {app}")
}

async fn delete(store: &Store, what: What, ids: &[Id]) -> Finish {
    let mut missing = Vec::new();
    let mut out = io::stdout();
    for &id in ids {
        let deleted = match what {
            What::Games => store.delete_game(id, None).await?,
            What::Models => store.delete_model(id).await?,
        };
        if deleted {
            // The deletions go on even if standard output is closed.
            let _ = writeln!(out, "Deleted {id}.");
        } else {
            missing.push(id.to_string());
        }
    }
    store.sweep().await?;
    let noun = if matches!(what, What::Games) { "game" } else { "model" };
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("no {noun} has the id {}; see `counterplay admin list {noun}s`", missing.join(" or ")).into())
}
