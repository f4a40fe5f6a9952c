//! `gridrace gen`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::Generated;
use super::tool_options::ToolArguments;
use super::{Exit, console};
use crate::base::display::escape::printable_path;
use crate::base::display::human::counted;
use crate::base::notices::Notices;
use crate::session::Export;

const EXAMPLES: &str = "\
Examples:
  gridrace gen keys --family maze --size 21x41
  gridrace gen keys --family random --count 100 --seed 7 > many.in
  gridrace gen growth --family all --size 50x50 --steps 1500 --out data/
  gridrace gen keys --suite judge --out tests/
  gridrace gen --generator gen.py --reference brute.py --count 30 --out tests/";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// keys, wind, growth, a problem's folder, or a contest package
    problem: Option<PathBuf>,
    #[command(flatten)]
    generated: Generated,
    /// Write the files of a suite, as a program would be given them
    #[arg(long, value_name = "NAME_OR_FILE", requires = "out")]
    suite: Option<PathBuf>,
    /// Write an .in and an .ans file for each case here [default: one input, on standard output]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    tools: ToolArguments,
}

pub fn main(arguments: Arguments, notices: &Notices) -> Result<Exit> {
    let problem = arguments.tools.into_options(arguments.problem);
    let selection = arguments.generated.into_selection(arguments.suite, Vec::new());

    let done = Export::new(&problem, selection, notices).and_then(|export| {
        let Some(folder) = &arguments.out else { return export.print(console::data, notices) };
        let written = export.write_to(folder, notices)?;
        let inputs = counted(written.inputs, "input");
        let answers = if written.has_answers {
            "with answers"
        } else {
            "but no answers, as there is no reference,"
        };
        notices.note(format!("wrote {inputs} {answers} to {}", printable_path(folder)));
        Ok(())
    });

    done?;
    Ok(if notices.bad_files().is_empty() { Exit::Held } else { Exit::Unable })
}
