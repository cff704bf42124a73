//! A drawing as SVG, with no script, style sheet or link.

use super::drawing::{Brush, DASHES, Drawing, Figure, Gradient, HIGHLIGHT, PAPER, Paint};

const FONTS: &str = "'Noto Sans', system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/// Writes the drawing as SVG. `title` is escaped, so it may hold anything that a user wrote.
pub(super) fn write(drawing: &Drawing, title: &str) -> String {
    let Drawing { width, height, shapes } = drawing;
    let frame = format!(r#"width="{width}" height="{height}""#);
    let style = format!(r#"font-family="{FONTS}" text-anchor="middle" stroke-linecap="round""#);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} viewBox="0 0 {width} {height}" role="img" {style}>"#
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r##"<rect {frame} rx="12" fill="#{PAPER:06x}"/>"##),
    ];
    let mut defined = Vec::new();
    for (shape, paint) in shapes {
        if let Brush::Shade(gradient) = paint.brush
            && !defined.contains(&gradient)
        {
            defined.push(gradient);
            lines.push(definition(gradient));
        }
        lines.push(element(shape, &attributes(paint)));
    }
    lines.join("\n") + "\n</svg>\n"
}

fn element(shape: &Figure, paint: &str) -> String {
    match shape {
        Figure::Circle { centre: (x, y), radius } => format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#),
        Figure::Line { from: (x1, y1), to: (x2, y2) } => {
            format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {paint}/>"#)
        }
        Figure::Rect { corner: (x, y), size: (width, height), rounding } => {
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}" {paint}/>"#)
        }
        Figure::Text { middle: (x, y), size, text } => {
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" {paint}>{}</text>"#, escaped(text))
        }
    }
}

fn attributes(paint: &Paint) -> String {
    let mut attributes = match paint.brush {
        Brush::Fill(colour) => format!(r##"fill="#{colour:06x}""##),
        Brush::Shade(gradient) => format!(r#"fill="url(#{})""#, gradient.name),
        Brush::Stroke { colour, width, .. } => {
            format!(r##"fill="none" stroke="#{colour:06x}" stroke-width="{width}""##)
        }
    };
    if let Brush::Stroke { is_dashed: true, .. } = paint.brush {
        attributes += &format!(r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1]);
    }
    if paint.opacity < 1.0 {
        attributes += &format!(r#" opacity="{}""#, paint.opacity);
    }
    if let Some(id) = paint.id {
        attributes += &format!(r#" id="{id}""#);
    }
    attributes
}

fn definition(Gradient { name, radius, stops }: &Gradient) -> String {
    let stops = stops.map(|(offset, colour)| format!(r##"<stop offset="{offset}" stop-color="#{colour:06x}"/>"##));
    let stops = stops.concat();
    let (x, y) = HIGHLIGHT;
    format!(r#"<radialGradient id="{name}" cx="{x}" cy="{y}" r="{radius}">{stops}</radialGradient>"#)
}

/// XML has no way to write most control characters, or U+FFFE and U+FFFF.
fn escaped(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
