//! Advances eight rays in turn, so that their cache misses overlap.
//!
//! Where nearly every cell is a mirror there is nothing to jump over, and no turn can be predicted.
//! So a cell is a byte, a ray is one word, and a step is a load, a table look-up and an addition.
//! A ray that ends at a source notes there that its twin need not be sent. Cores share the grid:
//! a race can only lose such a note, and then the twin marks the same cells again.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::base::sys::atomic::share_u8;
use crate::problems::grid::storage::{Plane, Size, SmallPoint, ZipInline, bits, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::{Heading, RoomCell};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Lockstep>("lockstep", "eight rays at a time on a byte grid, without branches");

const LANES: usize = 8;
/// The low bits of a byte are a [`RoomCell`] number, or `OUTSIDE`.
const KIND: u8 = 7;
const OUTSIDE: u8 = 6;
const TOUCHED: u8 = 0x80;
/// On a source, shifted by a heading: that ray has been followed from its other end.
const SENT: u8 = 8;

#[derive(Default)]
struct Lockstep {
    cells: Vec<u8>,
    sources: Vec<SmallPoint>,
}

impl Algorithm for Lockstep {
    type Case = Room;

    fn solve(&mut self, room: &Room, cores: Cores) -> u64 {
        let height = room.size().height;
        let pitch = pitch_for(room.size());
        let cells = scratch::dirty(&mut self.cells, (height + 2) * pitch);
        cells[..pitch].fill(OUTSIDE);
        cells[(height + 1) * pitch..].fill(OUTSIDE);
        let rows = cores.share(height);
        let inside = pitch..(height + 1) * pitch;
        cores.for_each(
            cells[inside.clone()].chunks_mut(rows * pitch).enumerate(),
            |(part, cells)| {
                vectorized!(simd => unpack(simd, room, part * rows, cells, pitch));
            },
        );

        room.list_sources(&mut self.sources);
        let tracer = LockstepTracer::new(share_u8(cells), pitch);
        cores.for_each(self.sources.chunks(cores.share(self.sources.len())), |sources| {
            tracer.blow(sources)
        });

        cores.sum(
            cells[inside].chunks(rows * pitch),
            |cells| vectorized!(simd => count_touched(simd, cells)),
        )
    }

    fn scratch_bytes(room: &Room) -> u64 {
        scratch::bytes::<u8>((room.size().height + 2) * pitch_for(room.size()))
            + scratch::bytes::<SmallPoint>(room.source_count())
    }
}

/// An odd number of cache lines keeps the cells of a column out of each other's cache set.
fn pitch_for(size: Size) -> usize {
    64 * (Plane::stride_for(size.width) | 1)
}

/// Writes a byte for each cell of the rows from `first` on.
#[inline(always)]
fn unpack<S: Simd>(simd: S, room: &Room, first: usize, cells: &mut [u8], pitch: usize) {
    for (y, row) in (first..).zip_inline(cells.chunks_exact_mut(pitch)) {
        for (bytes, objects) in row.chunks_exact_mut(64).zip_inline(room.row(y).iter()) {
            let kinds = objects.numbers(simd, 0);
            kinds.simd_eq(RoomCell::Source as u8).select(kinds | TOUCHED, kinds).store_slice(bytes);
        }
        row[room.size().width..].fill(OUTSIDE);
    }
}

#[inline(always)]
fn count_touched<S: Simd>(simd: S, cells: &[u8]) -> u64 {
    let mut total = 0;
    for bytes in cells.chunks_exact(64) {
        total += bits::count(&[u8x64::from_slice(simd, bytes).simd_ge(TOUCHED).to_bitmask()]);
    }
    total
}

/// The cell that a ray is about to enter, times 256, plus its heading, times 8.
type PackedRay = u64;

struct LockstepTracer<'a> {
    cells: &'a [AtomicU8],
    pitch: usize,
    /// By heading, times 8, plus kind: what to add to a ray, or 0 if it ends.
    moves: [PackedRay; 256],
}

impl<'a> LockstepTracer<'a> {
    fn new(cells: &'a [AtomicU8], pitch: usize) -> Self {
        let mut tracer = Self { cells, pitch, moves: [0; 256] };
        for heading in Heading::ALL {
            for kind in 0..usize::from(OUTSIDE) {
                let before = 8 * heading as usize;
                if let Some(next) = heading.after(RoomCell::numbered(kind)) {
                    tracer.moves[before + kind] =
                        tracer.leaving(0, next).wrapping_sub(before as PackedRay);
                }
            }
        }
        tracer
    }

    fn leaving(&self, cell: usize, heading: Heading) -> PackedRay {
        (cell.wrapping_add_signed(heading.offset(self.pitch)) as PackedRay) << 8
            | (8 * heading as PackedRay)
    }

    /// The rays of `sources`, but for those that have been followed from the other end by the time
    /// that they come up. The rays of one source come far apart, so that a loop is seldom run both
    /// ways at once.
    fn unsent_rays(&self, sources: &[SmallPoint]) -> impl Iterator<Item = PackedRay> {
        let waves =
            sources.chunks(64).flat_map(|group| Heading::ALL.map(|heading| (group, heading)));
        waves.flat_map(move |(group, heading)| {
            group.iter().filter_map(move |source| {
                let (y, x) = source.point();
                let cell = (y + 1) * self.pitch + x;
                let is_sent = self.cells[cell].load(Relaxed) & SENT << heading as u8 != 0;
                (!is_sent).then(|| self.leaving(cell, heading))
            })
        })
    }

    fn blow(&self, sources: &[SmallPoint]) {
        let mut rays = self.unsent_rays(sources);
        let mut lanes = [0; LANES];
        let mut busy = 0;
        for ray in rays.by_ref().take(LANES) {
            lanes[busy] = ray;
            busy += 1;
        }
        while busy > 0 {
            // With all lanes busy their number is a constant, and the loop is unrolled.
            let ended = if busy == LANES {
                self.advance(&mut lanes)
            } else {
                self.advance(&mut lanes[..busy])
            };
            self.cancel_twin(lanes[ended]);
            if let Some(ray) = rays.next() {
                lanes[ended] = ray;
            } else {
                busy -= 1;
                lanes[ended] = lanes[busy];
            }
        }
    }

    /// Steps all rays until one ends, and returns its lane.
    #[inline(always)]
    fn advance(&self, lanes: &mut [PackedRay]) -> usize {
        let cells = self.cells;
        let moves = &self.moves;
        loop {
            for (lane, ray) in lanes.iter_mut().enumerate() {
                let cell = &cells[(*ray >> 8) as usize];
                let byte = cell.load(Relaxed);
                let step = moves[usize::from(*ray as u8 | byte & KIND)];
                if step == 0 {
                    return lane;
                }
                cell.store(byte | TOUCHED, Relaxed);
                *ray = ray.wrapping_add(step);
            }
        }
    }

    /// Marks the last cell of a ray, unless that is outside. If it is a source, its ray the other way
    /// need not be sent.
    fn cancel_twin(&self, ray: PackedRay) {
        let cell = &self.cells[(ray >> 8) as usize];
        let byte = cell.load(Relaxed);
        let back = Heading::ALL[usize::from(ray as u8 / 8)].opposite();
        if byte != OUTSIDE {
            cell.store(byte | TOUCHED | SENT << back as u8, Relaxed);
        }
    }
}
