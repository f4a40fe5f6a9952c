//! What the variants allocate, as the counting allocator sees it.

use super::{every_family, sized};
use crate::base::cores::Cores;
use crate::base::sys::allocator::{Usage, metered};
use crate::problems::grid::catalog::{ALL, named};
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Grid;
use crate::problems::grid::{GridProblem, Spec};

/// Each variant must decline the case at any budget below what it really takes.
fn assert_estimates_hold(problem: &GridProblem, draft: &Draft, label: &str) {
    let case = problem.case(draft);
    for variant in problem.variants() {
        let mut solver = (variant.solver)();
        let mut usage = Usage::default();
        metered(&mut usage, || solver.solve(&*case, Cores::ONE));
        let taken = usage.peak as u64;
        assert!(
            taken == 0 || variant.declines(&*case, taken - 1).is_some(),
            "{} takes {taken} bytes on {} {label} {}, more than its estimate",
            variant.name,
            problem.name,
            draft.size()
        );
    }
}

#[test]
fn estimates_bound_every_variant_on_every_family() {
    for (problem, family) in every_family() {
        for spec in [sized(1, 1), sized(3, 200), sized(200, 1), sized(64, 64), sized(257, 190)] {
            assert_estimates_hold(problem, &family.case(spec, 1, 0), family.name);
        }
    }
}

#[test]
fn estimates_bound_every_variant_on_a_grid_of_one_kind_of_cell() {
    for problem in ALL {
        let model = problem.families[0].case(Spec { steps: Some(9), ..sized(150, 130) }, 1, 0);
        for &cell in problem.format.alphabet {
            let draft = Draft { cells: Grid::filled(model.size(), cell), ..model.clone() };
            assert_estimates_hold(problem, &draft, &char::from(cell).to_string());
        }
    }
}

#[test]
fn estimates_bound_auto_where_it_hands_over() {
    let wind = named("wind").unwrap();
    assert_estimates_hold(
        wind,
        &wind.family("decoy-half").unwrap().case(sized(710, 710), 1, 0),
        "decoy-half",
    );
}

#[test]
fn grown_scratch_allocates_nothing() {
    for problem in ALL {
        let drafts = problem.families.iter().map(|family| family.case(sized(70, 90), 1, 0));
        let cases: Vec<_> = drafts.map(|draft| problem.case(&draft)).collect();
        for variant in problem.variants() {
            let mut solver = (variant.solver)();
            let mut pass = || {
                let mut usage = Usage::default();
                for case in &cases {
                    metered(&mut usage, || solver.solve(&**case, Cores::ONE));
                }
                usage.peak
            };
            assert!(pass() > 0, "the meter must see {} grow", variant.name);
            assert_eq!(pass(), 0, "{} {}", problem.name, variant.name);
        }
    }
}
