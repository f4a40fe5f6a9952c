//! A tile is one word: byte `y` is its row `y`, and the lowest bit of a byte is the leftmost cell.
//!
//! Eight tiles side by side make a block, which is one word of a plane in eight rows. The same
//! operations serve one tile and a vector of them.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x8};

pub const TOP: u64 = 0xff;
pub const LEFT: u64 = 0x0101_0101_0101_0101;
pub const RIGHT: u64 = LEFT << 7;

pub trait FloorTile:
    Copy
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The cells, and their neighbours in the same tile.
    #[inline(always)]
    fn spread(self) -> Self {
        (self << 8 | self >> 8) | ((self << 1) & !LEFT | (self >> 1) & !RIGHT) | self
    }

    /// The cells' neighbours in the tile above.
    #[inline(always)]
    fn spill_up(self) -> Self {
        self << 56
    }

    #[inline(always)]
    fn spill_down(self) -> Self {
        self >> 56
    }

    #[inline(always)]
    fn spill_left(self) -> Self {
        (self << 7) & RIGHT
    }

    #[inline(always)]
    fn spill_right(self) -> Self {
        (self >> 7) & LEFT
    }
}

impl FloorTile for u64 {}
impl<S: Simd> FloorTile for u64x8<S> {}

/// Everything in `dry` that is joined to `wet`.
#[inline(always)]
pub fn fill(wet: u64, dry: u64) -> u64 {
    let mut wet = run_straight(wet, dry);
    loop {
        let next = wet.spread() & dry;
        if next == wet {
            return wet;
        }
        wet = next.spread() & dry;
    }
}

/// `wet`, and the cells in a straight line from its cells on one edge. A corridor is entered by one, and
/// the processor can guess which from the visit before.
#[inline(always)]
fn run_straight(wet: u64, dry: u64) -> u64 {
    let open_while = |step: fn(u64, u32) -> u64| step(step(step(dry, 1), 2), 4);
    let lines = if wet & TOP != 0 {
        ((wet & TOP) * LEFT) & open_while(|open, reach| open & !(!open << (8 * reach)))
    } else if wet >> 56 != 0 {
        ((wet >> 56) * LEFT) & open_while(|open, reach| open & !(!open >> (8 * reach)))
    } else if wet & LEFT != 0 {
        ((wet & LEFT) * TOP) & (((dry & !RIGHT) + LEFT) ^ (dry & !RIGHT)) & dry
    } else {
        let open = open_while(|open, reach| open & (open >> reach | !(LEFT * (0xff >> reach))));
        ((wet >> 7 & LEFT) * TOP) & open
    };
    wet | lines
}

/// As `fill`, for several vectors of tiles. Their steps overlap, and one branch serves them all.
#[inline(always)]
pub fn fill_many<S: Simd, const N: usize>(
    mut wet: [u64x8<S>; N],
    dry: [u64x8<S>; N],
) -> [u64x8<S>; N] {
    loop {
        let mut changed = u64x8::splat(dry[0].simd, 0);
        for vector in 0..N {
            let mut before = wet[vector];
            for _ in 0..3 {
                before = before.spread() & dry[vector];
            }
            wet[vector] = before.spread() & dry[vector];
            changed |= wet[vector] ^ before;
        }
        if changed.simd_eq(0).all_true() {
            return wet;
        }
    }
}
