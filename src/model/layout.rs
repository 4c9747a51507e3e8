//! Where each system keeps the parts of an installed environment.

use std::path::{Path, PathBuf};

/// A `python` below is a series, such as `3.13`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Unix,
    Windows,
}

impl Layout {
    /// That of the system which this binary was built for.
    pub fn built_for() -> Self {
        if std::env::consts::FAMILY == "windows" { Self::Windows } else { Self::Unix }
    }

    /// The name of the file of the program `command`: `gh` or `gh.exe`.
    pub fn program_file(self, command: &str) -> String {
        format!("{command}{}", self.program_suffix())
    }

    /// The command that a program's file stands for.
    pub fn command_of(self, file: &str) -> String {
        match self {
            Self::Unix => file.to_owned(),
            // A shell spells the name as it was typed, and the ending as `PATHEXT` has it.
            Self::Windows => {
                let file = file.to_ascii_lowercase();
                file.strip_suffix(self.program_suffix()).unwrap_or(&file).to_owned()
            }
        }
    }

    /// Whether the name of `file` says that it needs no interpreter.
    pub fn is_native(self, file: &Path) -> bool {
        self == Self::Windows && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe"))
    }

    fn program_suffix(self) -> &'static str {
        match self {
            Self::Unix => "",
            Self::Windows => ".exe",
        }
    }

    /// The folders of any environment that may hold programs, in their order on `PATH`. Windows
    /// looks for libraries there too.
    pub fn program_folders(self, prefix: &Path) -> Vec<PathBuf> {
        let folders: &[&[&str]] = match self {
            Self::Unix => &[&["bin"]],
            Self::Windows => &[
                &[],
                &["Library", "mingw-w64", "bin"],
                &["Library", "usr", "bin"],
                &["Library", "bin"],
                &["Scripts"],
                &["bin"],
            ],
        };
        folders.iter().map(|names| under(prefix, names)).collect()
    }

    /// The folder of a virtual environment's interpreter and scripts, or of a conda prefix's scripts.
    pub fn scripts(self, prefix: &Path) -> PathBuf {
        match self {
            Self::Unix => prefix.join("bin"),
            Self::Windows => prefix.join("Scripts"),
        }
    }

    pub fn site_packages(self, prefix: &Path, python: &str) -> PathBuf {
        match self {
            Self::Unix => under(prefix, &["lib", &format!("python{python}"), "site-packages"]),
            Self::Windows => under(prefix, &["Lib", "site-packages"]),
        }
    }

    /// The script of the npm that comes with the Node at `prefix`.
    pub fn npm_script(self, prefix: &Path) -> PathBuf {
        let folder = match self {
            Self::Unix => prefix.join("lib"),
            Self::Windows => prefix.to_owned(),
        };
        under(&folder, &["node_modules", "npm", "bin", "npm-cli.js"])
    }
}

fn under(prefix: &Path, names: &[&str]) -> PathBuf {
    names.iter().fold(prefix.to_owned(), |path, name| path.join(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_file_leads_back_to_its_command() {
        for (layout, file, command) in [
            (Layout::Unix, "gh", "gh"),
            (Layout::Unix, "gh.exe", "gh.exe"),
            (Layout::Windows, "gh.exe", "gh"),
            (Layout::Windows, "Yt-Dlp.EXE", "yt-dlp"),
            (Layout::Windows, "whisper.cpp.exe", "whisper.cpp"),
        ] {
            assert_eq!(layout.command_of(file), command);
            assert_eq!(layout.program_file(command), file.to_lowercase());
        }
    }
}
