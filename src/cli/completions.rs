//! `counterplay completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Finish, unless_reader_left};

#[derive(clap::Args)]
#[command(after_help = "For bash, add this to ~/.bashrc:\n  source <(counterplay completions bash)")]
pub(super) struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: Args) -> Finish {
    // The generator panics if it cannot write, as when piped to `head`.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "counterplay", &mut script);
    unless_reader_left(io::stdout().write_all(&script))
}
