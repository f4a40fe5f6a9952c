//! Cuts a building into regions of 64 by 64 cells, and labels each as if every door were open.
//!
//! A piece is the cells of a region that are then joined. All that is kept of it is its letters and its
//! ports, which are the cells where one can step into another region.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::floor::wear_away;
use super::labels::{Bands, Labels, RunsEnd};
use crate::base::cores::Cores;
use crate::base::locks::lock;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::Keyring;
use crate::problems::grid::storage::{Forest, Plane, Point, Size, ZipInline, bits, scratch};

/// A region is one word wide, and as high.
pub const SIDE: usize = 64;
const PORTS: usize = 4 * SIDE;

/// An edge of a region. Opposite ones differ in their lowest bit.
pub const TOP: usize = 0;
pub const BOTTOM: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;

/// Ports are numbered by region, then by edge, then along it. Not every number is a port.
#[derive(Default)]
pub struct Pieces {
    /// A bit for each port.
    pub ports: Vec<u64>,
    /// For each port, the letters of all doors and keys in its piece.
    pub letters: Vec<Keyring>,
    /// The ports of a piece make a ring. For each, this is the next, numbered within the region.
    pub next: Vec<u8>,
    surveyors: Vec<Surveyor>,
}

/// One core's scratch, for one row of regions at a time.
#[derive(Default)]
struct Surveyor {
    floor: Plane,
    bands: Bands,
    parents: Vec<u32>,
    letters_of_runs: Vec<u32>,
    /// For each root, one more than the number of its first port, or 0.
    first_ports: Vec<u16>,
}

/// The part of [`Pieces`] for one row of regions.
struct RegionRow<'a> {
    rows: Range<usize>,
    ports: &'a mut [u64],
    letters: &'a mut [Keyring],
    next: &'a mut [u8],
}

#[inline(always)]
pub fn port_number(region: usize, edge: usize, offset: usize) -> usize {
    region * PORTS + edge * SIDE + offset
}

/// The region and the edge of a port, and its cell within the region.
#[inline(always)]
pub fn port_place(port: usize) -> (usize, usize, Point) {
    let (edge, offset) = (port / SIDE % 4, port % SIDE);
    let across = edge % 2 * (SIDE - 1);
    (port / PORTS, edge, if edge < LEFT { (across, offset) } else { (offset, across) })
}

pub fn port_numbers(size: Size) -> usize {
    size.height.div_ceil(SIDE) * Plane::stride_for(size.width) * PORTS
}

/// The cells of a word that are no walls.
#[inline(always)]
pub fn unwalled(building: &Building, word: usize) -> u64 {
    building.open.words()[word] | building.letters.words()[word]
}

impl Pieces {
    pub fn bytes_for(size: Size) -> u64 {
        let numbers = port_numbers(size);
        let strip = Size::new(SIDE, size.width);
        let max_runs = 1 + strip.cells() / 2;
        scratch::bytes::<u64>(numbers / 64)
            + scratch::bytes::<Keyring>(numbers)
            + scratch::bytes::<u8>(numbers)
            + scratch::bytes::<Surveyor>(1)
            + Plane::bytes_for(strip)
            + Bands::bytes_for(strip)
            + scratch::bytes::<u32>(2 * (max_runs + SIDE))
            + scratch::bytes::<u16>(max_runs)
    }

    /// The building must have a letter somewhere.
    pub fn survey(&mut self, building: &Building, cores: Cores) {
        let size = building.size();
        let numbers = port_numbers(size);
        let in_row = building.open.stride() * PORTS;
        let ports = scratch::dirty(&mut self.ports, numbers / 64).chunks_mut(in_row / 64);
        let letters = scratch::dirty(&mut self.letters, numbers).chunks_mut(in_row);
        let next = scratch::dirty(&mut self.next, numbers).chunks_mut(in_row);
        let parts = ports.zip(letters).zip(next).enumerate();
        let parts = Mutex::new(parts.map(|(rank, ((ports, letters), next))| {
            let rows = rank * SIDE..size.height.min((rank + 1) * SIDE);
            RegionRow { rows, ports, letters, next }
        }));
        self.surveyors.reserve_exact(cores.count().saturating_sub(self.surveyors.len()));
        self.surveyors.resize_with(cores.count(), Surveyor::default);
        cores.for_each(self.surveyors.iter_mut(), |surveyor| {
            for part in std::iter::from_fn(|| lock(&parts).next()) {
                vectorized!(simd => surveyor.survey(simd, building, part));
            }
        });
    }
}

impl Surveyor {
    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S, building: &Building, part: RegionRow) {
        let width = building.size().width;
        let first_word = part.rows.start * building.open.stride();
        self.floor.reshape(Size::new(part.rows.len(), width));
        let open = building.open.words()[first_word..].iter();
        let words = open.zip_inline(&building.letters.words()[first_word..]);
        for (floor, (open, letters)) in self.floor.words_mut().iter_mut().zip_inline(words) {
            *floor = open | letters;
        }
        wear_away(self.floor.words_mut(), width);

        let nodes = 1 + self.bands.find_runs(&self.floor, RunsEnd::WithTheWord);
        let forest = Forest::new(&mut self.parents, nodes);
        let labels = Labels { floor: &self.floor, bands: &self.bands, forest };
        labels.join_bands(0..part.rows.len().div_ceil(2));
        let letters = scratch::zeroed(&mut self.letters_of_runs, nodes + SIDE);
        find_letters(simd, building, first_word, labels, letters);
        forest.gather(letters);
        part.link_ports(building, labels, letters, scratch::zeroed(&mut self.first_ports, nodes));
    }
}

/// Notes the letters of each run, with bit 1 for `a`. Bit 0 means nothing.
#[inline(always)]
fn find_letters<S: Simd>(
    simd: S,
    building: &Building,
    first_word: usize,
    labels: Labels,
    of_runs: &mut [u32],
) {
    let stride = labels.floor.stride();
    for band in 0..labels.floor.size().height.div_ceil(2) {
        for (column, word) in labels.band(band).enumerate() {
            let top = first_word + 2 * band * stride + column;
            let mut of_columns = [0; SIDE];
            for word in [top, top + stride] {
                let Some(&cells) = building.letters.words().get(word) else { break };
                let names = u8x64::load_array_ref(simd, building.names.of_word(word));
                let codes = (names & bits::to_bytes(simd, cells, 31)).to_array();
                for x in 0..SIDE {
                    of_columns[x] |= 1u32.wrapping_shl(codes[x].into());
                }
            }
            // No column before the first start is open, so the last word's run gains nothing.
            let of_runs = &mut of_runs[word.runs_before as usize..][..SIDE + 1];
            let mut rank = 0;
            let mut letters = of_runs[0];
            for (x, &of_column) in of_columns.iter().enumerate() {
                let starts = (word.starts >> x & 1) as u32;
                rank += starts as usize;
                letters = letters & starts.wrapping_sub(1) | of_column;
                of_runs[rank] = letters;
            }
        }
    }
}

impl RegionRow<'_> {
    #[inline(always)]
    fn link_ports(
        self,
        building: &Building,
        labels: Labels,
        letters_of_roots: &[u32],
        first_ports: &mut [u16],
    ) {
        let stride = building.open.stride();
        for region in 0..stride {
            let ports = self.find_ports(building, labels.floor, region);
            self.ports[4 * region..][..4].copy_from_slice(&ports);
            let letters = &mut self.letters[region * PORTS..][..PORTS];
            let next = &mut self.next[region * PORTS..][..PORTS];
            for (edge, &cells) in ports.iter().enumerate() {
                for offset in bits::ones(cells) {
                    let port = port_number(0, edge, offset);
                    let (_, _, (y, x)) = port_place(port);
                    let root = labels.forest.root(labels.run_at((y, region * SIDE + x)));
                    letters[port] = letters_of_roots[root as usize] >> 1;
                    let first = &mut first_ports[root as usize];
                    *first = std::hint::select_unpredictable(*first == 0, port as u16 + 1, *first);
                    next[port] = port as u8;
                    next.swap(port, usize::from(*first) - 1);
                }
            }
        }
    }

    /// For each edge, the cells that face a cell of another region. Neither may be a wall.
    #[inline(always)]
    fn find_ports(&self, building: &Building, floor: &Plane, region: usize) -> [u64; 4] {
        let stride = floor.stride();
        let seam_above = |y: usize| {
            let word = y * stride + region;
            let is_inner = y > 0 && y < building.size().height;
            if is_inner { unwalled(building, word - stride) & unwalled(building, word) } else { 0 }
        };
        let seam_before = |region: usize| {
            let mut cells = 0;
            if region > 0 && region < stride {
                for (y, row) in floor.words().chunks_exact(stride).enumerate() {
                    cells |= (row[region - 1] >> 63 & row[region]) << y;
                }
            }
            cells
        };
        let Range { start, end } = self.rows;
        [seam_above(start), seam_above(end), seam_before(region), seam_before(region + 1)]
    }
}
