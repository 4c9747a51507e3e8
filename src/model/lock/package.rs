//! One locked package, and the rules that keep its fields from being anything but names.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use crate::model::catalog::tool::Ecosystem;
use crate::model::digest::Digest;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "PackageLine")]
pub struct Package {
    pub name: String,
    pub version: String,
    /// conda and PyPI: the archive's file name.
    pub file: Option<String>,
    /// conda: it lies in the channel's `noarch` folder.
    pub noarch: bool,
    /// PyPI: it is needed only to build a source archive.
    pub builder: bool,
    /// npm: the packages whose `node_modules` it is nested in, outermost first.
    pub under: Vec<String>,
    /// npm: the name that it is installed as.
    pub alias: Option<String>,
    pub hash: Hash,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hash {
    Sha256(Digest),
    Sha512([u8; 64]),
}

impl Hash {
    /// The SHA-512 among the hashes of an npm `integrity` field.
    pub fn from_integrity(integrity: &str) -> Option<Self> {
        let encoded = integrity.split(' ').find_map(|hash| hash.strip_prefix("sha512-"))?;
        BASE64_STANDARD.decode(encoded).ok()?.try_into().ok().map(Self::Sha512)
    }

    /// Either kind, told by its length.
    pub fn from_hex(text: &str) -> Option<Self> {
        let bytes = hex::decode(text).ok()?;
        let sha256 = bytes[..].try_into().map(|bytes| Self::Sha256(Digest(bytes)));
        sha256.or_else(|_| bytes[..].try_into().map(Self::Sha512)).ok()
    }

    /// A form that is safe as a file name.
    pub fn hex(&self) -> String {
        match self {
            Self::Sha256(digest) => digest.to_string(),
            Self::Sha512(bytes) => hex::encode(bytes),
        }
    }
}

/// As its registry writes it.
impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sha256(digest) => digest.fmt(formatter),
            Self::Sha512(bytes) => write!(formatter, "sha512-{}", BASE64_STANDARD.encode(bytes)),
        }
    }
}

impl fmt::Display for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.version)
    }
}

impl Package {
    pub fn new(name: &str, version: &str, hash: Hash) -> Self {
        let (name, version) = (name.to_owned(), version.to_owned());
        let (file, under, alias) = (None, Vec::new(), None);
        Self { name, version, file, noarch: false, builder: false, under, alias, hash }
    }

    /// The archive's file name.
    pub fn file_name(&self) -> String {
        let unscoped = self.name.rsplit_once('/').map_or(&*self.name, |(_scope, name)| name);
        self.file.clone().unwrap_or_else(|| format!("{unscoped}-{}.tgz", self.version))
    }

    /// Whether it is a PyPI source archive, which has to be built.
    pub fn is_source(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.ends_with(".tar.gz"))
    }

    /// npm: the names from the top of the tree down to this package's folder.
    pub fn place(&self) -> Vec<String> {
        self.under.iter().chain([self.alias.as_ref().unwrap_or(&self.name)]).cloned().collect()
    }

    /// Says what keeps this from being a package of `ecosystem`.
    pub fn check(&self, ecosystem: Ecosystem) -> Result<(), &'static str> {
        let npm = ecosystem == Ecosystem::Npm;
        let is_name =
            |name: &String| match name.strip_prefix('@').and_then(|rest| rest.split_once('/')) {
                Some((scope, name)) => npm && is_word(scope) && is_word(name),
                None => is_word(name) && name != "node_modules",
            };
        if !self.under.iter().chain(&self.alias).chain([&self.name]).all(is_name)
            || self.under.len() > 32
        {
            return Err("a package's name can't be a path, a URL or an option");
        }
        if !is_word(&self.version) {
            return Err("a version can't be a range, a path, a URL or an option");
        }
        if npm != matches!(self.hash, Hash::Sha512(_)) {
            return Err("its hash is not the kind that its registry gives");
        }
        let foreign = (self.noarch && ecosystem != Ecosystem::Conda)
            || (self.builder && ecosystem != Ecosystem::Pypi)
            || (!npm && (self.alias.is_some() || !self.under.is_empty()))
            || (npm && self.file.is_some());
        if foreign {
            return Err("it has a field of another registry's packages");
        }
        if npm || self.file.as_ref().is_some_and(|file| is_word(file) && self.owns(file, ecosystem))
        {
            return Ok(());
        }
        Err("its file must be a bare file name that starts with its name and version")
    }

    fn owns(&self, file: &str, ecosystem: Ecosystem) -> bool {
        if ecosystem == Ecosystem::Conda {
            let stem = file.strip_suffix(".conda").or(file.strip_suffix(".tar.bz2"));
            let release =
                stem.and_then(|stem| stem.rsplit_once('-')).map(|(release, _build)| release);
            return release == Some(&format!("{}-{}", self.name, self.version));
        }
        let release = match file.strip_suffix(".tar.gz") {
            Some(stem) => stem.rsplit_once('-'),
            None => file.strip_suffix(".whl").and_then(|stem| {
                let mut parts = stem.split('-');
                parts.next().zip(parts.next())
            }),
        };
        release.is_some_and(|(name, version)| {
            canonical_pypi_name(name) == self.name
                && same_version(ecosystem, version, &self.version)
        })
    }
}

/// Safe as one part of a path or URL, and as an argument.
pub(super) fn is_word(text: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    text.len() <= 250
        && text.bytes().next().is_some_and(plain)
        && text.bytes().all(|byte| plain(byte) || b".-+!~".contains(&byte))
}

/// Whether a registry takes two spellings for one version, as PyPI does `2026.01.05` and `2026.1.5`.
pub fn same_version(ecosystem: Ecosystem, left: &str, right: &str) -> bool {
    fn equal<T: FromStr + PartialEq>(left: &str, right: &str) -> bool {
        left.parse::<T>().is_ok_and(|left| right.parse::<T>().is_ok_and(|right| left == right))
    }
    left == right
        || match ecosystem {
            Ecosystem::Conda => equal::<rattler_conda_types::Version>(left, right),
            Ecosystem::Pypi => equal::<pep508_rs::pep440_rs::Version>(left, right),
            Ecosystem::Npm => left.trim_start_matches('v') == right.trim_start_matches('v'),
        }
}

/// A name as PEP 503 compares it.
pub fn canonical_pypi_name(name: &str) -> String {
    let parts: Vec<_> = name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect();
    parts.join("-").to_ascii_lowercase()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackageLine {
    name: String,
    version: String,
    file: Option<String>,
    #[serde(default)]
    noarch: bool,
    #[serde(default)]
    builder: bool,
    #[serde(default)]
    under: Vec<String>,
    alias: Option<String>,
    sha256: Option<Digest>,
    integrity: Option<String>,
}

impl TryFrom<PackageLine> for Package {
    type Error = String;

    fn try_from(line: PackageLine) -> Result<Self, String> {
        let PackageLine { name, version, file, noarch, builder, under, alias, sha256, integrity } =
            line;
        let hash = match (sha256, integrity) {
            (Some(digest), None) => Some(Hash::Sha256(digest)),
            (None, Some(text)) => {
                Hash::from_integrity(&text).filter(|hash| hash.to_string() == text)
            }
            _ => None,
        };
        let hash = hash.ok_or_else(|| format!("`{name:.80}` needs exactly one whole hash"))?;
        Ok(Self { name, version, file, noarch, builder, under, alias, hash })
    }
}
