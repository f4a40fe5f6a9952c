//! Contest packages. Each format has a reader that turns a folder into the one plain [`Package`], which
//! is then judged as a user's own problem is.

mod archive;
mod companion;
mod constants;
mod definition;
mod description;
mod files;
mod folder;
mod icpc;
mod library_checker;
mod polygon;
mod probes;
mod source;
mod staging;
#[cfg(test)]
mod tests;
mod verdicts;

use constants::Constants;
use description::{
    DeadLink, Loss, LossKind, Package, PackagePart, PackageProgram, PackageSubmission, PackageTest,
    PackageTool, Probe, ProbeClaim, SubmissionRules, TestInput,
};
pub use folder::{ProblemFolder, is_package};
pub use source::PackageProblem;
