//! The manifest that a skill belongs to, as a command on any machine can name it.

use std::path::Path;

use crate::model::invocation::Invocation;
use crate::model::manifest::Manifest;
use crate::model::scope::Scope;
use crate::model::shell::Shell;

#[derive(Debug, Clone)]
pub struct Owner {
    pub scope: Scope,
    /// The manifest's file name, without its folder.
    pub file: String,
}

impl Owner {
    pub fn new(scope: Scope, manifest: &Path) -> Self {
        Self { scope, file: manifest.file_name().unwrap_or_default().to_string_lossy().into() }
    }

    pub fn of(manifest: &Manifest, scope: Scope) -> Self {
        Self::new(scope, Path::new(&*manifest.source.name))
    }

    /// The name of the skill and of the MCP server.
    pub fn name(&self) -> &'static str {
        self.scope.server_name()
    }

    /// How reach finds the manifest, from its folder or any below it.
    pub fn invocation(&self) -> Invocation {
        match (self.scope, self.file.as_str()) {
            (Scope::Global, _) => Invocation::Global,
            (Scope::Project, "reach.yaml" | "reach.yml") => Invocation::Nearest,
            (Scope::Project, file) => Invocation::File(file.into()),
        }
    }

    /// A command line on this manifest.
    pub fn command(&self, rest: &str) -> String {
        self.invocation().command_in(Shell::Posix, rest)
    }

    /// Whether every host leaves the file's name as it is in an argument. Several expand `$` and `{`.
    pub fn is_portable(&self) -> bool {
        let plain = |c: char| c.is_alphanumeric() || "._-+@, ()".contains(c);
        self.file.chars().all(plain) && !self.file.starts_with('-')
    }
}
