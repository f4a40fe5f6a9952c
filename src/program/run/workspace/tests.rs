//! The working folder, with no program in it.

use super::*;

/// A folder `user/work` in `home`, in which each file holds its own name.
fn users_folder(home: &Path, names: &[&str]) -> PathBuf {
    let folder = home.join("user/work");
    fs::create_dir_all(&folder).unwrap();
    for name in names {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), name).unwrap();
    }
    folder
}

#[test]
fn whatever_a_run_does_to_the_folder_is_undone() {
    let [home, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let names = ["../above", "removed", "replaced", "changed", "sub/changed", "swapped/kept"];
    let users = users_folder(home.path(), &names);
    symlink("changed", users.join("alias")).unwrap();
    let mut workspace =
        Workspace::of(&users, CopyScope::ParentFolder, root.path(), BUDGET).unwrap();
    let private = workspace.path().to_owned();

    fs::remove_file(private.join("removed")).unwrap();
    fs::write(workspace.vacate("replaced".as_ref()), "other").unwrap();
    for name in ["../above", "alias", "sub/changed"] {
        fs::write(private.join(name), "other").unwrap();
    }
    fs::create_dir_all(private.join("new/deep")).unwrap();
    symlink(users.join("swapped"), workspace.vacate("swapped".as_ref())).unwrap();
    let written = ["above", "changed", "changed", "new", "replaced", "swapped"];
    assert_eq!(workspace.tidy().unwrap(), written);
    assert!(workspace.tidy().unwrap().is_empty());
    for name in names {
        assert_eq!(fs::read_to_string(private.join(name)).unwrap(), name);
        assert_eq!(fs::read_to_string(users.join(name)).unwrap(), name);
    }
    assert!(!users.join("new").exists());
}

#[test]
fn what_is_too_large_or_too_crowded_is_linked_and_leaves_room_for_the_rest() {
    let [home, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let large = "a-name-that-is-past-the-budget";
    let names = [large, "small", "few/a", "many/a", "many/b", "many/c", "many/d"];
    let users = users_folder(home.path(), &names);
    let budget = Budget { entries: 4, bytes: 20 };
    let workspace = Workspace::of(&users, CopyScope::CurrentFolder, root.path(), budget).unwrap();
    let is_link = |name| workspace.path().join(name).is_symlink();
    assert_eq!(
        [large, "many", "small", "few", "few/a"].map(is_link),
        [true, true, false, false, false]
    );
    for name in names {
        assert_eq!(fs::read_to_string(workspace.path().join(name)).unwrap(), name);
    }
}
