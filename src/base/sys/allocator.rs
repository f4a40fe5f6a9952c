//! The binary's allocator: huge pages for large blocks, and a meter for each thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::pages;

/// The global allocator of the `gridrace` binary.
pub struct Allocator;

/// What a thread has allocated. All zero unless [`Allocator`] is the global allocator.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Bytes allocated less bytes freed.
    pub held: isize,
    /// The highest that `held` has been.
    pub peak: isize,
}

thread_local! {
    static METER: Cell<Usage> = const { Cell::new(Usage { held: 0, peak: 0 }) };
}

/// Runs `work`, adding what it allocates and frees on this thread to `usage`.
pub fn metered<T>(usage: &mut Usage, work: impl FnOnce() -> T) -> T {
    let outer = METER.replace(*usage);
    let result = work();
    *usage = METER.replace(outer);
    result
}

#[inline]
fn record(change: isize) {
    METER.with(|meter| {
        let Usage { held, peak } = meter.get();
        let held = held.wrapping_add(change);
        meter.set(Usage { held, peak: peak.max(held) });
    });
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    #[cfg(unix)]
    if block.is_null() {
        exit_out_of_memory();
    }
    block
}

/// Ends the process with one line and exit code 2. Rust's own way is to abort, and it may hang
/// while it prints a backtrace. A result folder is safe to stop at any moment.
#[cfg(unix)]
#[cold]
fn exit_out_of_memory() -> ! {
    use std::sync::atomic::{AtomicBool, Ordering};

    const MESSAGE: &str = "error: out of memory\n";
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    if IS_EXITING.swap(true, Ordering::Relaxed) {
        // Another thread is printing the line, and will end this one too.
        loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
    }
    // SAFETY: the pointer and the length are those of a constant, and neither call allocates.
    unsafe {
        libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
        libc::_exit(2)
    }
}

// SAFETY: `pages` knows its own blocks, so each returns to where it came from. Both sources give
// blocks that fit the layout, and neither they nor the meter allocate.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: the caller's promises about `layout` are passed on.
        or_exit(pages::allocate(layout).unwrap_or_else(|| unsafe { System.alloc(layout) }))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: as in `alloc`; the blocks of `pages` are zero already.
        or_exit(pages::allocate(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) }))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        // SAFETY: the caller got `block` from this allocator with this layout.
        unsafe {
            if !pages::release(block, layout) {
                System.dealloc(block, layout);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static ALLOCATOR: Allocator = Allocator;

    #[test]
    fn the_meter_sees_blocks_that_are_freed_again() {
        let mut usage = Usage::default();
        let kept = metered(&mut usage, || {
            drop(std::hint::black_box(vec![1u8; 5 << 20]));
            vec![0u8; 100]
        });
        assert_eq!((usage.held, usage.peak), (kept.len() as isize, 5 << 20));
    }
}
