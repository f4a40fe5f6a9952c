//! `gridrace solve`

use std::mem::ManuallyDrop;

use anyhow::Result;
use clap::Args;

use super::arguments::OneInput;
use super::{Exit, console};
use crate::base::notices::Notices;
use crate::base::sys::bytes::Bytes;
use crate::problems::grid;
use crate::problems::grid::format::answers;
use crate::problems::grid::input::Raw;

const EXAMPLES: &str = "\
Examples:
  gridrace solve keys building.in
  gridrace gen wind --family snake | gridrace solve wind --variant rays
  gridrace solve growth glider.rle --steps 100";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// The algorithm to use [default: the fastest for each case]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    let problem = arguments.input.problem;
    let variant = match &arguments.variant {
        Some(name) => problem.variant(name)?,
        None => problem.fastest(),
    };
    // The command ends soon, and its exit unmaps the file faster than a running process can.
    let bytes = ManuallyDrop::new(arguments.input.content(notices, Bytes::map)?);
    let raw = Raw { bytes: &bytes, name: &arguments.input.name(), steps: arguments.input.steps };
    let (solved, notes) = grid::solve(problem, variant, raw)?;
    if let Some(line) = notes.line(raw.name) {
        notices.note(&line);
    }
    console::data(answers::print(&solved).as_bytes())?;
    Ok(Exit::Held)
}
