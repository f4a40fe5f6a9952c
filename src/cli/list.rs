//! `gridrace list`

use anstyle::Style;
use anyhow::Result;
use clap::Args;

use super::{Exit, arguments, console};
use crate::problems::grid::datasets::suite;
use crate::problems::grid::{GridProblem, catalog};
use crate::report::terminal::{BOLD, Columns};

const EXAMPLES: &str = "\
Examples:
  gridrace list
  gridrace list wind --csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// [default: all]
    #[arg(value_parser = arguments::problem())]
    problem: Option<&'static GridProblem>,
    /// Print CSV with the columns problem, kind, name and summary
    #[arg(long)]
    csv: bool,
}

struct Entry {
    kind: &'static str,
    name: &'static str,
    summary: &'static str,
}

pub fn main(arguments: &Arguments) -> Result<Exit> {
    let problems = catalog::one_or_all(arguments.problem);
    if arguments.csv {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["problem", "kind", "name", "summary"])?;
        for problem in problems {
            for Entry { kind, name, summary } in entries(problem).into_iter().chain(suites()) {
                writer.write_record([problem.name, kind, name, summary])?;
            }
        }
        console::data(&writer.into_inner()?)?;
    } else {
        let mut tables: Vec<_> =
            problems.iter().map(|problem| table(problem.name, entries(problem))).collect();
        tables.push(table("every problem", suites()));
        console::styled(&tables.join("\n"))?;
    }
    Ok(Exit::Held)
}

fn entries(problem: &GridProblem) -> Vec<Entry> {
    let mut entries = Vec::new();
    for variant in problem.variants() {
        entries.push(Entry { kind: "variant", name: variant.name, summary: variant.summary });
    }
    for family in problem.families {
        entries.push(Entry { kind: "family", name: family.name, summary: family.summary });
    }
    entries
}

fn suites() -> Vec<Entry> {
    suite::BUILT_IN
        .map(|suite| Entry { kind: "suite", name: suite.name, summary: suite.summary })
        .into()
}

fn table(title: &str, entries: Vec<Entry>) -> String {
    let mut columns = Columns::new(&["kind", "name", "summary"]);
    for Entry { kind, name, summary } in entries {
        columns.add(Style::new(), [kind, name, summary]);
    }
    format!("{BOLD}{title}{BOLD:#}\n{}", columns.render())
}
