//! The threads that share the work of a run or a hunt.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::order::Order;
use super::sys::interrupt;

pub struct Workers(ThreadPool);

impl Workers {
    pub fn new(count: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(count).build();
        pool.map(Self).with_context(|| format!("cannot start {count} threads"))
    }

    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `work` so that its parallel iterators use these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }

    /// Runs `work` once on each thread, with the thread's number.
    pub fn broadcast<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.0.broadcast(|context| work(context.index()))
    }

    /// Does `work` for 0, 1, 2 and so on, side by side, until it gives `None` or an error.
    ///
    /// The result is what a plain loop would give: all that comes before the first `None`, or else
    /// the first error.
    pub fn map_while<T: Send>(
        &self,
        work: impl Fn(usize) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let has_ended = AtomicBool::new(false);
        let shares = self.broadcast(|_| {
            let mut share = Vec::new();
            while !has_ended.load(Relaxed) && !interrupt::raised() {
                let number = next.fetch_add(1, Relaxed);
                let result = work(number).transpose();
                has_ended.fetch_or(!matches!(result, Some(Ok(_))), Relaxed);
                share.push((number, result));
            }
            share
        });
        interrupt::check()?;
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.order_by_key(|(number, _)| *number);
        results.into_iter().map_while(|(_, result)| result).collect()
    }

    /// As [`Self::map`], but it stops once the results take `budget` bytes. There is at least one.
    pub fn map_within<I: Sync, T: Send>(
        &self,
        items: &[I],
        budget: usize,
        bytes_of: impl Fn(&T) -> usize + Sync,
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let held = AtomicUsize::new(0);
        self.map_while(|number| {
            let has_room = number == 0 || held.load(Relaxed) < budget;
            let Some(item) = items.get(number).filter(|_| has_room) else { return Ok(None) };
            let result = work(item)?;
            held.fetch_add(bytes_of(&result), Relaxed);
            Ok(Some(result))
        })
    }

    /// Does `work` on every item, side by side, and keeps their order.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_while(|number| items.get(number).map(&work).transpose())
    }
}
