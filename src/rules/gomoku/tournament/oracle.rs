//! A reference for the opening protocols, written step by step from their rules. It plays random openings for tests.

use std::collections::BTreeMap;

use super::Opening;
use crate::rng::Rng;

/// What the rules say about one moment of an opening, and the random step that was then played.
#[derive(Debug)]
pub(super) struct Moment {
    pub seat: usize,
    pub phase: &'static str,
    pub black_seat: usize,
    pub legal: Vec<String>,
    pub played: String,
}

/// Columns to the right of the centre, and rows above it.
type Place = (i32, i32);

pub(super) struct Referee {
    pub moments: Vec<Moment>,
    pub black_seat: usize,
    /// Whether each stone is black.
    stones: BTreeMap<Place, bool>,
    radius: i32,
    rng: Rng,
}

impl Referee {
    /// A random opening on a board of odd `size`.
    pub fn play(opening: Opening, size: usize, rng: Rng) -> Self {
        let radius = size as i32 / 2;
        let mut game = Self { moments: Vec::new(), black_seat: 0, stones: BTreeMap::new(), radius, rng };
        match opening {
            Opening::None => {}
            Opening::Pro | Opening::LongPro => {
                let least = if opening == Opening::Pro { 3 } else { 4 };
                game.stone(0, |distance| distance == 0);
                game.stone(1, |_| true);
                game.stone(0, |distance| distance >= least);
            }
            Opening::Swap1 => {
                game.stone(0, |_| true);
                game.choice(1, None);
            }
            Opening::Swap | Opening::Swap2 => {
                (0..3).for_each(|_| game.stone(0, |_| true));
                if !game.choice(1, (opening == Opening::Swap2).then_some("place2")) {
                    (0..2).for_each(|_| game.stone(1, |_| true));
                    game.choice(0, None);
                }
            }
            Opening::Taraguchi10 => {
                for number in 1..=5 {
                    let placer = if number % 2 == 1 { game.black_seat } else { 1 - game.black_seat };
                    game.stone(placer, |distance| distance < number);
                    if !game.choice(1 - placer, (number == 4).then_some("offer")) {
                        game.fifth_stone(10);
                        break;
                    }
                }
            }
            Opening::Soosyrv8 => {
                (1..=3).for_each(|number| game.stone(0, |distance| distance < number));
                game.choice(1, None);
                let white = 1 - game.black_seat;
                game.stone(white, |_| true);
                let declared = 1 + game.draw(white, "declare", (1..=8).map(|n| format!("declare{n}")).collect());
                game.choice(1 - white, None);
                game.fifth_stone(declared);
            }
        }
        game
    }

    /// The names of one colour's stones, sorted.
    pub fn stones(&self, black: bool) -> Vec<String> {
        let mut names: Vec<_> =
            self.stones.iter().filter(|stone| *stone.1 == black).map(|(&at, _)| self.name(at)).collect();
        names.sort();
        names
    }

    fn name(&self, (x, y): Place) -> String {
        format!("{}{}", char::from(b'a' + (x + self.radius) as u8), y + self.radius + 1)
    }

    fn draw(&mut self, seat: usize, phase: &'static str, legal: Vec<String>) -> usize {
        // Favour the first few choices, so that symmetrical positions come up often.
        let among = if self.rng.chance(0.6) { legal.len().min(4) } else { legal.len() };
        let drawn = self.rng.below(among);
        self.moments.push(Moment { seat, phase, black_seat: self.black_seat, played: legal[drawn].clone(), legal });
        drawn
    }

    fn draw_place(&mut self, seat: usize, phase: &'static str, places: &[Place]) -> Place {
        places[self.draw(seat, phase, places.iter().map(|&place| self.name(place)).collect())]
    }

    /// The empty places, with the centre's column first.
    fn empty(&self) -> Vec<Place> {
        let line = || -self.radius..=self.radius;
        let mut places: Vec<Place> = line().flat_map(|x| line().map(move |y| (x, y))).collect();
        places.retain(|place| !self.stones.contains_key(place));
        places.sort_by_key(|&(x, y)| (x.abs(), y.abs()));
        places
    }

    fn stone(&mut self, seat: usize, allowed: impl Fn(i32) -> bool) {
        let mut places = self.empty();
        places.retain(|&(x, y)| allowed(x.abs().max(y.abs())));
        let place = self.draw_place(seat, "place", &places);
        self.stones.insert(place, self.stones.len().is_multiple_of(2));
    }

    /// Lets `seat` choose at random. Returns false if it said `instead` and chose no colour.
    fn choice(&mut self, seat: usize, instead: Option<&str>) -> bool {
        match self.draw(seat, "choose", ["black", "white"].into_iter().chain(instead).map(String::from).collect()) {
            0 => self.black_seat = seat,
            1 => self.black_seat = 1 - seat,
            _ => return false,
        }
        true
    }

    fn fifth_stone(&mut self, count: usize) {
        let images = |(x, y): Place| [(x, y), (-y, x), (-x, -y), (y, -x), (-x, y), (x, -y), (y, x), (-y, -x)];
        let mut places = self.empty();
        let mut offers = Vec::new();
        for _ in 0..count {
            let offer = self.draw_place(self.black_seat, "offer", &places);
            offers.push(offer);
            for way in 0..8 {
                let moved: BTreeMap<_, _> = self.stones.iter().map(|(&at, &black)| (images(at)[way], black)).collect();
                places.retain(|&place| moved != self.stones || place != images(offer)[way]);
            }
        }
        let picked = self.draw_place(1 - self.black_seat, "pick", &offers);
        self.stones.insert(picked, true);
    }
}
