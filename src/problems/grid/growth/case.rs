//! A colony as one bit plane and a number of steps.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use crate::base::cores::Cores;
use crate::problems::grid::Case;
use crate::problems::grid::format::pack::{Alphabet, Classified, pack};
use crate::problems::grid::format::{Block, clean};
use crate::problems::grid::storage::{Plane, Point, Size};

#[derive(Default)]
pub struct Colony {
    pub alive: Plane,
    pub steps: usize,
}

impl Colony {
    /// The grid with all the room that it can grow into.
    pub fn canvas(&self) -> Size {
        self.size().with_margin(self.steps)
    }

    /// Why a search with 32-bit flat indices cannot cover the canvas, if it cannot.
    pub fn canvas_objection(&self) -> Option<String> {
        let is_too_large = Plane::words_for(self.canvas()) > u32::MAX as usize / 64;
        is_too_large.then(|| format!("cannot index a canvas of {} in 32 bits", self.canvas()))
    }

    /// No two successive fronts of the first `steps` steps have more cells than this between them.
    pub fn widest_fronts(&self, steps: usize) -> usize {
        let canvas = self.size().with_margin(steps);
        let rectangle_and_rings = self.size().cells() + 4 * (canvas.height + canvas.width);
        let diamonds = (self.alive.count() as usize).saturating_mul(8 * steps + 1);
        rectangle_and_rings.min(diamonds)
    }
}

impl Alphabet<1> for Colony {
    #[inline(always)]
    fn classify<S: Simd>(cells: u8x64<S>) -> Classified<1> {
        let alive = cells.simd_eq(b'o');
        let legal = alive | cells.simd_eq(b'.');
        Classified { words: [alive.to_bitmask()], legal: legal.to_bitmask() }
    }
}

impl Case for Colony {
    fn load(&mut self, block: &Block, cores: Cores) -> bool {
        let Some(steps) = clean::number(block.footer) else { return false };
        self.steps = steps as usize;
        pack::<Self, 1>(block, [&mut self.alive], cores)
    }

    #[inline(always)]
    fn size(&self) -> Size {
        self.alive.size()
    }

    fn character(&self, point: Point) -> u8 {
        if self.alive.get(point) { b'o' } else { b'.' }
    }

    fn footer(&self) -> String {
        self.steps.to_string()
    }
}
