//! The runner against variants that misbehave on purpose.

use std::any::Any;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::cores::Cores;
use crate::base::notices::Notices;
use crate::model::{Judgement, MEMORY_BUDGET, Purpose, Selection, Solver, Verdict};
use crate::problems::grid::{catalog, datasets};
use crate::program::ProcessExecutor;
use crate::runner::*;

const CASES: usize = 20;

/// A variant that solves as `reference` does, and then lets the function change the answer.
#[derive(Clone, Copy)]
struct Spoilt(fn(u64) -> u64);

impl Variant for Spoilt {
    fn name(&self) -> &str {
        "spoilt"
    }

    fn summary(&self) -> &str {
        ""
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(*self)
    }

    fn declines(&self, _: &dyn Any, _: u64) -> Option<String> {
        None
    }
}

impl Solver for Spoilt {
    fn solve(&mut self, case: &dyn Any, cores: Cores) -> u64 {
        self.0((catalog::ALL[0].reference.solver)().solve(case, cores))
    }
}

/// The verdicts of a variant that runs before `reference`, and the solvers that were timed.
fn race(spoil: fn(u64) -> u64) -> (Vec<Judgement>, Vec<String>) {
    let problem = catalog::ALL[0];
    let selection = Selection {
        sizes: vec!["9".into()],
        count: Some(CASES as u64),
        seed: 0,
        ..Selection::default()
    };
    let notices = &Notices::default();
    let dataset =
        &datasets::select(Some(problem), &selection, Purpose::Variants, notices).unwrap()[0];
    let settings = Settings {
        threads: vec![2],
        rounds: 2,
        memory_budget: MEMORY_BUDGET,
        host: "here".into(),
        metric: None,
        counter: None,
        gate: None,
        datasets: 1,
    };
    let workers = Workers::new(2).unwrap();
    let executor = ProcessExecutor::new(notices);
    let mut runner = Runner::new(&settings, &workers, &executor, &[]);
    runner.begin_dataset(&[Arc::new(Spoilt(spoil)), Arc::new(&problem.reference)], CASES as u64);
    let tests: Vec<_> = (0..CASES as u64).map(|test| dataset.outline.extent(test)).collect();
    let results = runner.run(dataset, &tests, Vec::new()).unwrap();
    assert!(results.variants[1].is_all_right());
    let timed = results.timings.into_iter().map(|timing| timing.solver).collect();
    (results.variants[0].judgements.iter().map(|one| one.in_full().clone()).collect(), timed)
}

fn count(judgements: &[Judgement], verdict: Verdict) -> usize {
    judgements.iter().filter(|judgement| judgement.verdict == verdict).count()
}

#[test]
fn a_wrong_variant_gets_wa_and_no_time() {
    let (judgements, timed) = race(|answer| answer + 1);
    assert_eq!((count(&judgements, Verdict::Wa), timed), (CASES, vec!["reference".into()]));
}

#[test]
fn a_panic_is_rte_and_the_run_goes_on() {
    let (judgements, timed) =
        race(|answer| if answer % 2 == 1 { panic!("odd {answer}") } else { answer });
    let crashed = count(&judgements, Verdict::Rte);
    let right = count(&judgements, Verdict::Ac);
    assert!(crashed > 0 && right > 0 && crashed + right == CASES);
    assert!(judgements.iter().any(|judgement| judgement.note.starts_with("panicked: odd")));
    assert_eq!(timed, ["reference"]);
}

#[test]
fn one_wrong_answer_in_a_timed_round_is_caught() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let (judgements, timed) =
        race(|answer| answer + u64::from(CALLS.fetch_add(1, Relaxed) == 3 * CASES + 7));
    assert_eq!((count(&judgements, Verdict::Wa), timed), (1, vec!["reference".into()]));
}
