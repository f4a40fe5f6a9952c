//! The commands that only the built-in problems have: `solve`, `draw` and `list`.

use anyhow::{Context, Result};

use crate::base::cores::Cores;
use crate::base::display::human::counted;
use crate::base::notices::Notices;
use crate::model::{Picture, PictureRoom};
use crate::problems::grid::datasets::suite;
use crate::problems::grid::format::{answers, check_steps};
use crate::problems::grid::input::Raw;
use crate::problems::grid::storage::Size;
use crate::problems::grid::{self, catalog};

/// The content of one input of a built-in problem.
pub struct InputText<'a> {
    pub problem: &'a str,
    pub name: String,
    pub bytes: &'a [u8],
    /// For a file that has none.
    pub steps: Option<u64>,
}

/// A variant, a family or a suite.
pub struct Offer {
    pub kind: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
}

impl InputText<'_> {
    fn raw(&self) -> Result<Raw<'_>> {
        check_steps(self.steps)?;
        Ok(Raw { bytes: self.bytes, name: &self.name, steps: self.steps })
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    catalog::ALL.iter().map(|problem| problem.name)
}

/// The answers as the judge wants them. With no variant named, the fastest solves each case.
pub fn solve(input: &InputText, variant: Option<&str>, notices: &Notices) -> Result<String> {
    let problem = catalog::named(input.problem)?;
    let variant = match variant {
        Some(name) => problem.variant(name)?,
        None => problem.fastest(),
    };
    let (solved, notes) = grid::solve(problem, variant, input.raw()?)?;
    notices.note_all(notes.line(&input.name));
    Ok(answers::print(&solved))
}

/// A picture of the case with this number, from 1, and a caption with its answer.
pub fn draw(
    input: &InputText,
    case: Option<usize>,
    room: PictureRoom,
    notices: &Notices,
) -> Result<(Picture, String)> {
    let problem = catalog::named(input.problem)?;
    let read = input.raw()?.read(Some(problem))?;
    notices.note_all(read.notes.line(&input.name));
    let blocks = read.blocks();
    if blocks.len() > 1 && case.is_none() {
        notices.note(format!("drawing case 1 of {}; --case chooses another", blocks.len()));
    }
    let number = case.unwrap_or(1);
    let block = blocks.get(number.wrapping_sub(1)).with_context(|| {
        format!("there is no case {number}: the file has {}", counted(blocks.len(), "case"))
    })?;
    let draft = block.draft();
    let picture = (problem.draw)(&draft, Size::new(room.rows, room.columns));
    let answer = (problem.fastest().solver)().solve(&*problem.case(&draft), Cores::ONE);
    Ok((picture, format!("{} case, answer {answer}", draft.size())))
}

/// The variants and the families of a problem.
pub fn offers(problem: &str) -> Result<Vec<Offer>> {
    let problem = catalog::named(problem)?;
    let mut offers = Vec::new();
    for variant in problem.variants() {
        offers.push(Offer { kind: "variant", name: variant.name, summary: variant.summary });
    }
    for family in problem.families {
        offers.push(Offer { kind: "family", name: family.name, summary: family.summary });
    }
    Ok(offers)
}

pub fn suites() -> Vec<Offer> {
    suite::BUILT_IN
        .map(|suite| Offer { kind: "suite", name: suite.name, summary: suite.summary })
        .into()
}
