//! Generates inputs for the user: as one file, or as pairs of input and answer files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::setup::Setup;
use super::{Plan, share};
use crate::base::display::escape::printable_path;
use crate::base::display::human::counted;
use crate::base::notices::Notices;
use crate::model::{Dataset, Resources, Test, WritePiece};
use crate::problems::own::{EXTREME_FAMILY, Task};

/// Writes to the plan's folder or, if it has none, gives one input file to `print`.
pub fn generate(plan: &Plan, notices: &Notices, print: WritePiece) -> Result<()> {
    let Setup { source, resources, .. } = Setup::new(plan, Task::Generate, notices)?;
    match &plan.out {
        Some(folder) => {
            write_to(folder, &source.datasets_to_write(&resources, &plan.selection)?, &resources)
        }
        None => source.print(&resources, &plan.selection, print),
    }
}

/// No file is overwritten, and none is left half written.
fn write_to(folder: &Path, datasets: &[Dataset], resources: &Resources) -> Result<()> {
    let shown = printable_path(folder);
    ensure_new(folder, datasets)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {shown}"))?;
    let mut inputs = 0;
    let mut has_answers = true;
    for dataset in datasets {
        share::each_chunk(dataset, resources, |first, tests| {
            let numbered: Vec<_> = (first..).zip(tests).collect();
            resources
                .workers
                .map(&numbered, |&(number, test)| write_pair(folder, dataset, number, test))?;
            for &(number, test) in
                numbered.iter().filter(|_| dataset.provenance.family == EXTREME_FAMILY)
            {
                let path = printable_path(&path_of(folder, dataset, number, "in"));
                resources.notices.note(format!("{path} is made by the recipe `{}`", test.name));
            }
            inputs += tests.len();
            has_answers &= tests.iter().all(|test| test.answer.is_some());
            Ok(())
        })?;
    }
    let answers =
        if has_answers { "with answers" } else { "but no answers, as there is no reference," };
    resources.notices.note(format!("wrote {} {answers} to {shown}", counted(inputs, "input")));
    Ok(())
}

fn ensure_new(folder: &Path, datasets: &[Dataset]) -> Result<()> {
    for dataset in datasets {
        for number in 0..dataset.outline.tests() {
            for extension in ["in", "ans"] {
                let path = path_of(folder, dataset, number, extension);
                let shown = printable_path(&path);
                ensure!(
                    !path.exists(),
                    "{shown} exists and is never overwritten; give another --out"
                );
            }
        }
    }
    Ok(())
}

fn path_of(folder: &Path, dataset: &Dataset, number: u64, extension: &str) -> PathBuf {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let name: String = dataset.name.chars().map(|c| if is_plain(c) { c } else { '-' }).collect();
    let digits = dataset.outline.tests().to_string().len();
    folder.join(format!("{}-{:0digits$}.{extension}", name.trim_matches(['-', '.']), number + 1))
}

/// The answer comes first, so that a full disk never leaves an input without it.
fn write_pair(folder: &Path, dataset: &Dataset, number: u64, test: &Test) -> Result<()> {
    let answer_path = path_of(folder, dataset, number, "ans");
    if let Some(answer) = test.answer_text() {
        write_new(folder, &answer_path, answer)?;
    }
    write_new(folder, &path_of(folder, dataset, number, "in"), &test.input).inspect_err(|_| {
        let _ = fs::remove_file(&answer_path);
    })
}

/// The file gets its name only when it is whole.
fn write_new(folder: &Path, path: &Path, content: &[u8]) -> Result<()> {
    // Unlike a usual temporary file, this one may be read by all whom the user's mask allows.
    let unnamed = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    let written = unnamed.and_then(|mut file| {
        file.as_file_mut().write_all(content)?;
        file.persist_noclobber(path).map_err(|failure| failure.error)
    });
    written.with_context(|| format!("cannot write {}", printable_path(path)))?;
    Ok(())
}
