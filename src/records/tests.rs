//! Runs whose parts were made on machines of which only some can run the package's grader.

use std::path::Path;

use super::{Folder, Machine, Records, RunManifest, RunRecord, Status, merge};
use crate::base::notices::Notices;
use crate::model::{Exit, Shard};

/// Starts or resumes a run that has no tests, and ends it with `status`.
fn run(folder: &Folder, shard: Shard, has_grader: bool, status: Status) {
    let left_out = (!has_grader).then(|| "the grader cannot run".into());
    let run = RunRecord { shard, left_out, threads: vec![1], ..RunRecord::starting() };
    let manifest = RunManifest { run, ..RunManifest::default() };
    let logs = folder.begin(&manifest, Machine::this()).unwrap().unwrap();
    logs.close(status, |_| Ok(())).unwrap();
}

fn claim(path: &Path) -> Folder {
    Folder::claim_new(path, &Notices::default()).unwrap()
}

fn exit_of(path: &Path) -> Exit {
    Records::open(path).unwrap().exit()
}

#[test]
fn a_merged_run_lacks_its_grader_only_if_the_first_shard_did() {
    for (has_grader, exit) in [(true, Exit::Held), (false, Exit::Unknown)] {
        let scratch = tempfile::tempdir().unwrap();
        let [first, second, out] = ["1", "2", "out"].map(|name| scratch.path().join(name));
        run(&claim(&first), Shard { number: 1, of: 2 }, has_grader, Status::Complete);
        run(&claim(&second), Shard { number: 2, of: 2 }, !has_grader, Status::Complete);
        merge(&[second, first], &out, &Notices::default(), |_| Ok(())).unwrap();
        assert_eq!(exit_of(&out), exit);
    }
}

#[test]
fn a_resumed_run_lacks_its_grader_only_if_the_last_start_did() {
    for (has_grader, exit) in [(true, Exit::Held), (false, Exit::Unknown)] {
        let scratch = tempfile::tempdir().unwrap();
        let folder = claim(scratch.path());
        run(&folder, Shard::WHOLE, !has_grader, Status::Partial);
        run(&folder, Shard::WHOLE, has_grader, Status::Complete);
        assert_eq!(exit_of(scratch.path()), exit);
    }
}
