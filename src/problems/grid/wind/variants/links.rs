//! Links each object to its four neighbours, and never looks at an empty cell.
//!
//! A ray is then a walk on a small graph, which marks the sides of the objects that it passes. All
//! rays take a step in turn, so their loads overlap, and each ends where it meets its twin. One
//! sweep down the rows turns the marks into cells, carrying the columns of wind as a row of bits.

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::storage::{Plane, Size, bits, scratch};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::{Heading, RoomCell};
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn = BuiltIn::new::<Links>(
    "links",
    "walks a graph of the objects, then sweeps the marks into cells",
);

/// The object that stands for everything outside the room.
const OUTSIDE: u32 = 0;

#[derive(Default)]
pub struct Links {
    objects: Vec<Object>,
    rays: Vec<Ray>,
    /// For each column, the lowest object so far.
    lowest: Vec<u32>,
    /// The columns in which wind crosses the top of the current row.
    falling: Vec<u64>,
    /// The touched cells of the current row.
    touched: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Ray {
    /// The object that the ray is about to leave.
    leaving: u32,
    heading: Heading,
}

#[derive(Clone, Copy)]
struct Object {
    /// By heading.
    neighbours: [u32; 4],
    y: u16,
    x: u16,
    cell: RoomCell,
    /// A bit for each heading in which wind crosses that side, either way.
    sides: u8,
}

impl Object {
    #[inline(always)]
    fn is_crossed(&self, side: Heading) -> bool {
        self.sides >> side as u8 & 1 != 0
    }
}

impl Algorithm for Links {
    type Case = Room;

    fn solve(&mut self, room: &Room, _: Cores) -> u64 {
        scratch::emptied(&mut self.rays, 4 * room.source_count());
        scratch::zeroed(&mut self.falling, room.stride());
        vectorized!(_ => self.link(room));
        vectorized!(_ => while !self.rays.is_empty() {
            self.advance();
        });
        vectorized!(_ => self.sweep(room))
    }

    fn scratch_bytes(room: &Room) -> u64 {
        Self::bytes_for(room.size(), vectorized!(_ => count_objects(room)), room.source_count())
    }
}

#[inline(always)]
fn count_objects(room: &Room) -> usize {
    let mut count = 0;
    for objects in room.words().iter() {
        count += objects.any().count_ones() as usize;
    }
    count
}

impl Links {
    pub fn bytes_for(size: Size, objects: usize, sources: usize) -> u64 {
        scratch::bytes::<Object>(1 + objects)
            + scratch::bytes::<Ray>(4 * sources)
            + scratch::bytes::<u32>(size.width)
            + 2 * scratch::bytes::<u64>(Plane::stride_for(size.width))
    }

    /// Lists the objects in reading order, each linked to its neighbours, and the sources' rays.
    #[inline(always)]
    fn link(&mut self, room: &Room) {
        let objects = scratch::emptied(&mut self.objects, 1 + count_objects(room));
        let lowest = scratch::zeroed(&mut self.lowest, room.size().width);
        let words = room.words();
        let neighbours = [OUTSIDE; 4];
        objects.push(Object { neighbours, y: u16::MAX, x: 0, cell: RoomCell::Source, sides: 0 });
        bits::each_index(
            room.planes[0].words().len(),
            |word| words.at(word).any(),
            #[inline(always)]
            |index| {
                let (y, x) = room.planes[0].point(index);
                let cell = words.cell(index);
                let new = objects.len() as u32;
                let above = std::mem::replace(&mut lowest[x], new);
                let is_first_in_row = usize::from(objects[new as usize - 1].y) != y;
                let left = if is_first_in_row { OUTSIDE } else { new - 1 };
                objects[above as usize].neighbours[Heading::Down as usize] = new;
                objects[left as usize].neighbours[Heading::Right as usize] = new;
                let neighbours = [above, left, OUTSIDE, OUTSIDE];
                objects.push(Object { neighbours, y: y as u16, x: x as u16, cell, sides: 0 });
                if cell == RoomCell::Source {
                    for heading in Heading::ALL {
                        self.rays.push(Ray { leaving: new, heading });
                    }
                }
            },
        );
    }

    /// Takes every ray to its next object, and drops those that end, all without a branch.
    #[inline(always)]
    fn advance(&mut self) {
        let objects = &mut self.objects[..];
        let rays = &mut self.rays[..];
        let mut kept = 0;
        for ray in 0..rays.len() {
            let Ray { leaving, heading } = rays[ray];
            let here = &mut objects[leaving as usize];
            let next = here.neighbours[heading as usize];
            let x = usize::from(here.x);
            let met_twin = here.is_crossed(heading);
            here.sides |= 1 << heading as u8;
            let leaves_by_the_top = (next == OUTSIDE) & (heading == Heading::Up);
            self.falling[x / 64] |= u64::from(leaves_by_the_top) << (x % 64);

            let there = &mut objects[next as usize];
            there.sides |= 1 << heading.opposite() as u8;
            let turned = heading.after(there.cell);
            rays[kept] = Ray { leaving: next, heading: turned.unwrap_or(heading) };
            kept += usize::from(turned.is_some() & !met_twin);
        }
        self.rays.truncate(kept);
    }

    /// Turns the marked sides of the objects into rows of cells, and counts those.
    #[inline(always)]
    fn sweep(&mut self, room: &Room) -> u64 {
        let falling = &mut self.falling[..room.stride()];
        let touched = scratch::dirty(&mut self.touched, room.stride());
        let mut count = 0;
        let mut objects = &self.objects[1..];
        for y in 0..room.size().height {
            let in_row = objects.iter().take_while(|object| usize::from(object.y) == y).count();
            let row = &objects[..in_row];
            objects = &objects[in_row..];
            touched.copy_from_slice(falling);
            let mut from = 0;
            for object in row {
                let x = usize::from(object.x);
                let word = usize::from(object.x / 64);
                let bit = object.x % 64;
                if object.is_crossed(Heading::Left) {
                    bits::set_range(touched, from, x);
                }
                touched[word] |= u64::from(object.sides != 0) << bit;
                falling[word] = falling[word] & !(1 << bit)
                    | u64::from(object.is_crossed(Heading::Down)) << bit;
                from = x;
            }
            if row.last().is_some_and(|last| last.is_crossed(Heading::Right)) {
                bits::set_range(touched, from, room.size().width - 1);
            }
            count += bits::count(touched);
        }
        count
    }
}
