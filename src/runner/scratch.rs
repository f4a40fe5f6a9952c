//! A variant with a scratch for each worker, and the cases in the form that it reads.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use anyhow::Result;

use crate::base::cores::Cores;
use crate::base::locks::lock;
use crate::base::panics;
use crate::base::sys::allocator::{Usage, metered};
use crate::model::{Parsed, Solver, Test, Variant};

pub struct VariantWorkers {
    pub variant: Arc<dyn Variant>,
    scratches: Vec<Mutex<Scratch>>,
}

/// Aligned so that two workers never share a cache line.
#[repr(align(128))]
pub struct Scratch {
    variant: Arc<dyn Variant>,
    /// Made by the worker that uses it, and dropped after a panic.
    solver: Option<Box<dyn Solver>>,
    usage: Usage,
}

/// A case as one variant reads it.
pub enum CaseForm<'a> {
    /// As the problem parsed it for all variants.
    Common(&'a Parsed),
    Own(Parsed),
    /// The variant panicked with this message while it prepared the case.
    Unprepared(String),
}

impl<'a> CaseForm<'a> {
    /// One for each case of the test.
    pub fn of(variant: &dyn Variant, test: &'a Test) -> Result<Vec<Self>> {
        let prepared = match panics::catch(|| variant.prepare(&test.input)) {
            Ok(prepared) => prepared?,
            Err(panic) => {
                return Ok(test.cases.iter().map(|_| Self::Unprepared(panic.clone())).collect());
            }
        };
        Ok(match prepared {
            Some(own) => own.into_iter().map(Self::Own).collect(),
            None => test.cases.iter().map(|case| Self::Common(&case.parsed)).collect(),
        })
    }

    pub fn case(&self) -> &(dyn Any + Sync) {
        match self {
            Self::Common(parsed) => &***parsed,
            Self::Own(parsed) => &**parsed,
            Self::Unprepared(_) => unreachable!("a case that was not prepared is never solved"),
        }
    }
}

impl VariantWorkers {
    pub fn new(variant: Arc<dyn Variant>, workers: usize) -> Self {
        let scratch = |_| {
            Mutex::new(Scratch {
                variant: Arc::clone(&variant),
                solver: None,
                usage: Usage::default(),
            })
        };
        Self { scratches: (0..workers).map(scratch).collect(), variant }
    }

    pub fn scratch(&self, worker: usize) -> MutexGuard<'_, Scratch> {
        lock(&self.scratches[worker])
    }

    /// The most that the variant has held on any one worker.
    pub fn memory_bytes(&self) -> u64 {
        let peaks = (0..self.scratches.len()).map(|worker| self.scratch(worker).usage.peak as u64);
        peaks.max().unwrap_or(0)
    }
}

impl Scratch {
    /// The answer, or the message of a panic.
    #[inline]
    pub fn solve(&mut self, case: &dyn Any) -> Result<u64, String> {
        let answer = panics::catch(|| {
            self.solver.get_or_insert_with(|| self.variant.solver()).solve(case, Cores::ONE)
        });
        if answer.is_err() {
            self.solver = None;
        }
        answer
    }

    /// As [`Self::solve`], but also returns the seconds taken, and meters the memory.
    pub fn solve_measured(&mut self, case: &dyn Any) -> (Result<u64, String>, f64) {
        let mut usage = self.usage;
        let start = Instant::now();
        let answer = metered(&mut usage, || self.solve(case));
        self.usage = usage;
        (answer, start.elapsed().as_secs_f64())
    }
}
