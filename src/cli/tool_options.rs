//! The options that define a problem of the user's own, or add to a folder's.

use std::path::PathBuf;

use clap::Args;

use crate::problems::own::ToolOptions;
use crate::session::ProblemOptions;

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
    /// Is given INPUT OUTPUT ANSWER, and exits with 0 for right, or 1, 2, 4 or 8 for wrong [default: compare tokens]
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// Numbers may differ by this much, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..f64::MAX).contains(tolerance));
    tolerance.ok_or("give a number that is not negative, such as 1e-6")
}

impl ToolArguments {
    pub fn into_options(self, name: Option<PathBuf>) -> ProblemOptions {
        let Self { generators, reference, validator, checker, tolerance } = self;
        ProblemOptions {
            name,
            tools: ToolOptions { generators, reference, validator, checker, tolerance },
        }
    }
}
