//! `gridrace draw`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::arguments::OneInput;
use super::{Exit, console};
use crate::base::cores::Cores;
use crate::base::display::escape::printable_path;
use crate::base::display::human::counted;
use crate::base::notices::Notices;
use crate::base::sys::bytes;
use crate::problems::grid::format::Draft;
use crate::problems::grid::input::Raw;
use crate::problems::grid::storage::Size;
use crate::report::picture::{self, MAX_PNG_SIDE, MAX_ROWS};

const EXAMPLES: &str = "\
Examples:
  gridrace gen keys --family vaults --size 20x40 | gridrace draw keys
  gridrace draw keys many.in --case 7
  gridrace draw growth glider.rle --steps 12 --png glider.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// Which case of the file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
    /// Write a PNG picture, instead of drawing in the terminal
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub fn main(arguments: &Arguments, notices: &Notices) -> Result<Exit> {
    let problem = arguments.input.problem;
    let draft = chosen_case(arguments, notices)?;

    if let Some(path) = &arguments.png {
        let png = picture::png(&(problem.draw)(&draft, Size::new(MAX_PNG_SIDE, MAX_PNG_SIDE)))?;
        std::fs::write(path, png)
            .with_context(|| format!("cannot write {}", printable_path(path)))?;
    } else {
        let screen = console::screen();
        console::styled(
            &screen.show(&(problem.draw)(&draft, Size::new(MAX_ROWS, screen.columns))),
        )?;
    }
    let answer = (problem.fastest().solver)().solve(&*problem.case(&draft), Cores::ONE);
    console::styled(&format!("{} case, answer {answer}\n", draft.size()))?;
    Ok(Exit::Held)
}

fn chosen_case(Arguments { input, case, .. }: &Arguments, notices: &Notices) -> Result<Draft> {
    let bytes = input.content(notices, bytes::read)?;
    let name = input.name();
    let read = Raw { bytes: &bytes, name: &name, steps: input.steps }.read(Some(input.problem))?;
    if let Some(line) = read.notes.line(&name) {
        notices.note(&line);
    }
    let blocks = read.blocks();
    if blocks.len() > 1 && case.is_none() {
        notices.note(&format!("drawing case 1 of {}; --case chooses another", blocks.len()));
    }
    let number = case.unwrap_or(1);
    let block = blocks.get(number.wrapping_sub(1)).with_context(|| {
        format!("there is no case {number}: the file has {}", counted(blocks.len(), "case"))
    })?;
    Ok(block.draft())
}
