//! What a chart shows.

use std::rc::Rc;

use crate::base::display::human::{grouped, rounded};
use crate::base::display::width::text_width;
use crate::base::stats::Estimate;
use crate::model::Metric;

/// The pixels that the columns of a heat map may take. Further columns go to a further map, so that
/// none is out of sight.
const HEAT_MAP_WIDTH: f64 = 770.0;
const MIN_COLUMN_WIDTH: f64 = 84.0;
const MAX_COLUMN_WIDTH: f64 = 250.0;

pub struct Chart {
    /// The name of its file, without the extension.
    pub stem: String,
    pub title: String,
    pub caption: String,
    pub plot: Plot,
}

pub enum Plot {
    /// One under the other, on one log scale.
    Intervals(AxisLabel, Vec<IntervalLane>),
    Lines(LinePlot),
    Heat(HeatMap),
}

pub struct IntervalLane {
    pub name: String,
    /// Stands at the other end of the name's line.
    pub figures: String,
    pub estimate: Estimate,
    pub leads: bool,
}

pub struct LinePlot {
    /// What each line is of.
    pub line_name: &'static str,
    pub x: AxisLabel,
    pub y: AxisLabel,
    pub is_logarithmic: bool,
    pub lines: Vec<ChartLine>,
}

/// What an axis measures.
pub struct AxisLabel {
    pub name: String,
    pub unit: AxisUnit,
}

pub enum AxisUnit {
    Count,
    /// The names of the places 0, 1, 2 and so on.
    Names(Rc<[String]>),
    Metric(Metric),
    Factor,
}

#[derive(Default)]
pub struct ChartLine {
    pub name: String,
    /// Decides the colour, the dashes and the marks, so that one thing looks the same in every chart.
    pub number: usize,
    /// From left to right.
    pub points: Vec<(f64, f64)>,
    /// A pale band: its height at each point, or nothing.
    pub fitted: Vec<f64>,
    /// Follows the values in the legend.
    pub remark: String,
}

/// A grid of tiles, each of which says in text what its shade shows.
pub struct HeatMap {
    pub columns: Vec<String>,
    pub column_width: f64,
    pub rows: Vec<HeatRow>,
}

pub struct HeatRow {
    pub title: String,
    /// One for each column.
    pub tiles: Vec<Option<HeatTile>>,
}

#[derive(Clone)]
pub struct HeatTile {
    pub shade: Shade,
    pub text: String,
    /// Lines of small print under the text.
    pub notes: Vec<String>,
    pub tooltip: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    Best,
    Failed,
    /// 0 is grey, and 1 to 5 go from cool to warm.
    Level(usize),
}

impl AxisUnit {
    pub fn of(self, name: impl Into<String>) -> AxisLabel {
        AxisLabel { name: name.into(), unit: self }
    }

    pub fn show(&self, value: f64) -> String {
        match self {
            Self::Names(names) => names[value as usize].clone(),
            Self::Count => grouped(value.round() as u64),
            Self::Metric(metric) => metric.show(value),
            Self::Factor => format!("{}×", rounded(value)),
        }
    }
}

impl ChartLine {
    /// More marks than this would hide the line.
    pub const MAX_MARKS: usize = 50;

    pub fn is_marked(&self) -> bool {
        self.points.len() <= Self::MAX_MARKS
    }
}

impl HeatMap {
    /// The fewest maps that fit the page, of nearly equal width.
    pub fn fitting(columns: &[&str], rows: &[HeatRow]) -> Vec<Self> {
        let column_width = column_width(columns);
        let count = columns.len().div_ceil((HEAT_MAP_WIDTH / column_width) as usize).max(1);
        let length = columns.len().div_ceil(count).max(1);
        let mut maps = Vec::new();
        for (number, columns) in columns.chunks(length).enumerate() {
            let part = |row: &HeatRow| HeatRow {
                title: row.title.clone(),
                tiles: row.tiles[number * length..][..columns.len()].to_vec(),
            };
            maps.push(Self {
                columns: columns.iter().map(ToString::to_string).collect(),
                column_width,
                rows: rows.iter().map(part).collect(),
            });
        }
        maps
    }
}

/// Wide enough that no name has to break inside a word.
fn column_width(names: &[&str]) -> f64 {
    let words = names.iter().flat_map(|name| name.split_inclusive([' ', '/', '_']));
    let widest = words.map(text_width).fold(0.0, f64::max);
    // Headers are bold, and have some padding.
    (1.1 * widest + 8.0).clamp(MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH).ceil()
}
