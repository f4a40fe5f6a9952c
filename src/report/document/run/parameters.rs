//! A sentence and a chart for each parameter of a program.

use super::lead::MAX_NAMED;
use crate::base::display::human::counted;
use crate::base::order::Order;
use crate::report::analysis::standings::{ParameterSweep, ProblemResults};
use crate::report::document::chart::{AxisUnit, Chart, ChartLine, LinePlot, Plot};
use crate::report::document::{Emphasis, Node, Sentence};

pub fn sentence(sweep: &ParameterSweep) -> Sentence {
    let opening = format!("By {}, the best {} for ", sweep.metric.name(), sweep.parameter);
    let mut sentence = Sentence::new(Emphasis::Good).text(opening).name(sweep.template);
    if sweep.is_partial {
        sentence = sentence.text(", of its solvers that are right on every test,");
    }
    let best = sweep.best();
    if best.len() == sweep.values.len() {
        return sentence.text(" is not known: its values are tied.");
    } else if !best.is_empty() {
        return sentence
            .text(if best.len() == 1 { " is " } else { " is a tie of " })
            .names(&best)
            .text(".");
    }
    let stretches = Vec::from_iter(sweep.leaders.chunk_by(|(_, one), (_, other)| one == other));
    sentence = sentence.text(" depends on the dataset");
    for (position, stretch) in stretches.iter().take(MAX_NAMED).enumerate() {
        let (race, values) = &stretch[0];
        sentence = sentence.text(if position == 0 { ": " } else { "; " }).names(values);
        sentence = sentence.text(format!(" on {}", race.title()));
        if let [_, .., (last, _)] = stretch {
            sentence = sentence.text(format!(" to {}", last.title()));
        }
    }
    sentence.text(if stretches.len() > MAX_NAMED { "; and it changes again." } else { "." })
}

pub fn section(problem: &ProblemResults, stem: &str) -> Node {
    let sweeps = ParameterSweep::all(problem);
    let charts = (1..)
        .zip(&sweeps)
        .map(|(number, sweep)| chart(problem, sweep, format!("{stem}-parameter-{number}")));
    Node::section("Parameters", Node::charts(charts.collect()))
}

/// It has a line for each setting of the other parameters.
fn chart(problem: &ProblemResults, sweep: &ParameterSweep, stem: String) -> Chart {
    let &ParameterSweep { template, parameter, metric, .. } = sweep;
    let mut lines = Vec::<ChartLine>::new();
    for &(solver, position) in &sweep.solvers {
        let others = solver.row.parameters.iter().flatten().filter(|(name, _)| *name != parameter);
        let name = others
            .fold(template.to_owned(), |text, (name, value)| format!("{text} {name}={value}"));
        let number = lines.iter().position(|line| line.name == name).unwrap_or(lines.len());
        if number == lines.len() {
            lines.push(ChartLine { name, number, ..ChartLine::default() });
        }
        let point =
            problem.overall_place(solver.name()).map(|place| (position as f64, place.value.median));
        lines[number].points.extend(point);
        lines[number].points.order_by(|one, other| one.0.total_cmp(&other.0));
    }
    let better = if metric.higher_is_better() { "More" } else { "Less" };
    let mut caption = format!("{better} is better. Each point is the median round");
    if let datasets @ 2.. = problem.datasets.len() {
        caption += &format!(" of the geometric mean over {}", counted(datasets, "dataset"));
    }
    Chart {
        stem,
        title: format!("{}: {template} by {parameter}", problem.name()),
        caption: caption + ".",
        plot: Plot::Lines(LinePlot {
            line_name: "program",
            x: AxisUnit::Names(sweep.values.iter().map(ToString::to_string).collect())
                .of(parameter),
            y: AxisUnit::Metric(metric).of(metric.name()),
            is_logarithmic: lines
                .iter()
                .flat_map(|line| &line.points)
                .all(|&(_, value)| value > 0.0),
            lines,
        }),
    }
}
