//! `gridrace list`

use anyhow::Result;
use clap::Args;

use super::{Exit, arguments, console};
use crate::report::{Align, Document, Emphasis, Node, TextTable, terminal};
use crate::session::built_in::{self, Offer};

const EXAMPLES: &str = "\
Examples:
  gridrace list
  gridrace list wind --csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Show only this problem [default: all]
    #[arg(value_parser = arguments::problem())]
    problem: Option<String>,
    /// Print CSV with the columns problem, kind, name and summary
    #[arg(long)]
    csv: bool,
}

pub fn main(arguments: &Arguments) -> Result<Exit> {
    let is_wanted = |name: &&str| arguments.problem.as_ref().is_none_or(|named| named == name);
    let problems = built_in::names().filter(is_wanted);
    if arguments.csv {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["problem", "kind", "name", "summary"])?;
        for problem in problems {
            for Offer { kind, name, summary } in
                built_in::offers(problem)?.into_iter().chain(built_in::suites())
            {
                writer.write_record([problem, kind, name, summary])?;
            }
        }
        console::data(&writer.into_inner()?)?;
    } else {
        let mut tables = Vec::new();
        for problem in problems {
            tables.push(table(problem, built_in::offers(problem)?));
        }
        tables.push(table("every problem", built_in::suites()));
        console::styled(&terminal::text(&Document { body: tables, ..Document::default() }))?;
    }
    Ok(Exit::Held)
}

fn table(title: &str, offers: Vec<Offer>) -> Node {
    let mut table = TextTable::new(&["kind", "name", "summary"].map(|name| (Align::Left, name)));
    for Offer { kind, name, summary } in offers {
        table.add(Emphasis::Neutral, [kind, name, summary]);
    }
    Node::section(title, vec![Node::Table(table)])
}
