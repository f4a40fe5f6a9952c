//! Builds Java and Kotlin, and finds the main class among the compiled ones.

use std::fs::{self, File};
use std::io::Read;

use anyhow::Result;
use cafebabe::{MethodAccessFlags, ParseOptions};

use super::compilation::Compilation;
use super::other::stem;
use super::product::{Artifact, CompileFailure};
use crate::base::files::files_below;
use crate::program::code::CodeFile;
use crate::program::language::{imports, syntax};
use crate::program::source::Dialect;

/// Without the last of these, a JVM that is killed leaves a file behind.
const RUN_OPTIONS: [&str; 5] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-DONLINE_JUDGE=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
];
/// A compiler ends too soon to gain from its JVM's second thoughts.
const QUICK_START: [&str; 3] =
    ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// A class with a method named `main`.
struct MainClass {
    /// With its package, as in `a.b.Main`.
    name: String,
    /// Whether the method is static and takes the arguments. Newer Java also starts from others.
    is_classic: bool,
}

/// `javac` wants each file named after its public class, so it compiles copies.
pub fn java(compilation: &Compilation) -> Result<Artifact> {
    let units = compilation.renamed_units(java_file_name)?;
    let classes = compilation.output("classes");
    fs::create_dir_all(&classes)?;
    let places = ["-d".into(), classes.clone(), "-cp".into(), classes.clone()];
    let flags = compilation.plan.flags(&[]);
    compilation.compile(&[&QUICK_START.map(String::from), &places, &flags, &units])?;

    let mut candidates = Vec::new();
    for file in files_below(classes.as_ref()) {
        candidates.extend(main_class(&fs::read(file)?));
    }
    artifact(compilation, flags, classes, candidates)
}

pub fn kotlin(compilation: &Compilation) -> Result<Artifact> {
    let is_alone = compilation.plan.code.units().len() == 1;
    let keeps_names = !is_alone || compilation.plan.source.entry_point.is_some();
    let units = compilation
        .renamed_units(|unit| if keeps_names { stem(unit) + ".kt" } else { "Main.kt".into() })?;
    let jar = compilation.output("program.jar");
    let flags = compilation.plan.flags(&[]);
    let place = ["-J-Xmx1920m".into(), "-d".into(), jar.clone()];
    compilation.compile(&[&QUICK_START.map(String::from), &place, &flags, &units])?;

    let mut archive = zip::ZipArchive::new(File::open(&jar)?)?;
    let mut candidates = Vec::new();
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        if !member.name_raw().starts_with(b"kotlin/") {
            let mut bytes = Vec::new();
            member.read_to_end(&mut bytes)?;
            candidates.extend(main_class(&bytes));
        }
    }
    artifact(compilation, flags, jar, candidates)
}

fn artifact(
    compilation: &Compilation,
    flags: Vec<String>,
    class_path: String,
    candidates: Vec<MainClass>,
) -> Result<Artifact> {
    let source = compilation.plan.source;
    let main_file = &compilation.plan.code.files[0];
    let mut favourites = Vec::from_iter(source.entry_point.clone());
    favourites.extend(["Main".into(), "MainKt".into()]);
    favourites.extend(public_class(main_file));
    favourites.push(stem(main_file));
    let Some(main) = candidates.into_iter().min_by_key(|class| class.rank(&favourites)) else {
        return Err(CompileFailure {
            message: "no class has a main method".into(),
            is_final: true,
        }
        .into());
    };

    let mut start = Vec::from(RUN_OPTIONS.map(String::from));
    if source.dialect == Dialect::Boj {
        start.push("-DBOJ=1".into());
    }
    start.extend(["-cp".into(), class_path, main.name]);
    Ok(Artifact { start, flags, ..Artifact::default() })
}

impl MainClass {
    /// The lowest is the likeliest to be meant.
    fn rank(&self, favourites: &[String]) -> impl Ord + use<> {
        let simple_name = self.name.rsplit('.').next().unwrap_or_default();
        let favour = favourites.iter().position(|name| *name == self.name || name == simple_name);
        let is_nested = self.name.contains('$');
        (!self.is_classic, favour.unwrap_or(usize::MAX), is_nested)
    }
}

fn main_class(bytes: &[u8]) -> Option<MainClass> {
    let mut options = ParseOptions::default();
    let class = cafebabe::parse_class_with_options(bytes, options.parse_bytecode(false)).ok()?;
    let mut best = None;
    for method in class.methods.iter().filter(|method| method.name == "main") {
        let is_static = method.access_flags.contains(MethodAccessFlags::STATIC);
        match method.descriptor.to_string().as_str() {
            "([Ljava/lang/String;)V" => best = best.max(Some(is_static)),
            "()V" => best = best.max(Some(false)),
            _ => {}
        }
    }
    Some(MainClass { name: class.this_class.replace('/', "."), is_classic: best? })
}

/// A file without a public class keeps its name, if that could be a class's.
fn java_file_name(file: &CodeFile) -> String {
    let mut own: String = imports::identifiers(&stem(file)).collect();
    if !own.starts_with(char::is_alphabetic) {
        own.insert(0, 'P');
    }
    format!("{}.java", public_class(file).unwrap_or(own))
}

/// The name of the public type that is outside all braces.
fn public_class(file: &CodeFile) -> Option<String> {
    let mut outside = String::new();
    let mut depth = 0usize;
    for character in syntax::JAVA.bare_code(&file.text).chars() {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            outside.push(character);
        }
    }
    let declaration = imports::identifiers(&outside).skip_while(|word| *word != "public");
    declaration.skip_while(|word| !TYPE_KEYWORDS.contains(word)).nth(1).map(String::from)
}
