//! The rules of the design that the compiler does not check.

mod imports;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

use imports::{ModulePath, SourceTree};

static TREE: LazyLock<SourceTree> = LazyLock::new(SourceTree::read);

/// The number of the group of `mod` lines in `lib.rs` that a room is in.
fn layer(room: &str) -> Option<usize> {
    let mut groups = include_str!("../../src/lib.rs").split("\n\n");
    groups.position(|group| group.lines().any(|line| line == format!("mod {room};")))
}

/// Each file, with each file that it uses.
fn uses() -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for (module, file) in &TREE.0 {
        for used in TREE.used_by(module) {
            pairs.push((file.name.clone(), TREE.0[used].name.clone()));
        }
    }
    assert!(pairs.len() > 1000);
    pairs
}

#[test]
fn imports_point_one_way() {
    let room = |file: &str| file.split('/').next().unwrap().to_owned();
    for (file, used) in uses() {
        if let Some(own_layer) = layer(&room(&file)) {
            let is_lower = layer(&room(&used)).unwrap() < own_layer;
            assert!(is_lower || room(&used) == room(&file), "{file} uses {used}");
        }
    }
}

#[test]
fn rooms_keep_to_their_jobs() {
    let forbidden = [
        ("runner/", "problems/"),
        ("stress/", "problems/"),
        ("records/", "problems/"),
        ("report/", "problems/"),
        ("report/", "stress/"),
        ("report/", "runner/"),
        ("cli/", "problems/grid/"),
        ("cli/", "problems/package/"),
        ("problems/own/", "problems/package/"),
        ("problems/own/", "problems/grid/"),
        ("shape/", "program/"),
    ];
    for (file, used) in uses() {
        let is_forbidden =
            |&(from, to)| file.starts_with::<&str>(from) && used.starts_with::<&str>(to);
        assert!(!forbidden.iter().any(is_forbidden), "{file} uses {used}");
    }
}

/// A shortest way from a file back to itself.
fn circle_through<'a>(
    start: &'a ModulePath,
    used: &BTreeMap<&'a ModulePath, BTreeSet<&'a ModulePath>>,
) -> Option<Vec<&'a ModulePath>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in &used[way[way.len() - 1]] {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let used: BTreeMap<_, _> = TREE.0.keys().map(|module| (module, TREE.used_by(module))).collect();
    let mut circles = BTreeSet::new();
    for circle in TREE.0.keys().filter_map(|module| circle_through(module, &used)) {
        let names: BTreeSet<_> = circle.into_iter().map(|module| &*TREE.0[module].name).collect();
        circles.insert(Vec::from_iter(names).join(" "));
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_the_grid_room_names_a_problem() {
    for file in TREE.0.values().filter(|file| !file.name.starts_with("problems/grid/")) {
        let mut code = file.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let is_named = |line: &str| {
            gridrace::Problem::all()
                .any(|problem| line.contains(&format!("\"{}\"", problem.name())))
        };
        assert_eq!(code.find(|line| is_named(line)), None, "in {}", file.name);
    }
}
