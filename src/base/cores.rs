//! How many cores one piece of work may use.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::Yield;

use super::locks::lock;
use super::sys::placement;

/// Starting a thread takes about as long as solving this much input.
const BYTES_FOR_EACH_START: usize = 256 << 10;
/// Waking a thread takes as long as some steps of a solver, so a new one stays up until it has been
/// idle this long.
const PATIENCE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub struct Cores(usize);

pub fn available() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// As `available`, but on Linux without the time it takes to read a container's quota.
fn allowed() -> usize {
    #[cfg(target_os = "linux")]
    if let Ok(cores) = rustix::thread::sched_getaffinity(None) {
        return cores.count() as usize;
    }
    available()
}

/// Takes work as it comes, until there has been none for a while.
fn stay_awake() {
    let mut idle_since = Instant::now();
    while idle_since.elapsed() < PATIENCE {
        if rayon::yield_now() == Some(Yield::Executed) {
            idle_since = Instant::now();
        }
        std::hint::spin_loop();
    }
}

impl Cores {
    pub const ONE: Self = Self(1);

    /// Starts the threads that an input of this length pays for: none for a small one.
    pub fn start_for(bytes: usize) -> Self {
        // Threads start one after another, so the best number is a square root.
        let wanted = (bytes / BYTES_FOR_EACH_START).isqrt();
        let count = if wanted < 2 { 1 } else { wanted.min(allowed()) };
        if count <= 1 {
            return Self::ONE;
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread();
        let pool = pool.spawn_handler(|thread| {
            let handle = std::thread::Builder::new().spawn(|| thread.run())?;
            placement::keep_off_this_core(&handle);
            Ok(())
        });
        let Ok(pool) = pool.build() else { return Self::ONE };
        pool.spawn_broadcast(|thread| {
            if thread.index() > 0 {
                stay_awake();
            }
        });
        // Unlike the global pool, this one does not wait for its threads. It lasts until the exit.
        std::mem::forget(pool);
        Self(count)
    }

    #[cfg(test)]
    pub fn exactly(count: usize) -> Self {
        Self(count)
    }

    pub fn count(self) -> usize {
        self.0
    }

    /// The length that cuts `total` items into one part for each core.
    pub fn share(self, total: usize) -> usize {
        total.div_ceil(self.0).max(1)
    }

    /// The length that cuts `total` items into parts small enough to even out a late start.
    pub fn slice(self, total: usize) -> usize {
        if self.0 == 1 { total.max(1) } else { total.div_ceil(8 * self.0).max(1) }
    }

    /// `0..total`, cut into parts of that length.
    pub fn slices(self, total: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let slice = self.slice(total);
        (0..total).step_by(slice).map(move |first| first..total.min(first + slice))
    }

    /// Does `work` on every part and adds up the results. On one core this allocates nothing.
    pub fn sum<T: Send>(
        self,
        parts: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> u64 + Sync,
    ) -> u64 {
        if self.0 == 1 {
            return parts.map(work).sum();
        }
        let parts = Mutex::new(parts);
        let next = || lock(&parts).next();
        on_each(self.0, &|| std::iter::from_fn(next).map(&work).sum())
    }

    pub fn for_each<T: Send>(self, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        self.sum(parts, |part| {
            work(part);
            0
        });
    }
}

/// Runs `work` once on each of so many cores, and adds up the results.
fn on_each(cores: usize, work: &(dyn Fn() -> u64 + Sync)) -> u64 {
    if cores == 1 {
        return work();
    }
    let half = cores / 2;
    let sums = rayon::join(|| on_each(half, work), || on_each(cores - half, work));
    sums.0 + sums.1
}
