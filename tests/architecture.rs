//! The rules of the design that the compiler does not check.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

struct SourceFile {
    /// Its path under `src/`.
    name: String,
    /// The top-level module that it is in.
    module: String,
    /// Its text, up to where its tests begin.
    text: String,
}

fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if name.ends_with(".rs") && !name.ends_with("tests.rs") && !name.contains("/tests/") {
            let module = name.split(['/', '.']).next().unwrap().to_owned();
            let whole = fs::read_to_string(&path).unwrap();
            let text = whole.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            files.push(SourceFile { name, module, text });
        }
    }
    files
}

/// The number of the group of `mod` lines in `lib.rs` that a module is in.
fn layer(module: &str) -> Option<usize> {
    let mut groups = include_str!("../src/lib.rs").split("\n\n");
    groups.position(|group| group.lines().any(|line| line == format!("mod {module};")))
}

/// The other top-level modules that a file names.
fn modules_used(file: &SourceFile) -> Vec<&str> {
    let mut used = Vec::new();
    for path in file.text.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => used.extend(list.split('}').next().unwrap().split(", ")),
            None => used.extend(path.split(|c: char| !c.is_alphanumeric()).next()),
        }
    }
    used.retain(|module| *module != file.module);
    used
}

#[test]
fn imports_point_one_way() {
    let mut imports = 0;
    for file in source_files() {
        let Some(own_layer) = layer(&file.module) else { continue };
        for used in modules_used(&file) {
            assert!(layer(used).unwrap() < own_layer, "{} uses {used}", file.name);
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn the_runner_the_hunt_and_the_reports_know_no_kind_of_problem() {
    let mut files = source_files();
    files.retain(|file| ["runner", "stress", "records", "report"].contains(&&*file.module));
    assert!(files.len() > 20);
    for file in files {
        let used = modules_used(&file);
        assert!(!used.contains(&"problems"), "{}", file.name);
    }
}

#[test]
fn only_the_grid_problems_name_a_problem() {
    for file in source_files().iter().filter(|file| !file.name.starts_with("problems/grid")) {
        let code: Vec<_> =
            file.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for problem in gridrace::Problem::all().map(gridrace::Problem::name) {
            for spelling in
                [format!("\"{problem}\""), format!(" {problem}::"), format!("::{problem}::")]
            {
                assert!(
                    !code.iter().any(|line| line.contains(&spelling)),
                    "{} names {problem}",
                    file.name
                );
            }
        }
    }
}
