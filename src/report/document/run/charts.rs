//! A run's charts: the ranking, cost against size, and speed-up against threads.

use crate::base::display::human::{capitalized, counted};
use crate::base::stats::median;
use crate::model::{Kind, Metric};
use crate::report::analysis::complexity::{FitWarning, Series, Sweep};
use crate::report::analysis::standings::{
    DatasetRace, Overall, Placing, ProblemResults, SolverResults, distinct,
};
use crate::report::document::Node;
use crate::report::document::chart::{AxisUnit, Chart, ChartLine, IntervalLane, LinePlot, Plot};

/// How the files of a problem's charts begin.
pub fn stem(problem: &ProblemResults, number: usize) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let name: String = problem.name().chars().take(40).map(safe).collect();
    format!("{number}-{name}")
}

pub fn ranking(problem: &ProblemResults, overall: &Overall, stem: &str) -> Node {
    let metric = overall.metric;
    let units = problem.units();
    let is_rate = overall.places[0].is_shown_as_rate();
    let (subject, axis) = if is_rate {
        ("throughput", AxisUnit::Count.of(format!("{units} a second of {}", metric.name())))
    } else {
        (metric.name(), AxisUnit::Metric(metric).of(metric.name()))
    };
    let lane = |place: &Placing| IntervalLane {
        name: place.solver().into(),
        figures: format!("{}: {}", place.figure(&units), place.comparison()),
        estimate: if is_rate { place.rate } else { place.value },
        leads: place.leads(),
    };
    let lanes: Vec<_> = overall.places.iter().map(lane).collect();
    let better = if is_rate || metric.higher_is_better() { "more" } else { "less" };
    let mut caption = format!("{} is better, and the scale is logarithmic.", capitalized(better));
    if lanes.iter().any(|lane| lane.estimate.is_range()) {
        caption += " The dot is the median round, and the bar its 95% interval.";
    }
    if overall.datasets > 1 {
        caption +=
            &format!(" Each is the geometric mean over {}.", counted(overall.datasets, "dataset"));
    }
    let kind = overall.kind.name();
    Node::Chart(Chart {
        stem: format!("{stem}-throughput-{kind}s"),
        title: format!("{}: {subject} of {kind}s", problem.name()),
        caption,
        plot: Plot::Intervals(axis, lanes),
    })
}

pub fn by_size(problem: &ProblemResults, sweeps: &[Sweep], stem: &str) -> Vec<Node> {
    let mut charts = Vec::new();
    for (number, sweep) in (1..).zip(sweeps) {
        let lines: Vec<_> = sweep.series.iter().map(size_line).collect();
        let metric = sweep.metric.name();
        let round = if sweep.metric.is_time() { "quickest" } else { "median" };
        let mut caption = format!("The {metric} of one case in the {round} round, on log scales.");
        if sweep.metric == Metric::WallTime && sweep.race.setting().threads > 1 {
            caption += " It is the batch's time for a case, times the threads at work.";
        }
        if lines.iter().any(|line| !line.fitted.is_empty()) {
            caption += " A pale band is the fit.";
        }
        charts.push(Chart {
            stem: format!("{stem}-sweep-{number}"),
            title: format!("{}: {}", problem.name(), sweep.title()),
            caption,
            plot: Plot::Lines(LinePlot {
                line_name: "solver",
                x: AxisUnit::Count.of(&sweep.variable),
                y: AxisUnit::Metric(sweep.metric).of(format!("{metric} of a case")),
                is_logarithmic: true,
                lines,
            }),
        });
    }
    Node::charts(charts)
}

fn size_line(series: &Series) -> ChartLine {
    let mut line = line(series.solver);
    line.points = thinned(&series.points).map(|point| (point.x, point.value)).collect();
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
        charts.push(Chart {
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
        });
    }
    Node::charts(charts)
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
