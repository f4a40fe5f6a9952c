//! Reads the source, and finds which file defines each thing that another file names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, ItemUse, UseTree, Visibility};
use walkdir::WalkDir;

/// The names of a module and of those round it, the outermost first. An item's name may follow.
pub type ModulePath = Vec<String>;

pub struct SourceFile {
    /// Its path under `src/`.
    pub name: String,
    /// Its text, up to where its tests begin.
    pub text: String,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, ModulePath>,
    /// The paths that its code has, and the names that it imports for its own use.
    mentions: Vec<ModulePath>,
}

pub struct SourceTree(pub BTreeMap<ModulePath, SourceFile>);

impl SourceTree {
    /// Tests are left out, since they may use any room.
    pub fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            let Some(stem) = name.strip_suffix(".rs") else { continue };
            let module: ModulePath =
                stem.trim_end_matches("/mod").split('/').map(Into::into).collect();
            if !module.iter().any(|part| part == "tests") {
                files.insert(module, SourceFile::new(name, &fs::read_to_string(&path).unwrap()));
            }
        }
        Self(files)
    }

    /// The other files whose own items this one uses.
    pub fn used_by(&self, module: &ModulePath) -> BTreeSet<&ModulePath> {
        let mentions = self.0[module].mentions.iter();
        mentions
            .filter_map(|path| self.resolve(module, path))
            .filter(|&used| used != module)
            .collect()
    }

    /// The file that defines what `path` means inside `module`. Re-exports are followed.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<&ModulePath> {
        let Some((first, rest)) = path.split_first() else {
            return self.0.get_key_value(module).map(|(module, _)| module);
        };
        let child = [module, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(module, rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => match self.0.get(module)?.imports.get(first) {
                Some(target) if target[0] != *first => {
                    self.resolve(module, &[target, rest].concat())
                }
                _ => self.resolve(module, &[]),
            },
        }
    }
}

impl SourceFile {
    fn new(name: String, whole: &str) -> Self {
        let text = whole.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        let syntax = syn::parse_file(&text).unwrap();
        let mut file = Self { name, text, imports: BTreeMap::new(), mentions: Vec::new() };
        file.visit_file(&syntax);
        file
    }

    fn import(&mut self, mut path: ModulePath, tree: &UseTree, is_exported: bool) {
        let (item, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_exported);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(path.clone(), tree, is_exported);
                }
                return;
            }
            UseTree::Name(leaf) if leaf.ident == "self" => {
                let name = path.pop().unwrap();
                (name.clone(), name)
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), leaf.ident.to_string()),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), leaf.rename.to_string()),
            UseTree::Glob(_) => return self.mentions.push(path),
        };
        path.push(item);
        // A module is used only through its items, and those are mentioned where they are used.
        if !is_exported && name.starts_with(char::is_uppercase) {
            self.mentions.push(path.clone());
        }
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(ItemUse { vis, tree, .. }) => {
                self.import(Vec::new(), tree, !matches!(vis, Visibility::Inherited));
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: ModulePath = path.segments.iter().map(|part| part.ident.to_string()).collect();
        // A lone lower-case name is likelier a variable than a module.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.mentions.push(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let syn::Expr::Path(function) = &*call.func {
            self.mentions.extend(function.path.get_ident().map(|name| vec![name.to_string()]));
        }
        visit::visit_expr_call(self, call);
    }
}
