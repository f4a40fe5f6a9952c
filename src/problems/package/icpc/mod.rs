//! The ICPC problem package format: legacy, 2023-07-draft and 2025-09.
//!
//! Real packages declare one version and keep folders of another, so files are taken as they are found.
//! The version only decides the defaults.

mod data;
mod domjudge;
mod expectations;
mod generated;
mod generation;
mod metadata;
mod overrides;
mod programs;
mod scoring;
mod submissions;
mod yaml;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::files::{FolderItem, PackageFormat, Root};
use super::{Package, PackageProgram, PackageTool, ProbeClaim, SubmissionRules};
use crate::base::display::escape::printable_path;
use crate::model::scoring::{Grader, Scoring};
use crate::problems::own::{Passes, Protocol, TokenChecker, lost_minus};
use generated::TestList;
use metadata::Metadata;
use programs::{dead_links, extension, passed_over, programs};

pub(super) const FORMAT: PackageFormat = PackageFormat { recognises, read };

const NO_STATIC_VALIDATOR: &str = "the static validator is not supported";
const NO_SECRET_DATA: &str = "the secret data is missing";
const DEFAULT_PASSES: u64 = 2;
const DEFAULT_MEGABYTES: u64 = 2048;

/// Old packages, and those exported from DOMjudge, may lack `problem.yaml`.
fn recognises(folder: &Path) -> bool {
    let has_manifest =
        ["problem.yaml", domjudge::FILE].iter().any(|name| folder.join(name).is_file());
    has_manifest || (folder.join("data/secret").is_dir() && folder.join("submissions").is_dir())
}

/// DOMjudge runs an interactive problem through a script of its own.
fn is_interactive(root: &Root, metadata: &Metadata) -> Result<bool> {
    Ok(metadata.is("interactive") || domjudge::setting(root, "special_run")?.is_some())
}

fn passes(metadata: &Metadata) -> Passes {
    let most = metadata.limits().validation_passes.map_or(DEFAULT_PASSES, |most| most.whole());
    if metadata.is("multi-pass") { Passes::AtMost(most) } else { Passes::One }
}

fn read(root: &Root) -> Result<Package> {
    let metadata = Metadata::read(root)?;
    let shown = printable_path(&root.shown);
    ensure!(
        !metadata.is("submit-answer"),
        "cannot judge {shown}: submit-answer problems are not supported"
    );
    let (is_interactive, passes) = (is_interactive(root, &metadata)?, passes(&metadata));
    let is_led_by_checker = is_interactive || passes != Passes::One;
    let mut notices = Vec::new();
    let constants = metadata.constants();
    let mut checkers = checkers(root, &metadata, is_led_by_checker)?;
    ensure!(
        !is_led_by_checker || checkers.len() == 1,
        "an interactive or multi-pass problem needs exactly one output validator, but {shown} has {}",
        checkers.len()
    );
    let mut data = data::read(root, &metadata, &constants)?;
    let mut list = TestList::read(root)?;
    let tool = generated::needed_tool(root, list.as_ref(), &data.tests)?;
    let (copy, mut secret_data_error) = match tool.map(|it| generation::generate(root, &it)) {
        Some(Err(error)) if data.has_only_samples() => (None, Some(error)),
        copy => (copy.transpose()?, None),
    };
    // Only the data comes from the copy, since the tool may have rewritten the rest.
    let (data_root, data_metadata) =
        copy.as_ref().map_or((root, &metadata), |copy| (&copy.root, &copy.metadata));
    if copy.is_some() {
        data = data::read(data_root, data_metadata, &constants)?;
        list = TestList::read(data_root)?;
    }
    let has_only_samples = data.has_only_samples();
    match generated::ensure(data_root, list.as_ref(), &data.tests) {
        Err(error) if has_only_samples => _ = secret_data_error.get_or_insert(error),
        Err(error) => return Err(error),
        Ok(Some(loss)) => data.lose(loss, true),
        Ok(None) => {}
    }
    let mut left_out = root.join("static_validator").is_dir().then_some(NO_STATIC_VALIDATOR);
    if has_only_samples {
        left_out = Some(NO_SECRET_DATA);
        data.defects.push("data/secret has no tests".into());
    }
    notices.append(&mut data.notices);
    let scoring = scoring::read(data_root, data_metadata, &constants, &mut data.tests)?;
    // The outputs of such samples are only for the statement.
    data.probes.retain(|probe| {
        matches!(probe.claim, ProbeClaim::ValidInput | ProbeClaim::InvalidInput)
            || !is_interactive && (passes == Passes::One || !probe.test.name.starts_with("sample"))
    });
    for folder in ["input_validators", "input_format_validators", "output_validators"] {
        notices.extend(passed_over(root, folder)?);
    }
    if checkers.is_empty() && !programs(root, "output_validators")?.is_empty() {
        notices.push("output_validators is not used without `validation: custom`".into());
    }
    let wants_checker = metadata.is("custom")
        || !root.entries("output_validator")?.is_empty()
        || domjudge::setting(root, "special_compare")?.is_some();
    if checkers.is_empty() && !wants_checker {
        for test in &data.tests {
            TokenChecker::from_icpc_flags(&test.settings.checker_arguments)
                .map_err(|error| yaml::blame_flags(root, test, &error))?;
            notices
                .extend(test.settings.checker_arguments.iter().filter_map(|word| lost_minus(word)));
        }
    }
    let (submissions, unused) = submissions::read(root, &metadata, &data, scoring.as_ref())?;
    notices.extend(unused);
    let mut validators = programs(root, "input_validators")?;
    validators.extend(programs(root, "input_format_validators")?);
    let vivas: Vec<_> = validators.extract_if(.., |it| extension(&it.path) == "viva").collect();
    for viva in &vivas {
        notices.push(format!("{} is not used: VIVA is not supported", viva.name));
    }
    let limits = metadata.limits();
    Ok(Package {
        name: root.name(),
        time: metadata::time_rule(root, &metadata)?,
        megabytes: limits.memory.map_or(DEFAULT_MEGABYTES, |memory| memory.whole()),
        output_limit: Some(metadata.output_limit()),
        checker_limits: metadata.checker_limits(),
        grader: grader(root, scoring.as_ref())?,
        scoring,
        submissions,
        tests: data.tests,
        probes: data.probes,
        lacks_checker: wants_checker && checkers.is_empty(),
        interactor: checkers.pop_if(|_| is_interactive),
        checkers,
        passes,
        validators: validators.into_iter().map(validator).collect(),
        has_unusable_validator: !vivas.is_empty(),
        left_out,
        submission_rules: submission_rules(root, &metadata)?,
        constants,
        notices,
        defects: data.defects,
        losses: data.losses,
        secret_data_error,
        dead_links: dead_links(root, data_root),
        made_files: Vec::from_iter(copy.map(|copy| Box::new(copy.entry) as _)),
        ..Package::default()
    })
}

fn submission_rules(root: &Root, metadata: &Metadata) -> Result<SubmissionRules> {
    let mut included = BTreeMap::new();
    for language in root.entries("include")? {
        let files = root.entries(&language.path)?.into_iter().map(|file| file.path);
        included.insert(language.name, files.collect());
    }
    let code_kilobytes = metadata.limits().code.map(|size| size.whole());
    let languages = metadata.languages();
    Ok(SubmissionRules { included, languages, code_kilobytes, ..SubmissionRules::default() })
}

fn checkers(root: &Root, metadata: &Metadata, is_needed: bool) -> Result<Vec<PackageTool>> {
    let mut entries = programs(root, "output_validator")?;
    // The folder is the program, unless all that it holds is the program's folder.
    if entries.iter().any(|entry| !entry.path.is_dir()) || entries.len() > 1 {
        let name = "output_validator".to_owned();
        entries = vec![FolderItem { path: root.join(&name), name }];
    }
    let is_default = metadata.is("default") || (metadata.is_legacy() && !metadata.is("custom"));
    if entries.is_empty() && (is_needed || !is_default) {
        entries = programs(root, "output_validators")?;
    }
    let checker = |entry: FolderItem| PackageTool {
        code: PackageProgram::new(entry.name, entry.path),
        protocol: Protocol::Icpc,
    };
    Ok(entries.into_iter().map(checker).collect())
}

fn grader(root: &Root, scoring: Option<&Scoring>) -> Result<Option<PackageProgram>> {
    let groups = scoring.map(|scoring| scoring.root.groups()).unwrap_or_default();
    if !groups.iter().any(|group| matches!(group.grader, Grader::Custom(_))) {
        return Ok(None);
    }
    let [only] = &programs(root, "graders")?[..] else {
        bail!(
            "`grading: custom` needs exactly one program in {}",
            root.show(&root.join("graders"))
        );
    };
    Ok(Some(PackageProgram::new(&only.name, only.path.clone())))
}

fn validator(entry: FolderItem) -> PackageTool {
    let is_grammar = extension(&entry.path) == "ctd";
    let protocol = if is_grammar { Protocol::Checktestdata } else { Protocol::Icpc };
    PackageTool { code: PackageProgram::new(entry.name, entry.path), protocol }
}
