//! How each solver changed over many runs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::Align::{Left, Right};
use super::chart::{AxisUnit, Chart, ChartLine, LinePlot, Plot};
use super::{Document, Emphasis, HeadedField, Medium, Node, Sentence, TextTable};
use crate::base::display::human::{counted, factor};
use crate::model::Kind;
use crate::report::analysis::history::{Change, History, Track, Workload};
use crate::report::analysis::standings::distinct;

const STEP_NOTE: &str = "A step is a change that is beyond the noise between runs. It is named \
    after the first run at the new level, and a level is the median of its runs.";

pub fn build(history: &History, changes: &[Change]) -> Document {
    let runs = &history.runs;
    let span = format!("{} to {}", runs[0].label, runs[runs.len() - 1].label);
    let note = Node::note(if changes.is_empty() { "" } else { STEP_NOTE });
    let charts = Node::section("Run by run", Node::charts(charts(history, changes)));
    Document {
        title: format!("{span} · gridrace trend"),
        headline: Some(headline(history, changes, &span)),
        caveats: caveats(history),
        summary: Vec::new(),
        body: vec![
            Node::section("Steps", vec![note, table(history, changes)]),
            Node::Only(&[Medium::Markdown, Medium::Html], vec![charts]),
        ],
    }
}

fn headline(history: &History, changes: &[Change], span: &str) -> Sentence {
    let runs = format!("{}, from {span}", counted(history.runs.len(), "run"));
    let worse = changes.iter().filter(|change| change.is_worse()).count();
    if history.tracks.iter().all(|track| track.readings.len() < 2) {
        Sentence::new(Emphasis::Warning).text(format!("Nothing could be compared in {runs}."))
    } else if changes.is_empty() {
        let metrics = distinct(history.tracks.iter().map(|track| track.metric.name())).join(" or ");
        Sentence::plain(format!("No step in {metrics} beyond the noise in {runs}."))
    } else {
        let steps = counted(changes.len(), "step");
        let better = changes.len() - worse;
        Sentence::new(if worse > 0 { Emphasis::Warning } else { Emphasis::Good })
            .text(format!("{steps} in {runs}: {worse} for the worse, and {better} for the better."))
    }
}

fn caveats(history: &History) -> Vec<String> {
    let mut caveats = Vec::new();
    let mut failures = BTreeMap::<&str, Vec<&str>>::new();
    for run in &history.runs {
        for solver in &run.failed {
            failures.entry(solver).or_default().push(&run.label);
        }
    }
    for (solver, labels) in failures {
        caveats.push(format!(
            "{solver} failed in {}, first in {}. It has no figures for a dataset on which it failed.",
            counted(labels.len(), "run"),
            labels[0]
        ));
    }
    if let Some(run) = history.runs.iter().find(|run| !run.is_whole) {
        caveats.push(format!("Not every run is whole: {} is partial, or a shard.", run.label));
    }
    let mut first_workloads = HashMap::new();
    let mut differences = Vec::new();
    for Track { workload, .. } in &history.tracks {
        let Workload { problem, dataset, kind, .. } = workload;
        let first = *first_workloads.entry((problem, dataset, kind)).or_insert(workload);
        if first.cases != workload.cases {
            differences.push("cases");
        } else if first.metric != workload.metric {
            differences.push("metrics");
        } else if first.processor != workload.processor {
            differences.push("processors");
        }
    }
    for what in distinct(differences) {
        caveats
            .push(format!("The runs differ in their {what}. Only those that agree are compared."));
    }
    caveats
}

fn place(workload: &Workload) -> String {
    let Workload { problem, dataset, threads, .. } = workload;
    match workload.kind {
        Kind::Variant => format!("{problem}: {dataset}, {}", counted(*threads, "thread")),
        Kind::Program => format!("{problem}: {dataset}"),
    }
}

fn table(history: &History, changes: &[Change]) -> Node {
    let mut table = TextTable::default();
    for change in changes {
        let Track { workload, solver, metric, .. } = change.track;
        let mut notes = Vec::new();
        if change.alike > 1 {
            notes.push(format!("the greatest of {} such steps", change.alike));
        }
        notes.extend(change.toolchains().map(|[old, new]| format!("{new} replaced {old}")));
        let fields: &[HeadedField] = &[
            (Left, "run", &history.runs[change.run()].label),
            (Left, "solver", solver),
            (Left, "metric", metric.name()),
            (Right, "before", &metric.show(change.before)),
            (Right, "after", &metric.show(change.after)),
            (Right, "after/before", &format!("{}×", factor(change.ratio()))),
            (Left, "result", if change.is_worse() { "worse" } else { "better" }),
            (Left, "on", &place(workload)),
            (Left, "note", &notes.join("; ")),
        ];
        table.add_headed(if change.is_worse() { Emphasis::Bad } else { Emphasis::Good }, fields);
    }
    Node::Table(table.without_empty_columns())
}

/// One for each workload and metric, with those first that the table of steps names.
fn charts(history: &History, changes: &[Change]) -> Vec<Chart> {
    let solvers = distinct(history.tracks.iter().map(|track| &track.solver));
    let processors: HashSet<_> =
        history.tracks.iter().map(|track| &track.workload.processor).collect();
    let tracks = changes.iter().map(|change| change.track).chain(&history.tracks);
    let mut lines = HashMap::<_, Vec<_>>::new();
    for track in &history.tracks {
        let points =
            track.readings.iter().map(|reading| (reading.run as f64, track.value(reading)));
        lines.entry((&track.workload, track.metric)).or_default().push(ChartLine {
            name: track.solver.clone(),
            number: solvers.iter().position(|&solver| *solver == track.solver).unwrap_or(0),
            points: points.collect(),
            ..ChartLine::default()
        });
    }
    let labels: Rc<[String]> = history.runs.iter().map(|run| run.label.clone()).collect();
    let mut charts = Vec::new();
    for key @ (workload, metric) in distinct(tracks.map(|track| (&track.workload, track.metric))) {
        let mut caption = format!("The median {} of each run, on a log scale.", metric.name());
        if processors.len() > 1 && metric.is_time() {
            caption += &format!(" On {}.", workload.processor);
        }
        let lines = lines.remove(&key).unwrap_or_default();
        if lines.iter().flat_map(|line| &line.points).any(|&(_, value)| value == 0.0) {
            caption += " Zero is drawn on the lower edge.";
        }
        charts.push(Chart {
            stem: format!("trend-{}", charts.len() + 1),
            title: place(workload),
            caption,
            plot: Plot::Lines(LinePlot {
                line_name: "solver",
                x: AxisUnit::Names(labels.clone()).of("run"),
                y: AxisUnit::Metric(metric).of(metric.name()),
                is_logarithmic: true,
                lines,
            }),
        });
    }
    charts
}
