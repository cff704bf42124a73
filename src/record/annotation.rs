//! What a review says of each move, for a format that can hold it.

use super::stones::{Placed, placed_by};
use crate::rules::history::History;
use crate::rules::{Game, Tournament};

/// What is said of one move. The default says nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotation {
    pub comment: String,
    pub mark: Option<Mark>,
    /// An alternative line, as move names, that starts in place of the move. It is cut before its first illegal move.
    pub variation: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Bad,
    VeryBad,
}

/// An annotation of a stone or a pass.
#[derive(Default)]
pub(crate) struct Remark {
    pub(super) comments: Vec<String>,
    pub(super) mark: Option<Mark>,
    pub(super) variation: Vec<Placed>,
}

/// One remark for the start, then one for each stone or pass. `annotations` has one for each step of the history.
///
/// A step of an opening that places no stone only adds its comment to the remark before it.
pub(crate) fn remarks(history: &History<Tournament>, annotations: &[Annotation]) -> Vec<Remark> {
    let mut game = history.start().clone();
    let mut remarks = vec![Remark::default()];
    for (&step, annotation) in history.moves().iter().zip(annotations) {
        if placed_by(&game, step).is_some() {
            let variation = line_from(game.clone(), &annotation.variation);
            remarks.push(Remark { comments: Vec::new(), mark: annotation.mark, variation });
        }
        if let Some(remark) = remarks.last_mut().filter(|_| !annotation.comment.is_empty()) {
            remark.comments.push(annotation.comment.clone());
        }
        game.play(step).expect("it was legal when it was played");
    }
    remarks
}

fn line_from(mut game: Tournament, names: &[String]) -> Vec<Placed> {
    let play = |name: &String| {
        let step = game.parse_move(name).ok()?;
        let placed = placed_by(&game, step);
        game.play(step).ok().map(|()| placed)
    };
    names.iter().map_while(play).flatten().collect()
}
