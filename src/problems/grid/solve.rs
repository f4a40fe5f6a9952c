//! Answers the cases of one input as fast as this machine can.

use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::format::Block;
use super::input::Raw;
use super::{BuiltIn, GridProblem};
use crate::base::cores::Cores;
use crate::base::reading::Notes;
use crate::base::sys::pages;
use crate::model::MEMORY_BUDGET;

/// A shorter input needs less scratch than one huge page.
const SMALLEST_FOR_ARENA: usize = 1 << 20;

/// Why a case has no answer.
enum Refusal {
    Malformed,
    Declined(String),
}

/// The answers, and what was assumed about the file.
///
/// This starts threads and takes memory for the rest of the process, so call it only once.
pub fn solve(
    problem: &'static GridProblem,
    variant: &BuiltIn,
    raw: Raw,
) -> Result<(Vec<u64>, Notes)> {
    if raw.bytes.len() >= SMALLEST_FOR_ARENA {
        pages::open_arena();
    }
    let cores = Cores::start_for(raw.bytes.len());
    let (solved, notes) =
        raw.load(problem, |blocks| match solve_blocks(problem, variant, blocks, cores) {
            Ok(answers) => Some(Ok(answers)),
            Err(Refusal::Declined(reason)) => Some(Err(reason)),
            Err(Refusal::Malformed) => None,
        })?;
    match solved {
        Ok(answers) => Ok((answers, notes)),
        Err(reason) => bail!("SKIP: {} {reason}", variant.name),
    }
}

/// Many cases are shared out between the cores. Each of a few gets all of them.
fn solve_blocks(
    problem: &GridProblem,
    variant: &BuiltIn,
    blocks: &[Block],
    cores: Cores,
) -> Result<Vec<u64>, Refusal> {
    let is_batch = blocks.len() >= 2 * cores.count();
    let between_cases = if is_batch { cores } else { Cores::ONE };
    let within_case = if is_batch { Cores::ONE } else { cores };
    let mut answers = vec![0; blocks.len()];
    let refusal = OnceLock::new();
    let slice = between_cases.slice(blocks.len());
    let parts = blocks.chunks(slice).zip(answers.chunks_mut(slice));
    between_cases.for_each(parts, |(blocks, answers)| {
        let mut case = (problem.blank)();
        let mut solver = (variant.solver)();
        for (block, answer) in blocks.iter().zip(answers) {
            if !case.load(block, within_case) {
                refusal.get_or_init(|| Refusal::Malformed);
                return;
            }
            if let Some(reason) = variant.declines(&*case, MEMORY_BUDGET) {
                refusal.get_or_init(|| Refusal::Declined(reason));
                return;
            }
            *answer = solver.solve(&*case, within_case);
        }
    });
    refusal.into_inner().map_or(Ok(answers), Err)
}
