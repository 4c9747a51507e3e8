//! PyPI: the locked uv resolves, and reach installs the wheels itself.
//!
//! So an install from a lock needs no uv, and each wheel is unpacked and hashed as it arrives.

mod index;
mod install;
mod license;
mod metadata;
mod resolve;
mod scripts;
mod sdist;
mod uv;
mod venv;
mod wheel;

use std::path::Path;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};

pub use self::index::Pypi;
pub use self::license::license;
use super::interface::{
    BuildTarget, PackageSource, PendingRuntime, PendingToolchain, RequirementPatches, ResolveError,
    ResolveRequest, ResolvedPackage,
};
use crate::install::registry::Registry;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::layout::Layout;
use crate::model::lock::{LockedTool, python_series};
use crate::model::names::ToolName;
use crate::model::platform::Platform;
use crate::model::recipe::Environment;
use crate::state::inventory::KnownDigests;

impl PackageSource for Pypi<'_> {
    fn registry(&self) -> &Registry {
        &self.registry
    }

    fn resolve<'a>(
        &'a self,
        request: ResolveRequest<'a>,
        toolchain: PendingToolchain<'a>,
    ) -> LocalBoxFuture<'a, Result<Vec<ResolvedPackage>, ResolveError>> {
        async move { resolve::resolve(self, request, &toolchain.await?).await }.boxed_local()
    }

    fn install<'a>(
        &'a self,
        target: BuildTarget<'a>,
        runtime: PendingRuntime<'a>,
    ) -> LocalBoxFuture<'a, Result<(Environment, KnownDigests)>> {
        install::install(self, target, runtime).boxed_local()
    }

    fn download<'a>(
        &'a self,
        tool: &'a LockedTool,
        platform: Platform,
    ) -> LocalBoxFuture<'a, Result<RequirementPatches>> {
        let fetching = try_join_all(tool.packages(platform).map(|package| self.fetch(package)));
        async move { fetching.await.map(|_| RequirementPatches::new()) }.boxed_local()
    }

    fn runtime_series(&self, python: &LockedTool) -> Option<String> {
        python_series(python)
    }

    /// conda writes the prefix into Python's own sources, between quotes and with nothing escaped.
    /// The Python for Windows has no such file.
    fn check_runtime_path(&self, python: &ToolName, store: &Path) -> Result<()> {
        if Layout::built_for() == Layout::Windows {
            return Ok(());
        }
        let store = store.to_string_lossy();
        let Some(sign) = store.chars().find(|&sign| "'\"\\\n".contains(sign)) else {
            return Ok(());
        };
        let message = format!("{python} can't run from {store}, whose path holds {sign:?}");
        let help = "set `REACH_HOME` to a folder with no quote or backslash in its path";
        Err(Diagnostic::new(&codes::HOME, message, help).into())
    }
}
