//! The rules, written out: at each step, the dead neighbours of the newest cells come alive.
//!
//! No canvas holds a billion steps. But once the colony has filled its own rectangle it is one
//! eight-sided ring that moves outwards, and each step adds four cells more than the step before.
//! Steps past that point, and past any that the judge asks for, are added up by this rule.

use super::case::Colony;
use crate::base::cores::Cores;
use crate::problems::grid::storage::{Grid, scratch};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Reference>("reference", "the rules, written out plainly");

const ALWAYS_PLAYED: usize = 1500;

#[derive(Default)]
struct Reference {
    alive: Grid<bool>,
    newest: Vec<CanvasPoint>,
    older: Vec<CanvasPoint>,
}

/// A row and a column, in half the memory of a `Point`.
type CanvasPoint = (u32, u32);

fn steps_to_play(colony: &Colony) -> usize {
    colony.steps.min(ALWAYS_PLAYED.max(colony.size().height + colony.size().width))
}

impl Algorithm for Reference {
    type Case = Colony;

    fn solve(&mut self, colony: &Colony, _: Cores) -> u64 {
        let played = steps_to_play(colony);
        let canvas = colony.size().with_margin(played);
        self.alive.reset(canvas, false);
        let widest = colony.widest_fronts(played);
        scratch::emptied(&mut self.newest, widest);
        scratch::emptied(&mut self.older, widest);
        for (y, x) in colony.alive.ones() {
            self.alive[(y + played, x + played)] = true;
            self.newest.push(((y + played) as u32, (x + played) as u32));
        }

        let mut count = self.newest.len() as u64;
        for _ in 0..played {
            self.older.clear();
            self.older.append(&mut self.newest);
            for &(y, x) in &self.older {
                for child in canvas.neighbours((y as usize, x as usize)) {
                    if !self.alive[child] {
                        self.alive[child] = true;
                        self.newest.push((child.0 as u32, child.1 as u32));
                    }
                }
            }
            count += self.newest.len() as u64;
        }

        let ring = self.newest.len() as u64;
        let rest = (colony.steps - played) as u64;
        if ring == 0 { count } else { count + rest * ring + 4 * (rest * (rest + 1) / 2) }
    }

    fn scratch_bytes(colony: &Colony) -> u64 {
        let played = steps_to_play(colony);
        scratch::bytes::<bool>(colony.size().with_margin(played).cells())
            + 2 * scratch::bytes::<CanvasPoint>(colony.widest_fronts(played))
    }
}
