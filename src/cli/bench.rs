use super::Finish;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Finish {
    Err("bench is not built yet".into())
}
