//! Suites: tables of datasets, built in or a user's own.

use std::path::Path;

use anyhow::{Result, ensure};

use super::batch::Batch;
use super::{generated, import};
use crate::base::display::escape::printable;
use crate::base::files::Location;
use crate::base::names::choose;
use crate::base::notices::Notices;
use crate::base::reading::table::{self, Row};
use crate::base::reading::{Fault, Notes, decode, unpack};
use crate::model::Selection;
use crate::problems::grid::format::check_steps;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{GridProblem, catalog};

pub struct Suite {
    pub name: &'static str,
    pub summary: &'static str,
    table: &'static str,
}

pub const BUILT_IN: [Suite; 4] = [
    Suite {
        name: "quick",
        summary: "a few small datasets; takes seconds",
        table: include_str!("../../../../datasets/quick.csv"),
    },
    Suite {
        name: "standard",
        summary: "batches of small cases, 3100x3100 grids and K = 1500; under a minute",
        table: include_str!("../../../../datasets/standard.csv"),
    },
    Suite {
        name: "judge",
        summary: "only what the judge may send, worst cases included",
        table: include_str!("../../../../datasets/judge.csv"),
    },
    Suite {
        name: "max",
        summary: "every family at 3100x3100 and K = 1500",
        table: include_str!("../../../../datasets/max.csv"),
    },
];

const COLUMNS: [&str; 12] = [
    "problem", "family", "size", "height", "width", "steps", "count", "seed", "name", "per_file",
    "limits", "cases",
];

/// The batches of a built-in suite or of a CSV file, for one problem or for all.
pub fn load(
    name: &Path,
    problem: Option<&'static GridProblem>,
    seed: u64,
    steps: Option<u64>,
    notices: &Notices,
) -> Result<Vec<Batch>> {
    let shown = name.to_string_lossy();

    let is_path = name.extension().is_some() || name.components().count() > 1 || name.is_file();
    let ((text, notes), folder) = match choose("suite", &shown, &BUILT_IN, |suite| suite.name) {
        Ok(suite) => ((suite.table.to_owned(), Notes::default()), None),
        Err(unknown) if !is_path => return Err(anyhow::anyhow!("{unknown}, or give a CSV file")),
        Err(_) => {
            let bytes = Location::on_disk(name, "".as_ref()).read()?;
            ensure!(
                !unpack::is_zip(&bytes),
                "{} is a workbook or an archive; save it as CSV",
                printable(&shown)
            );
            let text = decode::decode(&unpack::gunzip(&bytes)?);
            (text.map_err(|fault| fault.in_file(&shown))?, name.parent())
        }
    };
    let reader = SuiteReader { problem, seed, steps, folder };
    let mut batches = Vec::new();
    let (rows, skipped) = table::read(&text, &COLUMNS).map_err(|fault| fault.in_file(&shown))?;
    for row in rows {
        batches.extend(reader.batches(&row, notices).map_err(|fault| fault.in_file(&shown))?);
    }
    notices.note_all(notes.and(skipped).line(&shown));
    if let (Some(problem), None, true) = (problem, folder, batches.is_empty()) {
        // A new problem can run before anyone has written suites for it.
        let all = Selection { families: vec!["all".into()], seed, ..Selection::default() };
        return Ok(generated::batches(&all, Some(problem))?.into_iter().map(Batch::from).collect());
    }
    ensure!(
        !batches.is_empty() || !notices.bad_files().is_empty(),
        "{} has no row to run",
        printable(&shown)
    );
    Ok(batches)
}

struct SuiteReader<'a> {
    problem: Option<&'static GridProblem>,
    seed: u64,
    /// For the rows that give none.
    steps: Option<u64>,
    /// Where the paths of a user's suite start. A built-in suite has its files embedded.
    folder: Option<&'a Path>,
}

impl SuiteReader<'_> {
    fn batches(&self, row: &Row, notices: &Notices) -> Result<Vec<Batch>, Fault> {
        let name =
            row.get("problem").ok_or_else(|| row.fault("problem", "the row names no problem"))?;
        let problem =
            catalog::named(&name.to_lowercase()).map_err(|error| row.fault("problem", error))?;
        let steps = row.number("steps")?.or(self.steps);
        check_steps(steps).map_err(|error| row.fault("steps", error))?;
        if self.problem.is_some_and(|chosen| chosen.name != problem.name) {
            return Ok(Vec::new());
        }
        let steps = steps.filter(|_| problem.judge.steps.is_some());
        let mut batches = match row.get("cases") {
            None => self.generated(row, problem, steps)?,
            Some(_) if row.get("family").is_some() => {
                return Err(row.fault("cases", "give a family or cases, not both"));
            }
            Some(path) => self.stored(path, problem, steps, notices).unwrap_or_else(|error| {
                notices.bad_file(error);
                Vec::new()
            }),
        };
        if let Some(name) = row.get("name") {
            for batch in &mut batches {
                batch.name = name.into();
            }
        }
        Ok(batches)
    }

    fn stored(
        &self,
        path: &str,
        problem: &'static GridProblem,
        steps: Option<u64>,
        notices: &Notices,
    ) -> Result<Vec<Batch>> {
        let Some(folder) = self.folder else { return import::embedded(path, problem) };
        import::batches(&folder.join(path.replace('\\', "/")), Some(problem), steps, notices)
    }

    fn generated(
        &self,
        row: &Row,
        problem: &'static GridProblem,
        steps: Option<u64>,
    ) -> Result<Vec<Batch>, Fault> {
        let family = row
            .get("family")
            .ok_or_else(|| row.fault("family", "the row has no family and no cases"))?;
        let size = match (row.get("size"), row.number("height")?, row.number("width")?) {
            (Some(size), None, None) => size.parse().map_err(|error| row.fault("size", error)),
            (None, Some(height), Some(width)) => {
                Size::checked(height, width).map_err(|error| row.fault("height", error))
            }
            _ => Err(row.fault("size", "give a size such as 100x100, or a height and a width")),
        }?;
        let positive = |column| match row.number(column)? {
            Some(0) => Err(row.fault(column, "it must be at least 1")),
            number => Ok(number),
        };
        let is_confined = match row.get("limits").map(str::to_lowercase).as_deref() {
            None => false,
            Some("judge") => true,
            Some(_) => return Err(row.fault("limits", "the limits are `judge`, or empty for none")),
        };
        let count = Some(positive("count")?.unwrap_or(1));
        let seed = row.number("seed")?.unwrap_or(self.seed);
        let selection = Selection {
            families: vec![family.to_lowercase()],
            sizes: vec![size.to_string()],
            steps: Vec::from_iter(steps),
            count,
            seed,
            ..Selection::default()
        };
        let mut batches = Vec::new();
        for mut batch in generated::batches(&selection, Some(problem))
            .map_err(|error| row.fault("family", error))?
        {
            batch.cases_in_file =
                batch.cases_in_file.min(positive("per_file")?.unwrap_or(u64::MAX));
            batch.is_confined = is_confined;
            batches.push(batch.into());
        }
        Ok(batches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::workers::Workers;
    use crate::model::{Purpose, Validity};
    use crate::program::ProcessExecutor;

    fn built_in(name: &str) -> Vec<Batch> {
        let notices = &Notices::default();
        let batches = load(name.as_ref(), None, 1, None, notices).unwrap();
        assert!(notices.bad_files().is_empty());
        batches
    }

    #[test]
    fn every_suite_loads() {
        assert!(BUILT_IN.iter().all(|suite| built_in(suite.name).len() >= 3));
    }

    #[test]
    fn the_judge_suite_passes_the_strict_check() {
        let workers = Workers::new(2).unwrap();
        let executor = ProcessExecutor::default();
        for batch in built_in("judge") {
            let dataset = batch.into_dataset(Purpose::Programs);
            for number in 0..dataset.outline.tests() {
                let extent = dataset.outline.extent(number);
                let tests =
                    dataset.source.load(&workers, &executor, &[extent], Vec::new()).unwrap();
                let validity = dataset.problem.validate(&executor, &tests[0]).unwrap();
                assert!(
                    matches!(validity, Validity::Valid { .. }),
                    "{}: {validity:?}",
                    dataset.name
                );
            }
        }
    }
}
