//! Hints to the processor's caches.

/// Starts to fetch the item at `index`, which may lie past the end.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it does nothing at an invalid address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

#[inline(always)]
pub fn prefetch_all<T: bytemuck::NoUninit>(items: &[T]) {
    const LINE_BYTES: usize = 64;
    let bytes: &[u8] = bytemuck::cast_slice(items);
    // The items need not start a line, so they may reach into one more.
    for line in 0..bytes.len().div_ceil(LINE_BYTES) + 1 {
        prefetch(bytes, line * LINE_BYTES);
    }
}
