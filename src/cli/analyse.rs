use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::iter;
use std::path::PathBuf;

use futures_util::FutureExt;

use super::local::{self, Local};
use super::{Finish, unless_reader_left};
use crate::error::{Code, Error};
use crate::server::api::Problem;
use crate::server::session::{Caller, Service};
use crate::server::store::Location;
use crate::server::wire::AnalysisRequest;
use crate::{json, text};

/// As much as the server takes in one request.
const LONGEST_LINE: usize = 64 << 10;

#[derive(clap::Args)]
#[command(after_help = r#"Each line is a body for POST /v1/analysis, such as
  {"game": "gomoku", "moves": ["h8", "h9"], "nodes": 100000}"#)]
pub(super) struct Args {
    /// The requests, one JSON object a line [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    local: local::Flags,
}

enum Line {
    Request(String),
    TooLong,
}

pub(super) fn run(args: Args) -> Finish {
    let source = args.file.as_ref().map_or("standard input".into(), |path| path.display().to_string());
    let unreadable = |cause: io::Error| format!("cannot read {source}: {cause}");
    let input: Box<dyn Read + Send> = match &args.file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let local = Local::start(&args.local, &Location::Memory)?;
    let (service, caller) = (local.service.clone(), local.caller.clone());
    let jobs = lines(input).map(move |(number, line)| {
        let (service, caller) = (service.clone(), caller.clone());
        async move { Ok((number, answer(&service, &caller, line?).await)) }.boxed()
    });

    let mut out = io::stdout().lock();
    let (mut refused, mut first_refused) = (0, None);
    for answered in local.in_order(jobs) {
        let (number, answer) = answered.map_err(unreadable)?;
        let mut json = answer.unwrap_or_else(|error| {
            refused += 1;
            first_refused.get_or_insert_with(|| format!("line {number}: {}", error.detail));
            json::write(&Problem::from(error))
        });
        json.push(b'\n');
        if let Err(error) = out.write_all(&json) {
            return unless_reader_left(Err(error));
        }
    }
    match (refused, first_refused) {
        (_, None) => Ok(()),
        (1, Some(first)) => Err(first.into()),
        (_, Some(first)) => Err(format!("{refused} requests were refused. The first is on {first}").into()),
    }
}

async fn answer(service: &Service, caller: &Caller, line: Line) -> Result<Vec<u8>, Error> {
    let Line::Request(text) = line else {
        return Err(Error::new(Code::TooLarge, "the line is over 64 KiB; write one request a line"));
    };
    let request: AnalysisRequest = json::read(&text, "")?;
    let must_repeat = request.nodes.is_some();
    let mut analysis = service.analyse(caller, request, None).await?;
    if must_repeat {
        analysis.decision.forget_time();
    }
    Ok(json::write(&analysis))
}

/// Each line that is not blank, with its number.
fn lines(input: impl Read) -> impl Iterator<Item = (u64, io::Result<Line>)> {
    let mut input = BufReader::new(text::reader(input));
    let lines = (1..).zip(iter::from_fn(move || read_line(&mut input).transpose()));
    lines.filter(|(_, line)| !matches!(line, Ok(Line::Request(text)) if text.is_empty()))
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
    if length > LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    // Each line is decoded again, because files that were joined keep their byte-order marks.
    Ok((length > 0).then(|| Line::Request(text::decode(&bytes).trim().into())))
}
