//! A run's charts: throughput, time against size, and speed-up against threads.

use crate::base::display::human::{capitalized, counted, quantity};
use crate::base::stats::median;
use crate::model::{Kind, Metric};
use crate::report::analysis::complexity::{FitWarning, Series, Sweep};
use crate::report::analysis::standings::{
    DatasetRace, Overall, Placing, ProblemResults, SolverResults, distinct,
};
use crate::report::document::Node;
use crate::report::document::chart::{AxisUnit, Chart, ChartLine, IntervalLane, LinePlot, Plot};

/// For each problem and kind of chart.
const MAX_CHARTS: usize = 30;

/// How the files of a problem's charts begin.
pub fn stem(problem: &ProblemResults, number: usize) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let name: String = problem.name().chars().take(40).map(safe).collect();
    format!("{number}-{name}")
}

pub fn throughput(problem: &ProblemResults, overall: &Overall, stem: &str) -> Node {
    let units = capitalized(&problem.units());
    let mut caption = format!("{units} a second of {}, on a log scale", overall.clock.name());
    if overall.datasets > 1 {
        caption += &format!(": the geometric mean over {}", counted(overall.datasets, "dataset"));
    }
    if overall.places[0].rate.is_bounded() {
        caption += ". The dot is the median round, and the bar its 95% interval";
    }
    let kind = overall.kind.name();
    Node::Chart(Chart {
        stem: format!("{stem}-throughput-{kind}s"),
        title: format!("{}: throughput of {kind}s", problem.name()),
        caption: caption + ".",
        plot: Plot::Intervals(
            AxisUnit::Count.of(format!("{}/s", problem.units())),
            overall.places.iter().map(lane).collect(),
        ),
    })
}

fn lane(place: &Placing) -> IntervalLane {
    let comparison = place.comparison();
    let joint = if comparison.is_empty() { "" } else { ", " };
    IntervalLane {
        name: place.solver().into(),
        figures: format!("{}{joint}{comparison}", quantity(place.rate.median)),
        estimate: place.rate,
        leads: place.leads(),
    }
}

pub fn by_size(problem: &ProblemResults, sweeps: &[Sweep], stem: &str) -> Vec<Node> {
    let mut charts = Vec::new();
    for (number, sweep) in (1..).zip(sweeps) {
        let lines: Vec<_> = sweep.series.iter().map(size_line).collect();
        let clock = sweep.clock.name();
        let mut caption = format!("The {clock} of one case in the quickest round, on log scales.");
        if sweep.clock == Metric::WallTime && sweep.race.setting().threads > 1 {
            caption += " It is the batch's time for a case, times the threads at work.";
        }
        if lines.iter().any(|line| !line.fitted.is_empty()) {
            caption += " A pale band is the fit.";
        }
        charts.push(Node::Chart(Chart {
            stem: format!("{stem}-sweep-{number}"),
            title: format!("{}: {}", problem.name(), sweep.title()),
            caption,
            plot: Plot::Lines(LinePlot {
                line_name: "solver",
                x: AxisUnit::Count.of(&sweep.variable),
                y: AxisUnit::Seconds.of(format!("{clock} a case")),
                is_logarithmic: true,
                lines,
            }),
        }));
    }
    gallery(charts)
}

fn size_line(series: &Series) -> ChartLine {
    let mut line = line(series.solver);
    line.points = thinned(&series.points).map(|point| (point.x, point.seconds)).collect();
    if let Some(fit) = &series.fit {
        line.remark = match fit.warning {
            Some(warning @ FitWarning::MostlyStartUp) => format!(", {}", warning.explanation()),
            Some(warning) => format!(", exponent {:.2}: {}", fit.exponent, warning.explanation()),
            None => format!(", exponent {:.2}", fit.exponent),
        };
        // Any fit goes through two points.
        if series.points.len() > 2 {
            line.fitted = thinned(&fit.curve).copied().collect();
        }
    }
    line
}

/// Evenly spaced items, with the first and the last. A fit still uses them all.
fn thinned<T>(items: &[T]) -> impl Iterator<Item = &T> {
    let count = items.len().min(ChartLine::MAX_MARKS);
    (0..count).map(move |step| &items[step * (items.len() - 1) / (count - 1).max(1)])
}

/// A chart for each dataset, since small cases gain less from threads than large ones.
pub fn by_threads(problem: &ProblemResults, stem: &str) -> Vec<Node> {
    let hosts = distinct(problem.races().map(|race| &race.setting().host));
    let is_same_work = |one: &DatasetRace, other: &DatasetRace| {
        let [one, other] = [one.setting(), other.setting()];
        one.host == other.host && one.kind == other.kind && one.work == other.work
    };
    let groups = problem.datasets.iter().flat_map(|dataset| dataset.races.chunk_by(is_same_work));
    let mut charts = Vec::new();
    for (number, races) in (1..).zip(groups.filter(|races| races.len() > 1)) {
        let base = races[0].setting();
        let mut title = format!("{}: {}", problem.name(), base.dataset);
        if hosts.len() > 1 {
            title += &format!(", on {}", base.host);
        }
        let variants = problem.solvers_of(Kind::Variant);
        charts.push(Node::Chart(Chart {
            stem: format!("{stem}-threads-{number}"),
            title,
            caption: format!("Speed-up over {}.", counted(base.threads, "thread")),
            plot: Plot::Lines(LinePlot {
                line_name: "solver",
                x: AxisUnit::Count.of("threads"),
                y: AxisUnit::Factor.of("speed-up in wall time"),
                is_logarithmic: false,
                lines: variants.filter_map(|variant| speed_up(variant, races)).collect(),
            }),
        }));
    }
    gallery(charts)
}

fn speed_up(variant: &SolverResults, races: &[DatasetRace]) -> Option<ChartLine> {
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

fn line(solver: &SolverResults) -> ChartLine {
    ChartLine { name: solver.name().into(), number: solver.number, ..ChartLine::default() }
}

fn gallery(mut charts: Vec<Node>) -> Vec<Node> {
    let hidden = charts.len().saturating_sub(MAX_CHARTS);
    charts.truncate(MAX_CHARTS);
    let mut nodes = vec![Node::Gallery(charts)];
    if hidden > 0 {
        nodes.push(Node::note(format!("{} not drawn.", counted(hidden, "more chart"))));
    }
    nodes
}
