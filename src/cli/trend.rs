//! `gridrace trend`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Exit, console};
use crate::base::notices::Notices;
use crate::session;

const EXAMPLES: &str = "\
Examples:
  gridrace run my-problem/ --label v1.2 --out history/0012
  gridrace trend history/* --out trend";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The result folders, from the oldest to the newest
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder for changes.csv, the charts and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    console::styled(&session::trend(&arguments.folders, &arguments.out, notices)?)?;
    Ok(Exit::Held)
}
