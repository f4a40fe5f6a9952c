//! The height and width of a grid, and the limits on them.

use std::fmt;
use std::str::FromStr;

const MAX_SIDE: usize = 32_768;
const MAX_CELLS: usize = 1 << 28;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub height: usize,
    pub width: usize,
}

impl Size {
    pub const fn new(height: usize, width: usize) -> Self {
        Self { height, width }
    }

    /// A size from outside, or the limit that it breaks.
    pub fn checked(height: u64, width: u64) -> Result<Self, String> {
        for (name, side) in [("height", height), ("width", width)] {
            if !(1..=MAX_SIDE as u64).contains(&side) {
                return Err(format!("the {name} is {side}, but a side must be from 1 to 32,768"));
            }
        }
        let size = Self::new(height as usize, width as usize);
        if size.cells() > MAX_CELLS {
            return Err(format!("{size} is more than 268,435,456 (2^28) cells, the limit"));
        }
        Ok(size)
    }

    pub fn cells(self) -> usize {
        self.height * self.width
    }

    pub fn longer_side(self) -> usize {
        self.height.max(self.width)
    }

    pub fn shorter_side(self) -> usize {
        self.height.min(self.width)
    }

    pub fn transposed(self) -> Self {
        Self::new(self.width, self.height)
    }

    pub fn with_margin(self, margin: usize) -> Self {
        Self::new(self.height + 2 * margin, self.width + 2 * margin)
    }

    pub fn contains(self, (y, x): Point) -> bool {
        y < self.height && x < self.width
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (y, x)))
    }

    /// Every border cell. Corners, and all cells of a grid one cell thick, come more than once.
    pub fn border(self) -> impl Iterator<Item = Point> {
        let rows = (0..self.width).flat_map(move |x| [(0, x), (self.height - 1, x)]);
        rows.chain((0..self.height).flat_map(move |y| [(y, 0), (y, self.width - 1)]))
    }

    #[inline]
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        // `filter` would call its test through a reference, which is not inlined.
        let mut all = around(point).into_iter();
        std::iter::from_fn(move || all.find(|&point| self.contains(point)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

impl FromStr for Size {
    type Err = String;

    /// Reads `HxW`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, String> {
        let (height, width) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        match (height.trim().parse(), width.trim().parse()) {
            (Ok(height), Ok(width)) => Self::checked(height, width),
            _ => Err("a size is HEIGHTxWIDTH, such as 100x200".into()),
        }
    }
}

/// A row and a column.
pub type Point = (usize, usize);

/// The four points next to one, which may lie outside any grid.
#[inline]
pub fn around((y, x): Point) -> [Point; 4] {
    [(y.wrapping_sub(1), x), (y, x.wrapping_sub(1)), (y + 1, x), (y, x + 1)]
}

/// A [`Point`] of an input grid in four bytes, for long lists.
#[derive(Clone, Copy)]
pub struct SmallPoint {
    y: u16,
    x: u16,
}

impl SmallPoint {
    #[inline(always)]
    pub fn new((y, x): Point) -> Self {
        Self { y: y as u16, x: x as u16 }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        (self.y.into(), self.x.into())
    }
}
