//! How a training goes: its progress, its learning curve, and the curve's picture.

use std::ops::ControlFlow;

use plotters::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::SetupError;

/// The most games that one training learns from.
pub(crate) const MAX_EPISODES: u64 = 1_000_000;

pub(super) fn check_episodes(episodes: u64) -> Result<u64, SetupError> {
    match episodes {
        1..=MAX_EPISODES => Ok(episodes),
        _ => Err(SetupError(format!("episodes is {episodes}; ask for 1 to {MAX_EPISODES} games"))),
    }
}

/// How well a model played after `step` steps of its training.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub step: u64,
    pub optimal_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Progress {
    /// From 0 to 1.
    pub done: f64,
    /// The curve's next point, when there is one.
    pub point: Option<Point>,
}

/// Hears from a training every few milliseconds, and cancels it by breaking.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trained<M> {
    pub model: M,
    /// From the untrained model to `model`.
    pub curve: Vec<Point>,
}

impl<M> Trained<M> {
    pub(crate) fn optimal_rate(&self) -> f64 {
        self.curve.last().map_or(0.0, |point| point.optimal_rate)
    }
}

/// Keeps the curve of a training of `steps`, and tells its watcher.
pub(super) struct Recorder<'a> {
    watch: Watch<'a>,
    steps: u64,
    curve: Vec<Point>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(watch: Watch<'a>, steps: u64) -> Self {
        Self { watch, steps, curve: Vec::new() }
    }

    /// `None` when the training is cancelled.
    pub(super) fn report(&mut self, step: u64, optimal_rate: Option<f64>) -> Option<()> {
        let point = optimal_rate.map(|optimal_rate| Point { step, optimal_rate });
        self.curve.extend(point);
        (self.watch)(Progress { done: step as f64 / self.steps as f64, point }).continue_value()
    }

    pub(super) fn finish<M>(self, model: M) -> Trained<M> {
        Trained { model, curve: self.curve }
    }
}

/// A picture of the curve, with `step_label` under its horizontal axis.
pub(crate) fn svg(curve: &[Point], step_label: &str) -> String {
    let mut picture = String::new();
    draw(&mut picture, curve, step_label).expect("drawing into a string does no I/O");
    picture
}

fn draw(picture: &mut String, curve: &[Point], step_label: &str) -> Result<(), Box<dyn std::error::Error>> {
    const INK: RGBColor = RGBColor(0x1f, 0x5f, 0xbf);
    const GRID: RGBColor = RGBColor(0xe2, 0xe2, 0xe2);
    let area = SVGBackend::with_string(picture, (640, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let title = match curve.last() {
        Some(last) => format!("Learning curve: a best move in {} of positions", percentage(last.optimal_rate)),
        None => "Learning curve".to_owned(),
    };
    let steps = curve.last().map_or(1, |last| last.step.max(1));
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 22))
        .margin(16)
        .margin_right(36)
        .x_label_area_size(48)
        .y_label_area_size(68)
        .build_cartesian_2d(0..steps, 0.0..104.0)?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .label_style(("sans-serif", 16))
        .axis_desc_style(("sans-serif", 18))
        .x_labels(8)
        .y_labels(6)
        .y_label_formatter(&|rate| format!("{rate:.0}%"))
        .x_desc(step_label)
        .y_desc("Optimal rate")
        .draw()?;
    let points = curve.iter().map(|point| (point.step, point.optimal_rate * 100.0));
    chart.draw_series(LineSeries::new(points, INK.filled().stroke_width(2)).point_size(2))?;
    Ok(area.present()?)
}

/// Rounded down, so that only a flawless model reads 100%.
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
        let curve = [Point { step: 0, optimal_rate: 0.3 }, Point { step: 20, optimal_rate: 0.9999 }];
        let texts = texts(&svg(&curve, "Games <played>"));
        for label in
            ["Games <played>", "Optimal rate", "20", "100%", "Learning curve: a best move in 99.9% of positions"]
        {
            assert!(texts.contains(&label.to_owned()), "{label} is not in {texts:?}");
        }
    }

    #[test]
    fn a_training_that_has_not_begun_has_a_picture_too() {
        assert!(texts(&svg(&[], "Games")).contains(&"Learning curve".to_owned()));
    }
}
