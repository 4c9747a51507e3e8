//! One version of a package, as a test describes it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;

use super::PLATFORMS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ecosystem {
    Conda,
    Pypi,
    Npm,
}

#[derive(Debug, Clone)]
pub struct Release {
    pub from: Ecosystem,
    pub name: String,
    pub version: String,
    /// The body of each command: shell, unless the real Python or Node will run it.
    pub commands: BTreeMap<String, String>,
    /// Other files, by path.
    pub files: BTreeMap<String, String>,
    /// The names of the packages that it depends on.
    pub needs: Vec<String>,
    pub date: Option<Timestamp>,
    /// conda: the channel's folders that hold it.
    pub subdirs: Vec<String>,
    /// conda: `.conda`, not `.tar.bz2`.
    pub zipped: bool,
    /// PyPI: it is a source archive, whose build runs this shell before it gives the wheel.
    pub build: Option<String>,
    probe: String,
}

#[derive(Deserialize)]
pub struct CatalogTool {
    from: Ecosystem,
    package: String,
    range: Option<String>,
    commands: Vec<String>,
    probe: Vec<String>,
}

/// Two versions that a catalog tool's range allows, the older first.
pub fn versions(tool: &str) -> [&'static str; 2] {
    match catalog_tools()[tool].range.as_deref() {
        Some(range) if range.ends_with("<1") => ["0.20.0", "0.21.0"],
        Some("<2") => ["1.0.0", "1.1.0"],
        _ => ["1.0.0", "2.0.0"],
    }
}

pub fn catalog_tools() -> BTreeMap<String, CatalogTool> {
    #[derive(Deserialize)]
    struct File {
        tools: BTreeMap<String, CatalogTool>,
    }
    serde_yaml::from_str::<File>(include_str!("../../../../catalog/tools.yaml")).unwrap().tools
}

impl Release {
    /// A package with no commands, published long ago, for every platform.
    pub fn new(from: Ecosystem, name: &str, version: &str) -> Self {
        Self {
            from,
            name: name.to_owned(),
            version: version.to_owned(),
            commands: BTreeMap::new(),
            files: BTreeMap::new(),
            needs: Vec::new(),
            date: Some("2020-01-01T00:00:00Z".parse().unwrap()),
            subdirs: PLATFORMS.into_iter().chain(["win-64"]).map(str::to_owned).collect(),
            zipped: false,
            build: None,
            probe: "--version".to_owned(),
        }
    }

    /// The package of a catalog tool. Each of its commands prints `COMMAND VERSION`.
    pub fn of(tool: &str, version: &str) -> Self {
        let tool =
            catalog_tools().remove(tool).unwrap_or_else(|| panic!("the catalog has no {tool}"));
        let release =
            Self { probe: tool.probe.join(" "), ..Self::new(tool.from, &tool.package, version) };
        tool.commands.iter().fold(release, |release, command| {
            release.command(command, &format!("echo {command} {version}"))
        })
    }

    /// A catalog tool at the older of its [`versions`].
    pub fn older(tool: &str) -> Self {
        Self::of(tool, versions(tool)[0])
    }

    /// A catalog tool at the newer of its [`versions`].
    pub fn newer(tool: &str) -> Self {
        Self::of(tool, versions(tool)[1])
    }

    /// Sets all that a command does, its probe included.
    pub fn command(mut self, name: &str, body: &str) -> Self {
        self.commands.insert(name.to_owned(), body.to_owned());
        self
    }

    /// Sets what each command does when it is not being probed.
    pub fn script(mut self, shell: &str) -> Self {
        for (command, body) in &mut self.commands {
            let (probe, version) = (&self.probe, &self.version);
            *body = format!(
                "case \"$*\" in *'{probe}') echo {command} {version}; exit 0;; esac\n{shell}"
            );
        }
        self
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.to_owned(), text.to_owned());
        self
    }

    pub fn needs(mut self, package: &str) -> Self {
        self.needs.push(package.to_owned());
        self
    }

    pub fn dated(self, date: Option<Timestamp>) -> Self {
        Self { date, ..self }
    }

    pub fn only_in(self, subdirs: &[&str]) -> Self {
        Self { subdirs: subdirs.iter().map(|&subdir| subdir.to_owned()).collect(), ..self }
    }

    pub fn zipped(self) -> Self {
        Self { zipped: true, ..self }
    }

    pub fn built_by(self, shell: &str) -> Self {
        Self { build: Some(shell.to_owned()), ..self }
    }

    pub fn file_name(&self) -> String {
        let (name, version) = (&self.name, &self.version);
        match self.from {
            Ecosystem::Conda => {
                format!("{name}-{version}-0.{}", if self.zipped { "conda" } else { "tar.bz2" })
            }
            Ecosystem::Pypi if self.build.is_some() => {
                format!("{}-{version}.tar.gz", name.replace('-', "_"))
            }
            Ecosystem::Pypi => format!("{}-{version}-py3-none-any.whl", name.replace('-', "_")),
            Ecosystem::Npm => format!("{}-{version}.tgz", name.rsplit('/').next().unwrap()),
        }
    }

    /// Where the registry serves its archive, without the leading slash.
    pub fn paths(&self) -> Vec<String> {
        let file = self.file_name();
        match self.from {
            Ecosystem::Conda => {
                self.subdirs.iter().map(|subdir| format!("conda/{subdir}/{file}")).collect()
            }
            Ecosystem::Pypi => vec![format!("files/{file}")],
            Ecosystem::Npm => vec![format!("npm/{}/-/{file}", self.name)],
        }
    }

    /// A command's file, with the `#!` line that its ecosystem gives it.
    pub fn program(&self, body: &str) -> String {
        let interpreter = match self.from {
            Ecosystem::Conda => "/bin/sh",
            Ecosystem::Pypi => "python",
            Ecosystem::Npm => "/usr/bin/env node",
        };
        format!("#!{interpreter}\n{body}\n")
    }
}
