//! The ports of a square, and where the paths from them end.
//!
//! A port is a place where wind can cross the edge of a square. They are numbered in reading order,
//! so the first half belong to the square's upper half. Their positions are measured in half cells.

use crate::problems::grid::storage::Point;

/// Where the path that enters by some port ends: at `PORT` plus another port's number, or inside.
/// While squares are being joined, an end below `PORT` is a port on a seam between them.
pub type End = u8;

pub const PORT: End = 0x80;
/// The path ends at a blocker, or leaves the room.
pub const CALM: End = 0xfe;
/// The path ends at a source, or is otherwise known to carry wind. No other end is as great.
pub const WINDY: End = 0xff;

/// The position of a port of a square with this many cells on a side.
pub const fn position(side: usize, port: usize) -> Point {
    if port < side {
        (0, 2 * port + 1)
    } else if port < 3 * side {
        ((port - side) | 1, (port - side) % 2 * 2 * side)
    } else {
        (2 * side, 2 * (port - 3 * side) + 1)
    }
}

/// The port in the middle of a cell's side, unless that is inside the square.
pub const fn port_at(side: usize, (y, x): Point) -> Option<usize> {
    if y == 0 {
        Some(x / 2)
    } else if y == 2 * side {
        Some(3 * side + x / 2)
    } else if x == 0 {
        Some(side + y - 1)
    } else if x == 2 * side {
        Some(side + y)
    } else {
        None
    }
}
