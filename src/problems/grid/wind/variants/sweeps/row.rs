//! Takes every ray that is about to enter a row to where it leaves the row, or ends.
//!
//! A first look finds the words that a ray leaves sideways. After that the words do not depend on
//! each other, so both passes are vector code.

use fearless_simd::{Simd, u64x4};

use crate::problems::grid::storage::{Lanes, ZipInline};
use crate::problems::grid::wind::objects::{Objects, Words};

/// All slices have a word for each of the row's words, but for the two lists of exits.
pub struct SweptRow<'a> {
    pub objects: Words<'a>,
    /// The rays that come in. They are taken out of these rows.
    pub from_above: &'a mut [u64],
    pub from_below: &'a mut [u64],
    pub touched: &'a mut [u64],
    pub falling: &'a mut [u64],
    pub rising: &'a mut [u64],
    /// At `i`, the top bit says whether a ray leaves word `i` to the left. The last is zero.
    pub left_exits: &'a mut [u64],
    /// At `i + 1`, the lowest bit says whether a ray leaves word `i` to the right. The first is zero.
    pub right_exits: &'a mut [u64],
}

/// The rays in some words, before they run along the row.
struct RayWords<W> {
    objects: Objects<W>,
    sources: W,
    /// The cells that vertical rays enter.
    down: W,
    up: W,
    /// The cells that rays leave sideways.
    left: W,
    right: W,
    /// The cells that horizontal wind passes straight through.
    open: W,
}

impl SweptRow<'_> {
    /// With `SOURCES`, the row's sources blow too.
    #[inline(always)]
    pub fn cross<S: Simd, const SOURCES: bool>(&mut self, simd: S) {
        let length = self.touched.len();
        let in_vectors = length / 4 * 4;
        for at in (0..in_vectors).step_by(4) {
            self.find_exits::<S, u64x4<S>, SOURCES>(simd, at);
        }
        for at in in_vectors..length {
            self.find_exits::<S, u64, SOURCES>(simd, at);
        }
        self.pass_through_open_words();
        for at in (0..in_vectors).step_by(4) {
            self.move_rays::<S, u64x4<S>, SOURCES>(simd, at);
        }
        for at in in_vectors..length {
            self.move_rays::<S, u64, SOURCES>(simd, at);
        }
    }

    #[inline(always)]
    fn rays<S: Simd, W: Lanes<S>, const SOURCES: bool>(&self, simd: S, at: usize) -> RayWords<W> {
        let objects: Objects<W> = self.objects.lanes(simd, at);
        let sources = if SOURCES { objects.sources() } else { W::filled(simd, 0) };
        let down = W::read(simd, self.from_above, at);
        let up = W::read(simd, self.from_below, at);
        let left = sources | down & objects.slashes() | up & objects.backslashes();
        let right = sources | down & objects.backslashes() | up & objects.slashes();
        RayWords { objects, sources, down, up, left, right, open: !objects.stop_horizontal() }
    }

    #[inline(always)]
    fn find_exits<S: Simd, W: Lanes<S>, const SOURCES: bool>(&mut self, simd: S, at: usize) {
        let RayWords { left, right, open, .. } = self.rays::<S, W, SOURCES>(simd, at);
        // Only a ray from the word's first object gets out to the left. Taking one from that bit
        // sets the top bit only if there is no such ray.
        let first = left & (open ^ open.plus(W::filled(simd, 1)));
        (!first.plus(W::filled(simd, u64::MAX)) >> 63 << 63).write(self.left_exits, at);
        // A ray gets out to the right if the addition that moves it overflows.
        let path = open | right;
        ((right | path & !path.plus(right)) >> 63).write(self.right_exits, at + 1);
    }

    /// Lets rays go on through the words that have nothing to stop them. A crowded room has few.
    #[inline(always)]
    fn pass_through_open_words(&mut self) {
        let mut any_open = false;
        for objects in self.objects.iter() {
            any_open |= objects.stop_horizontal() == 0;
        }
        if !any_open {
            return;
        }
        let if_open =
            |at: usize| u64::from(self.objects.at(at).stop_horizontal() == 0).wrapping_neg();
        let length = self.touched.len();
        let mut right = 0;
        let mut left = 0;
        for (forwards, backwards) in (0..length).zip_inline((0..length).rev()) {
            right = right & if_open(forwards) | self.right_exits[forwards + 1];
            self.right_exits[forwards + 1] = right;
            left = left & if_open(backwards) | self.left_exits[backwards];
            self.left_exits[backwards] = left;
        }
    }

    #[inline(always)]
    fn move_rays<S: Simd, W: Lanes<S>, const SOURCES: bool>(&mut self, simd: S, at: usize) {
        let RayWords { objects, sources, down, up, left, right, open } =
            self.rays::<S, W, SOURCES>(simd, at);
        W::filled(simd, 0).write(self.from_above, at);
        W::filled(simd, 0).write(self.from_below, at);

        // From here on, these are the cells that horizontal rays enter. A carrying addition moves all
        // the rays to the right at once.
        let path = open | right;
        let right = path.plus(right).plus(W::read(simd, self.right_exits, at)) ^ path ^ right;
        let left = run_left::<S, W>(left >> 1 | W::read(simd, self.left_exits, at + 1), open);

        let straight = !objects.stop_vertical();
        let touched = sources | down | up | left | right;
        let falling =
            sources | down & straight | right & objects.backslashes() | left & objects.slashes();
        let rising =
            sources | up & straight | right & objects.slashes() | left & objects.backslashes();
        (W::read(simd, self.touched, at) | touched).write(self.touched, at);
        (W::read(simd, self.falling, at) | falling).write(self.falling, at);
        (W::read(simd, self.rising, at) | rising).write(self.rising, at);
    }
}

/// From the first cells that rays enter going left to all of them. No addition carries that way, so
/// the reach doubles instead.
#[inline(always)]
fn run_left<S: Simd, W: Lanes<S>>(mut entered: W, mut open: W) -> W {
    for reach in [1, 2, 4, 8, 16, 32] {
        entered = entered | (entered & open) >> reach;
        open = open & open << reach;
    }
    entered
}
