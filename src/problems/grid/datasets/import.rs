//! Reads a user's files once, to learn what they hold. Their cases are loaded later, in chunks.

use std::path::Path;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::batch::{Batch, Cases};
use super::stored::{StoredFile, StoredFiles};
use crate::base::display::escape::printable_path;
use crate::base::files::{self, Layout, Listing, Location, Pair};
use crate::base::notices::Notices;
use crate::base::reading::{decode, unpack};
use crate::problems::grid::format::tolerant;
use crate::problems::grid::{GridProblem, catalog};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/datasets");

/// One batch for each problem that has cases under `path`.
pub fn batches(
    path: &Path,
    problem: Option<&'static GridProblem>,
    steps: Option<u64>,
    notices: &Notices,
) -> Result<Vec<Batch>> {
    let listing = files::find(path, &layout(), notices)?;
    gather(path, listing, problem, steps, notices)
}

/// As [`batches`], for a folder of `datasets/` that is embedded in the binary. What is assumed
/// about our own files is of no interest to the user.
pub fn embedded(folder: &str, problem: &'static GridProblem) -> Result<Vec<Batch>> {
    let files = EMBEDDED.get_dir(folder).into_iter().flat_map(Dir::files);
    let files = files.map(|file| Location::embedded(file.path(), folder.as_ref(), file.contents()));
    let listing = layout().pair(files.collect());
    gather(folder.as_ref(), listing, Some(problem), None, &Notices::default())
}

/// The input files under `path`, unread.
pub fn files_under(path: &Path, notices: &Notices) -> Result<Vec<Pair>> {
    let Listing { pairs, mut strays } = files::find(path, &layout(), notices)?;
    let (inputs, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(is_meant_as_input);
    strays.extend(others.into_iter().map(|pair| pair.input.name));
    notices.note_all(files::passed_over(path, &strays));
    ensure!(!inputs.is_empty(), "there is no input file in {}", printable_path(path));
    Ok(inputs)
}

fn layout() -> Layout {
    let foreign = catalog::ALL.iter().flat_map(|problem| problem.foreign);
    Layout { input_extensions: foreign.map(|foreign| foreign.extension).collect() }
}

fn gather(
    path: &Path,
    Listing { pairs, mut strays }: Listing,
    problem: Option<&'static GridProblem>,
    steps: Option<u64>,
    notices: &Notices,
) -> Result<Vec<Batch>> {
    let errors_before = notices.bad_files().len();
    let results: Vec<_> =
        pairs.par_iter().map(|pair| StoredFile::survey(pair, problem, steps)).collect();
    let mut files = Vec::new();
    for (pair, result) in pairs.into_iter().zip(results) {
        match result {
            Ok((file, notes)) => {
                files.push(file);
                notices.note_all(notes);
            }
            Err(error) if is_meant_as_input(&pair) => notices.bad_file(error),
            Err(_) => strays.push(pair.input.name),
        }
    }
    notices.note_all(files::passed_over(path, &strays));
    ensure!(
        !files.is_empty() || notices.bad_files().len() > errors_before,
        "there is no input file in {}",
        printable_path(path)
    );

    let mut batches = Vec::new();
    for &problem in catalog::ALL {
        let own: Vec<_> = files.extract_if(.., |file| file.problem.name == problem.name).collect();
        if !own.is_empty() {
            let cases = Cases::Stored(StoredFiles::new(own));
            batches.push(Batch { problem, name: files::short_name(path), cases });
        }
    }
    Ok(batches)
}

/// A file with a header near its top is an input, even if it is broken and oddly named.
fn is_meant_as_input(pair: &Pair) -> bool {
    if pair.is_certain {
        return true;
    }
    let Ok(bytes) = pair.input.read() else { return false };
    let Ok(bytes) = unpack::gunzip(&bytes) else { return true };
    let top = &bytes[..bytes.len().min(4096)];
    decode::decode(top).is_ok_and(|(text, _)| tolerant::has_header(&text))
}
