//! The virtual environment of PEP 405: where its parts lie, and what ties it to its Python.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::layout::Layout;
use crate::model::recipe::Environment;
use crate::system::fs;

/// Its folders are relative to `prefix`.
#[derive(Debug, Clone)]
pub struct Venv {
    pub prefix: PathBuf,
    pub site_packages: PathBuf,
    pub scripts: PathBuf,
    /// Holds a folder for each package that has headers.
    pub headers: PathBuf,
    version: String,
    series: String,
}

impl Venv {
    /// For the Python of `version`, which need not be installed yet.
    pub fn new(prefix: &Path, version: &str) -> Self {
        let series = Vec::from_iter(version.split('.').take(2)).join(".");
        let (layout, top) = (Layout::built_for(), Path::new(""));
        Self {
            prefix: prefix.to_owned(),
            site_packages: layout.site_packages(top, &series),
            scripts: layout.scripts(top),
            headers: PathBuf::from_iter(["include", "site", &format!("python{series}")]),
            version: version.to_owned(),
            series,
        }
    }

    pub fn python(&self) -> PathBuf {
        self.prefix.join(&self.scripts).join(Layout::built_for().program_file("python"))
    }

    /// Ties it to `runtime`, in place of any package's files of the same names. That comes after
    /// the wheels, so that none is written through a link.
    pub fn attach(&self, runtime: &Environment) -> io::Result<()> {
        let (base, scripts) = (runtime.program(), self.prefix.join(&self.scripts));
        std::fs::create_dir_all(&scripts)?;
        std::fs::create_dir_all(self.prefix.join(&self.site_packages))?;
        match Layout::built_for() {
            Layout::Unix => {
                for name in ["python", "python3", &format!("python{}", self.series)] {
                    fs::remove_all(&scripts.join(name))?;
                    fs::symlink(base, scripts.join(name))?;
                }
            }
            Layout::Windows => {
                fs::remove_all(&self.python())?;
                std::fs::copy(runtime.prefix.join(WINDOWS_STUB), self.python())?;
            }
        }
        let home = base.parent().expect("a command lies in its prefix").display();
        let version = &self.version;
        let settings =
            format!("home = {home}\ninclude-system-site-packages = false\nversion = {version}\n");
        std::fs::write(self.prefix.join(SETTINGS), settings)
    }
}

pub const SETTINGS: &str = "pyvenv.cfg";

/// What Python itself puts in a link's place. It starts the interpreter that [`SETTINGS`] names.
const WINDOWS_STUB: &str = r"Lib\venv\scripts\nt\venvlauncher.exe";
