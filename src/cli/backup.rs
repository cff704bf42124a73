use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::HumanBytes;

use super::Finish;
use super::hosting::Source;
use crate::server::store::{self, Location};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The copy to write, or - for standard output; to restore it, serve it with --database
    file: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args) -> Finish {
    let Location::File(source) = args.source.location()? else {
        return Err("this command copies SQLite files; back PostgreSQL up with pg_dump".into());
    };
    if args.file == Path::new("-") {
        return to_standard_output(&source);
    }
    let bytes = store::backup(&source, &args.file, args.force)?;
    println!("Copied {} to {} ({}).", source.display(), args.file.display(), HumanBytes(bytes));
    Ok(())
}

/// SQLite writes only to files, so the copy passes through a temporary one.
fn to_standard_output(source: &Path) -> Finish {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        return Err("standard output is a terminal; redirect it, and give `docker exec` no -t".into());
    }
    let folder =
        tempfile::tempdir().map_err(|error| format!("{error}; set TMPDIR to a folder with room for the copy"))?;
    let copy = folder.path().join("backup.db");
    let bytes = store::backup(source, &copy, false)?;
    let written = io::copy(&mut File::open(&copy)?, &mut out).and_then(|_| out.flush());
    written.map_err(|error| format!("the backup was cut short: {error}"))?;
    eprintln!("Copied {} to standard output ({}).", source.display(), HumanBytes(bytes));
    Ok(())
}
