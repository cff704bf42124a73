use std::path::PathBuf;

use super::Finish;
use super::serve::Database;
use crate::store::{self, Location};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The copy to write; to restore it, serve it with --database
    file: PathBuf,
    #[command(flatten)]
    database: Database,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args) -> Finish {
    let Location::File(source) = Database::lasting(&args.database.database)? else {
        return Err("this command copies SQLite files; back PostgreSQL up with pg_dump".into());
    };
    let bytes = store::backup(&source, &args.file, args.force)?;
    println!("Copied {} to {} ({}).", source.display(), args.file.display(), indicatif::HumanBytes(bytes));
    Ok(())
}
