//! The groups of options that name programs, define a problem, and make a run a gate.

use anyhow::ensure;
use clap::Args;

use super::arguments::{self, SOLVERS, TIMING};
use crate::model::Metric;
use crate::problems::own::lost_minus;
use crate::program::ProgramOptions;
use crate::session::{GateOptions, ToolOptions};

#[derive(Args)]
#[command(next_help_heading = SOLVERS)]
pub struct ProgramArguments {
    /// A command, a source file, or a folder of source files; may be repeated
    #[arg(long = "program", value_name = "[NAME=]CMD", allow_hyphen_values = true)]
    pub commands: Vec<String>,
    /// More compiler flags, for one program or for all; may be repeated
    #[arg(long, value_name = "[NAME=]FLAGS", allow_hyphen_values = true)]
    pub flags: Vec<String>,
    /// One program for each value, with {NAME} filled into its command and flags; may be repeated
    #[arg(long = "parameter", value_name = "NAME=A,B,...")]
    pub parameters: Vec<String>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
    /// The programs read this file, not standard input
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<String>,
    /// The programs write this file, not standard output
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<String>,
}

impl From<ProgramArguments> for ProgramOptions {
    fn from(arguments: ProgramArguments) -> Self {
        let ProgramArguments { commands, flags, parameters, sanitize, input_file, output_file } =
            arguments;
        Self { commands, flags, parameters, sanitize, input_file, output_file }
    }
}

// This takes the heading of the group before it: the programs, or else the tools.
#[derive(Args)]
pub struct EnvironmentArguments {
    /// Give programs, tools and compilers this variable, which they otherwise do not see; may be repeated
    #[arg(long = "env", value_name = "NAME[=VALUE]", value_parser = variable)]
    pub variables: Vec<String>,
}

fn variable(text: &str) -> Result<String, &'static str> {
    let has_name = !text.is_empty() && !text.starts_with('=');
    has_name.then(|| text.into()).ok_or("give a variable's name, as in DEBUG or DEBUG=1")
}

#[derive(Args)]
#[command(next_help_heading = "A problem of your own")]
pub struct ToolArguments {
    /// Prints one input. {seed} and {size} are filled in; with neither, the seed is one more argument. May be repeated
    #[arg(long = "generator", value_name = "CMD")]
    generators: Vec<String>,
    /// Gives the right answer where there is no answer file [default: the first program]
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// Reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "CMD")]
    pub validator: Option<String>,
    /// The input's format and limits, as a statement prints them, such as 'n <= 2e5, a <= 1e9'
    #[arg(long, value_name = "FILE_OR_TEXT", allow_hyphen_values = true, display_order = 0)]
    pub constraints: Option<String>,
    /// Is given INPUT OUTPUT ANSWER, and exits with 0 for right, or 1, 2, 4 or 8 for wrong [default: compare tokens]
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// Talks to the program. Is given INPUT OUTPUT ANSWER, may write OUTPUT for the checker, and exits as a checker does
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// Numbers may differ by this much, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
}

fn tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..f64::MAX).contains(tolerance));
    let tolerance = tolerance.ok_or("give a number that is not negative, such as 1e-6")?;
    lost_minus(text).map_or(Ok(tolerance), Err)
}

impl From<ToolArguments> for ToolOptions {
    fn from(arguments: ToolArguments) -> Self {
        let ToolArguments {
            generators,
            reference,
            validator,
            constraints,
            checker,
            interactor,
            tolerance,
        } = arguments;
        Self { generators, reference, validator, constraints, checker, interactor, tolerance }
    }
}

#[derive(Args)]
#[command(next_help_heading = TIMING)]
pub struct MetricArguments {
    /// cpu, wall, memory, instructions, or a figure that programs print as `gridrace: NAME=NUMBER` on standard error [default: cpu, or wall for variants and when a program waits or uses several cores]
    #[arg(long, value_name = "NAME", value_parser = metric_name)]
    metric: Option<String>,
    /// More of the figure is better
    #[arg(long, requires = "metric")]
    higher_is_better: bool,
    /// The same as --metric, for the two clocks
    #[arg(long, value_parser = ["cpu", "wall"])]
    clock: Option<String>,
}

fn metric_name(text: &str) -> Result<String, &'static str> {
    let is_name = !text.trim().is_empty() && !text.contains(['=', '\n', '\r']);
    is_name.then(|| text.trim().into()).ok_or("give a name such as cpu, with no `=` in it")
}

impl MetricArguments {
    pub fn into_metric(self) -> anyhow::Result<Option<Metric>> {
        let Self { metric, higher_is_better, clock } = self;
        let Some(key) = metric.or(clock.clone()) else { return Ok(None) };
        ensure!(clock.is_none_or(|clock| clock == key), "--clock and --metric disagree; give one");
        let metric = Metric::from_key(&key, higher_is_better);
        ensure!(
            metric.higher_is_better() == higher_is_better,
            "--higher-is-better is for a figure of the program's own, and not for {key}"
        );
        Ok(Some(metric))
    }
}

#[derive(Args)]
#[command(next_help_heading = "A regression gate")]
pub struct GateArguments {
    /// Exit with 1 if another solver is surely more than the threshold slower than this one
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// How much slower than the baseline a solver may be
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = arguments::percent, requires = "baseline")]
    threshold: f64,
    /// How long to add rounds while that is undecided; --rounds fixes their number instead
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = arguments::seconds, requires = "baseline")]
    budget: f64,
}

impl GateArguments {
    pub fn into_options(self) -> Option<GateOptions> {
        Some(GateOptions {
            baseline: self.baseline?,
            threshold_percent: self.threshold,
            budget_seconds: self.budget,
        })
    }
}

#[cfg(test)]
mod tests {
    use clap::{Arg, Command};

    use super::*;
    use crate::cli::{run, stress};
    use crate::model::command::{LIMIT_OPTIONS, PROBLEM_OPTIONS, PROGRAM_OPTIONS, SWITCHES};

    fn options_of<Group: Args>(is_wanted: fn(&Arg) -> bool) -> Vec<String> {
        let command = Group::augment_args(Command::new("test"));
        let wanted = command.get_arguments().filter(|option| is_wanted(option));
        wanted.filter_map(Arg::get_long).map(|name| format!("--{name}")).collect()
    }

    #[test]
    fn the_command_that_repeats_a_failure_knows_every_option() {
        assert_eq!(options_of::<ProgramArguments>(|_| true), PROGRAM_OPTIONS);
        assert_eq!(options_of::<ToolArguments>(|_| true), PROBLEM_OPTIONS);
        let limits = options_of::<arguments::LimitOptions>(|_| true);
        let is_switch = |option: &Arg| !option.get_action().takes_values();
        let switches =
            [options_of::<run::Arguments>(is_switch), options_of::<stress::Arguments>(is_switch)];
        assert!(limits.iter().all(|name| LIMIT_OPTIONS.contains(&&**name)));
        assert!(switches.concat().iter().all(|name| SWITCHES.contains(&&**name)));
    }
}
