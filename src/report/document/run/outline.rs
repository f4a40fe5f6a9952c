//! The sections of a run's report, in their order.

use super::{
    charts, conclusion, failures, glossary, headline, heat, parameters, profile, scores, tables,
};
use crate::base::display::human::counted;
use crate::model::{Exit, Kind, Metric};
use crate::records::{Records, SolverRow};
use crate::report::analysis::complexity::{self, Sweep};
use crate::report::analysis::matrix::Matrix;
use crate::report::analysis::standings::{ProblemResults, distinct};
use crate::report::document::Medium::{Html, Markdown, Terminal};
use crate::report::document::{Card, Document, Emphasis, Medium, Node, Sentence, gap};

const PAGES: &[Medium] = &[Markdown, Html];
const GLOSSARY: &str = "Words";
const MAX_DATASETS_IN_HTML: usize = 200;

const TWO_CLOCKS: &str = "Programs are timed as whole processes, with start-up and reading. \
    Variants are timed inside gridrace, from parsed cases. The two are ranked apart, and their \
    figures are not comparable.";
const EXPONENT_NOTE: &str = "An exponent of 1 is linear, and 2 is quadratic. Any start-up cost \
    that is listed has been taken out.";
const FAMILY_NOTE: &str =
    "A dataset is named after the family that made its cases, and their size:";

pub fn build(
    records: &Records,
    problems: &[ProblemResults],
    matrices: &[Option<Matrix>],
) -> Document {
    let mut body = Vec::new();
    for (place, problem) in problems.iter().enumerate() {
        let matrix = matrices.get(place).and_then(Option::as_ref);
        body.push(problem_section(records, problem, matrix, place + 1));
    }
    body.push(Node::Only(PAGES, closing(records)));
    let headline = headline::headline(records);
    Document {
        title: title(records, &headline),
        headline: Some(headline),
        caveats: headline::caveats(records),
        summary: summary(records, problems),
        body,
    }
}

fn title(records: &Records, headline: &Sentence) -> String {
    let run = &records.run;
    let mark = if headline.emphasis == Emphasis::Bad { "✗ " } else { "" };
    let problems: Vec<&str> = records.problems.iter().map(|row| &*row.problem).collect();
    let folder = run.folder.as_deref().map(|folder| format!(" in {folder}")).unwrap_or_default();
    format!("{mark}{}{folder}, {} · gridrace", problems.join(", "), run.started)
}

fn summary(records: &Records, problems: &[ProblemResults]) -> Vec<Node> {
    let card = |problem: &ProblemResults| Card {
        title: problem.name().into(),
        sentences: conclusion::conclusion(records, problem),
    };
    let mut nodes = vec![Node::Cards(problems.iter().map(card).collect())];
    if problems.iter().any(|problem| problem.has_both_kinds) {
        nodes.push(Node::note(TWO_CLOCKS));
    }
    nodes.push(Node::Only(PAGES, Vec::from_iter(open_question(records))));
    let hint = Sentence::new(Emphasis::Aside)
        .text("New to these reports? ")
        .link("The words are explained below.", GLOSSARY);
    nodes.push(Node::Only(&[Html], vec![Node::Paragraph(hint)]));
    nodes
}

/// Why the run's exit code is 3, if it is.
pub fn open_question(records: &Records) -> Option<Node> {
    let gap = records.gap().filter(|_| records.exit() == Exit::Unknown)?;
    Some(gap::node(&gap::of_run(&gap)))
}

fn problem_section(
    records: &Records,
    problem: &ProblemResults,
    matrix: Option<&Matrix>,
    number: usize,
) -> Node {
    let sweeps = &complexity::sweeps(problem);
    let stem = charts::stem(problem, number);
    let details = vec![
        Node::section("What was skipped", vec![tables::declined(problem)]),
        solvers(problem, &stem),
        parameters::section(problem, &stem),
        datasets(problem, &stem),
        Node::section("Program by test", matrix.into_iter().flat_map(heat::by_test).collect()),
        growth(problem, sweeps, &stem),
        Node::section("Scaling with threads", charts::by_threads(problem, &stem)),
        each_dataset(problem),
    ];
    // In the terminal, variants get a row for each dataset, and programs one row each.
    let variants = tables::by_dataset(problem, &problem.datasets, Kind::Variant, false);
    let programs = vec![tables::by_program(problem), tables::median_note(problem, Kind::Program)];
    let nodes = vec![
        Node::Only(PAGES, vec![Node::text(&*problem.row.summary)]),
        Node::Only(&[Terminal], vec![variants]),
        Node::section("Programs", programs),
        Node::section("Scores", vec![scores::table(problem)]),
        Node::Only(&[Terminal], vec![tables::exponents(deliberate_sweeps(problem, sweeps))]),
        profile::section(records, problem),
        Node::section("What failed", failures::nodes(records, problem)),
        Node::Only(PAGES, details),
    ];
    Node::section(problem.name(), nodes)
}

/// A mixed suite may hold a family at two sizes by chance. That is left to the written reports.
fn deliberate_sweeps<'a>(
    problem: &ProblemResults,
    sweeps: &'a [Sweep<'a>],
) -> impl Iterator<Item = &'a Sweep<'a>> {
    let families = distinct(problem.datasets.iter().map(|dataset| &dataset.row.family));
    let is_mixed = problem.datasets.len() < 2 * families.len();
    let is_long = |sweep: &Sweep| sweep.series.iter().any(|series| series.points.len() > 2);
    sweeps.iter().filter(move |sweep| !is_mixed || is_long(sweep))
}

/// The overall rankings, beside what each solver is.
fn solvers(problem: &ProblemResults, stem: &str) -> Node {
    let mut gallery = Vec::new();
    let mut title = "The solvers";
    for overall in problem.overall.iter().filter(|overall| overall.has_telling_mean()) {
        if overall.kind == Kind::Variant {
            let table =
                vec![tables::overall(problem, overall), tables::median_note(problem, overall.kind)];
            gallery.push(Node::Only(&[Markdown], table));
        }
        gallery.push(charts::ranking(problem, overall, stem));
        title = "Ranking";
    }
    let described = problem.solvers.iter().filter(|solver| !solver.row.summary.is_empty());
    let definition = |SolverRow { solver, kind, summary, toolchain, .. }: &SolverRow| {
        // That of a variant is gridrace itself.
        let has_toolchain = *kind == Kind::Program && !toolchain.is_empty();
        let meaning =
            if has_toolchain { format!("{summary}; {toolchain}") } else { summary.to_string() };
        (solver.to_string(), meaning)
    };
    gallery.push(Node::Definitions(described.map(|solver| definition(solver.row)).collect()));
    Node::section(title, vec![Node::Gallery(gallery)])
}

fn datasets(problem: &ProblemResults, stem: &str) -> Node {
    let mut nodes = heat::by_dataset(problem, stem);
    let title = if nodes.is_empty() { "The cases" } else { "Dataset by solver" };
    let families = problem.family_summaries();
    if !families.is_empty() {
        nodes.extend([Node::note(FAMILY_NOTE), Node::definitions(families)]);
    }
    Node::section(title, nodes)
}

fn growth(problem: &ProblemResults, sweeps: &[Sweep], stem: &str) -> Node {
    let mut nodes = Vec::new();
    if !sweeps.is_empty() {
        nodes.extend([Node::note(EXPONENT_NOTE), tables::exponents(sweeps.iter())]);
        nodes.extend(charts::by_size(problem, sweeps, stem));
    }
    let other_metric = sweeps.iter().map(|sweep| sweep.metric).find(|metric| !metric.is_time());
    Node::section(format!("{} against size", other_metric.map_or("Time", Metric::name)), nodes)
}

fn each_dataset(problem: &ProblemResults) -> Node {
    let tables = |count: usize| {
        let table = |kind| tables::by_dataset(problem, &problem.datasets[..count], kind, true);
        vec![table(Kind::Variant), table(Kind::Program)]
    };
    let all = problem.datasets.len();
    let is_timed = problem.races().next().is_some();
    let has_variants = problem.solvers_of(Kind::Variant).next().is_some();
    let mut nodes = Vec::new();
    // Without times, the programs' table or the page's heat map may say all that this would.
    if is_timed || has_variants || all > 1 {
        nodes.push(Node::Only(&[Markdown], tables(all)));
    }
    if is_timed || has_variants && all == 1 {
        let mut first = tables(all.min(MAX_DATASETS_IN_HTML));
        if all > MAX_DATASETS_IN_HTML {
            let more = counted(all - MAX_DATASETS_IN_HTML, "more dataset");
            first.push(Node::note(format!("{more} in report.md.")));
        }
        nodes.push(Node::Only(&[Html], first));
    }
    Node::folded(if all > 1 { "Each dataset in detail" } else { "In detail" }, nodes)
}

fn closing(records: &Records) -> Vec<Node> {
    let mut facts: Vec<_> = records.machines.iter().map(|machine| machine.summary()).collect();
    facts.push(records.run.summary());
    facts.extend(records.run.label.as_ref().map(|label| format!("label: {label}")));
    let command = Node::Command(failures::run_command(records));
    vec![
        Node::section("This run", vec![Node::List(facts), Node::note("To repeat it:"), command]),
        Node::section(GLOSSARY, vec![Node::definitions(glossary::terms(records))]),
    ]
}
