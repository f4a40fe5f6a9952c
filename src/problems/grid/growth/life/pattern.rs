//! A Life pattern while it is being read.

use std::ops::Range;

use crate::base::reading::Fault;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};

/// The live stretches are gathered before any grid is made, so that a huge run length in a small
/// file cannot claim memory.
#[derive(Default)]
pub struct LifePattern {
    size: Size,
    alive: Vec<Stretch>,
}

struct Stretch {
    row: usize,
    columns: Range<usize>,
}

impl LifePattern {
    pub fn is_empty(&self) -> bool {
        self.size.cells() == 0
    }

    /// Grows the pattern to hold this many rows and columns, or names the limit that forbids it.
    pub fn cover(&mut self, height: u64, width: u64) -> Result<(), String> {
        let height = height.max(self.size.height as u64).max(1);
        let width = width.max(self.size.width as u64).max(1);
        self.size = Size::checked(height, width)?;
        Ok(())
    }

    /// Makes some cells of a row alive. The pattern must cover them.
    pub fn add(&mut self, row: usize, columns: Range<usize>) {
        self.alive.push(Stretch { row, columns });
    }

    pub fn into_draft(self, text: &str, steps: Option<u64>) -> Result<Draft, Fault> {
        let Some(steps) = steps else {
            let message = "a Life pattern has no number of steps, K";
            return Err(Fault::at(text, text, message, "--steps K expected with it"));
        };
        let mut cells = Grid::filled(self.size, b'.');
        for Stretch { row, columns } in self.alive {
            cells.cells_mut()[row * self.size.width..][columns].fill(b'o');
        }
        Ok(Draft { cells, footer: steps.to_string() })
    }
}
