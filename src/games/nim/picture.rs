//! What a picture of Nim shows, and what the terminal says of the game.

use anstyle::AnsiColor;

use crate::picture::heaps::{Heap, Taken};
use crate::picture::{Board, PLAYERS, Pictured, styled};
use crate::rules::history::History;
use crate::rules::{Game, Nim, Seat, Take};

impl Pictured for Nim {
    fn board(history: &History<Self>, marks: &[Take]) -> Board {
        let heap = |(&start, &left): (&u32, &u32)| Heap {
            start: start as usize,
            left: left as usize,
            marked: 0,
            takes: Vec::new(),
        };
        let mut heaps: Vec<Heap> = history.start().heaps().iter().zip(history.position().heaps()).map(heap).collect();
        for (number, (take, note)) in (1..).zip(history.entries()) {
            let is_last = number == history.moves().len();
            heaps[take.heap].takes.push(Taken { count: take.count as usize, number, seat: note.seat, is_last });
        }
        for mark in marks {
            if let Some(heap) = heaps.get_mut(mark.heap) {
                heap.marked = heap.marked.max(mark.count as usize).min(heap.left);
            }
        }
        Board::Heaps(heaps)
    }

    fn title(&self) -> String {
        format!("Nim, the last move {}", if self.options().misere { "loses" } else { "wins" })
    }

    fn side(&self, seat: Seat) -> &'static str {
        PLAYERS[seat.index()]
    }

    fn seat_name(&self, seat: Seat) -> String {
        format!("player {}", seat.index() + 1)
    }

    fn how_to_play(&self) -> String {
        let least = self.options().min_take;
        let ending = if self.options().misere { "loses" } else { "wins" };
        let count = match self.options().max_take {
            None => format!("{least} or more"),
            Some(most) if most == least => least.to_string(),
            Some(most) => format!("{least} to {most}"),
        };
        let how = match self.heaps().len() {
            1 => "Type how many.".to_owned(),
            _ => format!("Name the heap and how many, as a{least}."),
        };
        format!("Nim: take {count} from a heap; whoever moves last {ending}. {how}")
    }

    fn paint(line: &str) -> String {
        line.replace(" o", &format!(" {}", styled(AnsiColor::Cyan.on_default(), '●')))
    }
}
