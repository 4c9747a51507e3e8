//! The manifests that people copy: the examples, and those in the reference.

use std::fs;

use super::in_repository;
use crate::support::Sandbox;

#[test]
fn every_example_passes_check_and_names_a_schema_that_exists() {
    let folders = fs::read_dir(in_repository("examples")).unwrap();
    let mut files: Vec<_> =
        folders.map(|folder| folder.unwrap().path().join("reach.yaml")).collect();
    files.push(in_repository("reach.yaml.example"));
    assert!(files.len() > 3);
    for file in files {
        let outcome = Sandbox::new().reach(&["check", "-f", file.to_str().unwrap()]).ok();
        assert_eq!(outcome.stderr, "", "{}", file.display());
        let text = fs::read_to_string(&file).unwrap();
        let schema =
            text.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
        assert!(file.with_file_name(schema).is_file(), "{}", file.display());
    }
}

#[test]
fn the_example_and_the_reference_show_every_key() {
    let schema = Sandbox::new().reach(&["schema"]).ok().json();
    let example = fs::read_to_string(in_repository("reach.yaml.example")).unwrap();
    let reference = fs::read_to_string(in_repository("docs/manifest.md")).unwrap();
    for key in schema["properties"].as_object().unwrap().keys() {
        assert!(example.replace("\n# ", "\n").contains(&format!("\n{key}:")), "{key}");
        assert!(reference.contains(&format!("\n| `{key}` |")), "{key}");
    }
}

#[test]
fn every_manifest_in_the_reference_passes_check() {
    let reference = fs::read_to_string(in_repository("docs/manifest.md")).unwrap();
    let blocks: Vec<_> =
        reference.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    let sandbox = Sandbox::new();
    for block in blocks {
        sandbox.manifest(block);
        sandbox.reach(&["check"]).ok();
    }
}
