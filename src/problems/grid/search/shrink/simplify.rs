//! Gives cells and footers their simpler forms, which each problem lists.

use super::shrinker::{Shrinker, with_case};
use crate::problems::grid::format::Draft;
use crate::problems::grid::search::edit::tallies;

/// No problem lists more simpler forms of a cell than this.
const MAX_FORMS: usize = 3;

pub fn footers(shrinker: &mut Shrinker) {
    let simpler_forms = shrinker.problem.shrink.footer;
    for place in 0..shrinker.best.len() {
        let with_footer = |cases: &[Draft], footer: &String| {
            let case = Draft { cells: cases[place].cells.clone(), footer: footer.clone() };
            Some(with_case(cases, place, case))
        };
        loop {
            let footers = simpler_forms(&shrinker.best[place].footer);
            if shrinker.try_first(&footers, with_footer).is_none() {
                break;
            }
        }
    }
}

/// Erases every cell of one kind at once, the commonest kind first.
pub fn whole_kinds(shrinker: &mut Shrinker) {
    let plain = shrinker.problem.judge.plain_cell;
    for place in 0..shrinker.best.len() {
        let mut kinds = tallies(&shrinker.best[place]);
        kinds.retain(|kind| kind.cell != plain);
        kinds.reverse();
        shrinker.try_each(&kinds, |cases, kind| {
            let mut changed = cases.to_vec();
            for cell in changed[place].cells.cells_mut() {
                if *cell == kind.cell {
                    *cell = plain;
                }
            }
            Some(changed)
        });
    }
}

pub fn cells(shrinker: &mut Shrinker) {
    for form in 0..MAX_FORMS {
        for place in 0..shrinker.best.len() {
            cells_of_case(shrinker, place, form);
        }
    }
}

/// Gives cells their simpler form number `form`: all at once, then in ever smaller groups.
fn cells_of_case(shrinker: &mut Shrinker, place: usize, form: usize) {
    let simpler_forms = shrinker.problem.shrink.cell;
    let simpler = |cell: u8| simpler_forms(cell).get(form).copied();
    let mut group_length = usize::MAX;
    while group_length > 1 && !shrinker.oracle.is_out_of_time() {
        let cells = shrinker.best[place].cells.cells();
        let changeable: Vec<_> =
            (0..cells.len()).filter(|&at| simpler(cells[at]).is_some()).collect();
        group_length = group_length.div_ceil(2).min(changeable.len()).max(1);
        let groups: Vec<_> = changeable.chunks(group_length).collect();
        shrinker.try_each(&groups, |cases, group| {
            let mut changed = cases.to_vec();
            let cells = changed[place].cells.cells_mut();
            for &at in *group {
                cells[at] = simpler(cells[at])?;
            }
            Some(changed)
        });
    }
}
