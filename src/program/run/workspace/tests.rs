//! The working folder, with no program in it.

use super::*;
use crate::base::files::symlink;
use crate::program::mentions::Mentions;

/// A folder `user/work` in `home`, in which each file holds its own name.
fn users_folder(home: &Path, names: &[&str]) -> PathBuf {
    let folder = home.canonicalize().unwrap().join("user/work");
    fs::create_dir_all(&folder).unwrap();
    for name in names {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), name).unwrap();
    }
    folder
}

fn naming(paths: &[&str]) -> Program {
    let paths = paths.iter().map(PathBuf::from).collect();
    Program { mentions: Arc::new(Mentions { paths, ..Mentions::default() }), ..Program::default() }
}

#[test]
fn whatever_a_run_does_to_the_folder_is_undone() {
    let [home, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let names =
        ["../above", "../far", "removed", "replaced", "changed", "sub/changed", "swapped/kept"];
    let users = users_folder(home.path(), &names);
    symlink("changed", users.join("alias")).unwrap();
    symlink(users.join("../far"), users.join("way-out")).unwrap();
    let mut workspace = Workspace::new(root.path()).unwrap();
    let private = workspace.prepare_in(&users, &naming(&[".", "../above"])).unwrap();

    fs::remove_file(private.join("removed")).unwrap();
    fs::write(vacate(&private, "replaced".as_ref()), "other").unwrap();
    for name in ["../above", "alias", "way-out", "sub/changed"] {
        fs::write(private.join(name), "other").unwrap();
    }
    fs::create_dir_all(private.join("new/deep")).unwrap();
    symlink(users.join("swapped"), vacate(&private, "swapped".as_ref())).unwrap();
    let written = workspace.tidy().unwrap();
    let written = Vec::from_iter(written.iter().filter_map(|path| path.file_name()));
    assert_eq!(written, ["above", "far", "changed", "new", "replaced", "changed", "swapped"]);
    assert!(workspace.tidy().unwrap().is_empty());
    for name in names {
        assert_eq!(fs::read_to_string(private.join(name)).unwrap(), name);
        assert_eq!(fs::read_to_string(users.join(name)).unwrap(), name);
    }
    assert!(!users.join("new").exists());
}

#[test]
fn what_is_too_large_or_too_crowded_leaves_room_for_the_rest_until_it_is_named() {
    let [home, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let large = "a-name-that-is-past-the-budget";
    let names = [large, "small", "few/a", "many/a", "many/b", "many/c", "many/d"];
    let users = users_folder(home.path(), &names);
    let mut workspace = Workspace::new(root.path()).unwrap();
    workspace.copy_tree(&users, Budget { entries: 4, bytes: 20 });
    let private = workspace.prepare_in(&users, &naming(&[])).unwrap();
    let is_there = |name| private.join(name).exists();
    assert_eq!([large, "many", "small", "few/a"].map(is_there), [false, false, true, true]);
    workspace.prepare_in(&users, &naming(&[large, "many"])).unwrap();
    for name in names {
        assert_eq!(fs::read_to_string(private.join(name)).unwrap(), name);
    }
}

#[test]
fn a_program_that_misses_one_file_after_another_needs_few_runs() {
    let [home, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let names = Vec::from_iter((0..100).map(|number| number.to_string()));
    let users = users_folder(home.path(), &Vec::from_iter(names.iter().map(String::as_str)));
    let mut workspace = Workspace::new(root.path()).unwrap();
    let private = workspace.prepare_in(&users, &naming(&[])).unwrap();
    let mut runs = 1;
    while !names.iter().all(|name| private.join(name).exists()) {
        assert_eq!(workspace.fetch_missed().unwrap(), workspace.tripwire.is_some());
        if workspace.tripwire.is_none() {
            return;
        }
        workspace.tidy().unwrap();
        runs += 1;
    }
    assert!(runs < 10 && !workspace.fetch_missed().unwrap());
}
