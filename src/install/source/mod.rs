//! The registries that packages come from, each behind [`PackageSource`].
//!
//! A new one is a folder here, and an arm in [`open`] and [`license`].

mod conda;
mod dependency_check;
mod errors;
mod extract;
mod installer;
mod interface;
mod npm;
mod pypi;

use std::path::{Path, PathBuf};

pub use self::interface::{
    BuildTarget, BuiltToolchain, PackageSource, PendingRuntime, PendingToolchain, ResolveError,
    ResolveRequest, ResolvedPackage,
};
use super::registry::Registry;
use super::services::Services;
use crate::model::catalog::tool::{Ecosystem, Tool};
use crate::state::settings::Settings;

/// The source of `ecosystem`. With `refresh`, it answers from no cached copy of its index.
pub fn open<'a>(
    ecosystem: Ecosystem,
    settings: &Settings,
    services: &'a Services<'a>,
    refresh: bool,
) -> Box<dyn PackageSource + 'a> {
    let registry = Registry::new(ecosystem, settings);
    match ecosystem {
        Ecosystem::Conda => Box::new(conda::Conda::new(registry, services, refresh)),
        Ecosystem::Pypi => {
            Box::new(pypi::Pypi { registry, services, addresses: Default::default() })
        }
        Ecosystem::Npm => Box::new(npm::Npm { registry, services }),
    }
}

/// The licence that the package of `tool` declares. It was installed at `prefix`, from `archives`.
pub fn license(tool: &Tool, prefix: &Path, archives: &[PathBuf]) -> Option<String> {
    match tool.from {
        Ecosystem::Conda => conda::license(&tool.package, archives),
        Ecosystem::Pypi => pypi::license(&tool.package, prefix),
        Ecosystem::Npm => npm::license(&tool.package, prefix),
    }
}
