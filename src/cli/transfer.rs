use super::hosting::{self, Source};
use super::{Finish, progress};
use crate::server::store::{Opener, Store};

#[derive(clap::Args)]
#[command(after_help = "Stop the source's server first. The destination must be unused. If the transfer is \
                        interrupted, run it again before you start a server there.")]
pub(super) struct Args {
    /// Where to copy to: a postgres:// URL or a SQLite file
    destination: String,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(args: Args) -> Finish {
    let from = args.source.location()?;
    let to = hosting::lasting(&args.destination)?;
    if from.to_string() == to.to_string() {
        return Err(format!("{to} is both source and destination; name the source with --database").into());
    }
    hosting::block_on(async {
        let source = Store::open(&from, Opener::Tool).await?;
        let destination = Store::open(&to, Opener::Destination).await?;
        let bar = progress::bar(source.count_games().await?);
        let copied = source.transfer_to(&destination, |games| bar.inc(games)).await;
        bar.finish_and_clear();
        source.close().await;
        destination.close().await;
        let (games, models) = copied?;
        println!("Copied from {from} to {to}. Games written: {games}. Models written: {models}.");
        Ok(())
    })
}
