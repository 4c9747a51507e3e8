//! The registries that packages come from, each behind [`PackageSource`].
//!
//! A new one is a folder here, and an arm in [`open`].

mod conda;
mod dependency_check;
mod errors;
mod installer;
mod interface;
mod npm;
mod pypi;

pub use self::interface::{
    BuildTarget, BuiltToolchain, PackageSource, PendingToolchain, RequirementPatches, ResolveError,
    ResolveRequest, ResolvedPackage,
};
use super::registry::Registry;
use super::services::Services;
use crate::model::catalog::tool::Ecosystem;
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
