//! The parameters of levels 1 to 9. `counterplay fit-levels` fits them to the published ratings and writes `ladder.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::intuition::Intuition;
use super::{LimitedSearch, Style};
use crate::engine::Level;
use crate::engine::gomoku::score::{MAX_ESTIMATE, Score};
use crate::rng::Rng;

const FIRST_SEARCHING_LEVEL: u8 = 4;
/// Level 10 has no node limit, so strengths 9.1 to 9.9 rise towards this multiple of level 9's nodes.
const NODES_OF_10_OVER_9: u64 = 6;

static EMBEDDED: LazyLock<Ladder> =
    LazyLock::new(|| serde_json::from_str(include_str!("ladder.json")).expect("a test reads the embedded ladder"));

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ladder {
    /// Levels 1 to 3.
    intuitive: [Intuition; 3],
    /// Levels 4 to 9.
    searching: [LimitedSearch; 6],
}

impl Ladder {
    pub fn embedded() -> Self {
        *EMBEDDED
    }

    /// The style of a strength. Between two whole levels, the parameters are interpolated.
    pub(in crate::engine::gomoku) fn style(&self, level: Level) -> Style {
        if level == Level::FULL {
            Style::Full
        } else if level.get() < FIRST_SEARCHING_LEVEL {
            Style::Intuitive(self.intuition(level))
        } else {
            Style::Limited(self.limited_search(level))
        }
    }

    /// The style of one move. Intuition and search cannot be interpolated, so strength 3.4 plays four moves in ten as
    /// level 4, and the others as level 3.
    pub(in crate::engine::gomoku) fn style_of_move(&self, level: Level, rng: &mut Rng) -> Style {
        let searches = level.get() + 1 == FIRST_SEARCHING_LEVEL && rng.chance(level.strength().fract());
        if searches { Style::Limited(self.searching[0]) } else { self.style(level) }
    }

    fn intuition(&self, level: Level) -> Intuition {
        let value = |column: fn(&Intuition) -> f64| level.interpolate(1, &self.intuitive, column);
        Intuition {
            sees_fives: value(|row| row.sees_fives),
            sees_threes: value(|row| row.sees_threes),
            choices: value(|row| row.choices as f64).round() as usize,
            temperature: value(|row| row.temperature.into()) as i32,
        }
    }

    fn limited_search(&self, level: Level) -> LimitedSearch {
        let [.., ninth] = self.searching;
        let tenth = LimitedSearch { nodes: ninth.nodes.saturating_mul(NODES_OF_10_OVER_9), noise: 0, idle_penalty: 0 };
        let rows = [&self.searching[..], &[tenth]].concat();
        let value = |column: fn(&LimitedSearch) -> f64| level.interpolate(FIRST_SEARCHING_LEVEL, &rows, column);
        // Strength grows with the logarithm of the nodes. The eighth root is close to a logarithm, and unlike a
        // logarithm it rounds alike on every machine.
        let eighth_root = value(|row| (row.nodes as f64).sqrt().sqrt().sqrt());
        LimitedSearch {
            nodes: (0..3).fold(eighth_root, |root, _| root * root).round() as u64,
            noise: value(|row| row.noise.into()) as Score,
            idle_penalty: value(|row| row.idle_penalty.into()) as Score,
        }
    }

    /// A ladder in which one whole level, from 1 to 9, is roughly `elo` stronger. The exponents follow the way that the
    /// parameters change from one level to the next, so a fitted level keeps its character.
    pub fn strengthened(mut self, level: Level, elo: f64) -> Self {
        const ELO_PER_LEVEL: f64 = 280.0;
        let scaled = |value: f64, per_level: f64| value * per_level.powf(elo / ELO_PER_LEVEL);
        if let Some(index) = level.get().checked_sub(FIRST_SEARCHING_LEVEL) {
            let row = &mut self.searching[usize::from(index)];
            row.nodes = scaled(row.nodes as f64, 4.0).round().max(1.0) as u64;
            row.noise = scaled(row.noise.into(), 0.55).round().min(MAX_ESTIMATE.into()) as Score;
        } else {
            let row = &mut self.intuitive[usize::from(level.get() - 1)];
            for chance in [&mut row.sees_fives, &mut row.sees_threes] {
                let seen = scaled(*chance, 4.0);
                *chance = (1000.0 * seen / (seen + 1.0 - *chance)).round() / 1000.0;
            }
            row.temperature = scaled(row.temperature.into(), 0.5).round().max(1.0) as i32;
        }
        self
    }

    /// Whether every parameter is in a range that can be played, which a file edited by hand may not be.
    pub fn is_playable(&self) -> bool {
        let is_chance = |chance: f64| (0.0..=1.0).contains(&chance);
        let is_score = |score: Score| (0..=MAX_ESTIMATE).contains(&score);
        self.intuitive.iter().all(|row| {
            is_chance(row.sees_fives) && is_chance(row.sees_threes) && row.choices > 0 && row.temperature > 0
        }) && self.searching.iter().all(|row| row.nodes > 0 && is_score(row.noise) && is_score(row.idle_penalty))
    }
}
