//! Checks every table of a finished folder against the record of its run.
//!
//! The record holds counts, not hashes: of each table's rows in `run.csv`, and of each solver's
//! verdicts in `tallies.csv`. So a folder may be sorted and saved again, but a row that was lost or
//! a verdict that was changed never passes for a clean result.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::contents::Records;
use super::files::CsvRow;
use super::rows::{CorrectnessRow, TallyRow};
use super::run::Status;
use super::{files, format, reader};
use crate::base::display::escape::{printable, printable_path};
use crate::base::display::human::grouped;
use crate::base::order::Order;
use crate::model::{Kind, Shard};

/// Records what the tables hold, and that the run is complete.
pub fn seal(records: &mut Records) -> Result<()> {
    files::write(&records.folder, tally_rows(records))?;
    records.run.status = Status::Complete;
    records.run.results = results(records);
    records.run.rows = row_counts(records)?;
    records.run.write(&records.folder)
}

pub fn check(records: &Records) -> Result<()> {
    let Err(fault) = check_tables(records) else { return Ok(()) };
    let mut folder = printable_path(&records.folder);
    if records.run.shard != Shard::WHOLE {
        folder += &format!(" (shard {})", records.run.shard);
    }
    bail!(
        "{folder} {}; a file was cut or edited after the run, so copy the folder again or repeat \
         the run",
        printable(&fault.to_string())
    )
}

fn check_tables(records: &Records) -> Result<()> {
    check_count("correctness.csv", "results", results(records), records.run.results)?;
    if records.run.format_version == 1 {
        check_format_1(records)?;
    } else {
        for (table, found) in row_counts(records)? {
            let Some(&recorded) = records.run.rows.get(&table) else {
                bail!("has no count of the rows of {table}.csv in run.csv");
            };
            check_count(&format!("{table}.csv"), "rows", found, recorded)?;
        }
        check_verdicts(records)?;
    }
    check_names(records)
}

fn check_count(file: &str, what: &str, found: u64, recorded: u64) -> Result<()> {
    let shown = grouped(found);
    ensure!(found >= recorded, "has {shown} of its {} {what} in {file}", grouped(recorded));
    ensure!(found == recorded, "has {shown} {what} in {file}, not its {}", grouped(recorded));
    Ok(())
}

fn results(records: &Records) -> u64 {
    records.tallies.iter().map(|tally| tally.results()).sum()
}

/// By the name of the table. The rows of `correctness.csv` are counted apart, as the results.
fn row_counts(records: &Records) -> Result<BTreeMap<String, u64>> {
    let mut counts = BTreeMap::new();
    let tables = format::tables(records.run.format_version);
    for table in tables.filter(|table| table.name != CorrectnessRow::FILE) {
        let rows = records.reader(table.name)?.count_rows()?;
        counts.insert(table.name.trim_end_matches(".csv").into(), rows);
    }
    Ok(counts)
}

fn tally_rows(records: &Records) -> impl Iterator<Item = TallyRow> {
    records.tallies.iter().flat_map(|tally| {
        tally.verdicts.iter().map(|(&verdict, &count)| TallyRow {
            problem: tally.problem.clone().into(),
            dataset: tally.dataset.clone().into(),
            solver: tally.solver.clone().into(),
            verdict,
            count,
        })
    })
}

fn check_verdicts(records: &Records) -> Result<()> {
    let key = |row: &TallyRow| {
        ([row.problem.clone(), row.dataset.clone(), row.solver.clone()], row.verdict)
    };
    let found: HashMap<_, _> = tally_rows(records).map(|row| (key(&row), row.count)).collect();
    let mut recorded: Vec<TallyRow> =
        match reader::read(&records.folder, records.run.format_version) {
            Ok(rows) => rows,
            Err(error) => bail!("has no usable record of its verdicts: {error:#}"),
        };
    let total = recorded.iter().map(|row| row.count).fold(0, u64::saturating_add);
    check_count(TallyRow::FILE, "results", total, records.run.results)?;
    // A failure that has gone is the most telling difference.
    recorded.order_by_key(|row| !row.verdict.is_failure());
    for row in &recorded {
        let what = format!("{} rows of {} on {}", row.verdict, row.solver, row.dataset);
        let count = found.get(&key(row)).copied().unwrap_or(0);
        check_count("correctness.csv", &what, count, row.count)?;
    }
    Ok(())
}

/// Format 1 counted only its results, so its other tables are held against those.
fn check_format_1(records: &Records) -> Result<()> {
    let run = &records.run;
    for timing in &records.timings {
        let what = format!("rounds of {} on {}", timing.solver, timing.dataset);
        check_count("samples.csv", &what, timing.rounds.len() as u64, run.rounds as u64)?;
    }
    let timed: HashSet<[&str; 3]> = (records.timings.iter())
        .map(|timing| [&*timing.problem, &timing.dataset, &timing.solver])
        .collect();
    for tally in records.tallies.iter().filter(|tally| run.rounds > 0 && tally.is_all_right()) {
        ensure!(
            timed.contains(&[&*tally.problem, &tally.dataset, &tally.solver]),
            "has no time for {} on {} in throughput.csv, though correctness.csv has only AC for it",
            tally.solver,
            tally.dataset
        );
    }
    let programs = records.solvers.iter().filter(|row| row.kind == Kind::Program);
    if run.results > 0 {
        let recorded = run.programs.split_whitespace().count() as u64;
        check_count("programs.csv", "programs", programs.clone().count() as u64, recorded)?;
    }
    for program in programs {
        let tallies = records.tallies.iter().filter(|tally| tally.solver == *program.solver);
        let runs = records.costs_of(program).map_or(0, |costs| costs.runs);
        let what = format!("runs of {}", program.solver);
        check_count("programs.csv", &what, runs, tallies.map(|tally| tally.results()).sum())?;
    }
    Ok(())
}

/// A spreadsheet may rewrite a name that looks like a number or a date.
fn check_names(records: &Records) -> Result<()> {
    let check = |file: &str, [problem, dataset, solver]: [&str; 3]| {
        let is_known = records.problems.iter().any(|row| *row.problem == *problem)
            && records.order.dataset(problem, dataset).is_some()
            && records.order.solver(problem, solver).is_some();
        ensure!(is_known, "has rows of {solver} on {problem} {dataset} in {file}, but no such run");
        Ok(())
    };
    let mut failing = HashSet::new();
    for tally in &records.tallies {
        let names = [&*tally.problem, &tally.dataset, &tally.solver];
        check("correctness.csv", names)?;
        if tally.failures() > 0 {
            failing.insert(names);
        }
    }
    for timing in &records.timings {
        check("throughput.csv", [&timing.problem, &timing.dataset, &timing.solver])?;
    }
    for row in &records.failures {
        ensure!(
            failing.contains(&[&*row.problem, &row.dataset, &row.solver]),
            "has a {} of {} on {} in failures.csv, but not in correctness.csv",
            row.verdict,
            row.solver,
            row.dataset
        );
    }
    Ok(())
}
