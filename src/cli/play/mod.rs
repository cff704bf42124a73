//! `counterplay play`.

mod conversation;
mod opening;
mod puzzle;
mod sitting;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};

use self::conversation::Conversation;
use self::puzzle::SetPuzzle;
use self::sitting::{Rules, Sitting};
use super::choice::Choice;
use super::setup::seed_or_random;
use super::{Finish, unless_reader_left};
use crate::engine::puzzle::Difficulty;
use crate::games::Variant;
use crate::language::Languages;
use crate::rules::history::History;
use crate::rules::with_history;

#[derive(clap::Args)]
#[command(after_help = conversation::HELP)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Let the AI move first
    #[arg(long)]
    second: bool,
    /// Play against a second person at this keyboard
    #[arg(long, conflicts_with_all = ["Choice", "second", "no_explain"])]
    two_players: bool,
    /// Solve a puzzle, of difficulty 1 to 5; --seed repeats it [default: 2]
    #[arg(
        long, value_name = "DIFFICULTY", value_parser = puzzle::difficulty, num_args = 0..=1, default_missing_value = "2",
        conflicts_with_all = ["second", "two_players", "board", "turn", "from", "size", "heaps", "min_take", "max_take", "misere", "opening", "passes", "balanced"],
    )]
    puzzle: Option<Difficulty>,
    /// Do not show the AI's reasons
    #[arg(long)]
    no_explain: bool,
    /// The language of the AI's reasons: en, zh or ru
    #[arg(long, default_value = "en")]
    lang: String,
    /// A folder of message files for more languages
    #[arg(long, value_name = "DIR")]
    locales: Option<PathBuf>,
    /// Seed for the AI's choices [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    opening: opening::Flags,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(args: Args) -> Finish {
    let seed = seed_or_random(args.seed);
    with_history!(args.opening.read(seed)?, opening => args.play(opening, seed))
}

impl Args {
    fn play<G: Variant>(self, opening: History<G>, seed: u64) -> Finish {
        let languages = self.locales.as_deref().map_or_else(|| Ok(Languages::default()), Languages::with_folder)?;
        let puzzle = self.puzzle.map(|difficulty| opening.start().puzzle(difficulty, seed)).transpose()?;
        let puzzle = puzzle.map(|puzzle| SetPuzzle { puzzle, seed });
        let opening = puzzle.as_ref().map_or(opening, |set| History::from_setup(set.puzzle.position.clone()));
        let language = languages.find(&self.lang)?;
        let mover = opening.position().turn();
        let seat = if self.second { mover } else { mover.other() };
        let opponent = if self.two_players { None } else { Some((seat, self.choice.bot(opening.start())?)) };
        let conversation = Conversation {
            language,
            sitting: Sitting::new(opening, opponent, self.rules, seed),
            puzzle,
            explains: !self.no_explain,
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
        };
        unless_reader_left(conversation.run(&mut io::stdin().lock(), &mut anstream::stdout().lock()))
    }
}
