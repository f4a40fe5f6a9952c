//! The search of `flat-bfs` with a byte for each cell.
//!
//! Testing and marking a cell need no shifts, but the canvas is eight times as large.

use crate::base::cores::Cores;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::storage::{Queue, scratch};
use crate::problems::grid::{Algorithm, BuiltIn};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<ByteBfs>("byte-bfs", "breadth-first search with a byte for each cell");

#[derive(Default)]
struct ByteBfs {
    canvas: Vec<bool>,
    queue: Vec<u32>,
}

impl Algorithm for ByteBfs {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        let pitch = colony.canvas().width;
        let alive = scratch::zeroed(&mut self.canvas, colony.canvas().cells());
        let mut queue = Queue::new(&mut self.queue, colony.widest_fronts(colony.steps));
        colony.alive.each_index(|index| {
            let (y, x) = colony.alive.point(index);
            let at = (y + colony.steps) * pitch + x + colony.steps;
            alive[at] = true;
            queue.push(at);
        });

        let mut count = queue.waiting();
        for _ in 0..colony.steps {
            for _ in 0..queue.waiting() {
                let Some(at) = queue.pop() else { break };
                for next in [at - 1, at + 1, at - pitch, at + pitch] {
                    if !alive[next] {
                        alive[next] = true;
                        queue.push(next);
                    }
                }
            }
            count += queue.waiting();
        }
        count as u64
    }

    fn objection(colony: &Colony) -> Option<String> {
        colony.canvas_objection()
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        scratch::bytes::<bool>(colony.canvas().cells())
            + Queue::bytes_for(colony.widest_fronts(colony.steps))
    }
}
