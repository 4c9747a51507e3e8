//! npm: the locked npm resolves, and reach unpacks the tarballs itself.
//!
//! That is several times faster than `npm ci`, works offline, and has no way to run a script.

mod index;
mod license;
mod resolve;
mod tree;
mod unpack;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};

pub use self::index::Npm;
pub use self::license::license;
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

impl PackageSource for Npm<'_> {
    fn registry(&self) -> &Registry {
        &self.registry
    }

    fn resolve<'a>(
        &'a self,
        request: ResolveRequest<'a>,
        toolchain: PendingToolchain<'a>,
    ) -> LocalBoxFuture<'a, Result<Vec<ResolvedPackage>, ResolveError>> {
        async move { resolve::resolve(self, request, &toolchain.await?.installer).await }
            .boxed_local()
    }

    fn install<'a>(
        &'a self,
        target: BuildTarget<'a>,
        runtime: PendingRuntime<'a>,
    ) -> LocalBoxFuture<'a, Result<(Environment, KnownDigests)>> {
        unpack::install(self, target, runtime).boxed_local()
    }

    fn download<'a>(
        &'a self,
        tool: &'a LockedTool,
        platform: Platform,
    ) -> LocalBoxFuture<'a, Result<RequirementPatches>> {
        let fetching = try_join_all(tool.packages(platform).map(|package| self.fetch(package)));
        async move { fetching.await.map(|_| RequirementPatches::new()) }.boxed_local()
    }

    fn resolves_all_platforms(&self) -> bool {
        true
    }
}
