//! A training's progress reports, its learning curve, and an SVG chart of that curve.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::rules::SetupError;

/// The most games that one training learns from.
pub(crate) const MAX_EPISODES: u64 = 1_000_000;

pub(crate) fn check_episodes(episodes: u64) -> Result<u64, SetupError> {
    match episodes {
        1..=MAX_EPISODES => Ok(episodes),
        _ => Err(SetupError(format!("episodes is {episodes}; ask for 1 to {MAX_EPISODES} games"))),
    }
}

/// How well a model played after `step` steps of its training.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct CurvePoint {
    #[cfg_attr(feature = "server", schema(examples(10)))]
    pub step: u64,
    #[cfg_attr(feature = "server", schema(examples(0.62)))]
    pub optimal_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TrainingProgress {
    /// The fraction of the training that is done, from 0 to 1.
    pub done: f64,
    /// The curve's next point, when there is one.
    pub point: Option<CurvePoint>,
}

/// A callback that receives a training's progress every few milliseconds. Returning `Break` cancels the training.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(TrainingProgress) -> ControlFlow<()>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trained<M> {
    pub model: M,
    /// The learning curve, from the untrained model to `model`.
    pub curve: Vec<CurvePoint>,
}

impl<M> Trained<M> {
    pub(crate) fn optimal_rate(&self) -> f64 {
        self.curve.last().map_or(0.0, |point| point.optimal_rate)
    }
}

/// Collects the curve of a training of `steps` steps, and reports progress to `watch`.
pub(super) struct Recorder<'a> {
    watch: OnProgress<'a>,
    steps: u64,
    curve: Vec<CurvePoint>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(watch: OnProgress<'a>, steps: u64) -> Self {
        Self { watch, steps, curve: Vec::new() }
    }

    /// Reports progress, and adds a point if there is a rate. Returns `None` if the training is cancelled.
    pub(super) fn report(&mut self, step: u64, optimal_rate: Option<f64>) -> Option<()> {
        let point = optimal_rate.map(|optimal_rate| CurvePoint { step, optimal_rate });
        self.curve.extend(point);
        (self.watch)(TrainingProgress { done: step as f64 / self.steps as f64, point }).continue_value()
    }

    pub(super) fn finish<M>(self, model: M) -> Trained<M> {
        Trained { model, curve: self.curve }
    }
}

/// The picture's frame, in pixels from its top left corner.
const LEFT: f64 = 84.0;
const RIGHT: f64 = 604.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 336.0;

/// A picture of the curve, with `step_label` under its horizontal axis.
pub(crate) fn svg(curve: &[CurvePoint], step_label: &'static str) -> String {
    let steps = curve.last().map_or(1, |last| last.step.max(1));
    let x = |step: u64| LEFT + (RIGHT - LEFT) * step as f64 / steps as f64;
    let y = |rate: f64| BOTTOM - (BOTTOM - TOP) * rate;

    let mut grid = String::new();
    let mut labels = String::new();
    for percent in (0..=100).step_by(20) {
        let y = y(f64::from(percent) / 100.0);
        grid += &format!("M{LEFT} {y:.1}H{RIGHT}");
        labels += &format!(r#"<text x="76" y="{y:.1}" dy="5" text-anchor="end">{percent}%</text>"#);
    }
    for step in (0..=steps).step_by(tick_interval(steps) as usize) {
        let x = x(step);
        grid += &format!("M{x:.1} {TOP}V{BOTTOM}");
        labels += &format!(r#"<text x="{x:.1}" y="358">{step}</text>"#);
    }
    let points: String =
        curve.iter().map(|point| format!("{:.1},{:.1} ", x(point.step), y(point.optimal_rate))).collect();
    let title = match curve.last() {
        Some(last) => format!("Learning curve: a best move in {} of positions", percentage(last.optimal_rate)),
        None => "Learning curve".to_owned(),
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400" viewBox="0 0 640 400"
 font-family="sans-serif" font-size="14" text-anchor="middle">
<marker id="dot" overflow="visible"><circle r="1.3" fill="#1f5fbf"/></marker>
<rect width="640" height="400" fill="#fff"/>
<text x="320" y="34" font-size="18">{title}</text>
<path d="{grid}" stroke="#e2e2e2"/>
{labels}
<text x="344" y="386" font-size="15">{step_label}</text>
<text transform="translate(24 198) rotate(-90)" font-size="15">Optimal rate</text>
<polyline points="{points}" fill="none" stroke="#1f5fbf" stroke-width="2"
 marker-start="url(#dot)" marker-mid="url(#dot)" marker-end="url(#dot)"/>
</svg>
"##
    )
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `steps` into at most seven parts.
fn tick_interval(steps: u64) -> u64 {
    let power = 10u64.pow(steps.ilog10().saturating_sub(1));
    let round = [1, 2, 5, 10].map(|digit| digit * power);
    round.into_iter().find(|&interval| steps <= 7 * interval).unwrap_or(20 * power)
}

/// Formats a rate, rounding down so that only a flawless model shows 100%.
pub(crate) fn percentage(rate: f64) -> String {
    format!("{:.1}%", (rate * 1000.0 + 1e-9).floor() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(picture: &str) -> Vec<String> {
        let document = roxmltree::Document::parse(picture).unwrap();
        document.descendants().filter(|node| node.is_text()).map(|node| node.text().unwrap().trim().into()).collect()
    }

    #[test]
    fn the_picture_labels_both_axes_and_states_the_last_rate() {
        let curve = [CurvePoint { step: 0, optimal_rate: 0.3 }, CurvePoint { step: 20, optimal_rate: 0.9999 }];
        let texts = texts(&svg(&curve, "Games played"));
        for label in ["Games played", "Optimal rate", "20", "100%", "Learning curve: a best move in 99.9% of positions"]
        {
            assert!(texts.contains(&label.to_owned()), "{label} is not in {texts:?}");
        }
    }

    #[test]
    fn a_training_that_has_not_begun_has_a_picture_too() {
        assert!(texts(&svg(&[], "Games")).contains(&"Learning curve".to_owned()));
    }
}
