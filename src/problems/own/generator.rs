//! A generator prints one input for a seed and, if it takes one, a size.

use anyhow::{Result, ensure};

use super::tool::{self, Tool};
use crate::base::display::escape::printable;
use crate::model::Test;
use crate::program::{Ending, Executor, Job};

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";
/// Every seed fits a 32-bit `int`, which is how generators read it.
const MAX_SEED: u64 = i32::MAX as u64;
/// The seeds of runs with neighbouring `--seed`s lie this far apart.
const SEEDS_FOR_EACH_RUN: u64 = 1_000_003;
/// What `{size}` is when the user gives no size.
pub const USUAL_SIZE: u64 = 100;
/// A generator ignores its seed if this many seeds all give one input.
const SEEDS_TRIED: u64 = 5;

#[derive(Clone)]
pub struct Generator {
    pub tool: Tool,
    /// The name of its datasets, which `--family` chooses it by.
    pub family: String,
    /// A file in a folder has no command line to write `{size}` in, so a size follows its seed.
    pub is_from_folder: bool,
}

/// The seed of case `index`, from 1. With the usual `--seed`, they are 1, 2, 3 and so on.
pub fn case_seed(run_seed: u64, index: u64) -> u64 {
    let first = run_seed.wrapping_sub(1) % MAX_SEED * SEEDS_FOR_EACH_RUN;
    (first + index % MAX_SEED) % MAX_SEED + 1
}

impl Generator {
    /// Whether it must be given a size.
    pub fn needs_size(&self) -> bool {
        self.tool.program.has_placeholder(SIZE)
    }

    pub fn accepts_size(&self) -> bool {
        self.needs_size() || self.is_from_folder
    }

    /// The sizes, or none if it takes no size.
    pub fn accepted<'a>(&self, sizes: &'a [u64]) -> &'a [u64] {
        if self.accepts_size() { sizes } else { &[] }
    }

    pub fn takes_seed(&self) -> bool {
        self.tool.program.has_placeholder(SEED) || !self.needs_size()
    }

    /// A test with no answer, which is named after the command that made it.
    pub fn generate(&self, executor: &dyn Executor, seed: u64, size: Option<u64>) -> Result<Test> {
        let fillings = [(SEED, seed.to_string()), (SIZE, size.unwrap_or(USUAL_SIZE).to_string())];
        let mut arguments = Vec::new();
        if !self.tool.program.has_placeholder(SEED) && !self.needs_size() {
            arguments.push(seed.to_string());
            arguments.extend(size.filter(|_| self.is_from_folder).map(|size| size.to_string()));
        }
        let mut command = self.tool.program.name.clone();
        for (placeholder, value) in &fillings {
            command = command.replace(placeholder, value);
        }
        for argument in &arguments {
            command = format!("{command} {argument}");
        }

        let job = Job { arguments: &arguments, fillings: &fillings, ..self.tool.job(&[], 0) };
        let execution = executor.run(&job)?;
        if execution.ending != Ending::Exited(0) {
            return Err(tool::generator_failure(&command, &[], execution));
        }
        let origin = Some(format!("the output of `{command}`"));
        Ok(Test { origin, ..Test::new(command, execution.output) })
    }

    /// Runs the generator a few times, and says what is wrong with how it treats seeds and sizes.
    ///
    /// `sizes` are those that will be asked for, in ascending order.
    pub fn warning(
        &self,
        executor: &dyn Executor,
        run_seed: u64,
        sizes: &[u64],
    ) -> Result<Option<String>> {
        let make =
            |index, size| Ok(self.generate(executor, case_seed(run_seed, index), size)?.input);
        let title = printable(&self.tool.title()).into_owned();
        let smallest = sizes.first().copied();
        let largest = sizes.last().copied();
        let first: Vec<u8> = make(0, smallest)?;
        // One seed or a tiny size may well give an empty list.
        let is_mute = first.trim_ascii().is_empty()
            && make(0, largest)? == first
            && ignores_seed(&make, largest, &first)?;
        ensure!(!is_mute, "{title} prints nothing; it must print an input on standard output");
        if make(0, smallest)? != first {
            return Ok(Some(format!(
                "{title} gives two different inputs for one seed, so its cases cannot be made again"
            )));
        }
        if smallest != largest && make(0, largest)? == first {
            return Ok(Some(format!(
                "{title} ignores its size: it gives one input for every size"
            )));
        }
        if self.takes_seed() && ignores_seed(&make, smallest, &first)? {
            // At a tiny size there may be only one input to make.
            if smallest == largest || ignores_seed(&make, largest, &make(0, largest)?)? {
                return Ok(Some(format!(
                    "{title} ignores its seed: it gives one input for every seed"
                )));
            }
        }
        Ok(None)
    }
}

fn ignores_seed(
    make: &dyn Fn(u64, Option<u64>) -> Result<Vec<u8>>,
    size: Option<u64>,
    first: &[u8],
) -> Result<bool> {
    for index in 1..SEEDS_TRIED {
        if make(index, size)? != first {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_count_from_one_and_always_fit_an_int() {
        assert_eq!([0, 1, 2].map(|index| case_seed(1, index)), [1, 2, 3]);
        assert_eq!(case_seed(2, 0), 1_000_004);
        for run_seed in [0, MAX_SEED, u64::MAX] {
            assert!((1..=MAX_SEED).contains(&case_seed(run_seed, 1 << 40)));
        }
    }
}
