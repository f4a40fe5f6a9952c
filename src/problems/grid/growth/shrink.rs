//! Fewer live cells and fewer steps.

use crate::problems::grid::Shrink;

pub const SHRINK: Shrink = Shrink { cell: |cell| if cell == b'o' { b"." } else { b"" }, footer };

/// 1, then half as many steps, then ever closer to the present number.
fn footer(steps: &str) -> Vec<String> {
    let steps: u64 = steps.parse().unwrap_or(0);
    let cuts =
        std::iter::successors(Some(steps / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let fewer = [1].into_iter().chain(cuts.map(|cut| steps - cut));
    fewer.filter(|&fewer| fewer < steps).map(|fewer| fewer.to_string()).collect()
}
