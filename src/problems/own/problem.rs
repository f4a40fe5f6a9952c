//! A user's problem as the runner sees it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::checker::{Checker, Checkers, Question};
use super::definition::{Definition, OutputLimit, Passes};
use super::generator::Generator;
use super::script::ScriptRunner;
use super::stored::TestFiles;
use super::tool::Tool;
use super::toolbox;
use super::validator::Validators;
use super::vote::Voters;
use crate::base::names::UniqueNames;
use crate::base::notices::Notices;
use crate::base::sys::temporary::TemporaryFolder;
use crate::model::{self, Answer, AnswerSource, Check, CheckedRun, Problem, Test, Validity};
use crate::program::{Ending, ExactLimits, Execution, Executor, Job, LimitRules, Limits, Program};

/// A solution's limits, unless its package or the user says otherwise.
pub const USUAL_LIMITS: Limits = Limits { seconds: 2.0, megabytes: 512 };

pub struct OwnProblem {
    name: String,
    pub(super) generators: Vec<Generator>,
    scripts: ScriptRunner,
    reference: Option<Tool>,
    voters: Voters,
    pub validators: Validators,
    pub(super) checkers: Checkers,
    pub(super) interactor: Option<Checker>,
    pub(super) passes: Passes,
    /// The tests in its folder.
    pub tests: Vec<TestFiles>,
    /// A folder of programs, to run when the user names none.
    pub solutions: Option<PathBuf>,
    limits: Limits,
    output_limit: Option<OutputLimit>,
    _scratch: Option<TemporaryFolder>,
}

impl OwnProblem {
    /// Builds the tools. Their limits grow with those that the user gives a solution.
    pub fn build(definition: Definition, exact: ExactLimits, notices: &Notices) -> Result<Self> {
        let stated = definition.constraints.as_ref();
        let constraints = stated
            .map(|text| text.constraints(&definition.tests, &definition.named_tests, notices))
            .transpose()?;
        let limits = USUAL_LIMITS.with(definition.seconds, definition.megabytes);
        let solution = limits.with(exact.seconds, exact.megabytes);
        let tools = toolbox::build(&definition, solution, notices)?;
        let mut families = UniqueNames::default();
        let generator = |(place, tool): (usize, Tool)| Generator {
            family: families.claim("generator", &family_name(&tool.program.name)),
            is_from_folder: place < definition.folder_generators.len(),
            tool,
        };
        Ok(Self {
            generators: tools.generators.into_iter().enumerate().map(generator).collect(),
            scripts: ScriptRunner::new(tools.script_generators),
            reference: tools.reference,
            voters: Voters::new(tools.spare_references, solution, notices),
            validators: Validators::new(tools.validators, constraints, &definition),
            checkers: Checkers {
                programs: tools.checkers,
                tolerance: definition.tolerance,
                compares_as_icpc: definition.compares_as_icpc,
            },
            interactor: tools.interactor,
            passes: definition.passes,
            name: definition.name,
            tests: definition.tests,
            solutions: definition.solutions,
            limits,
            output_limit: definition.output_limit,
            _scratch: definition.scratch,
        })
    }

    pub fn reference_name(&self) -> Option<&str> {
        self.reference.as_ref().map(|reference| &*reference.program.name)
    }

    pub fn has_generator(&self) -> bool {
        !self.generators.is_empty()
    }

    /// Reads a test's files, or runs its script.
    pub fn read(&self, executor: &dyn Executor, test: &TestFiles) -> Result<Test> {
        test.read(|script| self.scripts.make(executor, script))
    }

    fn solve(
        &self,
        executor: &dyn Executor,
        solution: &Tool,
        test: &Test,
        seconds: f64,
    ) -> Result<Execution> {
        let settings = self.validators.settings_of(test);
        let mut job = settings.given_to(solution.job(&test.input, test.input.len()));
        job.limits.seconds = job.limits.seconds.min(seconds);
        executor.run(&job)
    }

    fn ask_reference(
        &self,
        executor: &dyn Executor,
        test: &Test,
        seconds: f64,
    ) -> Result<Option<Answer>> {
        if !self.is_plain() {
            return self
                .answer_in_passes(executor, self.reference.as_ref(), test, seconds)
                .map(Some);
        }
        let Some(reference) = &self.reference else { return Ok(None) };
        let execution = self.solve(executor, reference, test, seconds)?;
        if execution.ending != Ending::Exited(0) {
            return Err(reference.failure(test, execution));
        }
        Ok(Some(Answer { text: execution.output, source: AnswerSource::Reference }))
    }

    /// Whether a solution just runs once on the input.
    fn is_plain(&self) -> bool {
        self.interactor.is_none() && self.passes == Passes::One
    }

    fn tools(&self) -> impl Iterator<Item = &Tool> {
        let generators = self.generators.iter().map(|generator| &generator.tool);
        let validators = self.validators.programs.iter().map(|validator| &validator.tool);
        let checkers = self.checkers.programs.iter().chain(&self.interactor);
        let makers = generators.chain(&self.scripts.generators).chain(&self.reference);
        makers.chain(validators).chain(checkers.map(|checker| &checker.tool))
    }
}

/// A generator's command as a short name: `python3 tools/gen.py {seed} tree` becomes `gen-tree`.
fn family_name(command: &str) -> String {
    let words: Vec<_> = command.split(' ').filter(|word| !word.contains('{')).collect();
    let is_script = |word: &&str| Path::new(word).is_file();
    let start = words.iter().skip(1).position(is_script).map_or(0, |place| place + 1);
    let Some((file, arguments)) = words[start..].split_first() else { return "gen".into() };
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let arguments = arguments.iter().map(|word| word.trim_start_matches('-'));
    let name = [&*stem].into_iter().chain(arguments).collect::<Vec<_>>().join("-");
    name.chars().take(40).collect()
}

impl Problem for OwnProblem {
    fn name(&self) -> &str {
        &self.name
    }

    fn summary(&self) -> String {
        let answers = match &self.reference {
            Some(reference) => {
                format!("Tests without an answer file are answered by {}. ", reference.title())
            }
            None => String::new(),
        };
        let outputs = match self.checkers.programs.first().or(self.interactor.as_ref()) {
            Some(checker) => format!("judged by {}", checker.tool.title()),
            None => self.checkers.describe_comparison(),
        };
        format!("{answers}Outputs are {outputs}.").replace('`', "")
    }

    fn unit(&self) -> &'static str {
        "byte"
    }

    fn digest(&self) -> String {
        let mut identity = format!("{:?} {:?}", self.checkers.tolerance, self.passes);
        for note in self.validators.constraints.iter().flat_map(|constraints| &constraints.notes) {
            identity += note;
        }
        for tool in self.tools() {
            identity += &format!(" {} {}", tool.role, tool.program.digest);
        }
        format!("{:016x}", xxh3_64(identity.as_bytes()))
    }

    fn limits(&self) -> LimitRules {
        LimitRules { judge: self.limits, by_language: false, exact: ExactLimits::default() }
    }

    fn validate(&self, executor: &dyn Executor, test: &Test) -> Result<Validity> {
        self.validators.validate(executor, test)
    }

    fn ensure_valid(&self, executor: &dyn Executor, test: &Test) -> Result<()> {
        self.validators.ensure_valid(executor, test)
    }

    fn has_reference(&self) -> bool {
        self.reference.is_some() || !self.is_plain()
    }

    fn answer(&self, executor: &dyn Executor, test: &Test) -> Result<Option<Answer>> {
        let Some(answer) = self.ask_reference(executor, test, f64::INFINITY)? else {
            return Ok(None);
        };
        Ok(self.overrule(executor, test, &answer.text)?.or(Some(answer)))
    }

    /// A hunt has no time for a vote on every input, until the reference has lost one.
    fn answer_within(
        &self,
        executor: &dyn Executor,
        test: &Test,
        seconds: f64,
    ) -> Result<Option<Answer>> {
        match self.ask_reference(executor, test, seconds)? {
            Some(answer) if self.voters.has_overruled() => {
                Ok(self.overrule(executor, test, &answer.text)?.or(Some(answer)))
            }
            answer => Ok(answer),
        }
    }

    fn overrule(
        &self,
        executor: &dyn Executor,
        test: &Test,
        answer: &[u8],
    ) -> Result<Option<Answer>> {
        let Some(reference) = self.reference_name().filter(|_| self.is_plain()) else {
            return Ok(None);
        };
        let ask = |voter: &Tool| {
            let execution = self.solve(executor, voter, test, f64::INFINITY)?;
            Ok((execution.ending == Ending::Exited(0)).then_some(execution.output))
        };
        // A checker fails when the output is better than the answer.
        let agree = |answer: &[u8], output: &[u8]| {
            self.check(executor, test, answer, output).is_ok_and(|check| check.is_right())
        };
        let text = self.voters.overrule(reference, &test.input, answer, ask, agree)?;
        Ok(text.map(|text| Answer { text, source: AnswerSource::Majority }))
    }

    fn check(
        &self,
        executor: &dyn Executor,
        test: &Test,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Check> {
        if self.interactor.is_some() && !self.checks(test, output) {
            return Ok(Check::Right);
        }
        let settings = self.validators.settings_of(test);
        self.checkers.check(executor, Question { test, settings, answer, output, feedback: None })
    }

    fn judge(
        &self,
        executor: &dyn Executor,
        program: &Program,
        test: &Test,
        limits: Limits,
        patience: f64,
    ) -> Result<CheckedRun> {
        let enforced = Limits { seconds: limits.seconds * patience, ..limits };
        self.judge_job(executor, &Job::new(program, &[], enforced), test, limits)
    }

    fn run(&self, executor: &dyn Executor, job: Job, test: &Test) -> Result<Execution> {
        let answer_bytes = test.answer_text().unwrap_or_default().len() as u64;
        let limit =
            self.output_limit.filter(|limit| limit.is_stated || answer_bytes <= limit.bytes);
        let max_output_bytes = limit.map_or(model::usual_max_output_bytes(test), |it| it.bytes);
        let job = self.validators.settings_of(test).given_to(Job { max_output_bytes, ..job });
        let mut execution = executor.run(&job)?;
        let printed = execution.output.len() as u64 + execution.error_length;
        if limit.is_some_and(|limit| limit.counts_errors && printed > limit.bytes)
            && execution.ending == Ending::Exited(0)
        {
            execution.ending = Ending::TooMuchOutput;
        }
        Ok(execution)
    }
}
