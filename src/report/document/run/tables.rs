//! A run's tables: of programs, of rankings, and of exponents.

use std::collections::BTreeMap;

use super::scores::{self, PARTIAL};
use crate::base::display::escape::shorten;
use crate::base::display::human::{bytes, grouped, quantity, rounded, seconds};
use crate::model::expectation::Fulfilment;
use crate::model::{Kind, Verdict};
use crate::records::Tally;
use crate::report::analysis::complexity::{FitWarning, Sweep};
use crate::report::analysis::standings::{
    DatasetRace, DatasetResults, Overall, Placing, ProblemResults, SolverResults,
};
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Emphasis, HeadedField, Node, TextTable};

const MEGABYTE: f64 = (1 << 20) as f64;

/// A row for each program: its verdict, and how near it came to its limits.
pub fn by_program(problem: &ProblemResults) -> Node {
    let [median_heading, rate_heading] = headings(problem, Kind::Program);
    let mut table = TextTable::default();
    for program in problem.solvers_of(Kind::Program) {
        let place = problem.overall_place(program.name());
        let [median, rate] = place.map(figures).unwrap_or_default();
        let expectation = program.row.expectation.as_ref();
        let verdict = if program.is_partial() { PARTIAL } else { program.verdict().code() };
        let fields: &[HeadedField] = &[
            (Left, "program", program.name()),
            (Left, "expected", expectation.map_or("", |expected| &expected.description)),
            (Left, "verdict", verdict),
            (Right, "score", &scores::total(program).unwrap_or_default()),
            (Right, "passed", &passed(program).unwrap_or_default()),
            (Left, "first failing case", &first_failing_case(program).unwrap_or_default()),
            (Right, "worst CPU time / limit", &worst_time(program).unwrap_or_default()),
            (Right, "peak memory / limit", &peak_memory(program).unwrap_or_default()),
            (Right, &median_heading, &median),
            (Right, &rate_heading, &rate),
            (Left, "result", &result(program, place)),
        ];
        table.add_headed(program_emphasis(program, place), fields);
    }
    Node::Table(table.without_empty_columns())
}

/// The headings of [`figures`].
fn headings(problem: &ProblemResults, kind: Kind) -> [String; 2] {
    let race = problem.races().find(|race| race.kind() == kind);
    let metric = race.map_or("", |race| race.metric.name());
    [format!("median {metric}"), format!("{}/s", problem.units())]
}

/// The median of the metric and, if that is a time, the rate that it gives.
fn figures(place: &Placing) -> [String; 2] {
    let rate = place.metric.is_time().then(|| quantity(place.rate.median));
    [place.metric.show(place.value.median), rate.unwrap_or_default()]
}

fn program_emphasis(program: &SolverResults, place: Option<&Placing>) -> Emphasis {
    if program.is_finding() {
        Emphasis::Bad
    } else if program.verdict() == Verdict::Skip {
        Emphasis::Warning
    } else if place.is_some_and(Placing::leads) {
        Emphasis::Good
    } else {
        Emphasis::Neutral
    }
}

fn has_run(program: &SolverResults) -> bool {
    program.count(Verdict::Ce) + program.count(Verdict::Skip) < program.results()
}

fn passed(program: &SolverResults) -> Option<String> {
    let right = grouped(program.count(Verdict::Ac));
    has_run(program).then(|| format!("{right}/{}", grouped(program.results())))
}

fn first_failing_case(program: &SolverResults) -> Option<String> {
    let (_, case) = program.first_failure()?;
    has_run(program).then(|| case.place.clone())
}

fn worst_time(program: &SolverResults) -> Option<String> {
    let costs = program.costs.filter(|_| has_run(program))?;
    let mut time = seconds(costs.cpu_seconds);
    if let Some(limit) = program.time_limit {
        // A program that sleeps runs out of time with hardly any CPU time.
        if program.count(Verdict::Tle) > 0 && costs.cpu_seconds < limit {
            time = format!("{} wall", seconds(costs.wall_seconds));
        }
        time += &format!(" / {} s", (limit * 1e6).round() / 1e6);
    }
    Some(time)
}

fn peak_memory(program: &SolverResults) -> Option<String> {
    let costs = program.costs.filter(|_| has_run(program))?;
    let peak = rounded(costs.peak_bytes as f64 / MEGABYTE);
    Some(match program.row.memory_limit {
        Some(limit) => format!("{peak} / {limit} MB"),
        None => format!("{peak} MB"),
    })
}

fn result(program: &SolverResults, place: Option<&Placing>) -> String {
    let mut parts = Vec::new();
    match (program.first_with(Verdict::Skip), program.fulfilment) {
        (_, Some(Fulfilment::Broken(why))) => parts.push(format!("unexpected: {why}")),
        (Some(skipped), _) => parts.push(shorten(&skipped.note, 100)),
        (_, Some(Fulfilment::Held)) => parts.push("as expected".into()),
        (_, Some(Fulfilment::Undecided)) => parts.push("undecided".into()),
        (None, None) => {}
    }
    let source = format!("program {}", program.name());
    if program.tallies.iter().any(|tally| tally.expected_from.contains(&source)) {
        parts.push("gave the answers".into());
    }
    parts.extend(place.map(Placing::comparison).filter(|text| !text.is_empty()));
    parts.join("; ")
}

pub fn overall(problem: &ProblemResults, overall: &Overall) -> Node {
    let [median, rate] = headings(problem, overall.kind);
    let columns = [(Left, overall.kind.name()), (Right, &median), (Right, &rate), (Left, "result")];
    let mut table = TextTable::new(&columns);
    for place in &overall.places {
        let [median, rate] = figures(place);
        table.add(place_emphasis(place), [place.solver().into(), median, rate, place.comparison()]);
    }
    Node::Table(table.without_empty_columns())
}

/// Says what a table's figures are of, since a median may exceed what it calls the worst time.
pub fn median_note(problem: &ProblemResults, kind: Kind) -> Node {
    let Some(overall) = problem.overall.iter().find(|overall| overall.kind == kind) else {
        return Node::note("");
    };
    let mut note = String::from("The median is of a whole dataset");
    if overall.datasets > 1 {
        note += &format!(", as the geometric mean over {} of them", overall.datasets);
    }
    if kind == Kind::Program {
        note += ". The worst CPU time is of one test, in its quickest run";
    }
    Node::note(note + ".")
}

fn place_emphasis(place: &Placing) -> Emphasis {
    if place.leads() { Emphasis::Good } else { Emphasis::Neutral }
}

/// A row for each solver of this kind on each of these datasets. A name that would repeat in the
/// first column is left out.
pub fn by_dataset(
    problem: &ProblemResults,
    datasets: &[DatasetResults],
    kind: Kind,
    names_slowest_case: bool,
) -> Node {
    let [median, rate] = headings(problem, kind);
    let mut table = TextTable::new(&[
        (Left, "dataset"),
        (Left, "solver"),
        (Right, &median),
        (Right, &rate),
        (Right, "cases/s"),
        (Right, "slowest (wall)"),
        (Left, "slowest case"),
        (Right, "memory"),
        (Left, "result"),
    ]);
    for dataset in datasets {
        let races: Vec<_> = dataset.races.iter().filter(|race| race.kind() == kind).collect();
        for race in &races {
            add_race(&mut table, race, names_slowest_case);
        }
        let mut title = if races.is_empty() { &*dataset.row.dataset } else { "" };
        for solver in problem.solvers_of(kind) {
            let is_timed = races.iter().any(|race| race.place_of(solver.name()).is_some());
            if let Some(tally) = dataset.tally_of(solver.name()).filter(|_| !is_timed) {
                let is_bad = tally.failures() > 0 && solver.is_finding();
                let result = untimed_result(tally) + &scores::remark(solver);
                let fields = [title, solver.name(), "", "", "", "", "", "", &result];
                table.add(if is_bad { Emphasis::Bad } else { Emphasis::Neutral }, fields);
                title = "";
            }
        }
    }
    Node::Table(table.without_empty_columns())
}

fn add_race(table: &mut TextTable, race: &DatasetRace, names_slowest_case: bool) {
    let mut title = race.title();
    let setting = race.setting();
    let is_time = race.metric.is_time();
    let has_slowest = is_time && setting.cases > 1;
    let cases_a_second =
        |rate: f64| quantity(rate * setting.cases as f64 / setting.work.max(1) as f64);
    for place in &race.places {
        let timing = place.timing;
        let comparison = place.comparison();
        let [median, rate] = figures(place);
        let fields = [
            std::mem::take(&mut title),
            place.solver().into(),
            median,
            rate,
            if is_time { cases_a_second(place.rate.median) } else { String::new() },
            if has_slowest { seconds(timing.slowest_seconds) } else { String::new() },
            if has_slowest && names_slowest_case {
                timing.slowest_case.clone()
            } else {
                String::new()
            },
            if timing.memory_bytes() > 0 { bytes(timing.memory_bytes()) } else { String::new() },
            if comparison.is_empty() { Verdict::Ac.code().into() } else { comparison },
        ];
        table.add(place_emphasis(place), fields);
    }
    if let Some(rate) = race.parsing_rate().filter(|_| is_time) {
        table.add(Emphasis::Aside, ["", "(parsing)", "", &quantity(rate), &cases_a_second(rate)]);
    }
}

fn untimed_result(tally: &Tally) -> String {
    let counts = verdicts(&tally.verdicts);
    match tally.first_cases.get(&Verdict::Skip) {
        Some(first) if !first.note.is_empty() => format!("{counts}: {}", shorten(&first.note, 100)),
        _ => counts,
    }
}

/// Why variants skipped cases. A program's reason stands in its own row.
pub fn declined(problem: &ProblemResults) -> Node {
    let mut table = TextTable::new(&[
        (Left, "variant"),
        (Right, "cases skipped"),
        (Left, "first of them"),
        (Left, "reason"),
    ]);
    for variant in problem.solvers_of(Kind::Variant) {
        if let Some(first) = variant.first_with(Verdict::Skip) {
            let count = grouped(variant.count(Verdict::Skip));
            table.add(Emphasis::Neutral, [variant.name(), &count, &first.place, &first.note]);
        }
    }
    Node::Table(table.without_empty_columns())
}

pub fn exponents<'a>(sweeps: impl Iterator<Item = &'a Sweep<'a>>) -> Node {
    let mut table = TextTable::default();
    for sweep in sweeps.filter(|sweep| sweep.has_fewest_threads) {
        let mut title = sweep.title();
        for series in &sweep.series {
            let Some(fit) = &series.fit else { continue };
            let [exponent, interval] = match fit.warning {
                Some(FitWarning::MostlyStartUp) => ["?".into(), String::new()],
                _ => [format!("{:.2}", fit.exponent), format!("{:.2} to {:.2}", fit.low, fit.high)],
            };
            let start_up = fit.start_up.map(|cost| sweep.metric.show(cost));
            let fields: &[HeadedField] = &[
                (Left, "sweep", &std::mem::take(&mut title)),
                (Left, "solver", series.solver.name()),
                (Left, "metric", sweep.metric.name()),
                (Right, "exponent", &exponent),
                (Left, "95% interval", &interval),
                (Left, "of", &sweep.variable),
                (Right, "start-up", &start_up.unwrap_or_default()),
                (Left, "note", fit.warning.map_or("", FitWarning::explanation)),
            ];
            let emphasis = fit.warning.map_or(Emphasis::Neutral, |_| Emphasis::Warning);
            table.add_headed(emphasis, fields);
        }
    }
    Node::Table(table.without_empty_columns())
}

/// `3 WA, 1 TLE of 40`, or `40 AC`.
pub fn verdicts(counts: &BTreeMap<Verdict, u64>) -> String {
    let others = counts.iter().filter(|(verdict, _)| **verdict != Verdict::Ac);
    let others: Vec<_> =
        others.map(|(verdict, &count)| format!("{} {verdict}", grouped(count))).collect();
    let all = grouped(counts.values().sum());
    if others.is_empty() { format!("{all} AC") } else { format!("{} of {all}", others.join(", ")) }
}
