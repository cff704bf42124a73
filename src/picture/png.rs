//! A drawing as PNG. Its letters come from an embedded font.

use std::sync::LazyLock;

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, Path, PathBuilder, Pixmap, RadialGradient, Rect, Shader, SpreadMode,
    Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::{Brush, DASHES, Drawing, Figure, Gradient, HIGHLIGHT, PAPER, Paint, Pixel, Rgb};

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(include_bytes!("font/NotoSans-ascii.ttf"), 0).expect("the embedded font is valid"));

pub(super) fn write(drawing: &Drawing, width: u32) -> Vec<u8> {
    let scale = width as f32 / drawing.width as f32;
    let height = (drawing.height as f32 * scale).ceil() as u32;
    let mut pixmap = Pixmap::new(width, height).expect("the width is in range");
    pixmap.fill(colour(PAPER, 1.0));
    // A board has hundreds of circles of a few kinds, and copying one costs far less than drawing it.
    let mut stamps: Vec<Stamp> = Vec::new();
    for (shape, paint) in &drawing.shapes {
        if let &Figure::Circle { centre: (x, y), radius } = shape {
            let known = stamps.iter().position(|stamp| stamp.radius == radius && stamp.paint == *paint);
            let index = known.unwrap_or(stamps.len());
            stamps.extend(known.is_none().then(|| Stamp::new(radius, *paint, scale)));
            stamps[index].press(&mut pixmap, [x, y].map(|length| (length as f32 * scale).round() as usize));
        } else if let Some(path) = outline(shape) {
            draw(&mut pixmap, &path, paint, Transform::from_scale(scale, scale));
        }
    }
    encode(&pixmap).expect("a PNG can be written to memory")
}

/// A circle that is rendered once and then copied wherever it is needed.
struct Stamp {
    radius: usize,
    paint: Paint,
    pixels: Pixmap,
}

impl Stamp {
    fn new(radius: usize, paint: Paint, scale: f32) -> Self {
        let stroke = if let Brush::Stroke { width, .. } = paint.brush { width } else { 0.0 };
        let half = ((radius as f32 + stroke / 2.0) * scale).ceil() + 1.0;
        let mut pixels = Pixmap::new(2 * half as u32, 2 * half as u32).expect("it is neither empty nor huge");
        if let Some(path) = outline(&Figure::Circle { centre: (0, 0), radius }) {
            draw(&mut pixels, &path, &paint, Transform::from_scale(scale, scale).post_translate(half, half));
        }
        Self { radius, paint, pixels }
    }

    /// Blends the stamp onto the picture by hand, because `Pixmap::draw_pixmap` resamples and is as slow as drawing.
    /// This relies on every circle lying well inside its drawing.
    fn press(&self, onto: &mut Pixmap, [x, y]: [usize; 2]) {
        let side = self.pixels.width() as usize;
        let width = onto.width() as usize;
        let rows = self.pixels.data().as_chunks::<4>().0.chunks(side);
        let rows_under = onto.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(y.saturating_sub(side / 2));
        for (row, row_under) in rows.zip(rows_under) {
            for (pixel, under) in row.iter().zip(&mut row_under[x.saturating_sub(side / 2)..]) {
                let clear = u16::from(255 - pixel[3]);
                for channel in 0..3 {
                    under[channel] = pixel[channel].saturating_add((u16::from(under[channel]) * clear / 255) as u8);
                }
            }
        }
    }
}

fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    // The background is opaque, so premultiplied pixels equal straight RGBA.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(file)
}

fn draw(pixmap: &mut Pixmap, path: &Path, paint: &Paint, scale: Transform) {
    let shader = match paint.brush {
        Brush::Fill(rgb) | Brush::Stroke { colour: rgb, .. } => Shader::SolidColor(colour(rgb, paint.opacity)),
        Brush::Shade(gradient) => shader(gradient, path.bounds(), paint.opacity).expect("a shape has an area"),
    };
    let ink = tiny_skia::Paint { shader, ..tiny_skia::Paint::default() };
    if let Brush::Stroke { width, is_dashed, .. } = paint.brush {
        let dash = if is_dashed { StrokeDash::new(DASHES.into(), 0.0) } else { None };
        let stroke = Stroke { width, dash, line_cap: LineCap::Round, ..Stroke::default() };
        pixmap.stroke_path(path, &ink, &stroke, scale, None);
    } else {
        pixmap.fill_path(path, &ink, FillRule::Winding, scale, None);
    }
}

fn colour(rgb: Rgb, opacity: f32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}

fn shader(gradient: &Gradient, bounds: Rect, opacity: f32) -> Option<Shader<'static>> {
    let stops = gradient.stops.map(|(offset, rgb)| GradientStop::new(offset, colour(rgb, opacity))).into();
    let to_bounds = Transform::from_bbox(bounds.to_non_zero_rect()?);
    let centre = HIGHLIGHT.into();
    RadialGradient::new(centre, 0.0, centre, gradient.radius, stops, SpreadMode::Pad, to_bounds)
}

fn outline(shape: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Figure::Circle { centre: (x, y), radius } => path.push_circle(x as f32, y as f32, radius as f32),
        Figure::Line { from, to } => {
            path.move_to(from.0 as f32, from.1 as f32);
            path.line_to(to.0 as f32, to.1 as f32);
        }
        Figure::Rect { corner: (x, y), size: (width, height), rounding } => {
            let rect = Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)?;
            push_rounded(&mut path, rect, rounding as f32);
        }
        Figure::Text { middle, size, ref text } => return letters(text, middle, size),
    }
    path.finish()
}

fn push_rounded(path: &mut PathBuilder, rect: Rect, radius: f32) {
    path.move_to(rect.left() + radius, rect.top());
    path.line_to(rect.right() - radius, rect.top());
    path.quad_to(rect.right(), rect.top(), rect.right(), rect.top() + radius);
    path.line_to(rect.right(), rect.bottom() - radius);
    path.quad_to(rect.right(), rect.bottom(), rect.right() - radius, rect.bottom());
    path.line_to(rect.left() + radius, rect.bottom());
    path.quad_to(rect.left(), rect.bottom(), rect.left(), rect.bottom() - radius);
    path.line_to(rect.left(), rect.top() + radius);
    path.quad_to(rect.left(), rect.top(), rect.left() + radius, rect.top());
    path.close();
}

fn letters(text: &str, (x, y): Pixel, size: usize) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for glyph in text.chars().filter_map(|letter| FONT.glyph_index(letter)) {
        FONT.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(FONT.glyph_hor_advance(glyph)?);
    }
    // A font's y runs upwards.
    let scale = size as f32 / f32::from(FONT.units_per_em());
    let placed = Transform::from_row(scale, 0.0, 0.0, -scale, x as f32 - scale * pen.left / 2.0, y as f32);
    pen.path.finish()?.transform(placed)
}

/// Writes letters side by side, in the font's units.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
