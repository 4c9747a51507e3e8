//! Which files of a tool's packages are left out, by the patterns of `catalog/omit.yaml`.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::catalog::Catalog;
use super::recipe::Recipe;

#[derive(Debug, Default)]
pub struct Omissions {
    /// Each pattern, and whether what it matches is left out.
    rules: Vec<(Pattern, bool)>,
}

impl Omissions {
    /// They are no part of the recipe's key: an environment that has those files works the same.
    pub fn of(recipe: &Recipe) -> Self {
        let patterns = Catalog::builtin().omit.get(&recipe.name).filter(|_| !recipe.wanted.custom);
        patterns.map_or_else(Self::default, |patterns| Self::new(patterns))
    }

    fn new(patterns: &[String]) -> Self {
        let rules = patterns.iter().flat_map(|line| alternatives(line)).map(|line| {
            let pattern = Pattern::new(line.trim_start_matches('!'));
            (pattern.expect("a test checks the catalog's patterns"), !line.starts_with('!'))
        });
        Self { rules: rules.collect() }
    }

    /// `path` is relative to the environment.
    pub fn contains(&self, path: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let last = self.rules.iter().rfind(|(pattern, _)| pattern.matches_path_with(path, options));
        last.is_some_and(|(_, omits)| *omits) && !is_licence(path)
    }
}

/// `ab` and `ac` for `a{b,c}`.
fn alternatives(pattern: &str) -> Vec<String> {
    let parts =
        pattern.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)));
    let Some((start, (choices, end))) = parts else { return vec![pattern.to_owned()] };
    choices.split(',').flat_map(|choice| alternatives(&format!("{start}{choice}{end}"))).collect()
}

fn is_licence(path: &Path) -> bool {
    let name = path.file_name().map(|name| name.to_string_lossy().to_ascii_uppercase());
    name.is_some_and(|name| {
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|word| name.starts_with(word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalog_leaves_out_only_what_never_runs() {
        let catalog = Catalog::builtin();
        for (tool, patterns) in &catalog.omit {
            assert!(catalog.tools.contains_key(tool), "{tool}");
            assert!(!Omissions::new(patterns).contains(Path::new("bin/tool")), "{tool}");
        }
        for (tool, path, is_omitted) in [
            ("python", "lib/python3.13/test/support/a.py", false),
            ("python", "lib/python3.13/idlelib/colorizer.py", false),
            ("python", "lib/python3.13/unittest/case.py", false),
            ("python", "lib/libpython3.13.so.1.0", false),
            ("python", "python313.dll", false),
            ("python", "include/python3.13/Python.h", false),
            ("python", "share/terminfo/a/adm3a", true),
            ("python", "share/terminfo/x/xterm-256color", false),
            ("node", "include/node/v8.h", true),
            ("node", "share/doc/icu/LICENSE", false),
            ("node", "lib/node_modules/npm/node_modules/a/docs/a.js", false),
            ("mcporter", "node_modules/zod/index.d.ts", true),
            ("mcporter", "node_modules/a/array.map", false),
        ] {
            let omissions = Omissions::new(&catalog.omit[tool]);
            assert_eq!(omissions.contains(Path::new(path)), is_omitted, "{tool} {path}");
        }
    }
}
