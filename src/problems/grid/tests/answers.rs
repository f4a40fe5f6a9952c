//! Every variant gives the right answer, with every instruction set and any number of cores.

use proptest::prelude::*;

use super::{every_family, reference, seeded, sized, spec};
use crate::base::cores::Cores;
use crate::base::rng::Rng;
use crate::base::simd::on_every_level;
use crate::model::MEMORY_BUDGET;
use crate::problems::grid::catalog::{ALL, named};
use crate::problems::grid::format::{Draft, clean};
use crate::problems::grid::storage::{Grid, Size};
use crate::problems::grid::{GridProblem, Spec};

fn assert_small_reference_agrees(problem: &GridProblem, draft: &Draft, expected: u64) {
    let side = draft.size().longer_side();
    if let Some(small) = problem.small_reference.filter(|small| side <= small.max_side) {
        on_every_level(|| assert_eq!((small.answer)(draft), expected, "{draft:?}"));
    }
}

/// Solves the drafts in order with one scratch for each variant, from their printed text.
fn assert_variants_agree(problem: &GridProblem, drafts: &[Draft], cores: Cores) {
    let expected: Vec<_> = drafts.iter().map(|draft| reference(problem, draft)).collect();
    for (draft, &expected) in drafts.iter().zip(&expected) {
        assert_small_reference_agrees(problem, draft, expected);
    }
    on_every_level(|| {
        let mut case = (problem.blank)();
        let mut solvers: Vec<_> =
            problem.variants().map(|variant| (variant.name, (variant.solver)())).collect();
        for (draft, &expected) in drafts.iter().zip(&expected) {
            let text = problem.format.print(std::slice::from_ref(draft));
            assert!(case.load(&clean::scan(&text, &problem.format).unwrap()[0], cores));
            for (name, solver) in &mut solvers {
                assert_eq!(
                    solver.solve(&*case, cores),
                    expected,
                    "{name} on\n{}",
                    String::from_utf8_lossy(&text)
                );
            }
        }
    });
}

/// Random cells of the kinds in a problem's first family, each as common or as rare as chance has it.
fn any_mix(problem: &GridProblem, spec: Spec, seed: u64, index: u64) -> Draft {
    let rng = &mut Rng::stream(seed, "mix", index);
    let model = problem.families[0].case(spec, seed, index);
    let mut weights = Vec::new();
    for _ in 0..8 {
        weights.push((model.cells[model.cells.random_point(rng)], rng.pick(&[1, 4, 16, 32])));
    }
    Draft { cells: Grid::noise(rng, spec.size, problem.judge.plain_cell, &weights), ..model }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn variants_agree_with_reference_on_every_family(spec in spec(), seed: u64, cores in 1..=3usize) {
        for problem in ALL {
            let drafts: Vec<_> = problem.families.iter().map(|family| family.case(spec, seed, 0)).collect();
            assert_variants_agree(problem, &drafts, Cores::exactly(cores));
        }
    }

    #[test]
    fn variants_agree_with_reference_on_any_mix_of_cells(spec in spec(), seed: u64, cores in 1..=3usize) {
        for problem in ALL {
            let drafts: Vec<_> = (0..6).map(|index| any_mix(problem, spec, seed, index)).collect();
            assert_variants_agree(problem, &drafts, Cores::exactly(cores));
        }
    }
}

/// `auto` and the small reference each have their own way up to about 32 cells a side.
#[test]
fn tiny_buildings_get_the_right_answer_at_every_size() {
    let keys = named("keys").unwrap();
    let auto = &mut (keys.fastest().solver)();
    for (index, (y, x)) in Size::new(34, 34).points().enumerate() {
        let spec = sized(y + 1, x + 1);
        let of_families = keys.families.iter().map(|family| family.case(spec, 2, index as u64));
        for draft in of_families.chain([any_mix(keys, spec, 2, index as u64)]) {
            let expected = reference(keys, &draft);
            assert!(draft.size().longer_side() <= spec.size.longer_side());
            assert_small_reference_agrees(keys, &draft, expected);
            let case = keys.case(&draft);
            on_every_level(|| assert_eq!(auto.solve(&*case, Cores::ONE), expected, "{draft:?}"));
        }
    }
}

#[test]
fn a_large_case_leaves_nothing_behind_for_a_small_one() {
    for (problem, family) in every_family() {
        let sizes = [Size::new(300, 333), Size::new(3, 70), Size::new(65, 9), Size::new(1, 1)];
        let drafts = sizes.map(|size| family.case(Spec { size, steps: None }, 3, 0));
        assert_variants_agree(problem, &drafts, Cores::exactly(2));
    }
}

/// Small grids never make `auto` hand over from one method to another.
#[test]
fn auto_agrees_with_reference_where_it_hands_over() {
    for (index, (problem, family)) in every_family().enumerate() {
        let draft = family.case(Spec { steps: Some(20), ..sized(650, 777) }, 5, 0);
        let found = (problem.fastest().solver)()
            .solve(&*problem.case(&draft), Cores::exactly(1 + index % 3));
        assert_eq!(found, reference(problem, &draft), "{} {}", problem.name, family.name);
    }
}

#[test]
fn a_canvas_too_large_for_flat_indices_is_declined() {
    let growth = named("growth").unwrap();
    let spec = Spec { steps: Some(40_000), ..sized(1, 1) };
    let case = growth.case(&growth.family("one").unwrap().case(spec, 1, 0));
    for name in ["flat-bfs", "byte-bfs"] {
        let reason = growth.variant(name).unwrap().declines(&*case, u64::MAX).unwrap();
        assert!(reason.contains("32 bits"), "{reason}");
    }
}

fn answers(problem: &str, text: &str) -> Vec<u64> {
    let problem = named(problem).unwrap();
    let case = problem.load(&clean::scan(text.as_bytes(), &problem.format).unwrap()[0]).unwrap();
    let willing =
        problem.variants().filter(|variant| variant.declines(&*case, MEMORY_BUDGET).is_none());
    willing.map(|variant| (variant.solver)().solve(&*case, Cores::ONE)).collect()
}

#[test]
fn known_values() {
    let full = format!("50 50\n{}1500\n", format!("{}\n", "o".repeat(50)).repeat(50));
    for (problem, text, answer) in [
        ("keys", "1\n2 5\n**B**\n**$*b\n0\n", 1),
        ("keys", "1\n3 3\n*P*\n*$*\n***\n0\n", 0),
        ("wind", "3 5\n9 0 0 0 4\n4 0 0 0 0\n0 0 0 0 3\n", 15),
        ("growth", "2 2\noo\no.\n3\n", 36),
        ("growth", "1 1\no\n1000\n", 2_002_001),
        ("growth", &full, 4_799_500),
        ("growth", "1 1\no\n1000000000\n", 2_000_000_002_000_000_001),
        ("growth", "1 1\n.\n1000000000\n", 0),
    ] {
        let answers = answers(problem, text);
        assert!(
            answers.len() > 2 && answers.iter().all(|&found| found == answer),
            "{text}: {answers:?}"
        );
    }
}

#[test]
fn the_reference_extends_growth_as_the_closed_form_does() {
    let growth = named("growth").unwrap();
    for (index, steps) in [1501, 1777, 1_000_000_000].into_iter().enumerate() {
        let draft = growth.families[0].case(
            Spec { size: Size::new(40, 77), steps: Some(steps) },
            1,
            index as u64,
        );
        let answers =
            answers("growth", std::str::from_utf8(&growth.format.print(&[draft])).unwrap());
        assert!(
            answers.len() > 2 && answers.iter().all(|&answer| answer == answers[0]),
            "{answers:?}"
        );
    }
}
