//! The well-known solution: a queue of row, column and time, on a canvas with a margin of K.
//!
//! For the judge's largest case, that canvas is the familiar array of about 3100 by 3100.

use std::collections::VecDeque;

use crate::base::cores::Cores;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::storage::{Grid, scratch};
use crate::problems::grid::{Algorithm, BuiltIn};

pub const VARIANT: BuiltIn = BuiltIn::new::<BitCanvas>(
    "canvas",
    "a queue of (row, column, time) on a canvas with a margin of K",
);

#[derive(Default)]
struct BitCanvas {
    alive: Grid<bool>,
    queue: VecDeque<Birth>,
}

struct Birth {
    row: u32,
    column: u32,
    time: u32,
}

impl Algorithm for BitCanvas {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        self.alive.reset(colony.canvas(), false);
        let mut buffer = Vec::from(std::mem::take(&mut self.queue));
        scratch::emptied(&mut buffer, colony.widest_fronts(colony.steps));
        self.queue = buffer.into();

        let margin = colony.steps as u32;
        for (y, x) in colony.alive.ones() {
            self.revive(y as u32 + margin, x as u32 + margin, 0);
        }
        let mut count = 0;
        while let Some(Birth { row, column, time }) = self.queue.pop_front() {
            count += 1;
            if time < margin {
                self.revive(row - 1, column, time + 1);
                self.revive(row + 1, column, time + 1);
                self.revive(row, column - 1, time + 1);
                self.revive(row, column + 1, time + 1);
            }
        }
        count
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        scratch::bytes::<bool>(colony.canvas().cells())
            + scratch::bytes::<Birth>(colony.widest_fronts(colony.steps))
    }
}

impl BitCanvas {
    #[inline(always)]
    fn revive(&mut self, row: u32, column: u32, time: u32) {
        let alive = &mut self.alive[(row as usize, column as usize)];
        if !*alive {
            *alive = true;
            self.queue.push_back(Birth { row, column, time });
        }
    }
}
