//! Turns rows of text into bit planes, 64 cells at a time, checking every byte on the way.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use super::layout::Block;
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::base::sys::cache;
use crate::problems::grid::storage::{Plane, ZipInline, bits};

/// The pages of a mapped file lie anywhere, so the processor does not read ahead from one to the next.
const PREFETCH_DISTANCE: usize = 2048;

/// How a problem's cells map to `N` planes.
pub trait Alphabet<const N: usize> {
    /// Must be `#[inline(always)]`, to be compiled for each instruction set.
    fn classify<S: Simd>(cells: u8x64<S>) -> Classified<N>;
}

/// What 64 cells are, one bit each.
pub struct Classified<const N: usize> {
    /// A word for each plane.
    pub words: [u64; N],
    /// The cells that belong to the alphabet.
    pub legal: u64,
}

/// Fills `planes` from `block`. Returns false if the rows are not exactly what the header says.
pub fn pack<A: Alphabet<N>, const N: usize>(
    block: &Block,
    planes: [&mut Plane; N],
    cores: Cores,
) -> bool {
    let rows = cores.slice(block.size.height);
    let mut strips = planes.map(|plane| {
        plane.reshape(block.size);
        let length = rows * plane.stride();
        plane.words_mut().chunks_mut(length)
    });
    let parts = (0..block.size.height).step_by(rows).map(move |first| {
        (first, strips.each_mut().map(|strips| strips.next().expect("a strip for each part")))
    });
    let faulty_parts = cores.sum(parts, |(first, strip)| {
        let is_sound = if block.spaced {
            vectorized!(simd => pack_rows::<_, A, N, true>(simd, block, first, strip))
        } else {
            vectorized!(simd => pack_rows::<_, A, N, false>(simd, block, first, strip))
        };
        u64::from(!is_sound)
    });
    faulty_parts == 0
}

/// Fills a strip of each plane, from row `first` on. Returns false if a row is faulty.
#[inline(always)]
fn pack_rows<S: Simd, A: Alphabet<N>, const N: usize, const SPACED: bool>(
    simd: S,
    block: &Block,
    first: usize,
    mut strip: [&mut [u64]; N],
) -> bool {
    let stride = Plane::stride_for(block.size.width);
    let bytes_in_word = if SPACED { 128 } else { 64 };
    // The word with a row's last cell is read apart, even if it is full, for no space follows it.
    let last_word = (block.size.width - 1) / 64;
    let last_cells = bits::through((block.size.width - 1) % 64);
    let pitch = block.pitch();
    let row_length = block.row_length();
    for row in 0..strip[0].len() / stride {
        let text = &block.text[(first + row) * pitch..];
        let start = row * stride;

        let mut illegal = 0;
        let (inner_text, last_text) = text.split_at(last_word * bytes_in_word);
        for (word, text) in inner_text.chunks_exact(bytes_in_word).enumerate() {
            let (cells, spaces) = read_word::<S, A, N, SPACED>(simd, text);
            illegal |= !(cells.legal & spaces);
            for (plane, bits) in strip.iter_mut().zip_inline(cells.words) {
                plane[start + word] = bits;
            }
        }
        let (cells, spaces) = read_word::<S, A, N, SPACED>(simd, last_text);
        for (plane, bits) in strip.iter_mut().zip_inline(cells.words) {
            plane[start + stride - 1] = 0;
            plane[start + last_word] = bits & last_cells;
        }
        illegal |= last_cells & !cells.legal;
        illegal |= (last_cells >> 1) & !spaces;

        let is_last = first + row + 1 == block.size.height;
        let after_row = &text[row_length..];
        let is_ended = is_last || after_row.iter().zip_inline(block.line_end).all(|(a, b)| a == b);
        if illegal != 0 || !is_ended {
            return false;
        }
    }
    true
}

/// The first 64 cells of `text`, and a bit for each that has the right gap after it.
#[inline(always)]
fn read_word<S: Simd, A: Alphabet<N>, const N: usize, const SPACED: bool>(
    simd: S,
    text: &[u8],
) -> (Classified<N>, u64) {
    cache::prefetch(text, PREFETCH_DISTANCE);
    if !SPACED {
        return (A::classify(bits::load(simd, text)), u64::MAX);
    }
    cache::prefetch(text, PREFETCH_DISTANCE + 64);
    let second_half = bits::load(simd, text.get(64..).unwrap_or_default());
    let (cells, gaps) = bits::load(simd, text).deinterleave(second_half);
    (A::classify(cells), gaps.simd_eq(b' ').to_bitmask())
}
