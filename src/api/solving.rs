//! Parsing, generating and solving single cases.

use std::fmt;

use super::Error;
use crate::base::cores::Cores;
use crate::model::{self, MEMORY_BUDGET};
use crate::problems::grid::format::check_steps;
use crate::problems::grid::input::Raw;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{self, BuiltIn, Spec, catalog};

/// One of the grid problems.
#[derive(Clone, Copy)]
pub struct Problem(pub(super) &'static grid::GridProblem);

/// A parsed case.
pub struct Case {
    problem: Problem,
    inner: Box<dyn grid::Case>,
}

/// A variant with its scratch, which it reuses from case to case.
pub struct Solver {
    problem: Problem,
    variant: &'static BuiltIn,
    inner: Box<dyn model::Solver>,
}

impl Problem {
    /// Every problem.
    pub fn all() -> impl Iterator<Item = Self> {
        catalog::ALL.iter().copied().map(Self)
    }

    /// The problem with this name, such as `keys`.
    pub fn named(name: &str) -> Result<Self, Error> {
        catalog::named(name).map(Self).map_err(Error)
    }

    /// The name that the command knows it by.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The names of its variants, `reference` first.
    pub fn variants(self) -> impl Iterator<Item = &'static str> {
        self.0.variants().map(|variant| variant.name)
    }

    /// The names of its case families.
    pub fn families(self) -> impl Iterator<Item = &'static str> {
        self.0.families.iter().map(|family| family.name)
    }

    /// Reads an input file, as tolerantly as the command does.
    ///
    /// ```
    /// let keys = gridrace::Problem::named("keys")?;
    /// let error = keys.parse(b"1\n2 3\n*#*\n*$*\n0\n").unwrap_err();
    /// assert!(error.to_string().contains("input:3:2"));
    /// # Ok::<(), gridrace::Error>(())
    /// ```
    pub fn parse(self, input: &[u8]) -> Result<Vec<Case>, Error> {
        let cases =
            Raw { bytes: input, name: "input", steps: None }.cases(self.0).map_err(Error)?;
        Ok(cases.into_iter().map(|inner| Case { problem: self, inner }).collect())
    }

    /// An input file with one case of a family: the same bytes as `gridrace gen` prints.
    ///
    /// `size` is the height and the width. `steps` is K, for a problem that has it.
    ///
    /// ```
    /// let growth = gridrace::Problem::named("growth")?;
    /// assert_eq!(growth.generate("full", (1, 3), Some(5), 1)?, b"1 3\nooo\n5\n");
    /// # Ok::<(), gridrace::Error>(())
    /// ```
    pub fn generate(
        self,
        family: &str,
        size: (usize, usize),
        steps: Option<u64>,
        seed: u64,
    ) -> Result<Vec<u8>, Error> {
        let size = Size::checked(size.0 as u64, size.1 as u64).map_err(Error::new)?;
        check_steps(steps).map_err(Error)?;
        let case = self.0.family(family).map_err(Error)?.case(Spec { size, steps }, seed, 0);
        Ok(self.0.format.print(&[case]))
    }

    /// A solver that uses the variant with this name.
    ///
    /// ```
    /// let wind = gridrace::Problem::named("wind")?;
    /// let cases = wind.parse(&wind.generate("snake", (30, 30), None, 1)?)?;
    /// assert_eq!(wind.solver("jumps")?.solve(&cases[0])?, 900);
    /// # Ok::<(), gridrace::Error>(())
    /// ```
    pub fn solver(self, variant: &str) -> Result<Solver, Error> {
        let variant = self.0.variant(variant).map_err(Error)?;
        Ok(Solver { problem: self, variant, inner: (variant.solver)() })
    }
}

impl Case {
    /// The number of rows.
    pub fn height(&self) -> usize {
        self.inner.size().height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.inner.size().width
    }

    /// The cells, row by row, each as the byte that the input format has for it.
    ///
    /// ```
    /// let cases = gridrace::Problem::named("wind")?.parse(b"2 2\n9 0\n3 4\n")?;
    /// assert_eq!(cases[0].cells(), b"9034");
    /// # Ok::<(), gridrace::Error>(())
    /// ```
    pub fn cells(&self) -> Vec<u8> {
        self.inner.size().points().map(|point| self.inner.character(point)).collect()
    }

    /// The line after the grid: for `keys` the keys held or `0`, for `growth` K, and else nothing.
    pub fn footer(&self) -> String {
        self.inner.footer()
    }

    /// The answer, from the fastest variant, on this thread.
    pub fn solve(&self) -> u64 {
        (self.problem.0.fastest().solver)().solve(&*self.inner, Cores::ONE)
    }
}

impl Solver {
    /// The answer, on this thread. It is an error if the case is of another problem, or would take
    /// this variant too much memory.
    pub fn solve(&mut self, case: &Case) -> Result<u64, Error> {
        if case.problem.name() != self.problem.name() {
            return Err(Error::new(format!(
                "a {} solver cannot take a {} case",
                self.problem.name(),
                case.problem.name()
            )));
        }
        match self.variant.declines(&*case.inner, MEMORY_BUDGET) {
            Some(reason) => Err(Error::new(format!("{} {reason}", self.variant.name))),
            None => Ok(self.inner.solve(&*case.inner, Cores::ONE)),
        }
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} case {}", self.problem.name(), self.inner.size())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} solver {}", self.problem.name(), self.variant.name)
    }
}
