//! `gridrace compare`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::{Exit, arguments, console};
use crate::base::notices::Notices;
use crate::records::Records;
use crate::report::{self, RunComparison};

const EXAMPLES: &str = "\
Examples:
  gridrace compare results/before results/after
  gridrace compare results/before results/after --threshold 50

The exit code is 1 for a new failure, or a slowdown beyond both the threshold and the noise.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The earlier result folder
    old: PathBuf,
    /// The later result folder
    new: PathBuf,
    /// Changes of time smaller than this do not count
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = arguments::percent)]
    threshold: f64,
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    let old = Records::open(&arguments.old)?;
    let new = Records::open(&arguments.new)?;
    let comparison = RunComparison::new(&old, &new, arguments.threshold)?;
    report::comparison_warnings(&comparison).iter().for_each(|warning| notices.warn(warning));
    console::styled(&report::comparison(&comparison))?;
    comparison.error.map_or(Ok(comparison.exit()), |error| bail!(error))
}
