//! The licence that an installed PyPI package declares.

use std::path::Path;

use python_pkginfo::Metadata;

use crate::model::lock::canonical_pypi_name;

/// A longer `License` field is the licence's text, not its name.
const NAME_LIMIT: usize = 60;

pub fn license(package: &str, prefix: &Path) -> Option<String> {
    let wanted = canonical_pypi_name(package);
    let is_its_record = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let release = name.strip_suffix(".dist-info").and_then(|stem| stem.rsplit_once('-'));
        release.is_some_and(|(name, _version)| canonical_pypi_name(name) == wanted)
    };
    let entries = walkdir::WalkDir::new(prefix).max_depth(4);
    let folder = entries.into_iter().flatten().find(is_its_record)?;
    declared(Metadata::parse(&std::fs::read(folder.path().join("METADATA")).ok()?).ok()?)
}

fn declared(Metadata { license_expression, license, classifiers, .. }: Metadata) -> Option<String> {
    let is_name = |text: &String| (1..=NAME_LIMIT).contains(&text.len()) && text != "UNKNOWN";
    let classified = classifiers.iter().filter(|line| line.starts_with("License ::"));
    let classified = Vec::from_iter(classified.filter_map(|line| line.rsplit(" :: ").next()));
    license_expression
        .or(license.filter(is_name))
        .or_else(|| (!classified.is_empty()).then(|| classified.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_exact_of_the_three_fields_is_taken_and_never_a_licences_text() {
        let classifier = "Classifier: License :: OSI Approved :: MIT License\n";
        for (fields, expected) in [
            (format!("License-Expression: MIT-0\nLicense: MIT\n{classifier}"), Some("MIT-0")),
            (format!("License: MIT\n{classifier}"), Some("MIT")),
            (format!("License: {}\n{classifier}", "Permission is ".repeat(9)), Some("MIT License")),
            ("License: UNKNOWN\n".to_owned(), None),
        ] {
            let text = format!("Metadata-Version: 2.4\nName: a\nVersion: 1\n{fields}");
            assert_eq!(declared(Metadata::parse(text.as_bytes()).unwrap()).as_deref(), expected);
        }
    }
}
