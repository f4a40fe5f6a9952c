//! The well-known solution: a queue of row, column and time, on a canvas with a margin of K.
//!
//! For the judge's largest case, that canvas is the familiar array of about 3100 by 3100.

use crate::base::cores::Cores;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::storage::{Grid, Point, Queue, scratch};
use crate::problems::grid::{Algorithm, BuiltIn};

pub const VARIANT: BuiltIn = BuiltIn::new::<Canvas>(
    "canvas",
    "a queue of (row, column, time) on a canvas with a margin of K",
);

/// The queue holds a row, a column and a time for each cell.
const NUMBERS_IN_BIRTH: usize = 3;

#[derive(Default)]
struct Canvas {
    alive: Grid<bool>,
    queue: Vec<u32>,
}

fn queue_capacity(colony: &Colony) -> usize {
    colony.widest_fronts(colony.steps).saturating_mul(NUMBERS_IN_BIRTH)
}

impl Algorithm for Canvas {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        let alive = &mut self.alive;
        alive.reset(colony.canvas(), false);
        let queue = &mut Queue::new(&mut self.queue, queue_capacity(colony));

        let margin = colony.steps;
        for (y, x) in colony.alive.ones() {
            revive(alive, queue, (y + margin, x + margin), 0);
        }
        let mut count = 0;
        while let (Some(row), Some(column), Some(time)) = (queue.pop(), queue.pop(), queue.pop()) {
            count += 1;
            if time < margin {
                revive(alive, queue, (row - 1, column), time + 1);
                revive(alive, queue, (row + 1, column), time + 1);
                revive(alive, queue, (row, column - 1), time + 1);
                revive(alive, queue, (row, column + 1), time + 1);
            }
        }
        count
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        scratch::bytes::<bool>(colony.canvas().cells()) + Queue::bytes_for(queue_capacity(colony))
    }
}

#[inline(always)]
fn revive(alive: &mut Grid<bool>, queue: &mut Queue, (row, column): Point, time: usize) {
    if !alive[(row, column)] {
        alive[(row, column)] = true;
        queue.push(row);
        queue.push(column);
        queue.push(time);
    }
}
