//! The one sink for what a user should know besides the results.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::locks::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Note,
    /// It makes the results less certain.
    Warning,
    Error,
}

/// Shows notices and progress to the user.
pub trait Observer: Send + Sync {
    fn notice(&self, severity: Severity, text: &str);

    /// What is going on now, in work whose end is not known.
    fn status(&self, _text: &str) {}

    /// `done` and `total` are amounts of work, and `label` names what comes next.
    fn progress(&self, _done: u64, _total: u64, _label: &str) {}
}

/// Passes each notice on at once, and only the first time that it comes up. Clones share one sink.
///
/// The default shows nothing, but still counts the bad files.
#[derive(Clone, Default)]
pub struct Notices {
    observer: Option<Arc<dyn Observer>>,
    history: Arc<Mutex<History>>,
}

#[derive(Default)]
struct History {
    topics: HashSet<String>,
    bad_files: Vec<String>,
}

impl Notices {
    pub fn new(observer: impl Observer + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), history: Arc::default() }
    }

    pub fn note(&self, text: impl AsRef<str>) {
        self.once(text.as_ref(), Severity::Note, text.as_ref());
    }

    pub fn note_all(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        texts.into_iter().for_each(|text| self.note(text));
    }

    pub fn warn(&self, text: impl AsRef<str>) {
        self.once(text.as_ref(), Severity::Warning, text.as_ref());
    }

    pub fn warn_all(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        texts.into_iter().for_each(|text| self.warn(text));
    }

    pub fn error(&self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        self.once(&text, Severity::Error, &text);
    }

    /// A file could not be read. The others still run, but the command cannot end well.
    pub fn bad_file(&self, error: anyhow::Error) {
        self.error(&error);
        lock(&self.history).bad_files.push(format!("{error:#}"));
    }

    /// The error of each bad file so far.
    pub fn bad_files(&self) -> Vec<String> {
        lock(&self.history).bad_files.clone()
    }

    /// Only the first notice on a topic is shown, even if the later ones are worded differently.
    pub fn once(&self, topic: &str, severity: Severity, text: &str) {
        let is_new = lock(&self.history).topics.insert(topic.to_owned());
        if is_new && let Some(observer) = &self.observer {
            observer.notice(severity, text);
        }
    }

    pub fn status(&self, text: &str) {
        if let Some(observer) = &self.observer {
            observer.status(text);
        }
    }

    pub fn progress(&self, done: u64, total: u64, label: &str) {
        if let Some(observer) = &self.observer {
            observer.progress(done, total, label);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Observer for Arc<Mutex<Vec<String>>> {
        fn notice(&self, severity: Severity, text: &str) {
            lock(self).push(format!("{severity:?}: {text}"));
        }
    }

    #[test]
    fn a_notice_is_shown_once_whichever_clone_gives_it() {
        let shown = Arc::new(Mutex::new(Vec::new()));
        let notices = Notices::new(Arc::clone(&shown));
        notices.note("a");
        notices.clone().note("a");
        notices.once("topic", Severity::Warning, "b");
        notices.once("topic", Severity::Warning, "c");
        notices.clone().bad_file(anyhow::anyhow!("d"));
        assert_eq!(*lock(&shown), ["Note: a", "Warning: b", "Error: d"]);
        assert_eq!(notices.bad_files(), ["d"]);
    }
}
