//! What each command does with a contest package, beyond what it does with any problem of the user's.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::probes::ProbeFiles;
use super::staging::Staging;
use super::{LossKind, Package, PackagePart, Probe, ProblemFolder, definition};
use crate::base::display::escape::printable;
use crate::base::notices::Notices;
use crate::model::{
    Dataset, Jury, Problem, ProblemSource, Purpose, ReportValidity, Resources, Search, Selection,
    Validity, WritePiece,
};
use crate::problems::own::{Definition, OwnProblem, Protocol, Task, ToolOptions};
use crate::program::{ExactLimits, ProgramOptions, Source};

pub struct PackageProblem {
    own: Arc<OwnProblem>,
    jury: Jury,
    probes: Vec<ProbeFiles>,
    defects: Vec<String>,
    losses: Vec<String>,
    staging: Staging,
    _made_files: Vec<Box<dyn Send + Sync>>,
}

impl PackageProblem {
    /// Builds the tools that `task` needs.
    pub fn build(
        mut package: Package,
        folder: ProblemFolder,
        options: &ToolOptions,
        task: Task,
        limits: ExactLimits,
        notices: &Notices,
    ) -> Result<Self> {
        notices.note_all(&package.notices);
        name_dead_links(&package, task, notices)?;
        if let Some(error) = package.secret_data_error.take() {
            if task != Task::Judge {
                return Err(error);
            }
            notices.warn(format!("of the package's tests, only the samples are used: {error:#}"));
        }
        if task == Task::Judge {
            package.losses.retain(|loss| loss.kind != LossKind::SecretData);
        }
        let staging = Staging::new(&package, folder.path())?;
        let jury = definition::jury(&package, &staging)?;
        let probe_files = |probe: &Probe| ProbeFiles {
            test: definition::test_files(&probe.test, &package, &folder),
            claim: probe.claim.clone(),
        };
        let mut probes: Vec<_> = package.probes.iter().map(probe_files).collect();

        let mut definition = definition::define(&package, &jury, &staging, &folder)?;
        definition.scratch = folder.scratch;
        definition.add(options, notices)?;
        if package.lacks_checker && !matches!(task, Task::Generate | Task::Validate) {
            ensure_checker(&definition)?;
        }
        if package.lacks_checker && definition.checkers.is_empty() {
            probes.retain(ProbeFiles::is_about_input);
        }
        let checkers = definition.checkers.clone();
        definition.narrow_to(task);
        match task {
            Task::Validate if !probes.iter().all(ProbeFiles::is_about_input) => {
                definition.checkers = checkers;
            }
            Task::Race { .. } | Task::Generate => trust_tests(&mut definition),
            Task::Validate | Task::Judge => {}
        }
        if task == (Task::Race { has_programs: false }) {
            definition.prebuilt = jury.sources();
        }
        let mut own = OwnProblem::build(definition, limits, notices)?;
        own.validators.are_complete &= !package.has_unusable_validator;
        let own = Arc::new(own);
        Ok(Self {
            own,
            jury,
            probes,
            defects: package.defects,
            losses: package.losses.into_iter().map(|loss| loss.message).collect(),
            staging,
            _made_files: package.made_files,
        })
    }

    /// Tests that are missing make a command fail, unless it leaves the package's tests out.
    fn report_losses(&self, resources: &Resources, selection: &Selection) {
        for loss in self.losses.iter().filter(|_| selection.families.is_empty()) {
            resources.notices.bad_file(anyhow!("{}", printable(loss)));
        }
    }

    fn makes_inputs(&self, selection: &Selection) -> bool {
        self.own.has_generator()
            || self.own.validators.constraints.is_some()
            || selection.shapes_cases()
    }
}

/// One in a part that `task` needs is an error, since all would run as if the file were not there.
fn name_dead_links(package: &Package, task: Task, notices: &Notices) -> Result<()> {
    for link in &package.dead_links {
        match (link.part, task) {
            (PackagePart::Validators, Task::Race { .. } | Task::Generate)
            | (PackagePart::Submissions, Task::Race { has_programs: true } | Task::Validate) => {
                notices.note(&link.message);
            }
            _ => bail!("{}", link.message),
        }
    }
    Ok(())
}

/// Comparing tokens in place of a missing checker would fail outputs that are right.
fn ensure_checker(definition: &Definition) -> Result<()> {
    ensure!(
        !definition.checkers.is_empty() || definition.tolerance.is_some(),
        "{} asks for a custom checker, but has none that is a program; give --checker, or \
         --tolerance 0 to compare tokens",
        printable(&definition.name)
    );
    Ok(())
}

/// A package's stored tests have been validated by their authors, and `check` does it again.
fn trust_tests(definition: &mut Definition) {
    if !definition.generators.is_empty() {
        return;
    }
    if definition.script_generators.is_empty() {
        definition.validators.retain(|validator| validator.protocol == Protocol::Plain);
    }
    if definition.tests.iter().all(|test| test.answer.is_some()) {
        definition.references.clear();
    }
}

impl ProblemSource for PackageProblem {
    fn problem(&self) -> Option<Arc<dyn Problem>> {
        self.own.problem()
    }

    fn sources(&self, options: &ProgramOptions, notices: &Notices) -> Result<Vec<Source>> {
        notices.note_all(&self.defects);
        if options.commands.is_empty() && self.own.solutions.is_none() {
            let sources = self.jury.sources();
            ensure!(!sources.is_empty(), "the package has no submissions; give --program");
            return options.apply_to(sources, notices);
        }
        self.own
            .sources(options, notices)?
            .into_iter()
            .map(|source| self.staging.adopt(source))
            .collect()
    }

    fn datasets(
        &self,
        resources: &Resources,
        selection: &Selection,
        purpose: Purpose,
    ) -> Result<Vec<Dataset>> {
        self.report_losses(resources, selection);
        self.own.datasets(resources, selection, purpose)
    }

    fn search<'a>(
        &self,
        resources: &'a Resources,
        selection: &Selection,
    ) -> Result<Box<dyn Search + 'a>> {
        self.report_losses(resources, selection);
        self.own.search(resources, selection)
    }

    /// A package has no generator that takes a seed, so what it gives is its own tests.
    fn datasets_to_write(
        &self,
        resources: &Resources,
        selection: &Selection,
    ) -> Result<Vec<Dataset>> {
        if self.makes_inputs(selection) {
            self.own.datasets_to_write(resources, selection)
        } else {
            self.datasets(resources, selection, Purpose::Programs)
        }
    }

    fn print(&self, resources: &Resources, selection: &Selection, write: WritePiece) -> Result<()> {
        ensure!(self.makes_inputs(selection), "give --out DIR to write the tests of a package");
        self.own.print(resources, selection, write)
    }

    fn validate_files(
        &self,
        resources: &Resources,
        paths: &[PathBuf],
        report: ReportValidity,
    ) -> Result<()> {
        let name = self.own.name();
        ensure!(
            self.own.validators.exist(),
            "{} has no validator that can run here; give --validator",
            printable(name)
        );
        self.own.validate_files(resources, paths, report)?;
        if !paths.is_empty() {
            return Ok(());
        }
        let mut probes: Vec<_> = self.probes.iter().collect();
        // An invalid input may be meant for the very validator that is missing.
        probes.retain(|probe| self.own.validators.are_complete || !probe.is_about_input());
        let results = resources
            .workers
            .map(&probes, |probe| probe.try_on(&self.own, &*resources.executor))?;
        for (probe, validity) in probes.iter().zip(results) {
            report(&probe.label(), validity)?;
        }
        for defect in self.defects.iter().chain(&self.losses) {
            report(name, Validity::Invalid(defect.clone()))?;
        }
        Ok(())
    }

    fn has_every_validator(&self) -> bool {
        self.own.validators.are_complete
    }

    fn reference_name(&self) -> Option<&str> {
        self.own.reference_name()
    }

    fn jury(&self) -> Option<&Jury> {
        self.own.solutions.is_none().then_some(&self.jury)
    }

    fn jury_tests(&self) -> Option<Dataset> {
        self.own.own_dataset(&Notices::default())
    }
}
