//! Shows notices on standard error and, if that is a terminal, how a run or a hunt is going.

use std::io::Write;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::display::escape::{printable, printable_lines};
use crate::base::notices::{Observer, Severity};
use crate::report::terminal::{BAD, DIM, WARNING};

/// A spinner, which becomes a bar once the amount of work is known.
#[derive(Clone)]
pub struct ProgressDisplay(Arc<LazyLock<ProgressBar>>);

impl ProgressDisplay {
    /// It is not drawn until some work starts, and a `solve` with nothing to say never makes it.
    pub fn new() -> Self {
        Self(Arc::new(LazyLock::new(ProgressBar::new_spinner)))
    }

    /// Shows the progress of `work`, and clears it before any result is printed.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.set_message("getting ready");
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(Duration::from_millis(250));
        }
        let result = work();
        self.0.finish_and_clear();
        result
    }
}

impl Observer for ProgressDisplay {
    fn notice(&self, severity: Severity, text: &str) {
        let (style, label) = match severity {
            Severity::Note => (DIM, "note"),
            Severity::Warning => (WARNING, "warning"),
            Severity::Error => (BAD, "error"),
        };
        let line = format!("{style}{label}:{style:#} {}\n", printable_lines(text));
        let _ = self.0.suspend(|| anstream::stderr().write_all(line.as_bytes()));
    }

    fn status(&self, line: &str) {
        self.0.set_message(printable(line).into_owned());
    }

    fn progress(&self, done: u64, total: u64, label: &str) {
        if self.0.length().is_none() {
            let template = "{spinner} {bar:30} {percent:>3}%, {eta} left  {wide_msg}";
            self.0
                .set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            self.0.set_length(total);
            self.0.set_position(done);
            self.0.reset_eta();
        }
        self.0.set_position(done);
        self.0.set_message(label.to_owned());
    }
}
