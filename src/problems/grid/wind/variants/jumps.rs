//! Jumps from object to object, and marks whole stretches.
//!
//! A row of bits finds the next object 64 cells at a time, and a transposed copy does the same for
//! columns. Rays advance in waves of one heading, so no turn is a branch. What is marked is the gap
//! that wind crosses between two cells. Only a ray's twin, coming the other way, shares its gaps,
//! so a ray ends at the first marked one, and each path is followed once.

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::storage::{Plane, Size, SmallPoint, ZipInline, bits, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::Heading;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<Jumps>("jumps", "jumps from object to object along row and column bitsets");

/// With fewer sources than this, clearing another core's marks costs more than the core saves.
const SOURCES_FOR_EACH_CORE: usize = 256;
/// Sources blow in groups of this many, which keeps the waves small.
const GROUP: usize = 1024;
/// The wave of the rays that have ended, after those of the four headings.
const ENDED: usize = 4;

#[derive(Default)]
pub struct Jumps {
    /// What stops horizontal wind, by rows; and vertical wind, by columns.
    stops: Lines,
    workers: Vec<Worker>,
    sources: Vec<SmallPoint>,
}

#[derive(Default)]
struct Lines {
    rows: Plane,
    columns: Plane,
}

#[derive(Default)]
struct Worker {
    /// Bit `i` of a line is the gap between its cells `i` and `i + 1`.
    crossed: Lines,
    /// For each heading, the cells that rays are about to leave; and then the rays that ended.
    waves: [Vec<SmallPoint>; 5],
}

impl Lines {
    fn reset(&mut self, size: Size) {
        self.rows.reset(size);
        self.columns.reset(size.transposed());
    }
}

impl Algorithm for Jumps {
    type Case = Room;

    fn solve(&mut self, room: &Room, cores: Cores) -> u64 {
        vectorized!(_ => self.find_stops(room));
        room.list_sources(&mut self.sources);
        let share = cores.share(self.sources.len()).max(SOURCES_FOR_EACH_CORE);
        let busy = self.sources.len().div_ceil(share);
        if self.workers.len() < busy {
            self.workers.reserve_exact(busy - self.workers.len());
            self.workers.resize_with(busy, Worker::default);
        }
        cores.for_each(
            self.sources.chunks(share).zip_inline(&mut self.workers),
            |(sources, worker)| {
                vectorized!(_ => worker.blow(room, &self.stops, sources));
            },
        );

        let Some((Worker { crossed: first, .. }, others)) = self.workers[..busy].split_first_mut()
        else {
            return 0;
        };
        for other in others {
            first.rows.add(&other.crossed.rows);
            first.columns.add(&other.crossed.columns);
        }
        vectorized!(_ => {
            gaps_to_cells(&mut first.rows);
            gaps_to_cells(&mut first.columns);
        });
        first.rows.add_transposed(&first.columns);
        first.rows.count()
    }

    fn scratch_bytes(room: &Room) -> u64 {
        let lines = Plane::bytes_for(room.size()) + Plane::bytes_for(room.size().transposed());
        let sources = room.source_count();
        let waves = (ENDED + 1) * 4 * sources.min(GROUP);
        2 * lines + scratch::bytes::<Worker>(1) + scratch::bytes::<SmallPoint>(sources + waves)
    }
}

impl Jumps {
    #[inline(always)]
    fn find_stops(&mut self, room: &Room) {
        let Lines { rows, columns } = &mut self.stops;
        rows.reshape(room.size());
        columns.reset(room.size().transposed());
        for (word, objects) in rows.words_mut().iter_mut().zip_inline(room.words().iter()) {
            *word = objects.stop_vertical();
        }
        columns.add_transposed(rows);
        for (word, objects) in rows.words_mut().iter_mut().zip_inline(room.words().iter()) {
            *word = objects.stop_horizontal();
        }
    }
}

impl Worker {
    #[inline(always)]
    fn blow(&mut self, room: &Room, stops: &Lines, sources: &[SmallPoint]) {
        self.crossed.reset(room.size());
        for wave in &mut self.waves {
            scratch::emptied(wave, 4 * sources.len().min(GROUP));
        }
        for group in sources.chunks(GROUP) {
            for wave in &mut self.waves[..ENDED] {
                wave.extend(group);
            }
            while self.waves[..ENDED].iter().any(|wave| !wave.is_empty()) {
                // Written out, so that each call is compiled for its own heading.
                self.advance(room, stops, Heading::Up);
                self.advance(room, stops, Heading::Left);
                self.advance(room, stops, Heading::Down);
                self.advance(room, stops, Heading::Right);
                self.waves[ENDED].clear();
            }
        }
    }

    /// Takes each ray of one heading to its next object.
    #[inline(always)]
    fn advance(&mut self, room: &Room, stops: &Lines, heading: Heading) {
        let mut wave = std::mem::take(&mut self.waves[heading as usize]);
        let crossed = &mut self.crossed;
        for (y, x) in wave.iter().map(|ray| ray.point()) {
            let stop = match heading {
                Heading::Up => {
                    jump_back(stops.columns.row(x), y, crossed.columns.row_mut(x)).map(|y| (y, x))
                }
                Heading::Left => {
                    jump_back(stops.rows.row(y), x, crossed.rows.row_mut(y)).map(|x| (y, x))
                }
                Heading::Down => {
                    jump_on(stops.columns.row(x), y, crossed.columns.row_mut(x)).map(|y| (y, x))
                }
                Heading::Right => {
                    jump_on(stops.rows.row(y), x, crossed.rows.row_mut(y)).map(|x| (y, x))
                }
            };
            if let Some((y, x)) = stop {
                let next = heading.after(room.cell((y, x))).map_or(ENDED, |next| next as usize);
                self.waves[next].push(SmallPoint::new((y, x)));
            }
        }
        wave.clear();
        self.waves[heading as usize] = wave;
    }
}

/// Marks the gaps up to the next stop after `from`, and returns it. `None` if the ray leaves,
/// or its twin has been here.
#[inline(always)]
fn jump_on(stops: &[u64], from: usize, crossed: &mut [u64]) -> Option<usize> {
    if crossed[from / 64] >> (from % 64) & 1 != 0 {
        return None;
    }
    let mut gaps = !bits::below(from % 64);
    let mut ahead = gaps << 1;
    for word in from / 64..stops.len() {
        let found = stops[word] & ahead;
        if found != 0 {
            let bit = found.trailing_zeros() as usize;
            crossed[word] |= gaps & bits::below(bit);
            return Some(word * 64 + bit);
        }
        crossed[word] |= gaps;
        gaps = u64::MAX;
        ahead = u64::MAX;
    }
    None
}

/// As `jump_on`, towards the start of the line.
#[inline(always)]
fn jump_back(stops: &[u64], from: usize, crossed: &mut [u64]) -> Option<usize> {
    let first = from.checked_sub(1)?;
    if crossed[first / 64] >> (first % 64) & 1 != 0 {
        return None;
    }
    let mut gaps = bits::below(from % 64);
    for word in (0..=from / 64).rev() {
        if let Some(bit) = (stops[word] & gaps).checked_ilog2() {
            crossed[word] |= gaps & !bits::below(bit as usize);
            return Some(word * 64 + bit as usize);
        }
        crossed[word] |= gaps;
        gaps = u64::MAX;
    }
    None
}

/// Marks the cell on the far side of each gap too, and clears what ran out into the padding.
#[inline(always)]
fn gaps_to_cells(plane: &mut Plane) {
    let stride = plane.stride();
    let padding = !bits::below(plane.size().width % 64);
    for line in plane.words_mut().chunks_exact_mut(stride) {
        let mut carry = 0;
        for word in &mut *line {
            let gaps = *word;
            *word |= gaps << 1 | carry;
            carry = gaps >> 63;
        }
        line[stride - 1] &= !padding;
    }
}
