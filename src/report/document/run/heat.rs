//! A run's heat maps: every solver on every dataset, and every program on every test.

use std::collections::BTreeMap;

use super::scores::{self, PARTIAL};
use super::tables::verdicts;
use crate::base::display::human::{counted, factor, grouped, quantity, seconds};
use crate::base::order::Order;
use crate::model::{Kind, Verdict};
use crate::records::Tally;
use crate::report::analysis::matrix::{Matrix, MatrixResult};
use crate::report::analysis::standings::{
    DatasetRace, DatasetResults, Placing, ProblemResults, Rank, SolverResults, words_for,
};
use crate::report::document::chart::{Chart, HeatMap, HeatRow, HeatTile, Plot, Shade};
use crate::report::document::{Medium, Node, Sentence};

/// A solver at least this many times behind gets the next shade.
const SHADES: [f64; 5] = [1.0, 2.0, 5.0, 20.0, 100.0];
const MAX_DATASETS: usize = 100;
/// A longer table of tests is folded away at first.
const MAX_OPEN_TESTS: usize = 60;

pub fn by_dataset(problem: &ProblemResults, stem: &str) -> Vec<Node> {
    let datasets = shown_datasets(problem);
    // For one dataset, the tables say all that a map would.
    if datasets.len() < 2 {
        return Vec::new();
    }
    let mut charts = Vec::new();
    for kind in [Kind::Program, Kind::Variant] {
        let solvers: Vec<_> = problem.solvers_of(kind).collect();
        let names: Vec<_> = solvers.iter().map(|solver| solver.name()).collect();
        let rows: Vec<_> =
            datasets.iter().flat_map(|dataset| rows(dataset, kind, &solvers)).collect();
        for map in HeatMap::fitting(&names, &rows) {
            charts.push(Node::Chart(Chart {
                stem: format!("{stem}-datasets-{}", charts.len() + 1),
                title: format!("{}: dataset by {}", problem.name(), kind.name()),
                caption: caption(problem, kind, &map),
                plot: Plot::Heat(map),
            }));
        }
    }
    charts
}

/// Of too many datasets, those with a failure are kept first.
fn shown_datasets<'a>(problem: &'a ProblemResults) -> Vec<&'a DatasetResults<'a>> {
    let mut datasets: Vec<_> = problem.datasets.iter().enumerate().collect();
    datasets.order_by_key(|(_, dataset)| dataset.tallies.iter().all(|tally| tally.failures() == 0));
    datasets.truncate(MAX_DATASETS);
    datasets.order_by_key(|&(position, _)| position);
    datasets.into_iter().map(|(_, dataset)| dataset).collect()
}

fn rows(dataset: &DatasetResults, kind: Kind, solvers: &[&SolverResults]) -> Vec<HeatRow> {
    let row = |race: Option<&DatasetRace>| HeatRow {
        title: race.map_or_else(|| dataset.row.dataset.to_string(), DatasetRace::title),
        tiles: solvers.iter().map(|solver| tile(dataset, race, solver)).collect(),
    };
    let races = dataset.races.iter().filter(|race| race.is_main && race.kind() == kind);
    let rows: Vec<_> = races.map(|race| row(Some(race))).collect();
    if rows.is_empty() { vec![row(None)] } else { rows }
}

fn tile(
    dataset: &DatasetResults,
    race: Option<&DatasetRace>,
    solver: &SolverResults,
) -> Option<HeatTile> {
    match race.and_then(|race| race.place_of(solver.name())) {
        Some(place) => Some(timed(place)),
        None => dataset.tally_of(solver.name()).map(|tally| untimed(tally, solver)),
    }
}

fn timed(place: &Placing) -> HeatTile {
    let behind = place.behind.median;
    let figure = match place.is_shown_as_rate() {
        true => quantity(place.rate.median),
        false => place.metric.show(place.value.median),
    };
    let level = SHADES.iter().filter(|&&least| behind >= least).count();
    let (shade, text) = match place.rank {
        Rank::Winner | Rank::Tied => (Shade::Best, "★".into()),
        Rank::Behind => (Shade::Level(level), format!("{}×", factor(behind))),
        Rank::Unopposed | Rank::Disqualified | Rank::Split { .. } => {
            (Shade::Level(0), Verdict::Ac.code().into())
        }
    };
    HeatTile { shade, text, notes: vec![figure], tooltip: place.comparison() }
}

fn untimed(tally: &Tally, solver: &SolverResults) -> HeatTile {
    let is_bad = tally.failures() > 0 && solver.is_finding();
    let first = tally.first_cases.values().min_by_key(|first| first.index);
    HeatTile {
        shade: if is_bad { Shade::Failed } else { Shade::Level(0) },
        text: format!(
            "{}{}",
            if is_bad { "✗ " } else { "" },
            verdicts(&tally.verdicts) + &scores::remark(solver)
        ),
        notes: Vec::new(),
        tooltip: first.map(|first| first.note.clone()).unwrap_or_default(),
    }
}

/// Says what the tiles show, and no more than they do.
fn caption(problem: &ProblemResults, kind: Kind, map: &HeatMap) -> String {
    let tiles: Vec<&HeatTile> = map.rows.iter().flat_map(|row| &row.tiles).flatten().collect();
    let mut parts = Vec::new();
    if let Some(race) = problem.races().find(|race| race.kind() == kind) {
        let metric = race.metric.name();
        let [best, worse] = words_for(race.metric);
        if tiles.iter().any(|tile| tile.shade == Shade::Best) {
            parts.push(format!("★ marks the {best} by {metric}, or a tie for it."));
        }
        if tiles.iter().any(|tile| matches!(tile.shade, Shade::Level(1..))) {
            parts.push(format!("A factor says how many times {worse} a solver is by {metric}."));
        }
        if tiles.iter().any(|tile| !tile.notes.is_empty()) {
            parts.push(match race.places[0].is_shown_as_rate() {
                true => format!("The small figure is {} a second of {metric}.", problem.units()),
                false => format!("The small figure is the median {metric}."),
            });
        }
    }
    if tiles.iter().any(|tile| tile.notes.is_empty()) {
        parts.push("Verdicts are counted over the dataset.".into());
    }
    let hidden = problem.datasets.len().saturating_sub(MAX_DATASETS);
    if hidden > 0 {
        parts.push(format!("{} not shown.", counted(hidden, "more dataset")));
    }
    parts.join(" ")
}

pub fn by_test(matrix: &Matrix) -> Vec<Node> {
    if matrix.all_tests < 2 {
        return Vec::new();
    }
    let shown = matrix.tests.len();
    let mut nodes = Vec::new();
    if matrix.tests.iter().flat_map(|test| &test.results).any(Option::is_none) {
        nodes.push(Node::note("A blank is a test that the program was not run on."));
    }
    if (shown as u64) < matrix.all_tests {
        nodes.push(Node::note(format!(
            "Of the {} tests, these are the first ones, and those where a program first fails. \
             programs.csv has all.",
            grouped(matrix.all_tests)
        )));
    }
    nodes.push(Node::note("Where a test was run more than once, this is its quickest run."));
    let mut rows = Vec::new();
    for test in &matrix.tests {
        let results = matrix.programs.iter().zip(&test.results);
        let tiles = results.map(|(program, result)| Some(test_tile(matrix, program, (*result)?)));
        rows.push(HeatRow { title: test.name.clone(), tiles: tiles.collect() });
    }
    let names: Vec<_> = matrix.programs.iter().map(|program| program.name()).collect();
    for map in HeatMap::fitting(&names, &rows) {
        // Only the page has this map, so it needs no file and no title of its own.
        let [stem, title, caption] = Default::default();
        nodes.push(Node::Chart(Chart { stem, title, caption, plot: Plot::Heat(map) }));
    }

    let title = format!("Verdict and CPU time on {}", counted(shown, "test"));
    let folded = Node::Folded { title, is_open: shown <= MAX_OPEN_TESTS, nodes };
    let mut section: Vec<_> = lone_catches(matrix).into_iter().map(Node::Paragraph).collect();
    section.push(Node::Only(&[Medium::Html], vec![folded]));
    section
}

fn test_tile(matrix: &Matrix, program: &SolverResults, result: MatrixResult) -> HeatTile {
    let shade = match result.verdict {
        Verdict::Ac => Shade::Level(2),
        Verdict::Skip => Shade::Level(0),
        _ if program.is_finding() => Shade::Failed,
        _ => Shade::Level(4),
    };
    let mut notes = Vec::from_iter(result.cpu_seconds.map(seconds));
    if result.verdict.is_failure() && matrix.is_caught_once(program) {
        notes.push("only here".into());
    }
    let partial = result.score.filter(|score| score.is_partial());
    notes.extend(partial.map(|partial| scores::out_of(partial.score, partial.max_score)));
    let text = if partial.is_some() { PARTIAL } else { result.verdict.code() };
    HeatTile { shade, text: text.into(), notes, tooltip: String::new() }
}

/// Which tests could not be dropped without letting a wrong program through.
fn lone_catches(matrix: &Matrix) -> Vec<Sentence> {
    if !matrix.is_whole {
        return Vec::new();
    }
    let mut catches = BTreeMap::<&str, Vec<&str>>::new();
    let mut stopped = 0;
    let mut wrong = 0;
    for program in &matrix.programs {
        let Some((verdict, first)) = program.first_failure() else { continue };
        if verdict == Verdict::Ce {
            continue;
        }
        wrong += 1;
        if matrix.is_caught_once(program) {
            catches.entry(&first.place).or_default().push(program.name());
        } else if program.failures() == 1 && program.results() < matrix.all_tests {
            stopped += 1;
        }
    }
    let mut sentences = Vec::new();
    for (test, programs) in catches {
        let sentence = Sentence::plain("Only ").name(test).text(" catches ");
        sentences.push(sentence.names(&programs).text("."));
    }
    if stopped > 0 {
        sentences.push(Sentence::plain(format!(
            "The run stopped {} at the first failure. To learn which tests alone catch a wrong \
             program, give --all-tests.",
            counted(stopped, "program")
        )));
    } else if sentences.is_empty() && wrong > 0 {
        sentences.push(Sentence::plain("No test is alone in catching a wrong program."));
    }
    sentences
}
