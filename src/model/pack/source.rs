//! Where a pack comes from. Only text that is safe as an argument of `git` can become one of these.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::digest::Digest;
use crate::model::text::is_invisible;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PackSource {
    /// A folder, from the manifest's own.
    Folder(String),
    Git(GitSource),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitSource {
    pub address: GitAddress,
    pub reference: GitRef,
    pub folder: GitFolder,
}

impl GitSource {
    pub fn digest(&self) -> Digest {
        Digest::of([self.address.as_str(), &self.reference.0, &self.folder.0].join("\n"))
    }
}

impl PackSource {
    pub fn folder(&self) -> Option<&str> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Git(_) => None,
        }
    }
}

impl fmt::Display for PackSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => formatter.write_str(folder),
            Self::Git(source) => formatter.write_str(source.address.as_str()),
        }
    }
}

/// A repository. It is never an option of git's, nor a transport that runs a program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GitAddress {
    /// A URL, or `user@host:path`.
    Remote(String),
    /// A path, from the manifest's folder.
    Local(String),
}

/// Any other scheme makes git run a program named after it.
const SCHEMES: [&str; 5] = ["https", "http", "ssh", "git", "file"];

impl GitAddress {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        static HOST: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"^(\w[\w.+-]*@)?(\w[\w.-]*|\[[0-9A-Fa-f:.]+\])(:[0-9]+)?$";
            Regex::new(pattern).expect("the pattern is valid")
        });
        if text.is_empty() || text.trim() != text || text.contains(is_invisible) {
            return Err("it is empty, or has an invisible character or a space at its end");
        }
        if text.starts_with('-') {
            return Err("git would take it for an option");
        }
        let is_drive = |before: &str, after: &str| {
            before.len() == 1 && after.starts_with(['/', '\\']) && !after.starts_with("//")
        };
        // As for git, a colon before the first slash makes it remote.
        let (before, after) = match text.split_once(':') {
            Some((before, after)) if !before.contains('/') && !is_drive(before, after) => {
                (before, after)
            }
            _ => return Ok(Self::Local(text.to_owned())),
        };
        let (host, path) = match after.strip_prefix("//") {
            Some(rest) if SCHEMES.contains(&before) => rest.split_once('/').unwrap_or((rest, "")),
            None if !after.starts_with(':') => (before, after),
            _ => return Err("git would run a helper program for this kind of address"),
        };
        if !HOST.is_match(host) && (before, host) != ("file", "") {
            return Err("it has no host's name");
        }
        if path.is_empty() || path.starts_with('-') || path.contains(['?', '#']) {
            return Err("it does not end in the path of a repository");
        }
        Ok(Self::Remote(text.to_owned()))
    }

    pub fn is_on_this_machine(&self) -> bool {
        match self {
            Self::Remote(address) => address.starts_with("file://"),
            Self::Local(_) => true,
        }
    }

    pub fn as_str(&self) -> &str {
        let (Self::Remote(text) | Self::Local(text)) = self;
        text
    }
}

/// Whether `text` is an address with a password in it, or with what may be a token: the user of a
/// web address, or a query.
pub fn has_credentials(text: &str) -> bool {
    static CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?i)https?://([^/]*@|.*\?)|://[^/@]*:([^/@]*|[^0-9/][^@]*)@|^[^/@]*:[^/@]*@.*:";
        Regex::new(pattern).expect("the pattern is valid")
    });
    CREDENTIALS.is_match(text)
}

/// One branch, tag or commit: never an option, a pattern or a refspec.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitRef(String);

impl GitRef {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let is_plain = |character: char| character.is_alphanumeric() || character == '_';
        let is_name = text.starts_with(is_plain)
            && text.chars().all(|character| is_plain(character) || "./+@-".contains(character))
            && !text.contains("..");
        if is_name { Ok(Self(text.to_owned())) } else { Err("it is not one branch, tag or commit") }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A folder of a repository, with no `.` or `..` in it. The top one is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GitFolder(String);

impl GitFolder {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parts = Vec::from_iter(text.split(['/', '\\']).filter(|it| !["", "."].contains(it)));
        if parts.contains(&"..") || text.contains(is_invisible) {
            return Err("it is not a folder inside the repository");
        }
        Ok(Self(parts.join("/")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_remote_local_or_refused() {
        for remote in [
            "https://example.com/team/packs",
            "https://example.com:8443/@team/packs.git",
            "ssh://git@example.com:2222/team/packs",
            "ssh://[::1]/packs",
            "git@example.com:team/packs.git",
            "file:///srv/packs",
        ] {
            assert_eq!(GitAddress::parse(remote), Ok(GitAddress::Remote(remote.into())));
            assert!(!has_credentials(remote), "{remote}");
        }
        for local in ["../packs", "/srv/my packs", "./a:b", r"C:\packs", "packs.git"] {
            assert_eq!(GitAddress::parse(local), Ok(GitAddress::Local(local.into())));
        }
        for refused in [
            "",
            "--upload-pack=x",
            "ext::sh -c x",
            "fd::3",
            "hg::https://example.com/a",
            "s3://bucket/a",
            "ssh://-oProxyCommand=x/a",
            "ssh://%2doProxyCommand=x/a",
            "git@-oProxyCommand=x:a",
            "example.com:-a",
            "https://example.com",
            "https://example.com/a#v3",
            "https://example.com/a\n",
        ] {
            assert!(GitAddress::parse(refused).is_err(), "{refused}");
        }
    }

    #[test]
    fn a_password_or_a_token_is_seen() {
        for text in [
            "https://ann:pw@example.com/a",
            "https://ann:p/w@example.com/a",
            "https://token@example.com/a",
            "https://example.com/a?private_token=x",
            "ssh://ann:pw@example.com/a",
            "ann:pw@example.com:a",
        ] {
            assert!(has_credentials(text), "{text}");
        }
    }

    #[test]
    fn a_ref_is_one_name_and_a_folder_stays_inside() {
        for good in ["v3", "release/1.x", "refs/tags/v1+b", "packs@1.2"] {
            assert!(GitRef::parse(good).is_ok(), "{good}");
        }
        for bad in ["", "-x", "+main", "a:b", "refs/*", "a..b", "a b", "^a", "a~1"] {
            assert!(GitRef::parse(bad).is_err(), "{bad}");
        }
        assert_eq!(GitFolder::parse("./a//b/").unwrap().as_str(), "a/b");
        assert!(GitFolder::parse("a/../../b").is_err());
    }
}
