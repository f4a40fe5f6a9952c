//! Joins squares, four by four, into squares of twice the side, and splits them again.
//!
//! A vector holds the ends of a row of squares, 16 cells wide. Of the ports of four squares, half are
//! the ports of the larger one, and half are inner ones, on the seams. A byte shuffle moves every
//! end on to the end of the path that carries on from there, which doubles how far each has come.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::ports::{self, CALM, PORT};
use crate::problems::grid::storage::{Point, ZipInline};

pub struct Levels {
    pub four: Level<16>,
    pub eight: Level<32>,
    pub sixteen: Level<64>,
}

pub static LEVELS: LazyLock<Levels> =
    LazyLock::new(|| Levels { four: Level::new(), eight: Level::new(), sixteen: Level::new() });

type Shuffle = [u8; 64];

/// Makes squares with this many ports. Its tables repeat for each such square in a vector.
pub struct Level<const PORTS: usize> {
    /// For the upper and the lower pair of squares.
    pairs: [SquarePair; 2],
    /// For each inner port, the one that faces it.
    facing: Shuffle,
    /// Turns an end into an index within its pair.
    unpack: Shuffle,
    /// Not zero in the first half of each square.
    first_half: Shuffle,
}

/// The ports of two squares side by side.
struct SquarePair {
    /// Where a path that leaves by each port goes next: to an inner port, or to `PORT` plus an outer one.
    onward: Shuffle,
    /// Each port's number as an outer or an inner one. The upper pair has the first half of the outer
    /// numbers and the second half of the inner ones, so a blend brings each kind together.
    numbers: Shuffle,
    /// The port that has each number.
    numbered: Shuffle,
}

/// A row of squares in each of four tiles. Taking each step for all four lets the steps overlap.
pub type SquareRow<S> = [u8x64<S>; 4];

/// A row of squares, each made of four smaller ones.
#[derive(Clone, Copy)]
pub struct Joined<S: Simd> {
    pub outer: SquareRow<S>,
    /// The end of an inner port is another inner port only if it is on a closed loop.
    pub inner: SquareRow<S>,
}

impl<const PORTS: usize> Level<PORTS> {
    const SIDE: usize = PORTS / 4;
    const HALF: usize = PORTS / 2;

    fn new() -> Self {
        let repeated =
            |value: &dyn Fn(usize) -> usize| std::array::from_fn(|at| value(at % PORTS) as u8);
        let numbers = [Self::numbers(0), Self::numbers(1)];
        let mut facing = [0; PORTS];
        let pairs = [0, 1].map(|pair| {
            let mut onward = [0; PORTS];
            let mut numbered = [0; PORTS];
            for (port, &number) in numbers[pair].iter().enumerate() {
                numbered[number] = port;
                onward[port] = usize::from(PORT) + number;
                if let Some((other_pair, other_port)) = Self::across_the_seam(pair, port) {
                    onward[port] = numbers[other_pair][other_port];
                    facing[number] = onward[port];
                }
            }
            SquarePair {
                onward: repeated(&|port| onward[port]),
                numbers: repeated(&|port| numbers[pair][port]),
                numbered: repeated(&|number| numbered[number]),
            }
        });
        Self {
            pairs,
            facing: repeated(&|number| facing[number]),
            unpack: repeated(&|port| usize::from(PORT) + port / Self::HALF * Self::HALF),
            first_half: repeated(&|port| usize::from(port < Self::HALF)),
        }
    }

    /// Where a port of a pair lies in the larger square.
    fn position(pair: usize, port: usize) -> Point {
        let (y, x) = ports::position(Self::SIDE / 2, port % Self::HALF);
        (y + pair * Self::SIDE, x + port / Self::HALF * Self::SIDE)
    }

    fn numbers(pair: usize) -> [usize; PORTS] {
        let mut inner = (1 - pair) * Self::HALF..;
        std::array::from_fn(|port| {
            let outer = ports::port_at(Self::SIDE, Self::position(pair, port));
            outer.or_else(|| inner.next()).expect("numbers do not run out")
        })
    }

    /// The pair and the port that face a port, unless it is an outer one.
    fn across_the_seam(pair: usize, port: usize) -> Option<(usize, usize)> {
        let (y, x) = Self::position(pair, port);
        let column = port / Self::HALF;
        let (pair, column) = match (y == Self::SIDE, x == Self::SIDE) {
            (true, _) => (1 - pair, column),
            (_, true) => (pair, 1 - column),
            _ => return None,
        };
        let point = (y - pair * Self::SIDE, x - column * Self::SIDE);
        Some((pair, column * Self::HALF + ports::port_at(Self::SIDE / 2, point)?))
    }

    #[inline(always)]
    pub fn join<S: Simd>(&self, upper: &SquareRow<S>, lower: &SquareRow<S>) -> Joined<S> {
        let mut outer = *upper;
        let mut inner = *lower;
        for (outer, inner) in outer.iter_mut().zip_inline(&mut inner) {
            let upper = self.sort(&self.pairs[0], *outer);
            let lower = self.sort(&self.pairs[1], *inner);
            [*outer, *inner] = self.exchange_halves(upper, lower);
        }
        // A path enters by at most one of each two facing ports.
        for _ in 0..Self::HALF.ilog2() {
            for inner in &mut inner {
                *inner = Self::carry_on(*inner, *inner);
            }
        }
        for (outer, inner) in outer.iter_mut().zip_inline(&inner) {
            *outer = Self::carry_on(*outer, *inner);
        }
        Joined { outer, inner }
    }

    /// Given which outer ports are `WINDY`, says the same of the upper and the lower squares' ports.
    #[inline(always)]
    pub fn split<S: Simd>(&self, joined: &Joined<S>) -> [SquareRow<S>; 2] {
        let mut upper = joined.outer;
        let mut lower = joined.inner;
        for (upper, lower) in upper.iter_mut().zip_inline(&mut lower) {
            [*upper, *lower] = self.split_one(*upper, *lower);
        }
        [upper, lower]
    }

    #[inline(always)]
    fn split_one<S: Simd>(&self, outer: u8x64<S>, inner: u8x64<S>) -> [u8x64<S>; 2] {
        let simd = outer.simd;
        let exits = inner ^ PORT;
        let ahead = exits.simd_lt(PORTS as u8).select(Self::look_up(outer, exits), inner);
        let behind = Self::look_up(ahead, load(simd, &self.facing));
        let [upper, lower] = self.exchange_halves(outer, ahead.max(behind));
        [
            Self::look_up(upper, load(simd, &self.pairs[0].numbers)),
            Self::look_up(lower, load(simd, &self.pairs[1].numbers)),
        ]
    }

    /// Puts the ends of a pair in the larger square's terms, and in the order of their numbers.
    #[inline(always)]
    fn sort<S: Simd>(&self, pair: &SquarePair, ends: u8x64<S>) -> u8x64<S> {
        let simd = ends.simd;
        let onward = Self::look_up(load(simd, &pair.onward), ends ^ load(simd, &self.unpack));
        Self::look_up(ends.simd_lt(CALM).select(onward, ends), load(simd, &pair.numbered))
    }

    #[inline(always)]
    fn exchange_halves<S: Simd>(&self, one: u8x64<S>, other: u8x64<S>) -> [u8x64<S>; 2] {
        let is_second = load(one.simd, &self.first_half).simd_eq(0);
        [is_second.select(other, one), is_second.select(one, other)]
    }

    /// Replaces each end that is an inner port by that port's own end.
    #[inline(always)]
    fn carry_on<S: Simd>(ends: u8x64<S>, inner: u8x64<S>) -> u8x64<S> {
        ends.simd_lt(PORT).select(Self::look_up(inner, ends), ends)
    }

    /// Each square indexes its own part of `table`. The narrowest shuffle is the quickest.
    #[inline(always)]
    fn look_up<S: Simd>(table: u8x64<S>, indices: u8x64<S>) -> u8x64<S> {
        match PORTS {
            16 => table.swizzle_dyn_within_blocks(indices),
            32 => {
                let (left_table, right_table) = table.split();
                let (left, right) = indices.split();
                left_table.swizzle_dyn(left).combine(right_table.swizzle_dyn(right))
            }
            _ => table.swizzle_dyn(indices),
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, table: &Shuffle) -> u8x64<S> {
    u8x64::load_array_ref(simd, table)
}
