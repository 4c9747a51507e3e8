//! conda-forge, through the rattler crates. No link script runs and nothing is activated.

mod index;
mod link;
mod metadata;
mod offline;
mod requirements;
mod solve;

use futures::FutureExt;
use futures::future::LocalBoxFuture;

pub use self::index::Conda;
pub use self::metadata::license;
use super::interface::{
    BuildTarget, PackageSource, PendingRuntime, PendingToolchain, RequirementPatches, ResolveError,
    ResolveRequest, ResolvedPackage,
};
use crate::install::registry::Registry;
use crate::model::diagnostic::Result;
use crate::model::lock::LockedTool;
use crate::model::platform::Platform;
use crate::model::recipe::Environment;
use crate::state::inventory::KnownDigests;

impl PackageSource for Conda<'_> {
    fn registry(&self) -> &Registry {
        &self.registry
    }

    fn resolve<'a>(
        &'a self,
        request: ResolveRequest<'a>,
        _: PendingToolchain<'a>,
    ) -> LocalBoxFuture<'a, Result<Vec<ResolvedPackage>, ResolveError>> {
        solve::resolve(self, request).boxed_local()
    }

    fn install<'a>(
        &'a self,
        target: BuildTarget<'a>,
        _: PendingRuntime<'a>,
    ) -> LocalBoxFuture<'a, Result<(Environment, KnownDigests)>> {
        link::install(self, target).boxed_local()
    }

    fn download<'a>(
        &'a self,
        tool: &'a LockedTool,
        platform: Platform,
    ) -> LocalBoxFuture<'a, Result<RequirementPatches>> {
        offline::download(self, tool, platform).boxed_local()
    }
}
