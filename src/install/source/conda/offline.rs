//! Filling the cache with all that an offline install of a conda tool needs.

use futures::future::try_join_all;

use super::index::Conda;
use super::{metadata, requirements};
use crate::install::source::errors::unpack_failure;
use crate::install::source::interface::RequirementPatches;
use crate::install::workers::Priority;
use crate::model::diagnostic::Result;
use crate::model::lock::{LockedTool, Package};
use crate::model::platform::Platform;

pub async fn download(
    channel: &Conda<'_>,
    tool: &LockedTool,
    platform: Platform,
) -> Result<RequirementPatches> {
    let fetch = async |package: &Package| {
        let (archive, package) = (channel.fetch(package, platform).await?, package.clone());
        let read = move || {
            metadata::index_json(&archive)
                .map_err(|error| unpack_failure(&package, &archive, &*error))
        };
        channel.services.workers.compute(Priority::High, read).await
    };
    let indexes = try_join_all(tool.packages(platform).map(&fetch)).await?;
    let declared = Vec::from_iter(tool.packages(platform).zip(&indexes));
    requirements::check(channel, &tool.package, platform, &declared).await
}
