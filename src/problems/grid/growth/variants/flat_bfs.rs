//! Breadth-first search on packed bits.
//!
//! The canvas has a margin of K and one bit a cell, a cell is one flat index, and the queue is
//! allocated once. Each step takes from the queue exactly the cells that the last step added.

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::growth::case::Colony;
use crate::problems::grid::storage::{Plane, Queue, bits};
use crate::problems::grid::{Algorithm, BuiltIn};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<FlatBfs>("flat-bfs", "breadth-first search on a bitset, with flat indices");

#[derive(Default)]
struct FlatBfs {
    canvas: Plane,
    queue: Vec<u32>,
}

impl Algorithm for FlatBfs {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        self.canvas.reset(colony.canvas());
        vectorized!(_ => self.search(colony))
    }

    fn objection(colony: &Colony) -> Option<String> {
        colony.canvas_objection()
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        Plane::bytes_for(colony.canvas())
            .saturating_add(Queue::bytes_for(colony.widest_fronts(colony.steps)))
    }
}

impl FlatBfs {
    #[inline(always)]
    fn search(&mut self, colony: &Colony) -> u64 {
        let pitch = self.canvas.pitch();
        let alive = self.canvas.words_mut();
        let mut queue = Queue::new(&mut self.queue, colony.widest_fronts(colony.steps));
        colony.alive.each_index(
            #[inline(always)]
            |index| {
                let (y, x) = colony.alive.point(index);
                let at = (y + colony.steps) * pitch + x + colony.steps;
                bits::set(alive, at);
                queue.push(at);
            },
        );

        let mut count = queue.waiting();
        for _ in 0..colony.steps {
            for _ in 0..queue.waiting() {
                let Some(at) = queue.pop() else { break };
                // A front is regular, so these branches are well predicted.
                for next in [at - 1, at + 1, at - pitch, at + pitch] {
                    if !bits::get(alive, next) {
                        bits::set(alive, next);
                        queue.push(next);
                    }
                }
            }
            count += queue.waiting();
        }
        count as u64
    }
}
