//! `gridrace merge`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Exit, console};
use crate::base::notices::Notices;
use crate::{records, session};

const EXAMPLES: &str = "\
Examples:
  gridrace run --shard 1/2 --out shards/1
  gridrace run --shard 2/2 --out shards/2
  gridrace merge shards/* --out whole";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The result folder of every shard, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The result folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    let records = records::merge(&arguments.shards, &arguments.out, notices, session::publish)?;
    console::conclude(&records)
}
