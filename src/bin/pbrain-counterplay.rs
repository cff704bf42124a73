//! The Gomocup brain under the name that tournament managers look for.

use std::process::ExitCode;

fn main() -> ExitCode {
    counterplay::cli::brain_main()
}
