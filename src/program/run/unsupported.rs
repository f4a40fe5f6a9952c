//! Stands in for the launcher on systems where programs cannot be judged.

use std::path::Path;

use anyhow::{Result, bail};

use super::protocol::{Reply, Request};
use super::transcript::Transcript;

const UNSUPPORTED: &str = "running programs is unsupported on this system; it needs Linux or macOS";

pub enum Launcher {}

pub struct ForkServer {
    pub runs: usize,
}

pub fn ensure_supported() -> Result<()> {
    bail!(UNSUPPORTED)
}

pub fn largest_stack() -> Option<u64> {
    None
}

impl Launcher {
    pub fn start(_: &Path) -> Result<Self> {
        bail!(UNSUPPORTED)
    }

    pub fn run(&mut self, _: &Request) -> Result<Reply> {
        match *self {}
    }
}

impl ForkServer {
    pub fn start(launcher: &mut Launcher, _: &Request, _: usize, _: &Path) -> Result<Self> {
        match *launcher {}
    }

    pub fn run(&mut self, _: &[String]) -> Result<Reply> {
        bail!(UNSUPPORTED)
    }

    pub fn stop(self, launcher: &mut Launcher) -> Result<()> {
        match *launcher {}
    }
}

pub fn relay(_: [(&mut Launcher, &Request); 2], _: &[i32]) -> Result<([Reply; 2], Transcript)> {
    bail!(UNSUPPORTED)
}

pub fn serve() -> Result<()> {
    bail!(UNSUPPORTED)
}
