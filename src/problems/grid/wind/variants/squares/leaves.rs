//! The smallest squares, of 2 by 2 cells, whose paths are looked up in a table.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16, u8x64, u16x32, u64x8};

use super::level::SquareRow;
use super::ports::{self, CALM, End, PORT, WINDY};
use crate::base::sys::cache;
use crate::problems::grid::Case;
use crate::problems::grid::storage::{Point, ZipInline, bits};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::objects::Objects;
use crate::problems::grid::wind::rules::{Heading, RoomCell};

/// A byte for each port. Its low half is where the path from there ends: at a port or at one of the
/// two below. Its high half has a bit for each cell that wind at this port is sure to touch.
type Leaf = u64;
/// Eight leaves side by side, in each of four tiles.
pub type LeafRow = [[Leaf; 8]; 4];

const AT_A_BLOCKER: u8 = 8;
const AT_A_SOURCE: u8 = 9;

/// The number of a cell past the edge of the room, which ends paths and is never touched.
const VOID: usize = 6;

/// By the cells' numbers, three bits each, column by column.
static LEAVES: [Leaf; 1 << 12] = {
    let mut leaves = [0; 1 << 12];
    let mut cells = 0;
    while cells < leaves.len() {
        let mut port = 0;
        while port < 8 {
            leaves[cells] |= (follow(cells, port) as Leaf) << (8 * port);
            port += 1;
        }
        cells += 1;
    }
    leaves
};

/// One byte of a [`Leaf`]. Positions are in half cells, so a cell's centre is one step from its sides.
const fn follow(cells: usize, port: usize) -> u8 {
    let mut point = ports::position(2, port);
    let mut heading = match point {
        (0, _) => Heading::Down,
        (4, _) => Heading::Up,
        (_, 0) => Heading::Right,
        _ => Heading::Left,
    };
    let mut touched = 0;
    loop {
        let centre = heading.step(point);
        let place = centre.1 / 2 * 2 + centre.0 / 2;
        let number = cells >> (3 * place) & 7;
        if number >= VOID {
            return touched | AT_A_BLOCKER;
        }
        touched |= 16 << place;
        if number == RoomCell::Source as usize {
            return touched | blown_by(cells, place) | AT_A_SOURCE;
        }
        let Some(next) = heading.after(RoomCell::numbered(number)) else {
            return touched | AT_A_BLOCKER;
        };
        heading = next;
        point = heading.step(centre);
        if let Some(exit) = ports::port_at(2, point) {
            return touched | exit as u8;
        }
    }
}

/// The cells that a source touches in its own leaf. Its paths there need not reach any port.
const fn blown_by(cells: usize, source: usize) -> u8 {
    // Each neighbour is touched, and may turn the wind towards the opposite corner.
    let turn =
        if source == 0 || source == 3 { RoomCell::Backslash } else { RoomCell::Slash } as usize;
    let mut touched = 0;
    let mut apart = 1;
    while apart <= 2 {
        let neighbour = cells >> (3 * (source ^ apart)) & 7;
        if neighbour < VOID {
            touched |= 16 << (source ^ apart);
        }
        if neighbour == turn && cells >> (3 * (source ^ 3)) & 7 < VOID {
            touched |= 16 << (source ^ 3);
        }
        apart += 1;
    }
    touched
}

/// The leaves of 16 rows of the room, from row `top` on, in one word of its planes.
#[inline(always)]
pub fn read<S: Simd>(simd: S, room: &Room, (top, word): Point, leaves: &mut [LeafRow; 8]) {
    let words = room.words();
    let stride = room.stride();
    // These rows and the next 16 lie one after the other, so each word fetches its share of those.
    for plane in words.0 {
        cache::prefetch(plane, (top + 16) * stride + 16 * word);
        cache::prefetch(plane, (top + 16) * stride + 16 * word + 8);
    }
    let padding = if word + 1 == stride { !bits::below(room.size().width % 64) } else { 0 };
    let rows = room.size().height - top;
    let cells = |row: usize| {
        let (Objects { low, middle, high }, void) = if row < rows {
            (words.at((top + row) * stride + word), padding)
        } else {
            (Objects::default(), u64::MAX)
        };
        Objects { low, middle: middle | void, high: high | void }
    };
    let mut codes = [[0; 32]; 8];
    for (row, codes) in codes.iter_mut().enumerate() {
        // Each 16 bits have a leaf's left column in the low byte, and its right in the high.
        let columns = cells(2 * row).numbers(simd, 0) | cells(2 * row + 1).numbers(simd, 3);
        let columns: u16x32<S> = columns.bitcast();
        (columns & 0x3f | (columns >> 2) & 0xfc0).store_array(codes);
    }
    look_up(&codes, leaves);
}

/// In vector code this would become gather instructions, which are slower.
#[inline(never)]
fn look_up(codes: &[[u16; 32]; 8], leaves: &mut [LeafRow; 8]) {
    for (leaves, codes) in leaves.iter_mut().zip_inline(codes) {
        for (leaf, &code) in
            bytemuck::cast_mut::<_, [Leaf; 32]>(leaves).iter_mut().zip_inline(codes)
        {
            *leaf = LEAVES[usize::from(code) % LEAVES.len()];
        }
    }
}

#[inline(always)]
fn bytes<S: Simd>(simd: S, leaves: &[Leaf; 8]) -> u8x64<S> {
    u64x8::load_array_ref(simd, leaves).bitcast()
}

#[inline(always)]
pub fn ends<S: Simd>(simd: S, leaves: &LeafRow) -> SquareRow<S> {
    const MEANINGS: [End; 16] = {
        let mut meanings = [CALM; 16];
        meanings[AT_A_SOURCE as usize] = WINDY;
        let mut port = 0;
        while port < AT_A_BLOCKER {
            meanings[port as usize] = PORT + port;
            port += 1;
        }
        meanings
    };
    let meanings = u8x64::block_splat(u8x16::load_array(simd, MEANINGS));
    let mut ends = [meanings; _];
    for (ends, leaves) in ends.iter_mut().zip_inline(leaves) {
        *ends = meanings.swizzle_dyn_within_blocks(bytes(simd, leaves) & 15);
    }
    ends
}

/// Numbers that add up to the cells that wind touches in a row, given which ports are `WINDY`.
#[inline(always)]
pub fn count_touched<S: Simd>(leaves: &LeafRow, ports: &SquareRow<S>) -> u64x8<S> {
    let simd = ports[0].simd;
    let mut all = u64x8::splat(simd, 0);
    for (leaves, ports) in leaves.iter().zip_inline(ports) {
        let windy = ports.simd_eq(WINDY).select(bytes(simd, leaves), u8x64::splat(simd, 0));
        let mut touched: u64x8<S> = windy.bitcast();
        for shift in [32, 16, 8] {
            touched |= touched >> shift;
        }
        all = all << 4 | touched & 0xf0;
    }
    all.count_ones()
}
