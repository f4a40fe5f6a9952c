//! `run.csv`: the record of a run, with one key and value on each row.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use serde::{Deserialize, Serialize};

use super::fields;
use super::files::{self, cannot};
use super::files::{CsvRow, UserText};
use super::format::FORMAT_VERSION;
use super::reader::{self, RowReader};
use crate::base::display::escape::printable_path;
use crate::base::display::human::counted;
use crate::model::expectation::Margins;
use crate::model::scoring::Grades;
use crate::model::{Metric, Shard};

pub const FILE: &str = "run.csv";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Partial,
    Complete,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RunRecord {
    pub format_version: u32,
    pub product_version: String,
    pub status: Status,
    pub started: String,
    /// Repeats the run, into a new folder.
    pub command: UserText<'static>,
    /// What a trend calls the run.
    pub label: Option<UserText<'static>>,
    pub seed: u64,
    #[serde(with = "fields::shard")]
    pub shard: Shard,
    #[serde(with = "fields::threads")]
    pub threads: Vec<usize>,
    pub rounds: usize,
    pub solvers: UserText<'static>,
    /// Whether the user chose the variants by name.
    #[serde(default)]
    pub variants_named: bool,
    /// A digest of each program's command and code.
    pub programs: String,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    /// How many input files could not be read, and were left out.
    pub bad_files: usize,
    /// The rows of `correctness.csv`, once the run is complete.
    pub results: u64,
    /// The metric, if it is a clock. Format 2 has only this, and format 1 had only wall time.
    #[serde(default = "clock_of_format_1", with = "fields::metric")]
    pub clock: Option<Metric>,
    /// What the user asked to rank by. `Records::metric` says what solvers are ranked by.
    #[serde(default, with = "fields::metric")]
    pub metric: Option<Metric>,
    #[serde(default)]
    pub higher_is_better: bool,
    /// The solver that the others must keep up with, and by how much they may fall behind it.
    pub baseline: Option<UserText<'static>>,
    pub threshold_percent: Option<f64>,
    /// How long the gate may add rounds. Empty if the user has fixed their number.
    pub budget_seconds: Option<f64>,
    /// How many rows each of the other tables has, once the run is complete.
    #[serde(default, with = "fields::counts")]
    pub rows: BTreeMap<String, u64>,
    /// The path that the folder was written under. The folder fills it in.
    pub folder: Option<UserText<'static>>,
    /// Where a package's time limit came from, such as `problem.yaml`.
    pub time_limit_from: Option<UserText<'static>>,
    /// Which of a package's judging programs did not run, and why.
    pub left_out: Option<UserText<'static>>,
    /// The time limit that was worked out during the run. It replaces each program's own.
    pub inferred_time_limit: Option<f64>,
    /// The room that a package wants on each side of its time limit.
    #[serde(default, with = "fields::json")]
    pub margins: Option<Margins>,
    /// What a package's own grader said, by solver. With it, a report needs no program.
    #[serde(default, with = "fields::json")]
    pub custom_grades: Option<BTreeMap<String, Grades>>,
}

fn clock_of_format_1() -> Option<Metric> {
    Some(Metric::WallTime)
}

pub fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

impl RunRecord {
    /// The record of a run that this gridrace starts now.
    pub fn starting() -> Self {
        Self {
            format_version: FORMAT_VERSION,
            product_version: env!("CARGO_PKG_VERSION").into(),
            started: now(),
            ..Self::default()
        }
    }

    /// Whether it is finished, and no mere shard.
    pub fn is_whole(&self) -> bool {
        self.status == Status::Complete && self.shard == Shard::WHOLE
    }

    pub fn summary(&self) -> String {
        let Self { product_version, started, seed, .. } = self;
        let threads: Vec<_> = self.threads.iter().map(usize::to_string).collect();
        let threads = threads.join(" and ");
        let mut summary =
            format!("gridrace {product_version}, {started}, seed {seed}, threads {threads}");
        if self.rounds > 0 {
            summary += &format!(", {}", counted(self.rounds, "round"));
        }
        if let Some((seconds, megabytes)) =
            self.inferred_time_limit.or(self.time_limit).zip(self.memory_limit)
        {
            summary += &format!(", limits {seconds} s and {megabytes} MB");
        }
        summary
    }

    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let shown = printable_path(folder);
        ensure!(path.exists(), "{shown} is not a result folder: it has no {FILE}");
        let mut keys = StringRecord::new();
        let mut values = StringRecord::new();
        let mut reader = RowReader::open(folder, FILE, FORMAT_VERSION)?;
        for RunFact { key, value } in reader.rows()? {
            if key == "format_version"
                && value.parse().is_ok_and(|version: u32| version > FORMAT_VERSION)
            {
                bail!(
                    "{shown} has format version {value}, but this gridrace reads up to \
                     {FORMAT_VERSION}; use a newer gridrace"
                );
            }
            if key == "shard" && value.parse::<Shard>().is_err() {
                bail!("{}: {}", cannot("read", &path), reader::bad_value(&key, &value));
            }
            keys.push_field(&key);
            values.push_field(&value);
        }
        let mut record: Self = reader.row_of(keys, values)?;
        ensure!(
            record.clock.is_none_or(Metric::is_time),
            "{}: `clock` must be cpu or wall",
            cannot("read", &path)
        );
        if let Some(Metric::Figure { higher_is_better, .. }) = &mut record.metric {
            *higher_is_better = record.higher_is_better;
        }
        // Format 2 wrote `cpu` also when nobody had asked for it.
        let was_asked = record.clock != Some(Metric::CpuTime) || record.command.contains("--clock");
        record.metric = record.metric.or(record.clock.filter(|_| was_asked));
        Ok(record)
    }

    /// The record is written as a table of one row, which is then turned on its side.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(self)?;
        let table = writer.into_inner()?;
        let mut reader = csv::Reader::from_reader(&table[..]);
        let keys = reader.headers()?.clone();
        let values = reader.records().next().context("a run has a row")??;
        let facts = keys.iter().zip(&values);
        files::write(
            folder,
            facts.map(|(key, value)| RunFact { key: key.into(), value: value.into() }),
        )
    }
}

#[derive(Serialize, Deserialize)]
struct RunFact {
    key: String,
    value: String,
}

impl CsvRow for RunFact {
    const FILE: &'static str = FILE;
    const HEADER: &'static str = "key,value";
}
