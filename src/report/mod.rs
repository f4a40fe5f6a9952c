//! Rankings, reports and comparisons. This reads records and returns text: it runs nothing, and
//! writes no file.
//!
//! `analysis` works out what the records show. `document` says that once, as sections, tables and
//! charts. `render` lays a document out for the terminal, Markdown or HTML.

mod analysis;
mod document;
pub mod export;
mod render;

use std::path::Path;

use anyhow::Result;

pub use analysis::RunComparison;
pub use analysis::history::History;
pub use document::comparison::warnings as comparison_warnings;
pub use document::hunt::HuntReport;
pub use document::trend::build as trend;
pub use document::{Align, Document, Emphasis, Node, TextTable};
pub use render::svg::{CHART_FOLDER, is_our_chart};
pub use render::{picture, terminal};

use crate::base::display::escape::printable_path;
use crate::model::Exit;
use crate::records::{CrossoverRow, Records, ScalingRow};
use analysis::{complexity, matrix::Matrix, standings};
use render::{html, markdown};

pub struct ReportFile {
    /// From the result folder.
    pub path: String,
    pub text: String,
}

pub fn files(records: &Records) -> Result<Vec<ReportFile>> {
    let problems = standings::of(records);
    let matrices = problems.iter().map(|problem| Matrix::of(records, problem));
    Ok(files_of(&document::run::build(records, &problems, &matrices.collect::<Result<Vec<_>>>()?)))
}

/// The charts, then `report.md`, which links to them, and `report.html`.
pub fn files_of(document: &Document) -> Vec<ReportFile> {
    let mut files = Vec::new();
    for chart in document.charts(document::Medium::Markdown) {
        files.push(ReportFile { path: render::svg::path(chart), text: render::svg::file(chart) });
    }
    files.push(ReportFile { path: "report.md".into(), text: markdown::render(document) });
    files.push(ReportFile { path: "report.html".into(), text: html::render(document) });
    files
}

/// The rows of `scaling.csv`.
pub fn scaling(records: &Records) -> Vec<ScalingRow<'static>> {
    standings::of(records).iter().flat_map(complexity::rows).collect()
}

/// The rows of `crossovers.csv`.
pub fn crossovers(records: &Records) -> Vec<CrossoverRow<'static>> {
    let problems = standings::of(records);
    problems.iter().flat_map(complexity::crossovers).map(|crossover| crossover.row()).collect()
}

/// A document for the terminal, and where its page is.
pub fn ending(document: &Document, folder: &Path) -> String {
    let report = printable_path(&folder.join("report.html"));
    format!("{} Report: {report}\n", terminal::text(document).trim_end())
}

/// What ends a run in the terminal.
pub fn ranking(records: &Records) -> String {
    // The matrices are left out, since each takes another pass through the verdict of every test.
    let document = document::run::build(records, &standings::of(records), &[]);
    ending(&document, &records.folder) + &line(document::run::open_question(records))
}

/// What `compare` prints.
pub fn comparison(comparison: &RunComparison) -> String {
    let gap = comparison.gap().filter(|_| comparison.exit() == Exit::Unknown);
    let why = gap.map(|gap| not_known(&format!("in the new run, {}", document::gap::of_run(&gap))));
    terminal::text(&document::comparison::build(comparison)) + &why.unwrap_or_default()
}

/// The last line of a command that exits with 3.
pub fn not_known(why: &str) -> String {
    line(Some(document::gap::node(why)))
}

fn line(node: Option<Node>) -> String {
    terminal::text(&Document { body: Vec::from_iter(node), ..Document::default() })
}
