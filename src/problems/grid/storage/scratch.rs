//! Buffers that grow once and are then reused.
//!
//! A buffer that is too small is replaced, not extended: fresh memory is zero already, and costs
//! nothing until it is touched.

use bytemuck::Zeroable;

/// `length` values, holding whatever an earlier case left there.
pub fn dirty<T: Zeroable>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        *buffer = Vec::new();
        *buffer = bytemuck::zeroed_vec(length);
    }
    &mut buffer[..length]
}

/// `length` zeros.
pub fn zeroed<T: Zeroable>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if let Some(used) = buffer.get_mut(..length) {
        bytemuck::fill_zeroes(used);
    }
    dirty(buffer, length)
}

/// Empties `list` and gives it room for `capacity` items. A list that grew item by item could take
/// three times the memory while it doubles, which would break the promise of `scratch_bytes`.
pub fn emptied<T>(list: &mut Vec<T>, capacity: usize) -> &mut Vec<T> {
    list.clear();
    if list.capacity() < capacity {
        *list = Vec::new();
        *list = Vec::with_capacity(capacity);
    }
    list
}

/// The memory that `length` values take.
pub fn bytes<T>(length: usize) -> u64 {
    (length as u64).saturating_mul(size_of::<T>() as u64)
}
