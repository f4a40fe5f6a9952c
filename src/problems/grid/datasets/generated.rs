//! Cases that a family makes from a seed, as a dataset or as one input file of any length.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::making::{self, NamedDraft};
use crate::base::display::escape::printable;
use crate::base::names::choose;
use crate::base::workers::Workers;
use crate::model::{
    Dataset, Extent, LAUNCH_WEIGHT, Outline, Provenance, Purpose, Selection, Test, TestSource,
    check_count,
};
use crate::problems::grid::format::{Draft, check_steps};
use crate::problems::grid::storage::Size;
use crate::problems::grid::truth::Truth;
use crate::problems::grid::{Family, GridProblem, Spec, catalog};
use crate::program::Executor;

const USUAL_SIDE: usize = 100;
/// Unless the user gives a count, a batch has about this much work.
const USUAL_WEIGHT: u64 = 1 << 20;
/// About how many cells are made at a time.
const PIECE_CELLS: usize = 8 << 20;
/// Making even the smallest case costs about as much as this many cells.
const CELLS_OF_OVERHEAD: usize = 100;

/// All that decides the cases of one batch.
#[derive(Clone, Copy)]
pub struct FamilyBatch {
    pub problem: &'static GridProblem,
    pub family: &'static Family,
    pub spec: Spec,
    pub count: u64,
    pub seed: u64,
    /// How many cases a program gets in one file.
    pub cases_in_file: u64,
    /// Whether each case is brought within the judge's limits.
    pub is_confined: bool,
}

/// The sizes among the options, which are checked as a grid problem means them.
pub fn sizes(selection: &Selection) -> Result<Vec<Size>> {
    selection.steps.iter().try_for_each(|&steps| check_steps(Some(steps)))?;
    let size = |text: &String| {
        text.parse().map_err(|error| anyhow!("--size {}: {error}", printable(text)))
    };
    selection.sizes.iter().map(size).collect()
}

/// Each family at each size and K. What is left out gets a default. With no problem named, every
/// problem that has a chosen family takes part.
pub fn batches(
    selection: &Selection,
    problem: Option<&'static GridProblem>,
) -> Result<Vec<FamilyBatch>> {
    let sizes = sizes(selection)?;
    let Selection { families, steps, count, seed, .. } = selection;
    let problems = catalog::one_or_all(problem);
    for name in families {
        let known = problems.iter().flat_map(|problem| problem.families);
        choose("family", name, known.map(|family| family.name).chain(["all"]), |name| name)?;
    }
    let has_steps = problems.iter().any(|problem| problem.judge.steps.is_some());
    ensure!(has_steps || steps.is_empty(), "{} has no steps", problems[0].name);
    let count = count.map(check_count).transpose()?;

    let mut batches = Vec::new();
    for problem in problems {
        for family in problem.families.iter().filter(|family| is_chosen(family, families)) {
            for spec in specs(problem, &sizes, steps) {
                let usual_count = USUAL_WEIGHT / making::weight(spec.size, spec.steps);
                batches.push(FamilyBatch {
                    problem,
                    family,
                    spec,
                    count: count.unwrap_or(usual_count.clamp(2, 100)),
                    seed: *seed,
                    cases_in_file: problem.judge.cases_in_file as u64,
                    is_confined: false,
                });
            }
        }
    }
    Ok(batches)
}

fn is_chosen(family: &Family, names: &[String]) -> bool {
    if names.is_empty() {
        return family.name == "random";
    }
    names.iter().any(|name| name == family.name || name == "all")
}

fn specs(problem: &GridProblem, sizes: &[Size], steps: &[u64]) -> Vec<Spec> {
    let side = USUAL_SIDE.min(*problem.judge.sides.end());
    let sizes = if sizes.is_empty() { &[Size::new(side, side)][..] } else { sizes };
    let mut specs = Vec::new();
    for &size in sizes {
        if steps.is_empty() || problem.judge.steps.is_none() {
            specs.push(Spec { size, steps: None });
        } else {
            specs.extend(steps.iter().map(|&steps| Spec { size, steps: Some(steps) }));
        }
    }
    specs
}

impl FamilyBatch {
    pub fn draft(&self, index: u64) -> Draft {
        let draft = self.family.case(self.spec, self.seed, index);
        if self.is_confined { self.problem.judge.confine(draft) } else { draft }
    }

    pub(super) fn name(&self) -> String {
        let steps = self.spec.steps.map(|steps| format!("-k{steps}"));
        format!("{}-{}{}", self.family.name, self.spec.size, steps.unwrap_or_default())
    }

    pub(super) fn into_dataset(self, name: String, purpose: Purpose) -> Dataset {
        let Self { family, spec, count, seed, cases_in_file, is_confined, .. } = self;
        let case_weight = making::weight(spec.size, spec.steps);
        let outline = match purpose {
            Purpose::Variants => {
                Outline::Uniform { cases: count, cases_in_test: 1, weight: case_weight }
            }
            Purpose::Programs => Outline::Uniform {
                cases: count,
                cases_in_test: cases_in_file,
                weight: LAUNCH_WEIGHT + cases_in_file.min(count) * case_weight,
            },
        };
        let sides = [("height", spec.size.height as u64), ("width", spec.size.width as u64)];
        let provenance = Provenance {
            family: family.name.into(),
            summary: family.summary.into(),
            dimensions: sides.into_iter().chain(spec.steps.map(|steps| ("steps", steps))).collect(),
            note: self.truth().note().unwrap_or_default(),
        };
        // Stored result folders are compared by this digest, so its text must not change.
        let identity = format!("{} {count} {seed} {cases_in_file} {is_confined}", self.name());
        let digest = format!("{:016x}", xxh3_64(identity.as_bytes()));
        let problem = self.problem.shared();
        Dataset { problem, name, provenance, outline, digest, source: Box::new(self) }
    }

    fn truth(&self) -> Truth {
        Truth::for_batch(self.problem, self.count, self.spec.size)
    }

    fn fill_test(&self, test: &mut Test, truth: &mut Truth, extent: &Extent) -> Result<()> {
        let Range { start, end } = extent.cases;
        test.index = start;
        test.name.clear();
        if end - start > 1 {
            write!(test.name, "{}..", start + 1)?;
        }
        write!(test.name, "{end}")?;
        let draft = |place: usize| {
            let index = start + place as u64;
            NamedDraft { name: (index + 1).to_string(), draft: self.draft(index), answer: None }
        };
        making::fill_test(test, self.problem, truth, (0..(end - start) as usize).map(draft))
    }
}

impl TestSource for FamilyBatch {
    fn load(
        &self,
        workers: &Workers,
        _: &dyn Executor,
        extents: &[Extent],
        mut tests: Vec<Test>,
    ) -> Result<Vec<Test>> {
        tests.resize_with(extents.len(), Test::default);
        let truth = || self.truth();
        let fill = |truth: &mut Truth, (test, extent)| self.fill_test(test, truth, extent);
        workers.install(|| tests.par_iter_mut().zip(extents).try_for_each_init(truth, fill))?;
        Ok(tests)
    }
}

/// Gives the file to `write` piece by piece, until that returns false.
pub fn print(
    problem: &'static GridProblem,
    selection: &Selection,
    mut write: impl FnMut(&[u8]) -> Result<bool>,
) -> Result<()> {
    let batches = batches(selection, Some(problem))?;
    let count = batches.iter().map(|batch| batch.count).sum();
    ensure!(
        count == 1 || problem.format.counted,
        "a {} file holds one case; give --out DIR to make {count}",
        problem.name
    );
    let mut head = Vec::new();
    problem.format.print_count(count, &mut head);
    write(&head)?;

    for batch in batches {
        let cases_in_piece = (PIECE_CELLS / (batch.spec.size.cells() + CELLS_OF_OVERHEAD)).max(1);
        let print_case = |mut text, index| {
            problem.format.print_case(&batch.draft(index), &mut text);
            text
        };
        for first in (0..batch.count).step_by(cases_in_piece) {
            let indices = first..batch.count.min(first + cases_in_piece as u64);
            let texts: Vec<_> = indices.into_par_iter().fold(Vec::new, print_case).collect();
            for text in texts {
                if !write(&text)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cores::Cores;
    use crate::program::ProcessExecutor;

    #[test]
    fn spent_tests_leave_nothing_behind_in_the_next() {
        let workers = Workers::new(2).unwrap();
        let executor = ProcessExecutor::default();
        let extents = |bounds: &[u64]| -> Vec<_> {
            bounds.windows(2).map(|pair| Extent { cases: pair[0]..pair[1], weight: 1 }).collect()
        };
        let (before, after) = (extents(&[0, 1, 9, 12, 13]), extents(&[13, 20, 21, 23]));
        let selection = Selection {
            families: vec!["all".into()],
            sizes: vec!["9x70".into()],
            ..Selection::default()
        };
        for mut batch in batches(&selection, None).unwrap() {
            batch.spec.steps = batch.problem.judge.steps.as_ref().map(|_| 3);
            let describe = |test: &Test| {
                let solver = &mut (batch.problem.fastest().solver)();
                let cases: Vec<_> = (test.cases.iter())
                    .map(|case| (&case.name, case.answer, solver.solve(&*case.parsed, Cores::ONE)))
                    .collect();
                let Test { name, index, input, answer, work, .. } = test;
                format!("{name} {index} {input:?} {answer:?} {work} {cases:?}")
            };
            let spent = batch.load(&workers, &executor, &before, Vec::new()).unwrap();
            let reused = batch.load(&workers, &executor, &after, spent).unwrap();
            let fresh = batch.load(&workers, &executor, &after, Vec::new()).unwrap();
            assert!(reused.iter().map(describe).eq(fresh.iter().map(describe)), "{}", batch.name());
        }
    }
}
