//! Gomoku's options and set-up as the columns of a CSV record, and its stones for the other formats.

use crate::record::columns::{Field, checked, read_stones, read_turn, stone_columns, truth, whole};
use crate::record::{Annotation, Format, GameRows, Reading, RecordError, Recordable, Remark, Stones, remarks};
use crate::rules::gomoku::Colour;
use crate::rules::history::History;
use crate::rules::{Game, Gomoku, GomokuOptions, Opening, Rule, Tournament, TournamentOptions};

impl Recordable for Tournament {
    const FORMATS: &'static [Format] = &Format::ALL;
    const COLUMNS: &'static [&'static str] = &["size", "rule", "opening", "passes", "setup_x", "setup_o"];

    fn option_columns(&self) -> Vec<Field> {
        let &TournamentOptions { size, rule, opening, passes } = self.options();
        let mut columns = vec![("size", size.to_string()), ("rule", rule.to_string())];
        if opening != Opening::None || passes {
            columns.extend([("opening", opening.to_string()), ("passes", passes.to_string())]);
        }
        columns
    }

    fn setup_columns(&self) -> Vec<Field> {
        stone_columns(self.options().size, |cell| self.position().stone(cell).map(Colour::seat))
    }

    fn read_start(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<History<Self>, RecordError> {
        let options = gomoku_options(reading, rows)?;
        let stones = read_stones(reading, rows, options.size)?;
        let Some(turn) = read_turn(reading, rows, !stones.is_empty())? else {
            return checked(reading, rows, Self::new(options)).map(History::new);
        };
        let stones = stones.into_iter().map(|(cell, seat)| (cell, seat.into()));
        let position = checked(reading, rows, Gomoku::from_stones(options.board(), stones, turn.into()))?;
        checked(reading, rows, Self::from_position(options, position)).map(History::from_setup)
    }

    fn stones(history: &History<Self>) -> Option<Stones> {
        Some(Stones::of(history))
    }

    fn remarks(history: &History<Self>, annotations: &[Annotation]) -> Vec<Remark> {
        remarks(history, annotations)
    }
}

fn gomoku_options(reading: &mut Reading<'_>, rows: &GameRows<'_>) -> Result<TournamentOptions, RecordError> {
    let size = rows.option(reading, "size", "a number", whole)?;
    let size = reading.size(size.map(|size| (rows.start(), size.into())))?;
    let rules = format!("one of {}", Rule::ALL.map(Rule::name).join(", "));
    let rule = rows.option(reading, "rule", &rules, |text| text.parse().ok())?;
    let rule = reading.rule(rule).unwrap_or_else(|| reading.assume(Rule::default()));
    let openings = format!("one of {}", Opening::ALL.map(Opening::name).join(", "));
    let opening = rows.option(reading, "opening", &openings, |text| text.parse().ok())?;
    let mut options = TournamentOptions::new(GomokuOptions::new(size, rule), opening.unwrap_or(Opening::None));
    options.passes = rows.option(reading, "passes", "true or false", truth)?.unwrap_or(options.passes);
    Ok(options)
}
