//! Charts as SVG, within a page or as files that stand alone.

mod canvas;
mod heat;
mod intervals;
mod lines;

use maud::{Markup, PreEscaped, html};

pub use heat::shade_class;

use crate::base::display::escape::printable;
use crate::report::document::chart::{Chart, Plot};

pub const CHART_FOLDER: &str = "charts";
pub const STYLE: &str = include_str!("style.css");

/// From the result folder.
pub fn path(chart: &Chart) -> String {
    format!("{CHART_FOLDER}/{}.svg", chart.stem)
}

/// For a page that has [`STYLE`] already.
pub fn inline(chart: &Chart) -> Markup {
    svg(chart, false)
}

pub fn file(chart: &Chart) -> String {
    svg(chart, true).into_string() + "\n"
}

/// Tells the files of a report from those that a user has put beside them.
pub fn is_our_chart(text: &str) -> bool {
    text.contains(".drawn .paper {")
}

fn svg(chart: &Chart, stands_alone: bool) -> Markup {
    let canvas = match &chart.plot {
        Plot::Intervals(label, lanes) => intervals::draw(chart, label, lanes),
        Plot::Lines(plot) => lines::draw(chart, plot),
        Plot::Heat(map) => heat::draw(chart, map),
    };
    let width = canvas.width;
    let height = canvas.y + canvas::MARGIN;
    html! {
        svg.drawn xmlns=[stands_alone.then_some("http://www.w3.org/2000/svg")]
            width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            role="img" aria-label=(printable(&chart.title))
        {
            @if stands_alone {
                title { (printable(&chart.title)) }
                style { (PreEscaped(STYLE)) }
                rect.paper width=(width) height=(height) {}
            }
            (PreEscaped(canvas.body))
        }
    }
}
