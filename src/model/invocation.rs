//! Which manifest a command acts on, and the command lines that a person can paste to act on it too.

use std::path::PathBuf;

use super::diagnostic::Failure;
use super::shell::Shell;

/// The commands that read no manifest, or are about one that does not exist yet.
const WITHOUT_MANIFEST: [&str; 5] = ["completions", "detect", "gc", "init", "schema"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Invocation {
    /// Plain `reach`: the manifest in the current folder or the nearest parent.
    Nearest,
    /// `reach -f FILE`.
    File(PathBuf),
    /// `reach --global`.
    Global,
}

impl Invocation {
    /// The options that choose the manifest, unquoted.
    pub fn options(&self) -> Vec<String> {
        match self {
            Self::Nearest => Vec::new(),
            Self::Global => vec!["--global".to_owned()],
            Self::File(file) => {
                let file = file.to_string_lossy();
                // With a dash in front, the name would be read as an option.
                let folder = if file.starts_with('-') { "./" } else { "" };
                vec!["-f".to_owned(), format!("{folder}{file}")]
            }
        }
    }

    /// A command line on this manifest. `rest` is shell text already: `apply --locked`.
    pub fn command(&self, rest: &str) -> String {
        self.command_in(Shell::built_for(), rest)
    }

    /// As [`Self::command`], for a text that must be the same on every system.
    pub fn command_in(&self, shell: Shell, rest: &str) -> String {
        let options: String = self.options().iter().map(|word| shell.word(word) + " ").collect();
        format!("reach {options}{rest}")
    }

    /// Points each next step of `failure` at this manifest.
    ///
    /// Code that does not know how reach was started writes a command in a help as plain
    /// `` `reach apply` ``. The command line and the MCP server pass every failure through here.
    pub fn retarget(&self, mut failure: Failure) -> Failure {
        for diagnostic in &mut failure.diagnostics {
            diagnostic.help = self.retarget_text(&diagnostic.help);
        }
        failure
    }

    /// As [`Self::retarget`], for any of reach's own advice. A command that starts with an option
    /// names its manifest already.
    pub fn retarget_text(&self, advice: &str) -> String {
        let mut commands = advice.split("`reach ");
        let mut text = String::from_iter(commands.next());
        for rest in commands {
            let name: String = rest.chars().take_while(char::is_ascii_lowercase).collect();
            let is_complete = name.is_empty() || WITHOUT_MANIFEST.contains(&name.as_str());
            text.push('`');
            text += &if is_complete { &Self::Nearest } else { self }.command(rest);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_command_that_would_find_another_manifest_is_changed() {
        let team = Invocation::File("our team.yaml".into());
        for (advice, expected) in [
            ("`reach add x`, then `reach apply`", "`reach @ add x`, then `reach @ apply`"),
            ("`reach @ apply`, `reach --global lock`", "`reach @ apply`, `reach --global lock`"),
            ("`reach gc` frees what reach keeps", "`reach gc` frees what reach keeps"),
        ] {
            let [advice, expected] =
                [advice, expected].map(|it| it.replace('@', "-f 'our team.yaml'"));
            assert_eq!(team.retarget_text(&advice), expected);
        }
        assert_eq!(Invocation::File("-x.yaml".into()).command("plan"), "reach -f ./-x.yaml plan");
    }
}
