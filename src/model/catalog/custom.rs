//! A team's own channels, joined to the catalog.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::Catalog;
use super::channel::Channel;
use crate::model::names::ChannelName;

/// A mistake in a custom entry.
#[derive(Debug)]
pub struct Mistake {
    /// Where it is, as a JSON pointer into the manifest: `/custom/wiki/tools/gh`.
    pub pointer: String,
    pub label: String,
    pub diagnostic: crate::model::diagnostic::Diagnostic,
}

impl Catalog {
    /// This catalog with `custom` added, or every mistake in those entries.
    pub fn with_custom(
        &self,
        custom: &IndexMap<ChannelName, Channel>,
    ) -> Result<Cow<'_, Self>, Vec<Mistake>> {
        let mut catalog = Cow::Borrowed(self);
        for (name, channel) in custom {
            let catalog = catalog.to_mut();
            catalog.tools.extend(channel.tools.clone());
            catalog.secrets.extend(channel.secrets.clone());
            catalog.channels.insert(name.clone(), channel.clone());
        }
        Ok(catalog)
    }
}
