//! Times work that the workers share, on the wall clock and on their CPU clocks.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;

use crate::base::sys::interrupt;
use crate::base::workers::Workers;
use crate::model::Measurement;

const BLOCKS_FOR_EACH_THREAD: usize = 64;

/// How some items are cut into blocks for some of the workers.
#[derive(Clone, Copy)]
pub struct Split {
    items: usize,
    threads: usize,
    blocks: usize,
}

impl Split {
    /// For several passes each thread gets one block to repeat. Small blocks would be learnt by the
    /// branch predictor, and sharing out the passes would let one case keep two threads busy.
    pub fn new(items: usize, threads: usize, passes: usize) -> Self {
        let blocks = if passes == 1 { threads * BLOCKS_FOR_EACH_THREAD } else { threads };
        Self { items, threads, blocks: blocks.min(items) }
    }

    fn block(self, block: usize) -> Range<usize> {
        block * self.items / self.blocks..(block + 1) * self.items / self.blocks
    }

    pub fn blocks(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.blocks).map(move |block| self.block(block))
    }
}

/// When one worker was at work, and how much CPU time it used then.
struct Span {
    start: Instant,
    end: Instant,
    cpu_seconds: f64,
}

/// The workers take the blocks in turn, and `work` gets the worker's number with each.
///
/// The wall time runs from the first start to the last end. The CPU time is that of all workers.
pub fn time(
    workers: &Workers,
    split: Split,
    work: impl Fn(usize, Range<usize>) + Sync,
) -> Result<Measurement> {
    let next = AtomicUsize::new(0);
    let awake = AtomicUsize::new(0);
    let take_block = || {
        let block = next.fetch_add(1, Relaxed);
        (block < split.blocks && !interrupt::raised()).then(|| split.block(block))
    };
    let spans = workers.broadcast(|worker| {
        awake.fetch_add(1, Relaxed);
        if worker >= split.threads {
            return None;
        }
        // Waking a thread is not the solver's time, so all start together.
        while awake.load(Relaxed) < workers.count() {
            std::thread::yield_now();
        }
        let first = take_block()?;
        let cpu_before = thread_cpu_seconds();
        let start = Instant::now();
        work(worker, first);
        while let Some(block) = take_block() {
            work(worker, block);
        }
        let end = Instant::now();
        let cpu_seconds = match (cpu_before, thread_cpu_seconds()) {
            (Some(before), Some(after)) => after - before,
            _ => (end - start).as_secs_f64(),
        };
        Some(Span { start, end, cpu_seconds })
    });
    interrupt::check()?;

    let whole = spans.into_iter().flatten().reduce(|one, other| Span {
        start: one.start.min(other.start),
        end: one.end.max(other.end),
        cpu_seconds: one.cpu_seconds + other.cpu_seconds,
    });
    Ok(match whole {
        Some(span) => {
            Measurement::of_times((span.end - span.start).as_secs_f64(), span.cpu_seconds)
        }
        None => Measurement::of_times(0.0, 0.0),
    })
}

/// The CPU time that this thread has used, where the system tells it.
fn thread_cpu_seconds() -> Option<f64> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}
