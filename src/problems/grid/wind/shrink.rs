//! Any object can become an empty cell.

use crate::problems::grid::Shrink;

pub const SHRINK: Shrink =
    Shrink { cell: |cell| if cell == b'0' { b"" } else { b"0" }, footer: |_| Vec::new() };
