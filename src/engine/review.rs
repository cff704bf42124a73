//! What a review of a whole game says.

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review<M> {
    /// One for each move played, in order.
    pub moves: Vec<ReviewedMove<M>>,
    /// The loser's last move from a position that was not yet lost.
    pub decisive_ply: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove<M> {
    pub mv: M,
    pub judgement: Judgement,
    /// Named for every mistake and blunder.
    pub better: Option<M>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Best,
    Good,
    /// An estimated 15 points of win probability or more given up.
    Mistake,
    /// A proven win or draw thrown away, or a proven loss entered where another move was not proven lost.
    Blunder,
}

impl Judgement {
    pub(crate) const fn name(self) -> &'static str {
        ["best", "good", "mistake", "blunder"][self as usize]
    }
}
