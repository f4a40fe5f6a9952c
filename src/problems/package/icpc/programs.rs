//! Which of the things in a package's folder are programs, and which lead nowhere.

use std::path::Path;

use anyhow::Result;

use crate::base::display::escape::printable;
use crate::problems::package::files::{FolderItem, Root, is_hidden, walk};
use crate::problems::package::{DeadLink, PackagePart};
use crate::program::is_source_file;

/// The programs in a folder, without the backups, binaries and notes that lie among them.
pub fn programs(root: &Root, folder: &str) -> Result<Vec<FolderItem>> {
    let mut programs = Vec::new();
    for entry in root.entries(folder)? {
        if is_program(root, &entry)? {
            programs.push(entry);
        }
    }
    Ok(programs)
}

/// A notice that names what lies among the programs in a folder, and might be meant as one.
pub fn passed_over(root: &Root, folder: &str) -> Result<Option<String>> {
    let mut names = Vec::new();
    for entry in root.entries(folder)? {
        if !is_program(root, &entry)? && !NO_CODE.contains(&extension(&entry.path)) {
            names.push(printable(&entry.name).into_owned());
        }
    }
    Ok((!names.is_empty())
        .then(|| format!("{folder}: not taken for programs: {}", names.join(", "))))
}

/// The links to nothing among what is used for judging.
pub fn dead_links(root: &Root, data_root: &Root) -> Vec<DeadLink> {
    let mut links = Vec::new();
    for (names, part) in PARTS {
        let path_of = |name| if name == "data" { data_root } else { root }.join(name);
        let errors = names.split(' ').flat_map(|name| walk(&path_of(name)).filter_map(Result::err));
        for path in errors.filter_map(|error| error.path().map(Path::to_owned)) {
            let is_spared =
                SPARED_DATA.contains(&extension(&path)) && path.starts_with(path_of("data"));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_ignored = is_hidden(&name) && name != ".timelimit";
            if path.is_symlink() && !path.exists() && !is_spared && !is_ignored {
                let message = format!("{} is a link to nothing", root.show(&path));
                links.push(DeadLink { message, part });
            }
        }
    }
    links
}

fn is_program(root: &Root, entry: &FolderItem) -> Result<bool> {
    if entry.path.is_dir() {
        return Ok(extension(&entry.path) != "disabled" && !root.entries(&entry.path)?.is_empty());
    }
    let is_script = entry.name == "build" || entry.name == "run";
    Ok(is_script
        || is_source_file(&entry.path)
        || SOURCE_EXTENSIONS.split(' ').any(|known| known == extension(&entry.path)))
}

const NO_CODE: [&str; 7] = ["class", "disabled", "h", "hpp", "md", "pyc", "yaml"];

/// An input is reported as lost instead, and the others only describe a test.
const SPARED_DATA: [&str; 7] = ["in", "desc", "hint", "jpeg", "jpg", "png", "svg"];

const PARTS: [(&str, PackagePart); 4] = [
    ("problem.yaml domjudge-problem.ini .timelimit data", PackagePart::Judging),
    ("graders include output_validator output_validators", PackagePart::Judging),
    ("input_validators input_format_validators", PackagePart::Validators),
    ("submissions", PackagePart::Submissions),
];

/// Of every language that the format knows, whether or not it can be run here.
const SOURCE_EXTENSIONS: &str = "4th C a68 adb apl bash c c++ cc cl cob cpp cr cs ctd cxx d dart erl ex \
    f90 forth frt fs fth go hs java jl js kt lisp lua m ml mod nim odin pas php pl pm py py2 py3 rb \
    rkt rs scala sh sim sno ss st swift ts vb viva zig";

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}
