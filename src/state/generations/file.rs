//! `generation.json`, and the way between it and a [`Generation`].
//!
//! The definitions of backends, tools and secrets lie in it as JSON in the language of a manifest's
//! `custom`, which only ever gains keys and values. So the catalog's types can change freely:
//!
//! - A file is written as format 1 if all of it fits [`format_1`], and else as format 2, which the
//!   first release refuses.
//! - Format 2 stays open to new keys: one that another build wrote, and this reach can't read, is
//!   refused as newer.
//!
//! A new key of the types below needs only a default, and to be left out while it is empty.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::catalog::channel::Backend;
use crate::model::catalog::links::LinkSite;
use crate::model::catalog::secret::SecretSpec;
use crate::model::catalog::server::ServerSpec;
use crate::model::catalog::tool::Tool;
use crate::model::desired::Selected;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::generation::{Generation, Inputs, Installed};
use crate::model::names::{
    BackendName, ChannelName, CommandName, ParameterName, SecretName, ServerName, ToolName,
};
use crate::model::profile::Profile;
use crate::model::scope::Scope;
use crate::model::wiring::Wiring;
use crate::model::{BUILD, codes};
use crate::state::{format, format_1};
use crate::system::fs;

const NEWEST_FORMAT: u32 = 2;
pub const FILE_NAME: &str = "generation.json";
const REMEDY: &str = "run `reach apply`, which makes it anew";

/// The channels and the wiring are most of the file, so a launcher reads them as [`IgnoredAny`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GenerationFile<C = IndexMap<ChannelName, StoredChannel>, W = Wiring> {
    version: u32,
    profile: Profile,
    scope: Scope,
    config_dir: PathBuf,
    bin: PathBuf,
    channels: C,
    tools: BTreeMap<ToolName, StoredTool>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    servers: BTreeMap<ServerName, ServerSpec>,
    secrets: IndexMap<SecretName, SecretSpec>,
    /// Those of `secrets` that are stored apart from a team's of the same name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stored_apart: Vec<SecretName>,
    wiring: W,
    inputs: Inputs,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChannel {
    summary: String,
    backend_name: BackendName,
    chosen: bool,
    custom: bool,
    backend: Backend,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    fallbacks: IndexMap<BackendName, Backend>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    settings: IndexMap<ParameterName, Option<Value>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_links: Vec<LinkSite>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_chinese_name: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTool {
    tool: Tool,
    version: String,
    exposed: bool,
    prefix: PathBuf,
    interpreter: Option<PathBuf>,
    commands: BTreeMap<CommandName, PathBuf>,
}

/// The generation in `folder`, if it has one.
pub fn read(folder: &Path) -> Result<Option<Generation>> {
    Ok(read_as::<GenerationFile>(&folder.join(FILE_NAME))?.map(Generation::from))
}

/// As [`read`], for a launcher: it has no channels and no wiring.
pub fn read_tools(folder: &Path) -> Result<Option<Generation>> {
    let file = read_as::<GenerationFile<IgnoredAny, IgnoredAny>>(&folder.join(FILE_NAME))?;
    Ok(file.map(|file| file.into_generation(|_, _| Default::default())))
}

/// As [`read`], for those that replace or skip a damaged generation.
pub fn read_if_whole(folder: &Path) -> Result<Option<Generation>> {
    Ok(read_whole_as::<GenerationFile>(&folder.join(FILE_NAME))?.map(Generation::from))
}

fn read_as<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match read_whole_as(path)? {
        Some(file) => Ok(Some(file)),
        None => format::read(path, NEWEST_FORMAT, REMEDY),
    }
}

fn read_whole_as<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    if let Some(file) = format::read_if_whole(path, NEWEST_FORMAT)? {
        return Ok(Some(file));
    }
    let json = format::read_if_whole::<Value>(path, NEWEST_FORMAT)?;
    if json.is_some_and(|json| json["version"] == 2 && json["inputs"]["build"] != BUILD) {
        let message = format!("{} was written by a newer reach", path.display());
        let help = format!("{}. If no reach is newer, delete it and {REMEDY}", format::UPGRADE);
        return Err(Diagnostic::new(&codes::STATE_NEWER, message, help).in_file(path).into());
    }
    Ok(None)
}

/// Writes it into its new folder, in the oldest format that holds it, and syncs the file. Nothing
/// points there yet, so the write need not be one step.
pub fn write(folder: &Path, generation: &Generation) -> Result<()> {
    let path = folder.join(FILE_NAME);
    let file = GenerationFile::from(generation.clone());
    let write = || {
        let mut json = serde_json::to_vec(&file)?;
        if format_1::fits_generation(&json) {
            json = serde_json::to_vec(&GenerationFile { version: 1, ..file })?;
        }
        std::fs::write(&path, json)?;
        fs::sync(&path)
    };
    write().io_context("write", &path)
}

impl From<Generation> for GenerationFile {
    fn from(generation: Generation) -> Self {
        let apart = generation.secrets.iter().filter(|(_, spec)| spec.stored_apart);
        Self {
            version: NEWEST_FORMAT,
            stored_apart: apart.map(|(name, _)| name.clone()).collect(),
            profile: generation.profile,
            scope: generation.scope,
            config_dir: generation.config_dir,
            bin: generation.bin,
            channels: generation.channels.into_iter().map(|(name, it)| (name, it.into())).collect(),
            tools: generation.tools.into_iter().map(|(name, it)| (name, it.into())).collect(),
            servers: generation.servers,
            secrets: generation.secrets,
            wiring: generation.wiring,
            inputs: generation.inputs,
        }
    }
}

impl From<GenerationFile> for Generation {
    fn from(file: GenerationFile) -> Self {
        file.into_generation(|channels, wiring| {
            (channels.into_iter().map(|(name, it)| (name, it.into())).collect(), wiring)
        })
    }
}

impl<C, W> GenerationFile<C, W> {
    fn into_generation(
        self,
        convert: impl FnOnce(C, W) -> (IndexMap<ChannelName, Selected>, Wiring),
    ) -> Generation {
        let Self { profile, scope, config_dir, bin, servers, mut secrets, inputs, .. } = self;
        for (name, spec) in &mut secrets {
            spec.stored_apart = self.stored_apart.contains(name);
        }
        let tools = self.tools.into_iter().map(|(name, it)| (name, it.into())).collect();
        let (channels, wiring) = convert(self.channels, self.wiring);
        Generation {
            profile,
            scope,
            config_dir,
            bin,
            channels,
            tools,
            servers,
            secrets,
            wiring,
            inputs,
        }
    }
}

impl From<Selected> for StoredChannel {
    fn from(selected: Selected) -> Self {
        let Selected {
            summary,
            backends: mut fallbacks,
            chosen,
            custom,
            settings,
            own_links,
            own_chinese_name,
        } = selected;
        let (backend_name, backend) =
            fallbacks.shift_remove_index(0).expect("a selected channel has a backend");
        Self {
            summary,
            backend_name,
            chosen,
            custom,
            backend,
            fallbacks,
            settings,
            own_links,
            own_chinese_name,
        }
    }
}

impl From<StoredChannel> for Selected {
    fn from(stored: StoredChannel) -> Self {
        let StoredChannel {
            summary,
            backend_name,
            chosen,
            custom,
            backend,
            fallbacks,
            settings,
            own_links,
            own_chinese_name,
        } = stored;
        let backends = [(backend_name, backend)].into_iter().chain(fallbacks).collect();
        Self { summary, backends, chosen, custom, settings, own_links, own_chinese_name }
    }
}

impl From<Installed> for StoredTool {
    fn from(
        Installed { tool, version, exposed, prefix, interpreter, commands }: Installed,
    ) -> Self {
        Self { tool, version, exposed, prefix, interpreter, commands }
    }
}

impl From<StoredTool> for Installed {
    fn from(
        StoredTool { tool, version, exposed, prefix, interpreter, commands }: StoredTool,
    ) -> Self {
        Self { tool, version, exposed, prefix, interpreter, commands }
    }
}
