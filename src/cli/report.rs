//! `gridrace report`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Exit, console};
use crate::records::Records;
use crate::{report, session};

const EXAMPLES: &str = "\
Examples:
  gridrace report results/standard";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn main(arguments: &Arguments) -> Result<Exit> {
    let records = Records::open(&arguments.folder)?;
    session::publish(&records)?;
    console::styled(&report::ranking(&records))?;
    Ok(Exit::Held)
}
