//! The entry points of `fuzz/`. They exist only in a fuzzing build.

use crate::base::cores::Cores;
use crate::base::reading::{decode, table};
use crate::problems::grid::catalog;
use crate::problems::grid::format::answers;
use crate::problems::grid::input::Raw;

/// The judges' format: the fast, the tolerant and the strict reader, and then the solvers.
pub fn inputs(bytes: &[u8]) {
    let raw = Raw { bytes, name: "fuzz.in", steps: None };
    for &problem in catalog::ALL {
        let _ = raw.check(problem).map_err(|error| error.to_string());
        let Ok(read) = raw.read(Some(problem)) else { continue };
        for block in read.blocks() {
            let case = problem.load(&block).expect("what was read must load");
            let [fastest, reference] =
                [problem.fastest(), &problem.reference].map(|variant| variant.solver);
            let answer = fastest().solve(&*case, Cores::ONE);
            if block.footer.len() < 3 {
                assert_eq!(answer, reference().solve(&*case, Cores::ONE));
            }
        }
    }
}

/// Life patterns and maps.
pub fn foreign(bytes: &[u8]) {
    let Ok((text, _)) = decode::decode(bytes) else { return };
    for problem in catalog::ALL {
        for format in problem.foreign {
            let draft = (format.read)(&text, Some(1)).map_err(|fault| fault.to_string());
            draft
                .ok()
                .filter(|draft| draft.size().cells() < 1 << 16)
                .map(|draft| problem.case(&draft));
        }
    }
}

/// Samples of a user's problem: inferring their shape, making inputs of it, and shrinking one.
pub fn shapes(bytes: &[u8]) {
    crate::shape::exercise(bytes);
}

/// Stated constraints, and tests that are held to them.
pub fn constraints(bytes: &[u8]) {
    crate::shape::constraints::exercise(bytes);
}

/// Suites and answer files.
pub fn tables(bytes: &[u8]) {
    let _ = answers::read(bytes, 2).map_err(|fault| fault.to_string());
    let Ok((text, _)) = decode::decode(bytes) else { return };
    for row in table::read(&text, &["problem", "size", "count"]).unwrap_or_default().0 {
        let _ = row.number("count").map_err(|fault| fault.to_string());
        let _ = row.get("size").map(str::parse::<crate::problems::grid::storage::Size>);
    }
}
