//! Draws a lane for each estimate, with its median and its interval.

use maud::html;

use super::canvas::{ChartAxis, axis_title, tick_label};
use super::canvas::{Font, LINE_HEIGHT, MARGIN, SvgCanvas, WIDTH};
use crate::base::display::escape::printable;
use crate::base::display::width::text_width;
use crate::report::document::chart::{AxisLabel, Chart, IntervalLane};

const LEFT: f64 = 28.0;
const RIGHT: f64 = WIDTH - 28.0;
const TRACK_HEIGHT: f64 = 16.0;

pub fn draw(chart: &Chart, measure: &AxisLabel, lanes: &[IntervalLane]) -> SvgCanvas {
    let mut canvas = SvgCanvas::new(WIDTH, chart);
    let mut values = Vec::new();
    for IntervalLane { estimate, .. } in lanes {
        values.extend([estimate.low, estimate.median, estimate.high]);
    }
    let axis = ChartAxis::logarithmic(&values);
    for lane in lanes {
        label(&mut canvas, lane);
        track(&mut canvas, &axis, lane);
    }
    canvas.y += LINE_HEIGHT;
    canvas.add(html! {
        @for &tick in &axis.ticks {
            text.faint x=(axis.position(tick, LEFT, RIGHT)) y=(canvas.y - 4.0) text-anchor="middle" {
                (tick_label(tick, &measure.unit))
            }
        }
        text x=(LEFT.midpoint(RIGHT)) y=(canvas.y + LINE_HEIGHT - 4.0) text-anchor="middle" {
            (axis_title(measure, RIGHT - LEFT))
        }
    });
    canvas.y += LINE_HEIGHT;
    canvas
}

/// The figures share the name's line if there is room.
fn label(canvas: &mut SvgCanvas, lane: &IntervalLane) {
    canvas.paragraph(MARGIN, if lane.leads { Font::Strong } else { Font::Regular }, &lane.name);
    if 1.12 * text_width(&lane.name) + text_width(&lane.figures) > WIDTH - 2.0 * MARGIN {
        canvas.paragraph(MARGIN, Font::Faint, &lane.figures);
        return;
    }
    canvas.add(html! {
        text.faint x=(WIDTH - MARGIN) y=(canvas.y - 4.0) text-anchor="end" { (printable(&lane.figures)) }
    });
}

fn track(canvas: &mut SvgCanvas, axis: &ChartAxis, lane: &IntervalLane) {
    let x = |value| axis.position(value, LEFT, RIGHT);
    let top = canvas.y;
    let middle = top + TRACK_HEIGHT / 2.0;
    let mut grid = format!("M{LEFT} {middle}H{RIGHT}");
    for &tick in &axis.ticks {
        grid += &format!("M{} {top}v{TRACK_HEIGHT}", x(tick));
    }
    let estimate = lane.estimate;
    canvas.add(html! {
        g.leads[lane.leads] {
            path.grid d=(grid) {}
            @if estimate.is_bounded() {
                @let width = format!("{:.1}", x(estimate.high) - x(estimate.low));
                rect.mark.range x=(x(estimate.low)) y=(top + 1.0) width=(width) height=(TRACK_HEIGHT - 2.0) {}
            }
            circle.mark cx=(x(estimate.median)) cy=(middle) r="4.5" {}
        }
    });
    canvas.y += TRACK_HEIGHT + 4.0;
}
