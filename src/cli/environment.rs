//! Settings from the environment.

use clap::{Arg, Command, Parser};

/// Parses the command line. An empty variable counts as unset, because many tools pass a missing value that way.
/// Secrets, whose values the help hides, are the exception: an empty one stays, and is refused where it is used.
pub(super) fn parse<P: Parser>() -> P {
    let mut command = without_empty_variables(P::command());
    P::from_arg_matches(&command.get_matches_mut()).unwrap_or_else(|error| error.format(&mut command).exit())
}

fn without_empty_variables(command: Command) -> Command {
    let forget_if_empty = |arg: Arg| {
        let value = arg.get_env().and_then(std::env::var_os);
        let is_empty = value.is_some_and(|value| value.to_string_lossy().trim().is_empty());
        if is_empty && !arg.is_hide_env_values_set() { arg.env(None) } else { arg }
    };
    command.mut_args(forget_if_empty).mut_subcommands(without_empty_variables)
}
