//! Variants are algorithms that run inside this process: a parsed case goes in, and a number comes
//! out. The runner hands them their cases without knowing what those are.

use std::any::Any;
use std::sync::Arc;

use anyhow::Result;

use crate::base::cores::Cores;

/// The scratch that a variant may take for one case, unless the user says otherwise.
pub const MEMORY_BUDGET: u64 = 2 << 30;

/// A case in a form that only its problem's variants understand.
pub type Parsed = Box<dyn Any + Send + Sync>;

/// Parses an input and drops the result. It keeps its memory from call to call.
pub type Parser = Box<dyn FnMut(&[u8]) + Send>;

/// What a problem offers besides, if it has variants.
pub trait InProcess: Sync {
    fn variants(&self) -> Vec<Arc<dyn Variant>>;

    /// The parser, so that it can be timed on its own.
    fn parser(&self) -> Parser;

    /// An input that holds only the case at `place` in `input`.
    fn isolate(&self, input: &[u8], place: usize) -> Vec<u8>;
}

pub trait Variant: Send + Sync {
    fn name(&self) -> &str;

    fn summary(&self) -> &str;

    /// A new solver, with empty scratch. Each worker has its own.
    fn solver(&self) -> Box<dyn Solver>;

    /// The cases of an input in the variant's own form, if it has one. This is not timed.
    fn prepare(&self, _input: &[u8]) -> Result<Option<Vec<Parsed>>> {
        Ok(None)
    }

    /// Why the variant will not take this case, if it needs more than `budget` bytes.
    fn declines(&self, case: &dyn Any, budget: u64) -> Option<String>;
}

/// A variant's scratch, which is reused from case to case.
pub trait Solver: Send {
    fn solve(&mut self, case: &dyn Any, cores: Cores) -> u64;
}
