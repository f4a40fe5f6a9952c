//! `gridrace draw`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::arguments::OneInput;
use super::{Exit, console};

use crate::base::display::escape::printable_path;

use crate::base::notices::Notices;
use crate::base::sys::bytes;
use crate::model::PictureRoom;
use crate::report::picture::{self, MAX_PNG_SIDE, MAX_ROWS};
use crate::session::built_in;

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
    let bytes = arguments.input.content(notices, bytes::read)?;
    let input = arguments.input.with_text(&bytes);
    let screen = console::screen();
    let room = match arguments.png {
        Some(_) => PictureRoom { rows: MAX_PNG_SIDE, columns: MAX_PNG_SIDE },
        None => PictureRoom { rows: MAX_ROWS, columns: screen.columns },
    };
    let (drawing, caption) = built_in::draw(&input, arguments.case, room, notices)?;
    match &arguments.png {
        Some(path) => std::fs::write(path, picture::png(&drawing)?)
            .with_context(|| format!("cannot write {}", printable_path(path)))?,
        None => console::styled(&screen.show(&drawing))?,
    }
    console::styled(&format!("{caption}\n"))?;
    Ok(Exit::Held)
}
