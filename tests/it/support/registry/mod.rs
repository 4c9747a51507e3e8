//! A loopback conda channel, PyPI index and npm registry, serving tiny packages made on the spot.
//!
//! It starts with stand-ins for Python, uv and Node (see `stand_ins`), so any catalog tool can be
//! applied as a shell script. The packages are real archives, which the real uv and npm take too.

mod archives;
mod release;
mod stand_ins;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::release::{Ecosystem, Release, catalog_tools, versions};
use super::{Response, Sandbox, Server};

pub const PLATFORMS: [&str; 4] = ["linux-64", "linux-aarch64", "osx-64", "osx-arm64"];

/// The platform that the tests run on.
pub const HOST: &str =
    PLATFORMS[2 * cfg!(target_os = "macos") as usize + cfg!(target_arch = "aarch64") as usize];

pub struct Registry {
    /// Add handlers to it to replace responses, and read its requests.
    pub server: Server,
    folder: TempDir,
    releases: Mutex<Vec<Release>>,
}

impl Registry {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (server, root) = (Server::start(), folder.path().to_owned());
        server.handle(move |request| {
            let path = root.join(&request.path().replace("%2f", "/").replace("%2F", "/")[1..]);
            let kinds = [
                (path.join("index.html"), "text/html"),
                (path.join("index.json"), "application/json"),
                (path, "application/octet-stream"),
            ];
            kinds.iter().find_map(|(file, kind)| {
                Some(Response::ok(fs::read(file).ok()?).header("content-type", kind))
            })
        });
        let registry = Self { server, folder, releases: Mutex::default() };
        registry.put("conda/noarch/repodata.json", r#"{"packages": {}}"#);
        for release in stand_ins::all(registry.folder.path()) {
            registry.publish(release);
        }
        registry
    }

    /// A registry with each catalog tool's [`Release::older`], which prints its name and version.
    pub fn with_catalog() -> Self {
        let registry = Self::start();
        for tool in catalog_tools().keys() {
            registry.publish(Release::older(tool));
        }
        registry
    }

    /// A new sandbox whose three mirrors are this registry.
    pub fn sandbox(&self) -> Sandbox {
        let mut sandbox = Sandbox::new();
        self.serve(&mut sandbox);
        sandbox
    }

    pub fn serve(&self, sandbox: &mut Sandbox) {
        for (variable, path) in [
            ("REACH_CONDA_MIRROR", "conda"),
            ("REACH_PYPI_MIRROR", "pypi"),
            ("REACH_NPM_MIRROR", "npm"),
        ] {
            sandbox.set(variable, format!("{}/{path}", self.server.url));
        }
    }

    /// The file behind a URL's path.
    pub fn file(&self, path: &str) -> PathBuf {
        self.folder.path().join(path.trim_start_matches('/'))
    }

    /// Adds a release, as the newest of its package. One of the same version is replaced.
    pub fn publish(&self, release: Release) {
        let mut releases = self.releases.lock().unwrap();
        releases.retain(|other| {
            (other.from, &other.name, &other.version)
                != (release.from, &release.name, &release.version)
        });
        releases.push(release.clone());
        let archive = archives::of(&release);
        for path in release.paths() {
            self.put(&path, &archive);
        }
        let own: Vec<_> = releases.iter().filter(|other| other.from == release.from).collect();
        match release.from {
            Ecosystem::Conda => self.index_conda(&own),
            Ecosystem::Pypi => self.index_pypi(&release, &own),
            Ecosystem::Npm => self.index_npm(&release, &own),
        }
        stand_ins::prepare_answers(self, &own);
    }

    fn index_conda(&self, releases: &[&Release]) {
        for subdir in PLATFORMS.into_iter().chain(["win-64", "noarch"]) {
            let mut index =
                json!({"info": {"subdir": subdir}, "packages": {}, "packages.conda": {}});
            for release in
                releases.iter().filter(|release| release.subdirs.iter().any(|own| own == subdir))
            {
                let mut record = archives::conda_index(release);
                record["subdir"] = subdir.into();
                record["sha256"] = self.sha256(release).into();
                let section = if release.file_name().ends_with(".conda") {
                    "packages.conda"
                } else {
                    "packages"
                };
                index[section][release.file_name()] = record;
            }
            self.put(&format!("conda/{subdir}/repodata.json"), index.to_string());
        }
    }

    fn index_pypi(&self, newest: &Release, releases: &[&Release]) {
        let link = |release: &&Release| {
            let date = release
                .date
                .map(|date| format!(" data-upload-time=\"{date}\""))
                .unwrap_or_default();
            format!(
                "<a href=\"../../files/{0}#sha256={1}\"{date}>{0}</a>\n",
                release.file_name(),
                self.sha256(release)
            )
        };
        let links: String =
            releases.iter().filter(|release| release.name == newest.name).map(link).collect();
        self.put(&format!("pypi/{}/index.html", newest.name), links);
    }

    fn index_npm(&self, newest: &Release, releases: &[&Release]) {
        let mut index =
            json!({"name": newest.name, "dist-tags": {"latest": newest.version}, "versions": {}});
        for release in releases.iter().filter(|release| release.name == newest.name) {
            let mut entry = archives::package_json(release);
            entry["dist"] =
                json!({"tarball": self.url(release), "integrity": self.integrity(release)});
            index["versions"][&release.version] = entry;
            if let Some(date) = release.date {
                index["time"][&release.version] = Value::from(date.to_string());
            }
        }
        self.put(&format!("npm/{}/index.json", newest.name), index.to_string());
    }

    pub fn url(&self, release: &Release) -> String {
        format!("{}/{}", self.server.url, release.paths()[0])
    }

    pub fn sha256(&self, release: &Release) -> String {
        archives::sha256(&fs::read(self.file(&release.paths()[0])).unwrap())
    }

    pub fn integrity(&self, release: &Release) -> String {
        archives::integrity(&fs::read(self.file(&release.paths()[0])).unwrap())
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path: &Path = &self.file(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
