//! Turns the profiles of a chunk into rows, with the code of the lines that matter.

use std::collections::{BTreeMap, HashMap};

use crate::base::display::escape::shorten;
use crate::model::Dataset;
use crate::program::CodeLine;
use crate::records::ProfileRow;
use crate::runner::ChunkResults;

/// A line with a smaller share of the instructions is counted only for its function, and a function
/// with a smaller share is left out.
const LEAST_SHARE: f64 = 2e-5;
const MAX_CODE_CHARACTERS: usize = 200;

pub fn rows(dataset: &Dataset, results: &ChunkResults) -> Vec<ProfileRow> {
    let mut files = HashMap::new();
    let mut rows = Vec::new();
    for program in &results.programs {
        let least = (program.profile.values().sum::<u64>() as f64 * LEAST_SHARE) as u64;
        let mut kept = BTreeMap::<CodeLine, u64>::new();
        for (line, &instructions) in &program.profile {
            let of_function = CodeLine { function: line.function.clone(), ..CodeLine::default() };
            let is_kept = instructions > least && line.number > 0;
            *kept.entry(if is_kept { line.clone() } else { of_function }).or_default() +=
                instructions;
        }
        for (line, instructions) in kept.into_iter().filter(|&(_, count)| count > least) {
            let text = files.entry(line.file.clone()).or_insert_with_key(|file| read(file));
            let code =
                line.number.checked_sub(1).and_then(|place| text.lines().nth(place as usize));
            rows.push(ProfileRow {
                problem: dataset.problem.name().to_owned().into(),
                dataset: dataset.name.clone().into(),
                solver: program.name.clone().into(),
                code: shorten(code.unwrap_or_default().trim(), MAX_CODE_CHARACTERS).into(),
                function: line.function.into(),
                file: line.file.into(),
                line: Some(line.number).filter(|&number| number > 0),
                instructions,
                index: results.tests[0].index,
            });
        }
    }
    rows
}

/// A library's sources are seldom there. Their paths may be relative, and so name something else here.
fn read(file: &str) -> String {
    let path = std::path::Path::new(file);
    let bytes = (path.is_absolute() && path.is_file()).then(|| std::fs::read(path).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}
