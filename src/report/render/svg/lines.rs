//! Draws lines through points, with a legend below that gives each line's name and values.

use maud::{Markup, html};

use super::canvas::{ChartAxis, tick_label};
use super::canvas::{Font, LINE_HEIGHT, MARGIN, SvgCanvas, WIDTH};
use crate::base::display::escape::printable;
use crate::report::document::chart::{Chart, ChartLine, LinePlot};

const LEFT: f64 = 62.0;
const RIGHT: f64 = WIDTH - 26.0;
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

struct PlotArea {
    across: ChartAxis,
    up: ChartAxis,
    top: f64,
}

pub fn draw(chart: &Chart, plot: &LinePlot) -> SvgCanvas {
    let mut canvas = SvgCanvas::new(WIDTH, chart);
    let points = plot.lines.iter().flat_map(|line| line.points.iter().copied());
    let (xs, ys): (Vec<_>, Vec<_>) = points.unzip();
    let axis = if plot.is_logarithmic { ChartAxis::logarithmic } else { ChartAxis::linear };
    let area = PlotArea { across: axis(&xs), up: axis(&ys), top: canvas.y + 6.0 };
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
                    (tick_label(tick, plot.y_unit))
                }
            }
            @for &tick in &self.across.ticks {
                path.grid d={ "M" (self.x(tick)) " " (self.top) "V" (bottom) } {}
                text.faint x=(self.x(tick)) y=(bottom + LINE_HEIGHT) text-anchor="middle" {
                    (tick_label(tick, plot.x_unit))
                }
            }
            text.faint x=(LEFT.midpoint(RIGHT)) y=(bottom + 2.0 * LINE_HEIGHT) text-anchor="middle" {
                (printable(&plot.x_name))
            }
        }
    }

    fn path(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        let corners: Vec<_> = points.map(|(x, y)| format!("{} {}", self.x(x), self.y(y))).collect();
        format!("M{}", corners.join("L"))
    }

    fn line(&self, line: &ChartLine, plot: &LinePlot) -> Markup {
        let colour = colour(line.number);
        let fitted = line.points.iter().zip(&line.fitted).map(|(&(x, _), &y)| (x, y));
        html! {
            @if !line.fitted.is_empty() { path.fitted stroke=(colour) d=(self.path(fitted)) {} }
            path.curve stroke=(colour) d=(self.path(line.points.iter().copied())) {}
            @for &(x, y) in &line.points {
                path fill=(colour) d=(mark(line.number, self.x(x), self.y(y))) {
                    title { (printable(&line.name)) ": " (plot.y_unit.show(y)) " at " (plot.x_unit.show(x)) }
                }
            }
        }
    }
}

fn legend(canvas: &mut SvgCanvas, line: &ChartLine, plot: &LinePlot) {
    let middle = canvas.y + LINE_HEIGHT / 2.0;
    canvas.add(html! {
        path.key fill=(colour(line.number)) d=(mark(line.number, MARGIN + 6.0, middle)) {}
    });
    let mut ends = vec![line.points[0], line.points[line.points.len() - 1]];
    ends.dedup();
    let values: Vec<_> = ends.iter().map(|&(_, y)| plot.y_unit.show(y)).collect();
    let text = format!("{}: {}{}", line.name, values.join(" to "), line.remark);
    canvas.paragraph(MARGIN + 18.0, Font::Regular, &text);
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
}
