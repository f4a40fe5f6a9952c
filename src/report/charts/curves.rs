//! The line charts: time against size, and speed-up against threads.

use super::axis::{Axis, round_quantity, round_seconds};
use super::canvas::{Canvas, Chart, WIDTH};
use super::lines::{self, Line, Scales};
use crate::base::display::human::{counted, grouped, rounded, seconds};
use crate::base::stats::median;
use crate::model::{Kind, Metric};
use crate::report::complexity::{Doubt, Series, Sweep};
use crate::report::sheets::Sheet;
use crate::report::standings::{ProblemResults, Race, SolverResults, clock_name, distinct};
use crate::report::words::Mood;

/// For each problem and kind of plot.
const MAX_PLOTS: usize = 30;
/// A line with more points is thinned. Its fit still uses them all.
const MAX_POINTS: usize = 50;

#[derive(Default)]
pub struct Plots {
    pub shown: Vec<Plot>,
    pub hidden: usize,
}

pub struct Plot {
    pub chart: Chart,
    /// Every point, as figures.
    pub values: Sheet,
}

pub fn by_size(contest: &ProblemResults, sweeps: &[Sweep], stem: &str) -> Plots {
    let mut plots = Plots { shown: Vec::new(), hidden: sweeps.len().saturating_sub(MAX_PLOTS) };
    for (number, sweep) in (1..).zip(sweeps).take(MAX_PLOTS) {
        let lines: Vec<_> = sweep.series.iter().map(size_line).collect();
        let mut caption = format!(
            "The {} of one case in the quickest round, on log scales.",
            clock_name(sweep.clock)
        );
        if sweep.clock == Metric::WallTime && sweep.race.setting().threads > 1 {
            caption += " It is the batch's time for a case, times the threads at work.";
        }
        if lines.iter().any(|line| !line.fitted.is_empty()) {
            caption += " Dashes are the fit.";
        }
        let scales = Scales {
            x_name: sweep.variable.clone(),
            axis: Axis::logarithmic,
            x_tick: round_quantity,
            y_tick: round_seconds,
            x_value: whole,
            y_value: seconds,
        };
        let title = format!("{}: {}", contest.name(), sweep.title());
        let canvas = Canvas::new(WIDTH, title, &caption);
        plots.shown.push(plot(canvas, &lines, &scales, format!("{stem}-sweep-{number}")));
    }
    plots
}

fn size_line<'a>(series: &Series<'a>) -> Line<'a> {
    let mut line = line(series.solver);
    line.points = thinned(&series.points).map(|point| (point.x, point.seconds)).collect();
    if let Some(fit) = &series.fit {
        line.remark = match fit.doubt {
            Some(doubt @ Doubt::MostlyStartUp) => format!(", {}", doubt.explanation()),
            Some(doubt) => format!(", exponent {:.2}: {}", fit.exponent, doubt.explanation()),
            None => format!(", exponent {:.2}", fit.exponent),
        };
        // Any fit goes through two points.
        if series.points.len() > 2 {
            line.fitted = thinned(&fit.curve).copied().collect();
        }
    }
    line
}

/// Evenly spaced items, with the first and the last.
fn thinned<T>(items: &[T]) -> impl Iterator<Item = &T> {
    let count = items.len().min(MAX_POINTS);
    (0..count).map(move |step| &items[step * (items.len() - 1) / (count - 1).max(1)])
}

/// A plot for each dataset, since small cases gain less from threads than large ones.
pub fn by_threads(contest: &ProblemResults, stem: &str) -> Plots {
    let scales = Scales {
        x_name: "threads".into(),
        axis: Axis::linear,
        x_tick: whole,
        y_tick: |tick| format!("{tick}×"),
        x_value: whole,
        y_value: |value| format!("{}×", rounded(value)),
    };
    let hosts = distinct(contest.races().map(|race| &race.setting().host));
    let is_same_work = |one: &Race, other: &Race| {
        let [one, other] = [one.setting(), other.setting()];
        one.host == other.host && one.kind == other.kind && one.work == other.work
    };
    let mut plots = Plots::default();
    for dataset in &contest.datasets {
        for races in dataset.races.chunk_by(is_same_work).filter(|races| races.len() > 1) {
            if plots.shown.len() == MAX_PLOTS {
                plots.hidden += 1;
                continue;
            }
            let base = races[0].setting();
            let mut title = format!("{}: {}", contest.name(), base.dataset);
            if hosts.len() > 1 {
                title += &format!(", on {}", base.host);
            }
            let threads = counted(base.threads, "thread");
            let canvas = Canvas::new(WIDTH, title, &format!("Speed-up over {threads}."));
            let variants = contest.solvers_of(Kind::Variant);
            let lines: Vec<_> = variants.filter_map(|variant| speed_up(variant, races)).collect();
            let stem = format!("{stem}-threads-{}", plots.shown.len() + 1);
            plots.shown.push(plot(canvas, &lines, &scales, stem));
        }
    }
    plots
}

fn speed_up<'a>(variant: &SolverResults<'a>, races: &[Race]) -> Option<Line<'a>> {
    let base = median(&races[0].place_of(variant.name())?.timing.rounds_by(Metric::WallTime));
    let mut line = line(variant);
    for place in races.iter().filter_map(|race| race.place_of(variant.name())) {
        line.points.push((
            place.timing.threads as f64,
            base / median(&place.timing.rounds_by(Metric::WallTime)),
        ));
    }
    Some(line)
}

fn line<'a>(solver: &SolverResults<'a>) -> Line<'a> {
    Line {
        name: solver.name(),
        number: solver.number,
        points: Vec::new(),
        fitted: Vec::new(),
        remark: String::new(),
    }
}

fn whole(value: f64) -> String {
    grouped(value.round() as u64)
}

fn plot(mut canvas: Canvas, lines: &[Line], scales: &Scales, stem: String) -> Plot {
    lines::draw(&mut canvas, lines, scales);
    let x_heading = format!(">{}", scales.x_name);
    let mut values = Sheet::new(&["solver", &x_heading, ">value"]);
    for line in lines {
        let mut name = line.name;
        for &(x, y) in &line.points {
            let name = std::mem::take(&mut name).into();
            values.add(Mood::Neutral, [name, (scales.x_value)(x), (scales.y_value)(y)]);
        }
    }
    Plot { chart: canvas.finish(stem), values }
}
