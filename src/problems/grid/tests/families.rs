//! The families make what they promise, and the same bytes in every release.

use proptest::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{every_family, reference, seeded, sized, spec};
use crate::problems::grid::GridProblem;
use crate::problems::grid::catalog::named;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::Grid;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_confined_case_is_one_the_judge_may_send(spec in spec(), seed: u64) {
        for (problem, family) in every_family() {
            let case = problem.judge.confine(family.case(spec, seed, 0));
            prop_assert_eq!(problem.judge.objection(&case), None);
        }
    }

    #[test]
    fn a_loaded_case_gives_back_its_draft(spec in spec(), seed: u64) {
        for (problem, family) in every_family() {
            let draft = family.case(spec, seed, 0);
            let case = problem.case(&draft);
            prop_assert_eq!(&Grid::from_fn(case.size(), |point| case.character(point)), &draft.cells);
            let mut footer = draft.footer.into_bytes();
            if footer.iter().all(u8::is_ascii_lowercase) {
                footer.sort();
                footer.dedup();
            }
            prop_assert_eq!(case.footer().into_bytes(), footer);
        }
    }
}

/// Users' suites name their cases by seed, so these bytes must never change. A new family fails this
/// test until its line is added to the file.
#[test]
fn every_family_is_pinned_and_makes_the_same_bytes_for_good() {
    let mut found = Vec::new();
    for (problem, family) in every_family() {
        let mut hash = Xxh3::new();
        for (index, spec) in (0..).zip([sized(1, 1), sized(7, 5), sized(61, 130)]) {
            hash.update(&problem.format.print(&[family.case(spec, 7, index)]));
        }
        found.push(format!("{} {} {:016x}", problem.name, family.name, hash.digest()));
    }
    let pinned: Vec<_> = include_str!("family-hashes.txt").lines().collect();
    assert!(found == pinned, "the families now make:\n{}", found.join("\n"));
}

fn square(problem: &GridProblem, family: &str, side: usize) -> Draft {
    problem.family(family).unwrap().case(sized(side, side), 1, 0)
}

fn documents(draft: &Draft) -> u64 {
    draft.cells.cells().iter().filter(|&&cell| cell == b'$').count() as u64
}

#[test]
fn the_long_rays_cover_the_room() {
    let wind = named("wind").unwrap();
    for (family, side) in [("snake", 40), ("zigzag", 41), ("labyrinth", 40)] {
        assert!(
            reference(wind, &square(wind, family, side)) >= (side * (side - 1)) as u64,
            "{family}"
        );
    }
}

#[test]
fn the_long_corridors_are_open_to_the_end_and_the_sealed_building_is_shut() {
    let keys = named("keys").unwrap();
    for family in ["corridors", "door-snake", "stairs", "door-chain", "door-maze"] {
        let draft = square(keys, family, 101);
        assert!(reference(keys, &draft) * 100 >= documents(&draft) * 99, "{family}");
    }
    assert_eq!(reference(keys, &square(keys, "sealed", 101)), 1);
}

/// The draft with its one `old` cell replaced.
fn replaced(mut draft: Draft, old: u8, new: u8) -> Draft {
    *draft.cells.cells_mut().iter_mut().find(|cell| **cell == old).unwrap() = new;
    draft
}

#[test]
fn the_vaults_need_every_key() {
    let keys = named("keys").unwrap();
    let vaults = square(keys, "vaults", 100);
    assert_eq!(reference(keys, &vaults), documents(&vaults));
    for key in b'a'..=b'z' {
        let robbed = replaced(vaults.clone(), key, b'.');
        assert!(reference(keys, &robbed) < documents(&vaults), "{} is not needed", char::from(key));
    }
}

#[test]
fn the_door_chain_and_the_door_maze_need_every_key() {
    let keys = named("keys").unwrap();
    for family in ["door-chain", "door-maze"] {
        let chain = square(keys, family, 208);
        for key in b'a'..=b'z' {
            let robbed = replaced(chain.clone(), key, b'.');
            assert!(
                reference(keys, &robbed) < reference(keys, &chain),
                "{family} {}",
                char::from(key)
            );
        }
    }
}

#[test]
fn the_key_chain_is_followed_to_its_end_only_from_its_start() {
    let keys = named("keys").unwrap();
    let chain = square(keys, "key-chain", 800);
    assert_eq!(reference(keys, &chain), documents(&chain));
    let broken = replaced(chain, b'a', b'.');
    let with_bait = replaced(broken.clone(), b'z', b'$');
    assert_eq!(reference(keys, &with_bait), reference(keys, &broken));
}
