//! The floor that is labelled: all that the keys held let one enter, and the walls that do not matter.
//!
//! A wall does not matter if the open cells beside it are joined round it anyway. Taking it away
//! changes nothing about which cells are joined, and often bares the next one. So a few sweeps of word
//! arithmetic wear away pillars and loose ends, and leave far fewer runs.

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet};
use crate::problems::grid::storage::{Plane, bits};

/// How often the sweeps go down and up. Further rounds remove too little to pay.
const ROUNDS: usize = 2;
/// The cells of a word that have both their neighbours in it.
const INNER: u64 = u64::MAX << 2 >> 1;

pub fn lay(building: &Building, held: Keyring, floor: &mut Plane, cores: Cores) {
    floor.reshape(building.size());
    let length = cores.share(building.size().height) * floor.stride();
    cores.for_each(floor.words_mut().chunks_mut(length).enumerate(), |(part, strip)| {
        let first = part * length;
        let words = first..first + strip.len();
        strip.copy_from_slice(&building.open.words()[words.clone()]);
        if building.names.present.doors() & held != 0 {
            vectorized!(simd => for word in bits::occupied_in(building.letters.words(), words) {
                strip[word - first] |= building.find(simd, word, NameSet::of_doors(held));
            });
        }
        vectorized!(_ => wear_away(strip, building.size().width));
    });
}

/// The edges of the strip stay, for what lies beyond them is unknown here.
#[inline(always)]
pub fn wear_away(strip: &mut [u64], width: usize) {
    let stride = Plane::stride_for(width);
    let inner_rows = 1..strip.len() / stride - 1;
    for _ in 0..ROUNDS {
        for y in inner_rows.clone() {
            let [above, row, below] = three_rows(strip, y, stride);
            wear_row(above, row, below, width);
        }
        for y in inner_rows.clone().rev() {
            let [above, row, below] = three_rows(strip, y, stride);
            wear_row(below, row, above, width);
        }
    }
}

#[inline(always)]
fn three_rows(strip: &mut [u64], y: usize, stride: usize) -> [&mut [u64]; 3] {
    let (above, rest) = strip[(y - 1) * stride..].split_at_mut(stride);
    let (row, rest) = rest.split_at_mut(stride);
    [above, row, &mut rest[..stride]]
}

/// Opens each wall that has an open cell behind it, to which its other open neighbours are joined.
/// Two of them side by side may go at once, since the cells behind them are joined too.
#[inline(always)]
fn wear_row(behind: &[u64], row: &mut [u64], ahead: &[u64], width: usize) {
    let last_word = (width - 1) / 64;
    let before_last_column = bits::below((width - 1) % 64);
    let beside = |cells: u64| cells << 1 | cells >> 1;
    for word in 0..last_word + 1 {
        let open = row[word];
        let cut_off_at_a_side = beside(open & !behind[word]);
        let cut_off_ahead = ahead[word] & !beside(open & ahead[word]);
        let inner = if word == last_word { INNER & before_last_column } else { INNER };
        row[word] = open | behind[word] & inner & !cut_off_at_a_side & !cut_off_ahead;
    }
}
