//! The kinds of cell, and what each does to wind.

use crate::problems::grid::storage::Point;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomCell {
    Empty,
    Upright,
    Flat,
    Slash,
    Backslash,
    Source,
}

impl RoomCell {
    #[inline(always)]
    pub const fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Empty,
            1 => Self::Upright,
            2 => Self::Flat,
            3 => Self::Slash,
            4 => Self::Backslash,
            _ => Self::Source,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Up,
    Left,
    Down,
    Right,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// A step off the top or the left wraps round, to a point that no grid contains.
    #[inline(always)]
    pub const fn step(self, (y, x): Point) -> Point {
        let (down, across) = [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize];
        (y.wrapping_add_signed(down), x.wrapping_add_signed(across))
    }

    /// How a step changes a flat index.
    #[inline(always)]
    pub fn offset(self, pitch: usize) -> isize {
        [-(pitch as isize), -1, pitch as isize, 1][self as usize]
    }

    /// Where a ray goes after `cell`. It ends when it is sent back, since it would only retrace
    /// its path, and at a source, whose own ray takes over.
    #[inline(always)]
    pub const fn after(self, cell: RoomCell) -> Option<Self> {
        use Heading::{Down, Left, Right, Up};
        const TURNS: [[Option<Heading>; 4]; 6] = [
            [Some(Up), Some(Left), Some(Down), Some(Right)],
            [Some(Up), None, Some(Down), None],
            [None, Some(Left), None, Some(Right)],
            [Some(Right), Some(Down), Some(Left), Some(Up)],
            [Some(Left), Some(Up), Some(Right), Some(Down)],
            [None; 4],
        ];
        TURNS[cell as usize][self as usize]
    }
}
