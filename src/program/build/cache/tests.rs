//! The cache, with builds that only write a file.

use std::sync::atomic::AtomicUsize;

use super::*;
use crate::program::build::product::Artifact;

struct Fixture {
    _home: tempfile::TempDir,
    cache: Cache,
    builds: AtomicUsize,
}

impl Fixture {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let cache = Cache::at(Some(home.path().join("builds")), &Notices::default());
        Self { _home: home, cache, builds: AtomicUsize::new(0) }
    }

    fn obtain(&self, key: &str) -> CacheEntry {
        let build = |folder: &Path| {
            self.builds.fetch_add(1, Ordering::Relaxed);
            fs::write(folder.join("program"), [0; 100])?;
            Ok(Product::Made(Artifact::default()))
        };
        self.cache.obtain(key, build).unwrap()
    }

    fn builds(&self) -> usize {
        self.builds.load(Ordering::Relaxed)
    }
}

#[test]
fn many_who_want_one_build_make_it_once() {
    let fixture = Fixture::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert!(fixture.obtain("a").folder.join("program").is_file()));
        }
    });
    assert_eq!(fixture.builds(), 1);
}

#[test]
fn a_damaged_build_is_made_again_even_while_it_is_held() {
    let fixture = Fixture::new();
    let held = fixture.obtain("a");
    fs::write(held.folder.join("program"), "cut").unwrap();
    assert_eq!(fs::read(fixture.obtain("a").folder.join("program")).unwrap().len(), 100);
    drop(held);
    assert_eq!(fs::read(fixture.obtain("a").folder.join("program")).unwrap().len(), 100);
    assert_eq!(fixture.builds(), 3);
}

#[test]
fn trimming_keeps_the_newest_builds_and_those_in_use() {
    for (max_entries, max_bytes) in [(2, u64::MAX), (usize::MAX, 250)] {
        let fixture = Fixture::new();
        let keys = ["held", "old", "newer", "newest"];
        let mut entries = Vec::from(keys.map(|key| fixture.obtain(key)));
        for (age, entry) in entries.iter().enumerate() {
            let date = SystemTime::UNIX_EPOCH + Duration::from_secs(age as u64);
            File::open(lock_of(&entry.folder)).unwrap().set_modified(date).unwrap();
        }
        entries.truncate(1);
        fixture.cache.trim(max_entries, max_bytes);
        assert_eq!(keys.map(|key| fixture.cache.find(key).is_some()), [true, false, true, true]);
    }
}

#[test]
fn builds_in_use_are_kept_however_many_they_are() {
    let fixture = Fixture::new();
    let mut entries =
        Vec::from_iter((0..=MAX_OPEN_LOCKS).map(|key| fixture.obtain(&key.to_string())));
    let last = entries.pop().unwrap();
    Cache::at(fixture.cache.folder.clone(), &Notices::default()).trim(0, 0);
    assert!(last.folder.join("program").is_file());
}

#[test]
fn a_failed_build_leaves_nothing() {
    let fixture = Fixture::new();
    assert!(fixture.cache.obtain("a", |_| anyhow::bail!("interrupted")).is_err());
    assert_eq!(fs::read_dir(fixture.cache.folder.unwrap()).unwrap().count(), 0);
}
