//! The variables that programs, tools and compilers get, so that no verdict depends on the desktop.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::sync::OnceLock;

/// macOS has long had no UTF-8 form of the C locale.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
/// These say where toolchains and libraries are. One that ends in `_` stands for all that start so.
const INHERITED: &str = "PATH HOME USER LOGNAME TMPDIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME \
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH DEVELOPER_DIR KOTLIN_HOME GOROOT GOPATH GOCACHE DOTNET_ROOT \
    CARGO_HOME VIRTUAL_ENV ASDF_ CCACHE_ CONDA_ JENV_ MISE_ NIX_ NODENV_ NVM_ PYENV_ RUSTUP_ \
    SCCACHE_ SDKMAN_ VOLTA_";
/// These are inherited too, and a build depends on them.
const FOR_COMPILERS: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "JAVA_HOME"];

/// Like the process's own environment, it is the same for all that gridrace starts.
static PASSED_ON: OnceLock<BTreeMap<OsString, OsString>> = OnceLock::new();

/// Takes what the user has named, each as `NAME` or `NAME=VALUE`, before any program is built.
pub fn pass_on(settings: &[String]) {
    let variable = |setting: &String| match setting.split_once('=') {
        Some((name, value)) => Some((name.into(), value.into())),
        None => Some((setting.into(), env::var_os(setting)?)),
    };
    PASSED_ON.get_or_init(|| settings.iter().filter_map(variable).collect());
}

pub fn passed_on() -> &'static BTreeMap<OsString, OsString> {
    PASSED_ON.get_or_init(BTreeMap::new)
}

pub fn variables() -> BTreeMap<OsString, OsString> {
    let mut variables: BTreeMap<_, _> =
        env::vars_os().filter(|(name, _)| is_inherited(&name.to_string_lossy())).collect();
    variables.insert("LANG".into(), LOCALE.into());
    variables.insert("TZ".into(), "UTC".into());
    variables.extend(passed_on().clone());
    variables
}

/// The variables that move a program's home and temporary files to `folder`.
pub fn with_home(folder: &str) -> [(String, String); 3] {
    // The user's own Python packages are still to be found.
    let packages = env::home_dir().unwrap_or_default().join(".local").display().to_string();
    let packages = named("PYTHONUSERBASE").unwrap_or(&packages);
    [("HOME", folder), ("TMPDIR", folder), ("PYTHONUSERBASE", packages)]
        .map(|(name, value)| (name.into(), value.into()))
}

/// The value of a variable that a program has only if the user names it.
pub fn named(name: &str) -> Option<&'static str> {
    passed_on().get(OsStr::new(name))?.to_str()
}

/// All of the environment that can change a build, as a text to hash.
pub fn of_builds() -> String {
    format!("{:?} {:?}", FOR_COMPILERS.map(env::var_os), passed_on())
}

fn is_inherited(name: &str) -> bool {
    let mut known = INHERITED.split_whitespace().chain(FOR_COMPILERS);
    known.any(|known| name == known || (known.ends_with('_') && name.starts_with(known)))
}
