//! A plain grid with a value for each cell.

use std::ops::{Index, IndexMut};
use std::slice::ChunksExact;

use super::scratch;
use super::size::{Point, Size};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, cells: vec![value; size.cells()] }
    }

    pub fn from_cells(size: Size, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.cells());
        Self { size, cells }
    }

    pub fn from_fn(size: Size, mut value: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.cells());
        for y in 0..size.height {
            cells.extend((0..size.width).map(|x| value((y, x))));
        }
        Self { size, cells }
    }

    /// Refills the grid at a new size, keeping its memory.
    pub fn reset(&mut self, size: Size, value: T) {
        self.size = size;
        scratch::emptied(&mut self.cells, size.cells()).resize(size.cells(), value);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn rows(&self) -> ChunksExact<'_, T> {
        self.cells.chunks_exact(self.size.width)
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.size.transposed(), |(y, x)| self[(x, y)])
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (y, x): Point) -> &T {
        debug_assert!(x < self.size.width);
        &self.cells[y * self.size.width + x]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (y, x): Point) -> &mut T {
        debug_assert!(x < self.size.width);
        &mut self.cells[y * self.size.width + x]
    }
}
