//! A team's own channels, tools and servers, joined to the catalog.
//!
//! An entry may use the catalog's tools, but never its secrets: whoever can edit a manifest must not
//! be able to have the user's GitHub token sent elsewhere. [`names`] says who has a shared name.
//! The one exception is a pack's channel that replaces the catalog's, which may get that one's secrets.

mod launch;
mod names;
mod programs;
mod review;
mod secrets;
mod servers;

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};

pub use self::names::OwnName;
pub use self::programs::{Programs, WrittenTool};
pub use self::review::{review, review_server, review_tool, visible_lines};
use super::Catalog;
use super::backend_list::BackendList;
use super::channel::Channel;
use super::name_kind::NameKind;
use super::secret::SecretSpec;
use crate::model::mistakes::{Mistake, Mistakes};
use crate::model::names::{BackendName, ChannelName, PackName, SecretName};
use crate::model::profile::Profile;

/// The catalog's channels that a pack stands in for, each with the catalog's secrets that it gets.
pub type Replacements = IndexMap<ChannelName, IndexSet<SecretName>>;

impl Catalog {
    /// This catalog with `custom` and `programs` added, or every mistake in those entries.
    pub fn with_custom(
        &self,
        custom: &IndexMap<ChannelName, Channel>,
        programs: &Programs,
    ) -> Result<Cow<'_, Self>, Vec<Mistake>> {
        if custom.is_empty() && programs.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        self.join(custom, programs, &Replacements::new()).map(Cow::Owned)
    }

    /// The same for a pack's channels. Their mistakes are pointed to as if they were under `custom`.
    pub fn with_pack(
        &self,
        pack: &PackName,
        channels: &IndexMap<ChannelName, Channel>,
        replaces: &Replacements,
    ) -> Result<Self, Vec<Mistake>> {
        let programs = Programs::default();
        let mut joined = self.join(channels, &programs, replaces)?;
        let names = OwnName::all(channels, &programs, self).into_iter();
        joined.of_packs.extend(names.map(|own| (own.kind, own.name, pack.clone())));
        Ok(joined)
    }

    fn join(
        &self,
        custom: &IndexMap<ChannelName, Channel>,
        programs: &Programs,
        replaces: &Replacements,
    ) -> Result<Self, Vec<Mistake>> {
        let mut joined = self.clone();
        for (name, channel) in custom {
            joined.tools.extend(channel.tools.clone());
            joined.secrets.extend(channel.secrets.clone());
            joined.channels.insert(name.clone(), channel.clone());
        }
        joined.tools.extend(programs.tools.clone());
        for secret in names::secrets_defined_by(programs, custom, self) {
            let spec = SecretSpec::key(format!("A key that `{}` is given", secret.user));
            joined.secrets.insert(secret.name, spec);
        }

        let own_names = OwnName::all(custom, programs, self);
        let foreign = secrets::ForeignSecrets::new(self, &own_names);
        let mut found = names::mistakes(&own_names, custom, replaces.keys(), self);
        let mut root = Mistakes::new(&mut found);
        for (name, tool) in &programs.tools {
            launch::check_program(tool, &joined, &foreign, &mut root.at("tools").at(name));
        }
        servers::check(programs, &joined, &foreign, &mut root.at("servers"));
        for (name, channel) in custom {
            let mut root = Mistakes::new(&mut found);
            let mut entries = root.at("custom");
            let mistakes = &mut entries.at(name);
            let foreign = foreign.without(replaces.get(name).into_iter().flatten());
            for (name, backend) in &channel.backends {
                for secret in backend.secrets.keys() {
                    let mut backends = mistakes.at("backends");
                    foreign.refuse(secret, &mut backends.at(name).at("secrets").at(secret));
                }
            }
            for (name, tool) in &channel.tools {
                launch::check(tool, &joined, &foreign, &mut mistakes.at("tools").at(name));
            }
            channel.check(&joined, mistakes);
        }
        if found.is_empty() { Ok(joined) } else { Err(found) }
    }

    /// The names in `custom` and `programs` that this catalog has too.
    pub fn shadowed_by(
        &self,
        custom: &IndexMap<ChannelName, Channel>,
        programs: &Programs,
    ) -> Vec<OwnName> {
        OwnName::all(custom, programs, self).into_iter().filter(|name| name.is_in(self)).collect()
    }

    /// Keeps the channels of `builtin` from getting the team's tools and secrets in place of their
    /// own. In this joined catalog, they lose each backend that needs a `shadowed` name, and each
    /// optional secret that has one. It is a mistake if a profile asks for such a backend.
    pub fn withdraw_shadowed<'a>(
        &mut self,
        builtin: &Self,
        shadowed: &[OwnName],
        enabled: impl Iterator<Item = (Profile, &'a ChannelName, Option<&'a [BackendName]>)>,
    ) -> Result<(), Box<Mistake>> {
        let is_own = |kind, name: &str| shadowed.iter().any(|own| own.is(kind, name));
        let is_builtin = |name: &ChannelName| {
            builtin.channels.contains_key(name) && !is_own(NameKind::Channel, name)
        };
        let needed_by = |backend: &_| shadowed.iter().find(|it| it.is_needed_by(backend, builtin));

        for (profile, name, chosen) in enabled.filter(|(_, name, _)| is_builtin(name)) {
            let channel = &builtin.channels[name];
            let list = chosen.unwrap_or(channel.default_backends(profile));
            let lost = list.iter().filter_map(|it| Some((it, needed_by(&channel.backends[it])?)));
            let lost = Vec::from_iter(lost);
            // A default can do without some of its backends. A choice is obeyed or refused.
            if let Some((backend, own)) = lost.first()
                && (chosen.is_some() || lost.len() == list.len())
            {
                let owner =
                    format!("the `{backend}` backend of `{name}`, which this manifest uses");
                let help = format!("rename yours, or choose another backend for `{name}`");
                return Err(Box::new(own.taken_by(&owner, &help)));
            }
        }
        for (_, channel) in self.channels.iter_mut().filter(|(name, _)| is_builtin(name)) {
            channel.backends.retain(|_, backend| needed_by(backend).is_none());
            channel.default.retain(|_, list| {
                let kept = list.iter().filter(|&name| channel.backends.contains_key(name));
                BackendList::new(kept.cloned()).map(|kept| *list = kept).is_some()
            });
            for backend in channel.backends.values_mut() {
                backend.secrets.retain(|secret, _| !is_own(NameKind::Secret, secret));
            }
        }
        self.channels.retain(|_, channel| !channel.backends.is_empty());
        Ok(())
    }
}

#[cfg(test)]
mod tests;
