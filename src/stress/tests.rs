//! The search among recipes, against scripted programs and with no process.
//!
//! An input is a pattern and a size, such as `7 1000`. Every hunt ends because it finds a failure or
//! runs out of new inputs, so no result depends on the clock.

use std::time::Duration;

use anyhow::Result;

use super::Stress;
use crate::base::rng::Rng;
use crate::base::workers::Workers;
use crate::model::{
    Answer, AnswerSource, BoundOrigin, Check, FieldLimit, Input, Oracle, Problem, Recipe, Recipes,
    RequiredInput, Search, Test, Validity, Verdict,
};
use crate::program::{Ending, Execution, Executor, FakeExecutor, LimitRules, Limits, Program};
use crate::records::coverage::HuntGap;
use crate::records::hunt::{Failure, HuntRecord, Outcome, SizedRecipe};
use crate::runner::Contestant;

const LIMITS: Limits = Limits { seconds: 1.0, megabytes: 100 };
const FULL_SIZE: u64 = 200;
/// The catalog has the patterns below the first of these, and variations lead on to the second.
const CATALOG: u64 = 4;
const PATTERNS: u64 = 6;

/// The answer is always `ok`.
struct Patterns {
    is_valid: fn(u64, u64) -> bool,
    origin: BoundOrigin,
    required: [RequiredInput; 1],
}

fn read(input: &[u8]) -> (u64, u64) {
    let (pattern, size) = str::from_utf8(input).unwrap().split_once(' ').unwrap();
    (pattern.parse().unwrap(), size.parse().unwrap())
}

impl Problem for Patterns {
    fn name(&self) -> &str {
        "patterns"
    }

    fn summary(&self) -> String {
        String::new()
    }

    fn unit(&self) -> &'static str {
        "byte"
    }

    fn digest(&self) -> String {
        String::new()
    }

    fn limits(&self) -> LimitRules {
        LimitRules { judge: LIMITS, by_language: false, exact: Default::default() }
    }

    fn validate(&self, _: &dyn Executor, test: &Test) -> Result<Validity> {
        let (pattern, size) = read(&test.input);
        let is_valid = (self.is_valid)(pattern, size);
        Ok(if is_valid { Validity::Valid { cases: None } } else { Validity::Invalid("no".into()) })
    }

    fn answer(&self, _: &dyn Executor, _: &Test) -> Result<Option<Answer>> {
        Ok(Some(Answer { text: "ok".into(), source: AnswerSource::Reference }))
    }

    fn check(&self, _: &dyn Executor, _: &Test, answer: &[u8], output: &[u8]) -> Result<Check> {
        Ok(if answer == output { Check::Right } else { Check::Wrong("differs".into()) })
    }
}

impl Search for Patterns {
    fn required(&self) -> &[RequiredInput] {
        &self.required
    }

    fn load(&self, _: &dyn Executor, _: usize) -> Result<Input> {
        Ok(Input::given(Test::new("sample", "0 1".into())))
    }

    fn small(&self, _: &dyn Executor, _: &mut Rng, _: usize) -> Result<Option<Input>> {
        Ok(None)
    }

    fn extreme(&self, _: &dyn Executor, _: &mut Rng, _: usize) -> Result<Option<Input>> {
        Ok(None)
    }

    fn mutate(&self, _: &mut Rng, _: &[u8]) -> Option<Vec<u8>> {
        None
    }

    fn shrink(&self, input: &[u8], _: &mut dyn Oracle) -> Result<Vec<u8>> {
        Ok(input.into())
    }

    fn is_validity_inferred(&self) -> bool {
        false
    }

    fn has_generator(&self) -> bool {
        false
    }

    fn recipes(&self, _: &dyn Executor, _: Duration) -> Result<Option<&dyn Recipes>> {
        Ok(Some(self))
    }
}

impl Recipes for Patterns {
    fn catalog(&self) -> Vec<Recipe> {
        (0..CATALOG).map(|pattern| Recipe(pattern.to_string())).collect()
    }

    fn vary(&self, rng: &mut Rng, _: &Recipe, _: &Recipe) -> Recipe {
        Recipe((rng.word() % PATTERNS).to_string())
    }

    fn full_size(&self, _: &Recipe) -> u64 {
        FULL_SIZE
    }

    fn make(&self, recipe: &Recipe, size: u64) -> Option<Vec<u8>> {
        Some(self.describe(recipe, size).into())
    }

    fn describe(&self, recipe: &Recipe, size: u64) -> String {
        format!("{} {size}", recipe.0)
    }

    fn limits(&self) -> Vec<FieldLimit> {
        let (value, text) = (FULL_SIZE as i64, FULL_SIZE.to_string());
        vec![FieldLimit { name: "n".into(), value, text, origin: self.origin, is_size: true }]
    }

    fn reached(&self, input: &[u8]) -> Option<Vec<i64>> {
        Some(vec![read(input).1 as i64])
    }
}

impl Patterns {
    fn new(is_valid: fn(u64, u64) -> bool) -> Self {
        let required = [RequiredInput { name: "sample".into(), weight: 3 }];
        Self { is_valid, origin: BoundOrigin::Probed, required }
    }

    /// The program gives its seconds and its output, from the pattern, the share of the full size,
    /// and how often it has had that input.
    fn hunt(&self, behaviour: fn(u64, f64, usize) -> (f64, &'static str)) -> HuntRecord {
        let executor = &FakeExecutor::new(move |job, runs| {
            let (pattern, size) = read(job.input);
            let (seconds, output) = behaviour(pattern, size as f64 / FULL_SIZE as f64, runs);
            let most = job.limits.seconds * crate::program::TIME_MARGIN;
            let ending = if seconds > most { Ending::OutOfCpu } else { Ending::Exited(0) };
            Execution::fake(ending, seconds.min(most), output.as_bytes())
        });
        let program = &Program::fake("program");
        let stress = Stress {
            problem: self,
            search: self,
            contestants: &[Contestant { executor, problem: self, program, limits: LIMITS }],
            hunted_reference: None,
            executor,
            workers: &Workers::new(1).unwrap(),
            seed: 1,
            hunt_time: Duration::from_secs(3600),
            shrink_time: Duration::from_secs(3600),
            status: &|_| {},
        };
        let record = stress.run();
        assert!(record.error.is_none());
        record
    }
}

fn failure(record: &HuntRecord) -> (&Failure, &SizedRecipe) {
    let Outcome::Failed(failure) = &record.programs[0].outcome else { panic!("nothing failed") };
    let made = failure.witness.recipe.as_ref().unwrap();
    assert_eq!(made.words.as_bytes(), failure.witness.test.input);
    assert!(failure.witness.test.answer.is_some());
    (failure, made)
}

fn quadratic_on(slow: u64, seconds: f64, pattern: u64, share: f64) -> (f64, &'static str) {
    (0.001 + 0.1 * share + if pattern == slow { seconds * share * share } else { 0.0 }, "ok")
}

#[test]
fn a_quadratic_variation_is_found_and_keeps_a_clear_margin() {
    let record = Patterns::new(|_, _| true).hunt(|it, share, _| quadratic_on(5, 20.0, it, share));
    let (failure, made) = failure(&record);
    assert_eq!((failure.witness.judgement.verdict, &*made.recipe.0), (Verdict::Tle, "5"));
    let (seconds, _) = quadratic_on(5, 20.0, 5, made.size as f64 / FULL_SIZE as f64);
    assert!((2.0..4.0).contains(&seconds), "{seconds}");
    assert!(!failure.is_near_miss && failure.growth.iter().any(|point| !point.has_failed));
}

#[test]
fn a_near_miss_is_kept_at_full_size() {
    let record = Patterns::new(|_, _| true).hunt(|it, share, _| quadratic_on(2, 1.6, it, share));
    let (failure, made) = failure(&record);
    assert!(failure.is_near_miss);
    assert_eq!(made.size, FULL_SIZE);
}

#[test]
fn a_wrong_answer_on_large_inputs_shrinks_by_size() {
    let overflow =
        |pattern, share, _| (0.01, if pattern == 3 && share >= 0.75 { "-" } else { "ok" });
    let record = Patterns::new(|_, _| true).hunt(overflow);
    let (failure, made) = failure(&record);
    assert_eq!(failure.witness.judgement.verdict, Verdict::Wa);
    assert!((150..=170).contains(&made.size), "{}", made.size);
}

#[test]
fn an_invalid_input_accuses_nobody_and_is_never_shown() {
    let problem = Patterns::new(|pattern, _| pattern != 1);
    let record = problem.hunt(|pattern, share, _| quadratic_on(1, 20.0, pattern, share));
    let Outcome::Survived(survival) = &record.programs[0].outcome else { panic!("it failed") };
    assert_ne!(read(&survival.slowest.test.input).0, 1);
    assert!(record.gap().is_none());
}

#[test]
fn a_timeout_that_does_not_repeat_alone_is_noise() {
    let noisy = |pattern, _, runs| (if pattern == 2 && runs == 0 { 9.0 } else { 0.01 }, "ok");
    assert!(!Patterns::new(|_, _| true).hunt(noisy).has_failure());
}

#[test]
fn only_valid_inputs_reach_a_limit_and_only_a_known_limit_counts() {
    let right = |_, _, _| (0.01, "ok");
    let record = Patterns::new(|_, size| size <= FULL_SIZE / 2).hunt(right);
    assert!(matches!(record.gap(), Some(HuntGap::LimitMissed(_))));
    let record = Patterns { origin: BoundOrigin::Seen, ..Patterns::new(|_, _| true) }.hunt(right);
    assert!(matches!(record.gap(), Some(HuntGap::LimitOnlySeen(_))));
}
