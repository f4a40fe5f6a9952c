//! `gridrace solve`

use std::mem::ManuallyDrop;

use anyhow::Result;
use clap::Args;

use super::arguments::OneInput;
use super::{Exit, console};
use crate::base::notices::Notices;
use crate::base::sys::bytes::Bytes;
use crate::session::built_in;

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

impl Arguments {
    /// Those of `gridrace solve PROBLEM`, as a judge runs it. Building the parser would take a
    /// tenth of the time that a small input needs.
    pub fn plain() -> Option<Self> {
        let [_, command, problem] = Vec::from_iter(std::env::args_os()).try_into().ok()?;
        let problem = built_in::names().find(|&name| command == "solve" && problem == name)?;
        Some(Self { input: OneInput::standard(problem), variant: None })
    }
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    // The command ends soon, and its exit unmaps the file faster than a running process can.
    let bytes = ManuallyDrop::new(arguments.input.content(notices, Bytes::map)?);
    let input = arguments.input.with_text(&bytes);
    console::data(built_in::solve(&input, arguments.variant.as_deref(), notices)?.as_bytes())?;
    Ok(Exit::Held)
}
