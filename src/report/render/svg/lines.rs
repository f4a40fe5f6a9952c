//! Draws lines through points, with a legend below that gives each line's name and values.

use maud::{Markup, html};

use super::canvas::{ChartAxis, axis_title, tick_label};
use super::canvas::{Font, LINE_HEIGHT, MARGIN, SvgCanvas, WIDTH};
use crate::base::display::escape::printable;
use crate::report::document::chart::{AxisLabel, AxisUnit, Chart, ChartLine, LinePlot};

const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 36.0;
const PLOT_HEIGHT: f64 = 210.0;

/// Colours that can be seen on both light and dark paper.
const COLOURS: [&str; 10] = [
    "#2b83d6", "#d9650d", "#14996b", "#c45aa5", "#a68a00", "#8068e0", "#e0434f", "#1a9fb0",
    "#808a99", "#946042",
];
/// Marks differ in shape too, for print and for colour-blind readers.
const SHAPES: [&str; 6] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-3.5 -3.5h7v7h-7z",
    "m0 -5l4.5 8h-9z",
    "m0 -5l5 5l-5 5l-5 -5z",
    "m0 5l4.5 -8h-9z",
    "m-1.5 -5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];
/// There is one fewer of these than of shapes, so 30 lines differ with no colour at all.
const DASHES: [&str; 5] = ["none", "7 3", "2 3", "9 3 2 3", "4 6"];
const KEY_WIDTH: f64 = 40.0;

struct PlotArea {
    across: ChartAxis,
    up: ChartAxis,
    top: f64,
}

pub fn draw(chart: &Chart, plot: &LinePlot) -> SvgCanvas {
    let mut canvas = SvgCanvas::new(WIDTH, chart);
    let points = plot.lines.iter().flat_map(|line| line.points.iter().copied());
    let (xs, ys): (Vec<_>, Vec<_>) = points.unzip();
    let axis = |label: &AxisLabel, values: &[f64]| match &label.unit {
        AxisUnit::Names(names) => ChartAxis::of_places(names.len()),
        _ if plot.is_logarithmic => ChartAxis::logarithmic(values),
        _ => ChartAxis::linear(values),
    };
    let area = PlotArea { across: axis(&plot.x, &xs), up: axis(&plot.y, &ys), top: canvas.y + 6.0 };
    canvas.add(area.grid(plot));
    for line in &plot.lines {
        canvas.add(area.line(line, plot));
    }
    canvas.y = area.top + PLOT_HEIGHT + 2.0 * LINE_HEIGHT + MARGIN;
    for line in &plot.lines {
        legend(&mut canvas, line, plot);
    }
    canvas
}

impl PlotArea {
    fn x(&self, value: f64) -> f64 {
        self.across.position(value, LEFT, RIGHT)
    }

    fn y(&self, value: f64) -> f64 {
        self.up.position(value, self.top + PLOT_HEIGHT, self.top)
    }

    fn grid(&self, plot: &LinePlot) -> Markup {
        let bottom = self.top + PLOT_HEIGHT;
        html! {
            @for &tick in &self.up.ticks {
                path.grid d={ "M" (LEFT) " " (self.y(tick)) "H" (RIGHT) } {}
                text.faint x=(LEFT - 8.0) y=(self.y(tick).round() + 4.0) text-anchor="end" {
                    (tick_label(tick, &plot.y.unit))
                }
            }
            @for &tick in &self.across.ticks {
                path.grid d={ "M" (self.x(tick)) " " (self.top) "V" (bottom) } {}
                text.faint x=(self.x(tick)) y=(bottom + LINE_HEIGHT) text-anchor="middle" {
                    (tick_label(tick, &plot.x.unit))
                }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(bottom + 2.0 * LINE_HEIGHT) text-anchor="middle" {
                (axis_title(&plot.x, RIGHT - LEFT))
            }
            text transform="rotate(-90)" x=(-self.top.midpoint(bottom)) y=(MARGIN + 8.0) text-anchor="middle" {
                (axis_title(&plot.y, PLOT_HEIGHT + 2.0 * LINE_HEIGHT))
            }
        }
    }

    fn path(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        let corners: Vec<_> = points.map(|(x, y)| format!("{} {}", self.x(x), self.y(y))).collect();
        format!("M{}", corners.join("L"))
    }

    fn line(&self, line: &ChartLine, plot: &LinePlot) -> Markup {
        let colour = colour(line.number);
        let points_to_a_mark = if line.is_marked() { 1 } else { line.points.len() / 8 };
        let fitted = line.points.iter().zip(&line.fitted).map(|(&(x, _), &y)| (x, y));
        html! {
            @if !line.fitted.is_empty() { path.fitted stroke=(colour) d=(self.path(fitted)) {} }
            path.curve stroke=(colour) stroke-dasharray=(dashes(line.number))
                d=(self.path(line.points.iter().copied())) {}
            @for &(x, y) in line.points.iter().step_by(points_to_a_mark) {
                path fill=(colour) d=(mark(line.number, self.x(x), self.y(y))) {
                    title { (printable(&line.name)) ": " (plot.y.unit.show(y)) " at " (printable(&plot.x.unit.show(x))) }
                }
            }
        }
    }
}

fn legend(canvas: &mut SvgCanvas, line: &ChartLine, plot: &LinePlot) {
    let middle = canvas.y + LINE_HEIGHT / 2.0;
    canvas.add(html! {
        path stroke=(colour(line.number)) stroke-width="1.6" stroke-dasharray=(dashes(line.number))
            d={ "M" (MARGIN) " " (middle) "h" (KEY_WIDTH) } {}
        path.key fill=(colour(line.number)) d=(mark(line.number, MARGIN + KEY_WIDTH - 4.0, middle)) {}
    });
    let mut ends = Vec::from_iter(line.points.first().into_iter().chain(line.points.last()));
    ends.dedup();
    let values: Vec<_> = ends.iter().map(|&&(_, y)| plot.y.unit.show(y)).collect();
    let text = format!("{}: {}{}", line.name, values.join(" to "), line.remark);
    canvas.paragraph(2.0 * MARGIN + KEY_WIDTH, Font::Regular, &text);
}

fn dashes(number: usize) -> &'static str {
    DASHES[number % DASHES.len()]
}

fn mark(number: usize, x: f64, y: f64) -> String {
    format!("M{x} {y}{}", SHAPES[number % SHAPES.len()])
}

/// Beyond the list, hues go round by the golden angle, which never returns to one.
fn colour(number: usize) -> String {
    if let Some(colour) = COLOURS.get(number) {
        return (*colour).into();
    }
    let hue = 137.508 * number as f64;
    let level = |shift: f64| (135.0 + 75.0 * (hue + shift).to_radians().cos()) as u8;
    format!("#{:02x}{:02x}{:02x}", level(0.0), level(120.0), level(240.0))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_solvers_share_a_colour() {
        assert_eq!(HashSet::<_>::from_iter((0..100).map(super::colour)).len(), 100);
    }

    #[test]
    fn thirty_lines_differ_in_grey() {
        let look = |number| (super::dashes(number), super::mark(number, 0.0, 0.0));
        assert_eq!(HashSet::<_>::from_iter((0..30).map(look)).len(), 30);
    }
}
