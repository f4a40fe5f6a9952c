//! What comes of a build: something that runs, or the compiler's refusal.

use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Product {
    Made(Artifact),
    Refused(CompileFailure),
    /// The compiler turned out to be a stub.
    NoCompiler,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Artifact {
    /// The words that start it, after those of its interpreter or virtual machine.
    pub start: Vec<String>,
    /// What the compiler was told, without the files.
    pub flags: Vec<String>,
    pub notice: Option<String>,
    /// The version of the compiler or the interpreter.
    pub toolchain: String,
}

/// What a compiler said of code that it did not take.
#[derive(Debug, Serialize, Deserialize)]
pub struct CompileFailure {
    pub message: String,
    /// Whether the same code would be refused again.
    pub is_final: bool,
}

impl Product {
    /// A failure is a product too. Any other error stays one.
    pub fn of(built: Result<Artifact>) -> Result<Self> {
        match built {
            Ok(artifact) => Ok(Self::Made(artifact)),
            Err(error) => Ok(Self::Refused(error.downcast()?)),
        }
    }

    pub fn is_worth_keeping(&self) -> bool {
        match self {
            Self::Made(_) => true,
            Self::Refused(failure) => failure.is_final,
            Self::NoCompiler => false,
        }
    }
}

impl fmt::Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CompileFailure {}
