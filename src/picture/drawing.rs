//! A drawing as a list of shapes, which becomes SVG or pixels.

use std::fmt::Display;

/// `0xRRGGBB`.
pub(crate) type Rgb = u32;
/// An (x, y) position from the top left corner.
pub(crate) type Pixel = (usize, usize);

pub(crate) const PAPER: Rgb = 0xfaf6ee;
pub(crate) const INK: Rgb = 0x3b3226;
pub(crate) const FAINT: Rgb = 0x7d705c;
pub(crate) const WHITE: Rgb = 0xffffff;
/// The colour of the last move and the winning line.
pub(crate) const ACCENT: Rgb = 0xd9381e;
/// The colour of whatever the caller asked to have marked.
pub(crate) const MARK: Rgb = 0x008a5a;
pub(crate) const SEATS: [Rgb; 2] = [0x1f62b5, 0xb85c00];

pub(crate) struct Drawing {
    pub width: usize,
    pub height: usize,
    /// The shapes, from back to front.
    pub shapes: Vec<(Figure, Paint)>,
}

pub(crate) enum Figure {
    Circle {
        centre: Pixel,
        radius: usize,
    },
    Line {
        from: Pixel,
        to: Pixel,
    },
    Rect {
        corner: Pixel,
        size: Pixel,
        rounding: usize,
    },
    /// ASCII text. `middle` is the centre of its baseline.
    Text {
        middle: Pixel,
        size: usize,
        text: String,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub brush: Brush,
    pub opacity: f32,
    /// Lets a page find the shape in the SVG.
    pub id: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Brush {
    Fill(Rgb),
    Shade(&'static Gradient),
    Stroke { colour: Rgb, width: f32, is_dashed: bool },
}

/// The lengths of a dash and of the gap after it.
pub(crate) const DASHES: [f32; 2] = [3.0, 4.0];

/// A radial gradient. Its lengths are fractions of the shape's bounding box.
#[derive(PartialEq)]
pub(crate) struct Gradient {
    pub name: &'static str,
    /// The gradient's radius around [`HIGHLIGHT`].
    pub radius: f32,
    pub stops: [(f32, Rgb); 2],
}

/// Where the light falls on a stone.
pub(crate) const HIGHLIGHT: (f32, f32) = (0.35, 0.3);

impl Paint {
    const fn new(brush: Brush) -> Self {
        Self { brush, opacity: 1.0, id: None }
    }

    pub(crate) const fn fill(colour: Rgb) -> Self {
        Self::new(Brush::Fill(colour))
    }

    pub(crate) const fn shade(gradient: &'static Gradient) -> Self {
        Self::new(Brush::Shade(gradient))
    }

    pub(crate) const fn stroke(colour: Rgb, width: f32) -> Self {
        Self::new(Brush::Stroke { colour, width, is_dashed: false })
    }

    pub(crate) const fn dashes(colour: Rgb, width: f32) -> Self {
        Self::new(Brush::Stroke { colour, width, is_dashed: true })
    }

    pub(crate) const fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) const fn id(self, id: &'static str) -> Self {
        Self { id: Some(id), ..self }
    }
}

impl Drawing {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub(crate) fn circle(&mut self, centre: Pixel, radius: usize, paint: Paint) {
        self.shapes.push((Figure::Circle { centre, radius }, paint));
    }

    pub(crate) fn line(&mut self, from: Pixel, to: Pixel, paint: Paint) {
        self.shapes.push((Figure::Line { from, to }, paint));
    }

    pub(crate) fn cross(&mut self, (x, y): Pixel, reach: usize, paint: Paint) {
        self.line((x - reach, y - reach), (x + reach, y + reach), paint);
        self.line((x + reach, y - reach), (x - reach, y + reach), paint);
    }

    pub(crate) fn rect(&mut self, corner: Pixel, size: Pixel, rounding: usize, paint: Paint) {
        self.shapes.push((Figure::Rect { corner, size, rounding }, paint));
    }

    /// Adds text centred on the point. Not every renderer supports `dominant-baseline`, so the baseline is shifted
    /// instead.
    pub(crate) fn text(&mut self, (x, y): Pixel, size: usize, colour: Rgb, text: impl Display) {
        let middle = (x, y + size * 9 / 25);
        self.shapes.push((Figure::Text { middle, size, text: text.to_string() }, Paint::fill(colour)));
    }

    /// Adds a strip at the foot, with two lines of text.
    pub(crate) fn caption(&mut self, first: &str, second: &str) {
        self.text((self.width / 2, self.height + 17), 14, INK, first);
        self.text((self.width / 2, self.height + 37), 14, FAINT, second);
        self.height += 56;
    }
}
