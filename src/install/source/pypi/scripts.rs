//! The text of a wheel's scripts: those of its entry points, and the header of each.

use std::path::Path;

/// The longest `#!` line that every kernel reads whole.
const LONGEST_HEADER: usize = 127;

/// A command that calls a function, from `entry_points.txt`.
#[derive(Debug, PartialEq)]
pub struct EntryPoint<'a> {
    pub name: &'a str,
    module: &'a str,
    /// It may be an attribute, as in `Cli.main`.
    function: &'a str,
}

impl<'a> EntryPoint<'a> {
    /// The commands in `text`, or the first line among them that is not one.
    pub fn all(text: &'a str) -> Result<Vec<Self>, &'a str> {
        let (mut found, mut holds_commands) = (Vec::new(), false);
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
            if let Some(section) = line.strip_prefix('[').and_then(|rest| rest.split(']').next()) {
                holds_commands = matches!(section.trim(), "console_scripts" | "gui_scripts");
            } else if holds_commands && !line.is_empty() && !line.starts_with(['#', ';']) {
                found.push(Self::parse(line).ok_or(line)?);
            }
        }
        Ok(found)
    }

    fn parse(line: &'a str) -> Option<Self> {
        let (name, target) = line.split_once('=')?;
        let (module, function) = target.split('[').next()?.split_once(':')?;
        let [name, module, function] = [name, module, function].map(str::trim);
        let is_dotted = |text: &str| {
            let is_letter = |sign: char| sign.is_alphanumeric() || sign == '_';
            text.split('.').all(|word| !word.is_empty() && word.chars().all(is_letter))
        };
        let is_file_name = Path::new(name).file_name().is_some_and(|file| file == name);
        let entry = Self { name, module, function };
        (is_file_name && is_dotted(module) && is_dotted(function)).then_some(entry)
    }

    pub fn script(&self, python: &Path) -> String {
        let Self { module, function, .. } = self;
        let imported = function.split_once('.').map_or(*function, |(first, _)| first);
        format!(
            "{}import sys\nfrom {module} import {imported}\n\
             if __name__ == \"__main__\":\n    sys.exit({function}())\n",
            header(python)
        )
    }
}

/// The lines that make `python` run a script.
pub fn header(python: &Path) -> String {
    let python = python.to_string_lossy();
    if python.len() + "#!\n".len() <= LONGEST_HEADER && !python.contains(char::is_whitespace) {
        return format!("#!{python}\n");
    }
    // A shell runs the second line, and Python takes it and the third for a string.
    let quoted = python.replace('\'', r#"'"'"'"#).replace('\\', "/");
    format!("#!/bin/sh\n'''exec' '{quoted}' \"$0\" \"$@\"\n' '''\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commands_are_read_and_none_can_be_a_path_or_code() {
        let text = "[pytest11]\nplugin = a\n\n[console_scripts]\r\n# remark\n\
                    yt-dlp = yt_dlp:main\n[gui_scripts]\nView=a.b : App.run [gui]\n";
        let expected = [
            EntryPoint { name: "yt-dlp", module: "yt_dlp", function: "main" },
            EntryPoint { name: "View", module: "a.b", function: "App.run" },
        ];
        assert_eq!(EntryPoint::all(text).unwrap(), expected);
        assert!(expected[1].script(Path::new("/p")).contains("from a.b import App\n"));
        for line in ["../up = a:b", "/top = a:b", ".. = a:b", "a = b", "a = b:c();d", "= a:b"] {
            assert_eq!(EntryPoint::all(&format!("[console_scripts]\n{line}")), Err(line));
        }
    }

    #[test]
    fn a_path_that_a_kernel_would_misread_goes_through_a_shell() {
        assert_eq!(header(Path::new("/a/python")), "#!/a/python\n");
        for path in ["/a b/python".to_owned(), format!("/{}/python", "a".repeat(120))] {
            assert!(
                header(Path::new(&path)).starts_with(&format!("#!/bin/sh\n'''exec' '{path}' "))
            );
        }
    }
}
