use super::Finish;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Finish {
    Err("health is not built yet".into())
}
