//! A room as three bit planes, which spell each cell's [`RoomCell`] number in binary.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::objects::Words;
use super::rules::RoomCell;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::format::Block;
use crate::problems::grid::format::pack::{Alphabet, Classified, pack};
use crate::problems::grid::storage::{Plane, Point, Size, SmallPoint, bits, scratch};

#[derive(Default)]
pub struct Room {
    pub planes: [Plane; 3],
}

impl Room {
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.planes[0].stride()
    }

    #[inline(always)]
    pub fn words(&self) -> Words<'_> {
        let length = self.planes[0].words().len();
        Words([
            self.planes[0].words(),
            &self.planes[1].words()[..length],
            &self.planes[2].words()[..length],
        ])
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> Words<'_> {
        let stride = self.stride();
        Words([
            self.planes[0].row(y),
            &self.planes[1].row(y)[..stride],
            &self.planes[2].row(y)[..stride],
        ])
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> RoomCell {
        self.words().cell(self.planes[0].index(point))
    }

    /// In reading order.
    #[inline(always)]
    pub fn sources(&self) -> impl Iterator<Item = Point> {
        let indices = self.words().iter().enumerate().flat_map(|(word, objects)| {
            bits::ones(objects.sources()).map(move |bit| word * 64 + bit)
        });
        indices.map(|index| self.planes[0].point(index))
    }

    pub fn source_count(&self) -> usize {
        let mut count = 0;
        vectorized!(_ => for objects in self.words().iter() {
            count += objects.sources().count_ones() as usize;
        });
        count
    }

    /// As `sources`, but quicker when they are many.
    pub fn list_sources(&self, sources: &mut Vec<SmallPoint>) {
        scratch::emptied(sources, self.source_count());
        let words = self.words();
        let layout = &self.planes[0];
        vectorized!(_ => bits::each_index(
            layout.words().len(),
            |word| words.at(word).sources(),
            |index| sources.push(SmallPoint::new(layout.point(index))),
        ));
    }
}

impl Alphabet<3> for Room {
    #[inline(always)]
    fn classify<S: Simd>(cells: u8x64<S>) -> Classified<3> {
        let digits = cells - b'0';
        let legal = digits.simd_le(4) | digits.simd_eq(9);
        let numbers = digits.min(RoomCell::Source as u8);
        let words = [
            (numbers & 1).simd_eq(1).to_bitmask(),
            (numbers & 2).simd_eq(2).to_bitmask(),
            (numbers & 4).simd_eq(4).to_bitmask(),
        ];
        Classified { words, legal: legal.to_bitmask() }
    }
}

impl Case for Room {
    fn load(&mut self, block: &Block, cores: Cores) -> bool {
        pack::<Self, 3>(block, self.planes.each_mut(), cores)
    }

    #[inline(always)]
    fn size(&self) -> Size {
        self.planes[0].size()
    }

    fn character(&self, point: Point) -> u8 {
        b"012349"[self.cell(point) as usize]
    }

    fn footer(&self) -> String {
        String::new()
    }
}
