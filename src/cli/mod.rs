//! The command line: one file a subcommand. These entry points serve the binaries, not embedders.

#[cfg(feature = "server")]
mod admin;
#[cfg(feature = "server")]
mod analyse;
mod arena;
#[cfg(feature = "server")]
mod backup;
mod bench;
mod choice;
mod completions;
mod environment;
mod files;
mod fit;
mod fit_levels;
mod gomocup;
#[cfg(feature = "server")]
mod health;
#[cfg(feature = "server")]
mod hosting;
mod improve;
mod licences;
#[cfg(feature = "server")]
mod local;
#[cfg(feature = "server")]
mod mcp;
mod play;
mod progress;
#[cfg(feature = "server")]
mod review;
mod selfplay;
#[cfg(feature = "server")]
mod serve;
mod setup;
mod train;
#[cfg(feature = "server")]
mod transfer;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A subcommand's end. The error is printed as one line.
type Finish = Result<(), Box<dyn std::error::Error>>;

/// An opponent for tic-tac-toe, gomoku and Nim that explains its moves.
///
/// With no command, it serves the HTTP API and the playing page.
#[derive(Parser)]
#[command(name = "counterplay", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "server")]
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API and the playing page (the default)
    #[cfg(feature = "server")]
    Serve(Box<serve::Args>),
    /// Play in the terminal, with no server
    Play(play::Args),
    /// Review game records, on every core
    #[cfg(feature = "server")]
    Review(review::Args),
    /// Analyse many positions, one JSON request a line, on every core
    #[cfg(feature = "server")]
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Let a language model play: serve the Model Context Protocol on standard input and output
    #[cfg(feature = "server")]
    Mcp(mcp::Args),
    /// Train a Nim or tic-tac-toe model
    Train(train::Args),
    /// Rate an agent or a program, or play a match or a round robin
    Arena(Box<arena::Args>),
    /// Be a gomoku brain that speaks the Gomocup protocol
    Gomocup(gomocup::Args),
    /// Search fixed gomoku positions and print nodes a second
    Bench(bench::Args),
    /// Generate gomoku games to learn an evaluation from
    Selfplay(selfplay::Args),
    /// Fit the gomoku evaluation to self-play games
    Fit(fit::Args),
    /// Train a stronger gomoku network: play, fit, test and promote, until stopped
    Improve(Box<improve::Args>),
    /// Fit the gomoku levels to their published ratings, after the network or the search has changed
    FitLevels(fit_levels::Args),
    /// Copy a live SQLite database consistently
    #[cfg(feature = "server")]
    Backup(backup::Args),
    /// Copy every game and model into another database
    #[cfg(feature = "server")]
    Transfer(transfer::Args),
    /// List and delete games and models without their tokens
    #[cfg(feature = "server")]
    Admin(admin::Args),
    /// Ask a running server whether it is ready
    #[cfg(feature = "server")]
    Health(health::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Print the licences of this program and of all that is built into it
    #[command(alias = "licenses")]
    Licences,
}

pub fn main() -> ExitCode {
    let cli: Cli = environment::parse();
    #[cfg(feature = "server")]
    let command = cli.command.unwrap_or(Command::Serve(Box::new(cli.serve)));
    #[cfg(not(feature = "server"))]
    let Some(command) = cli.command else {
        return report(Err("this build has no server; name a command, or see --help".into()));
    };
    report(match command {
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(*args),
        Command::Play(args) => play::run(args),
        #[cfg(feature = "server")]
        Command::Review(args) => review::run(args),
        #[cfg(feature = "server")]
        Command::Analyse(args) => analyse::run(args),
        #[cfg(feature = "server")]
        Command::Mcp(args) => mcp::run(args),
        Command::Train(args) => train::run(args),
        Command::Arena(args) => arena::run(*args),
        Command::Gomocup(args) => gomocup::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Improve(args) => improve::run(*args),
        Command::FitLevels(args) => fit_levels::run(args),
        #[cfg(feature = "server")]
        Command::Backup(args) => backup::run(args),
        #[cfg(feature = "server")]
        Command::Transfer(args) => transfer::run(args),
        #[cfg(feature = "server")]
        Command::Admin(args) => admin::run(args),
        #[cfg(feature = "server")]
        Command::Health(args) => health::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Licences => licences::run(),
    })
}

pub fn brain_main() -> ExitCode {
    report(gomocup::run(environment::parse()))
}

/// Ends a command that only talks to its reader. A reader such as `head` may stop early, which is no failure.
fn unless_reader_left(written: io::Result<()>) -> Finish {
    Ok(written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?)
}

fn report(finish: Finish) -> ExitCode {
    match finish {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
