//! The lines that a person pastes into a shell, in that shell's syntax.

use super::layout::Layout;
use super::names::shell_word;

/// PowerShell ends a quoted string at any of these.
const POWERSHELL_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shell {
    Posix,
    PowerShell,
}

/// `word` as the shell of this system reads it back.
pub fn pasted_word(word: &str) -> String {
    Shell::built_for().word(word)
}

impl Shell {
    /// The one that comes with the system which this binary was built for.
    pub fn built_for() -> Self {
        match Layout::built_for() {
            Layout::Unix => Self::Posix,
            Layout::Windows => Self::PowerShell,
        }
    }

    /// `word` as this shell reads it back.
    pub fn word(self, word: &str) -> String {
        // PowerShell takes `-a.b` for an option and its value, and passes on two words.
        let marks = if word.starts_with('-') { "-" } else { r"\/._-:" };
        let plain = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
        match self {
            Self::Posix => shell_word(word),
            Self::PowerShell if !word.is_empty() && word.chars().all(plain) => word.to_owned(),
            Self::PowerShell => powershell_string(word),
        }
    }

    /// Runs the line that `command` prints.
    pub fn evaluate(self, command: &str) -> String {
        match self {
            Self::Posix => format!("eval \"$({command})\""),
            Self::PowerShell => format!("{command} | Invoke-Expression"),
        }
    }

    pub fn set(self, variable: &str, value: &str) -> String {
        match self {
            Self::Posix => format!("export {variable}={}", shell_word(value)),
            Self::PowerShell => format!("$env:{variable} = {}", powershell_string(value)),
        }
    }

    pub fn unset(self, variable: &str) -> String {
        match self {
            Self::Posix => format!("unset {variable}"),
            Self::PowerShell => format!("$env:{variable} = $null"),
        }
    }

    /// Puts `folder` first on `PATH`, in a person's profile.
    pub fn prepend_path(self, folder: &str) -> String {
        match self {
            Self::Posix => format!("export PATH={}:\"$PATH\"", shell_word(folder)),
            Self::PowerShell => {
                let folder = in_ascii(folder);
                format!("$env:PATH = {folder} + [IO.Path]::PathSeparator + $env:PATH")
            }
        }
    }
}

fn powershell_string(text: &str) -> String {
    let doubled = |c| std::iter::repeat_n(c, 1 + usize::from(POWERSHELL_QUOTES.contains(&c)));
    format!("'{}'", String::from_iter(text.chars().flat_map(doubled)))
}

/// `text` as an expression of PowerShell, which reads a program's output in a local code page, and
/// runs it line by line.
fn in_ascii(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(b'\'') => "''".to_owned(),
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("' + [char]0x{unit:04X} + '"),
    };
    format!("'{}'", String::from_iter(text.encode_utf16().map(escape)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_powershell() {
        for (word, quoted) in [
            (r"C:\a\team.yaml", r"C:\a\team.yaml"),
            ("a,b", "'a,b'"),
            ("--global", "--global"),
            ("-tools.zip", "'-tools.zip'"),
            ("$(calc) `n", "'$(calc) `n'"),
            ("O'Neil’s", "'O''Neil’’s'"),
            ("", "''"),
        ] {
            assert_eq!(Shell::PowerShell.word(word), quoted);
        }
        assert_eq!(in_ascii(r"C:\Zoë O'N"), r"'C:\Zo' + [char]0x00EB + ' O''N'");
        assert_eq!(in_ascii("a\nb"), "'a' + [char]0x000A + 'b'");
    }
}
