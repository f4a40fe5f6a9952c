//! A problem of Library Checker: `info.toml`, with generators in `gen/` and solutions in `sol/`.

mod data;
mod info;
mod sources;

use std::path::Path;

use anyhow::Result;

use super::files::{PackageFormat, Root};
use super::verdicts::{implied_role, may_fail};
use super::{Package, PackageSubmission, PackageTool};
use crate::model::Verdict;
use crate::model::expectation::{Expectation, Rule, TimeRole};
use crate::problems::own::Protocol;
use info::{Failure, Info, Solution};
use sources::Sources;

pub(super) const FORMAT: PackageFormat = PackageFormat { recognises, read };

const MAIN_SOLUTION: &str = "correct.cpp";
/// The format states no limit on memory.
const MEGABYTES: u64 = 2048;

fn recognises(folder: &Path) -> bool {
    folder.join(info::FILE).is_file() && folder.join("sol").is_dir()
}

fn read(root: &Root) -> Result<Package> {
    let info = Info::read(root)?;
    let sources = Sources::copy(root, &info)?;
    let mut package = Package::new(root.name(), info.timelimit, info::FILE, MEGABYTES);
    let tool = |path: &str, protocol| -> Result<_> {
        Ok(vec![PackageTool { code: sources.program(root, path)?, protocol }])
    };
    package.checkers = tool(&info.checker, Protocol::LibraryChecker)?;
    package.validators = tool(&info.verifier, Protocol::Testlib)?;

    let main = Solution { name: MAIN_SOLUTION.into(), ..Solution::default() };
    let others = info.solutions.iter().filter(|solution| solution.name != MAIN_SOLUTION);
    for solution in [&main].into_iter().chain(others) {
        let mut code = sources.program(root, &format!("sol/{}", solution.name))?;
        if solution.function {
            code.companions = root.entries("grader")?.into_iter().map(|file| file.path).collect();
        }
        let is_main = solution.name == MAIN_SOLUTION;
        package.submissions.push(PackageSubmission {
            code,
            expectation: expectation(solution),
            is_main,
        });
    }
    for file in root.entries("sol")? {
        let is_listed = package.submissions.iter().any(|it| it.code.name == file.name);
        if !is_listed && [".cpp", ".py"].iter().any(|end| file.name.ends_with(end)) {
            package.notices.push(format!(
                "sol/{} is not run: {} does not list it",
                file.name,
                info::FILE
            ));
        }
    }
    data::add_tests(root, &info, &sources, &mut package)?;
    package.made_files.push(Box::new(sources.folder));
    Ok(package)
}

fn expectation(solution: &Solution) -> Expectation {
    let flags = [
        (Failure::Wa, solution.allow_wa),
        (Failure::Tle, solution.allow_tle),
        (Failure::Re, solution.allow_re),
    ];
    let allowed = flags.into_iter().filter(|&(_, is_allowed)| is_allowed).map(|(way, _)| way);
    let ways: Vec<_> = solution.expect.into_iter().chain(allowed).collect();
    if ways.is_empty() {
        return Expectation::accepted();
    }
    let verdicts: Vec<_> = ways.iter().flat_map(|way| way.verdicts()).copied().collect();
    let required = solution.expect.iter().flat_map(|way| way.verdicts()).copied().collect();
    let mut rule = Rule { required, ..may_fail(&verdicts) };
    rule.time_role = implied_role(&rule).filter(|role| *role == TimeRole::UpperBound);
    let description = match solution.expect {
        Some(way) => way.verdicts()[0].code().into(),
        None => {
            let codes = ways.iter().map(|way| way.verdicts()[0].code());
            Vec::from_iter([Verdict::Ac.code()].into_iter().chain(codes)).join(" or ")
        }
    };
    Expectation::new(description, vec![rule])
}
