//! `gridrace export`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::{Exit, console};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::records::Records;
use crate::report::export::{self, EXPORTERS};

const EXAMPLES: &str = "\
Examples:
  gridrace export results/standard --format hyperfine > times.json
  gridrace export results/standard --format github > benchmark.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A result folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose JSON to print
    #[arg(long, value_parser = formats())]
    format: String,
}

fn formats() -> PossibleValuesParser {
    EXPORTERS.iter().map(|exporter| PossibleValue::new(exporter.name).help(exporter.summary)).into()
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    let records = Records::open(&arguments.folder)?;
    let json = export::json(&records, &arguments.format)?;
    notices.warn_all(export::warnings(&records).iter().map(|warning| printable(warning)));
    console::data(json.as_bytes())?;
    Ok(Exit::Held)
}
