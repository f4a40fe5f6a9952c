//! Elements of `problem.xml` that know their place, so that an error can show it.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use roxmltree::{Document, Node};

use crate::problems::package::files::{ConfigFile, Root};

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    manifest: &'a ConfigFile,
    root: &'a Root,
}

pub fn parse(manifest: &ConfigFile) -> Result<Document<'_>> {
    Document::parse(&manifest.text).map_err(|error| {
        let place = error.pos();
        let message = error.to_string().replace(&format!(" at {place}"), "");
        match error {
            // These errors have no place of their own.
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                manifest.fault(manifest.text.trim_end().len(), message)
            }
            _ => manifest.fault_at(place.row as usize, place.col as usize, message),
        }
    })
}

impl<'a> Element<'a> {
    pub fn top(document: &'a Document, manifest: &'a ConfigFile, root: &'a Root) -> Self {
        Self { node: document.root_element(), manifest, root }
    }

    /// The elements at a path of tags, such as `tests/test`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let mut nodes = vec![self.node];
        for tag in path.split('/') {
            let children = nodes.iter().flat_map(Node::children);
            nodes = children.filter(|child| child.has_tag_name(tag)).collect();
        }
        nodes.into_iter().map(|node| Self { node, ..self }).collect()
    }

    pub fn child(self, tag: &str) -> Result<Self> {
        let own = self.node.tag_name().name();
        self.all(tag).first().copied().ok_or_else(|| self.fault(format!("<{own}> has no <{tag}>")))
    }

    /// An empty attribute counts as none.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    pub fn positive(self) -> Result<u64> {
        let text = self.text();
        let number = text.parse().ok().filter(|&number| number > 0);
        number
            .ok_or_else(|| self.fault(format!("expected a number above zero, but found `{text}`")))
    }

    /// The file that the `path` attribute names, which must be there.
    pub fn file(self) -> Result<PathBuf> {
        let relative = self.attribute("path").ok_or_else(|| self.fault("there is no `path`"))?;
        let path = self.resolve(relative)?;
        if !path.is_file() {
            return Err(self.fault(format!("the package has no file {relative}")));
        }
        Ok(path)
    }

    /// A path that this element gives, from the package's folder.
    pub fn resolve(self, relative: &str) -> Result<PathBuf> {
        let relative = relative.replace('\\', "/");
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(&relative).components().all(stays_inside) {
            return Err(self.fault(format!("{relative} is outside the package")));
        }
        let path = self.root.join(&relative);
        if path.is_symlink() && !path.exists() {
            return Err(self.fault(format!("{relative} is a link to nothing")));
        }
        Ok(path)
    }

    pub fn fault(self, message: impl Into<String>) -> anyhow::Error {
        self.manifest.fault(self.node.range().start, message)
    }

    /// An error at the first place where the manifest has this text.
    pub fn fault_near(self, text: &str, message: String) -> anyhow::Error {
        self.manifest
            .fault(self.manifest.text.find(text).unwrap_or(self.node.range().start), message)
    }
}
