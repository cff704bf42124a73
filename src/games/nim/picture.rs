//! Pictures of Nim. Each heap's row shows the stones left, then those taken, in the taker's colour with the move's
//! number.

use anstyle::AnsiColor;

use crate::picture::drawing::{ACCENT, Drawing, FAINT, Gradient, INK, MARK, Paint, Pixel, SEATS};
use crate::picture::{BoardPicture, PLAYERS, Pictured, TextStyle, styled};
use crate::rules::history::History;
use crate::rules::nim::heap_letter;
use crate::rules::{Game, Nim, Seat, Take};

const PITCH: usize = 34;
const RADIUS: usize = 14;
const LEFT: usize = 52;
const RIGHT: usize = 84;
const TOP: usize = 54;
const GAP: usize = 12;
const STONES_A_ROW: usize = 20;
/// Heaps larger than this are too many to count by eye, and become bars.
const MOST_STONES: usize = 60;
/// The most symbols in a line of text. If a heap has more stones, each symbol stands for several.
const MOST_SIGNS: usize = 20;
static STONE: Gradient = Gradient { name: "stone", radius: 0.8, stops: [(0.0, 0x98a1ab), (1.0, 0x3f4750)] };

/// One heap. From left to right it is drawn as the remaining stones, of which the last `marked` are highlighted, and
/// then the takes, latest first.
struct Heap {
    start: usize,
    left: usize,
    marked: usize,
    /// The takes from this heap, earliest first.
    takes: Vec<DrawnTake>,
}

#[derive(Clone, Copy)]
struct DrawnTake {
    count: usize,
    number: usize,
    seat: Seat,
    is_last: bool,
}

impl Pictured for Nim {
    fn board(history: &History<Self>, marks: &[Take]) -> Box<dyn BoardPicture> {
        let heap = |(&start, &left): (&u32, &u32)| Heap {
            start: start as usize,
            left: left as usize,
            marked: 0,
            takes: Vec::new(),
        };
        let mut heaps: Vec<Heap> = history.start().heaps().iter().zip(history.position().heaps()).map(heap).collect();
        for (number, (take, note)) in (1..).zip(history.entries()) {
            let is_last = number == history.moves().len();
            heaps[take.heap].takes.push(DrawnTake { count: take.count as usize, number, seat: note.seat, is_last });
        }
        for mark in marks {
            if let Some(heap) = heaps.get_mut(mark.heap) {
                heap.marked = heap.marked.max(mark.count as usize).min(heap.left);
            }
        }
        Box::new(heaps)
    }

    fn title(&self) -> String {
        format!("Nim, the last move {}", if self.options().misere { "loses" } else { "wins" })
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

impl BoardPicture for Vec<Heap> {
    fn text(&self, style: TextStyle) -> String {
        let largest = self.iter().map(|heap| heap.left).max().unwrap_or(0);
        let stones_a_sign = largest.div_ceil(MOST_SIGNS).max(1);
        let digits = largest.to_string().len();
        let mut text = String::new();
        for (index, heap) in self.iter().enumerate() {
            let marked = heap.marked.div_ceil(stones_a_sign);
            let plain = heap.left.div_ceil(stones_a_sign) - marked;
            let line = match style {
                TextStyle::Ascii => {
                    format!(
                        "{} {:digits$} {}{}",
                        heap_letter(index),
                        heap.left,
                        " o".repeat(plain),
                        " *".repeat(marked)
                    )
                }
                TextStyle::Emoji => {
                    let letter = ('🇦'..).nth(index).unwrap_or_default();
                    format!("{letter} {}{} {}", "🔵".repeat(plain), "🟢".repeat(marked), heap.left)
                }
            };
            text += line.trim_end();
            text.push('\n');
        }
        if stones_a_sign > 1 {
            text += &format!("Each sign is up to {stones_a_sign} stones\n");
        }
        text
    }

    fn drawing(&self) -> Drawing {
        let largest = self.iter().map(|heap| heap.start).max().unwrap_or(1);
        let span = PITCH * largest.clamp(8, STONES_A_ROW);
        let mut drawing = Drawing::new(LEFT + span + RIGHT, TOP);
        for (side, x) in [drawing.width / 2 - 100, drawing.width / 2 + 95].into_iter().enumerate() {
            drawing.text((x, 26), 13, SEATS[side], format!("taken by the {}", PLAYERS[side]));
        }
        for (index, heap) in self.iter().enumerate() {
            let middle = drawing.height + PITCH / 2;
            drawing.text((LEFT / 2, middle), 18, INK, heap_letter(index));
            drawing.text((LEFT + span + RIGHT / 2, middle), 14, FAINT, format!("{} left", heap.left));
            if largest > MOST_STONES {
                draw_bars(&mut drawing, heap, |stones| LEFT + span * stones / largest);
            } else {
                draw_stones(&mut drawing, heap);
            }
            drawing.height += GAP;
        }
        drawing
    }
}

/// Adds the heap at the foot of the drawing.
fn draw_stones(drawing: &mut Drawing, heap: &Heap) {
    let top = drawing.height + PITCH / 2;
    let centre = |index: usize| -> Pixel {
        (LEFT + PITCH / 2 + PITCH * (index % STONES_A_ROW), top + PITCH * (index / STONES_A_ROW))
    };
    for index in 0..heap.left {
        drawing.circle(centre(index), RADIUS, Paint::shade(&STONE));
    }
    for index in heap.left - heap.marked..heap.left {
        drawing.circle(centre(index), RADIUS, Paint::stroke(MARK, 4.0));
    }
    let mut from = heap.left;
    for taken in heap.takes.iter().rev() {
        let colour = SEATS[taken.seat.index()];
        for index in from..from + taken.count {
            let paint = match taken.is_last {
                true if index == from => Paint::stroke(ACCENT, 2.5).id("last-move"),
                true => Paint::stroke(ACCENT, 2.5),
                false => Paint::dashes(colour, 1.5),
            };
            drawing.circle(centre(index), RADIUS - 1, paint);
            drawing.text(centre(index), 12, colour, taken.number);
        }
        from += taken.count;
    }
    drawing.height += PITCH * heap.start.div_ceil(STONES_A_ROW).max(1);
}

/// Like [`draw_stones`], but with bars. `x` maps a number of stones to a horizontal position.
fn draw_bars(drawing: &mut Drawing, heap: &Heap, x: impl Fn(usize) -> usize) {
    let top = drawing.height + 3;
    let bar = |drawing: &mut Drawing, from: usize, to: usize, paint: Paint| {
        let width = (x(to) - x(from)).saturating_sub(1).max(1);
        drawing.rect((x(from), top), (width, 2 * RADIUS), 0, paint);
    };
    if heap.left > 0 {
        bar(drawing, 0, heap.left, Paint::fill(0x56606b));
    }
    if heap.marked > 0 {
        bar(drawing, heap.left - heap.marked, heap.left, Paint::fill(MARK));
    }
    let mut from = heap.left;
    for taken in heap.takes.iter().rev() {
        let to = from + taken.count;
        let colour = SEATS[taken.seat.index()];
        if x(to) > x(from) {
            bar(drawing, from, to, Paint::fill(colour).opacity(0.22));
        }
        if taken.is_last {
            bar(drawing, from, to, Paint::stroke(ACCENT, 2.0).id("last-move"));
        }
        if x(to) - x(from) >= 24 {
            drawing.text((x(from).midpoint(x(to)), top + RADIUS), 12, colour, taken.number);
        }
        from = to;
    }
    drawing.height += PITCH;
}
