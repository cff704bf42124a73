use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::FutureExt;
use serde::Serialize;

use super::local::{self, Local};
use super::{Finish, files, unless_reader_left};
use crate::error::{Code, Error};
use crate::json;
use crate::language::Language;
use crate::picture::Pictured;
use crate::record::{self, ImportOptions, Imported, Origin, Source};
use crate::rules::{Rule, Seat, with_history};
use crate::server::api::Problem;
use crate::server::session::{Caller, Service};
use crate::server::store::Location;
use crate::server::wire::{DEFAULT_REVIEW_MS, MAX_TIME_MS, Review};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Game records or diagrams, in any format that can be imported
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one review a line, as POST /v1/review gives it, with its `file`
    #[arg(long)]
    json: bool,
    /// The effort for each gomoku game. It is counted in nodes, so a review is repeatable
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_REVIEW_MS,
          value_parser = clap::value_parser!(u64).range(1..=MAX_TIME_MS))]
    time_ms: u64,
    /// The language of the reasons [default: en]
    #[arg(long)]
    lang: Option<String>,
    #[command(flatten)]
    local: local::Flags,
    /// The files' format [default: recognised from the content]
    #[arg(long, help_heading = "Records")]
    format: Option<Source>,
    /// The board's size, for a file that does not state it
    #[arg(long, help_heading = "Records")]
    size: Option<usize>,
    /// The gomoku rule, in place of the file's
    #[arg(long, help_heading = "Records")]
    rule: Option<Rule>,
    /// Where a1 is in a list of moves: bottom-left or top-left [default: bottom-left]
    #[arg(long, value_name = "CORNER", help_heading = "Records")]
    origin: Option<Origin>,
    /// Which game to review in a file that holds several, counted from 0 [default: 0]
    #[arg(long, value_name = "N", help_heading = "Records")]
    index: Option<usize>,
}

#[derive(Clone)]
struct Reviewer {
    service: Arc<Service>,
    caller: Caller,
    options: ImportOptions,
    time_ms: u64,
    language: &'static Language,
}

struct Reviewed {
    record: Imported,
    review: Review,
}

/// A review or a problem document, with the file that it is about.
#[derive(Serialize)]
struct OfFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    answer: T,
}

pub(super) fn run(args: Args) -> Finish {
    let Args { format, size, rule, origin, index, time_ms, .. } = args;
    let local = Local::start(&args.local, &Location::Memory)?;
    let reviewer = Reviewer {
        service: local.service.clone(),
        caller: local.caller.clone(),
        options: ImportOptions { format, size, rule, origin, index },
        time_ms,
        language: local.service.language(args.lang.as_deref()).map_err(|error| error.detail)?,
    };
    let jobs = args.files.clone().into_iter().map(move |path| reviewer.clone().review(path).boxed());

    let mut refused = 0;
    for (path, reviewed) in args.files.iter().zip(local.in_order(jobs)) {
        refused += usize::from(reviewed.is_err());
        if let Err(error) = print(path, reviewed, args.json) {
            return unless_reader_left(Err(error));
        }
    }
    if refused > 0 {
        return Err(format!("not every file was reviewed: {refused} of {} refused", args.files.len()).into());
    }
    Ok(())
}

impl Reviewer {
    async fn review(self, path: PathBuf) -> Result<Reviewed, Error> {
        let Self { service, caller, options, time_ms, language } = self;
        let read = move || {
            let unreadable = |cause| Error::new(Code::InvalidRecord, format!("cannot read the file: {cause}"));
            let bytes = files::read(&path, record::MAX_BYTES).map_err(unreadable)?;
            Ok::<_, Error>(record::read(&bytes, &options)?)
        };
        let record = service.chore(&caller, read).await??;
        let review = service.judge(&caller, record.history.clone(), Some(time_ms), language).await?;
        Ok(Reviewed { record, review })
    }
}

/// Warnings and refusals go to standard error. As JSON, a refusal also takes its file's place in the output.
fn print(path: &Path, reviewed: Result<Reviewed, Error>, as_json: bool) -> io::Result<()> {
    let file = &path.display().to_string();
    match &reviewed {
        Ok(Reviewed { record, .. }) => record.warnings.iter().for_each(|warning| eprintln!("note: {file}: {warning}")),
        Err(error) => eprintln!("error: {file}: {}", error.detail),
    }
    let text = match reviewed {
        Ok(Reviewed { review, .. }) if as_json => json::raw(&OfFile { file, answer: review }).to_string(),
        Err(error) if as_json => json::raw(&OfFile { file, answer: Problem::from(error) }).to_string(),
        Ok(reviewed) => format!("{file}: {}\n", reviewed.for_people()),
        Err(_) => return Ok(()),
    };
    writeln!(io::stdout(), "{text}")
}

impl Reviewed {
    fn for_people(&self) -> String {
        let Imported { history, names, .. } = &self.record;
        let (title, sides) = with_history!(history, history => {
            (history.position().title(), Seat::BOTH.map(|seat| history.position().side(seat)))
        });
        let sides = [0, 1].map(|seat| match &names[seat] {
            Some(name) => format!("{name} ({})", sides[seat]),
            None => sides[seat].into(),
        });
        format!("{title}\n  {}", self.review.digest([&sides[0], &sides[1]], usize::MAX).join("\n  "))
    }
}
