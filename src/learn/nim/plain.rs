//! Q-learning as textbooks give it: every game from the start, random exploration, and one update after each move.

use super::learner::{Learner, Strategy};

pub(super) struct Plain;

impl Strategy for Plain {
    fn play(&mut self, learner: &mut Learner) {
        let mut position = learner.table.values.len() - 1;
        learner.game.clear();
        visit(learner, position);
        loop {
            let explores = learner.explores();
            let here = learner.table.at(position);
            let take = if explores { here.draw(&mut learner.rng, |_| true) } else { here.choice(&mut learner.rng) };
            let Some(take) = take else { return };
            learner.game.push((position, take));
            position = here.after(take);
            visit(learner, position);
        }
    }
}

fn visit(learner: &mut Learner, position: usize) {
    // A value starts at random between -1 and 1, and learning has to overcome that.
    if learner.table.visits[position] == 0 {
        learner.table.values[position] = 2.0 * learner.rng.unit() - 1.0;
    }
    learner.table.visits[position] += 1;
    learner.update(position);
}
