//! The docs' examples, run so that they can't rot.

use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::{REACH, Registry, Release, Run, Sandbox};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let top = ["README.md", "README.zh-CN.md", "CONTRIBUTING.md", "SECURITY.md", "CHANGELOG.md"];
    let paths = top.into_iter().map(|name| root.join(name)).chain(docs);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The text of each fenced block in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(tag, _)| *tag == language).map(|(_, text)| text).collect()
}

#[test]
fn the_readme_shows_what_apply_prints() {
    let readme = include_str!("../../README.md");
    let shown = blocks(readme, "console")[0].strip_prefix("$ reach apply\n").unwrap();
    let registry = Registry::with_catalog();
    registry.publish(Release::of("gh", "2.102.0"));
    let sandbox = registry.sandbox();
    sandbox.manifest(blocks(readme, "yaml")[0]);
    let printed = sandbox.reach(&["apply"]).ok().says("+ gh 2.102.0").stdout;
    let any_version =
        |text| Regex::new(r"\d+(\.\d+)+").unwrap().replace_all(text, "V").into_owned();
    assert!(any_version(&printed).starts_with(&any_version(shown)), "{printed}");
}

#[test]
fn every_manifest_in_the_docs_passes_check_and_every_catalog_entry_its_schema() {
    let schema = serde_json::from_str(include_str!("../../schemas/catalog.schema.json")).unwrap();
    let catalog = jsonschema::validator_for(&schema).unwrap();
    let (mut manifests, mut entries) = (0, 0);
    for (path, page) in pages() {
        for block in blocks(&page, "yaml") {
            if block.lines().any(|line| line.starts_with("profile")) {
                let sandbox = Sandbox::new();
                sandbox.manifest(block);
                sandbox.reach(&["check"]).ok();
                manifests += 1;
            } else if path.ends_with("CONTRIBUTING.md") {
                catalog.validate(&serde_yaml::from_str(block).unwrap()).unwrap();
                entries += 1;
            }
        }
    }
    assert!(manifests >= 3 && entries == 2, "{manifests} manifests, {entries} entries");
}

#[test]
fn every_command_line_in_the_docs_and_the_help_is_one_that_reach_takes() {
    let sandbox = Sandbox::new();
    let help = |arguments: &[&str]| sandbox.reach(arguments).ok().stdout;
    let overview = help(&["--help"]);
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    let mut texts: Vec<_> = commands.iter().map(|command| help(&["help", command])).collect();
    texts.push(overview.clone());
    for (_, page) in pages() {
        texts.extend(
            ["sh", "text"].iter().flat_map(|language| blocks(&page, language)).map(str::to_owned),
        );
    }

    // A line that starts with `reach`, up to a remark, a pipe or a redirection.
    let example = Regex::new(r"(?m)^ *reach ((?:[^ #|<>&$;\n]| [^ #|<>&$;\n])+)").unwrap();
    let mut lines: Vec<_> = texts
        .iter()
        .flat_map(|text| example.captures_iter(text))
        .map(|found| found[1].to_owned())
        .collect();
    lines.sort();
    lines.dedup();
    assert!(lines.len() > 30, "{lines:?}");
    let in_shell = |sandbox: &Sandbox, line: &str| {
        sandbox.program("/bin/sh").args(["-c", &format!("\"$0\" {line}"), REACH]).outcome()
    };
    let registry = Registry::with_catalog();
    let mut applied = registry.sandbox();
    applied.set("HTTPS_PROXY", "http://127.0.0.1:9");
    for line in lines {
        // With no manifest, each gets as far as its arguments and no further.
        let outcome = in_shell(&Sandbox::new(), &line);
        assert!(
            !outcome.stderr.starts_with("error:") && matches!(outcome.status, Some(0..=2)),
            "reach {line}\n{outcome:?}"
        );
        if let ["call", channel, _, ..] = Vec::from_iter(line.split(' '))[..]
            && !["wiki", "metasearch", "CHANNEL"].contains(&channel)
        {
            // Applied, a call gets past its arguments, and as far as a stand-in or a dead proxy.
            applied.manifest(&format!("profile: server\nchannels: [{channel}]\n"));
            applied.reach(&["apply"]).ok();
            let outcome = in_shell(&applied, &line);
            assert!(matches!(outcome.status, Some(0 | 1)), "reach {line}\n{outcome:?}");
        }
    }
    let reference = include_str!("../../docs/commands.md");
    for command in commands.iter().filter(|&&command| command != "help") {
        assert!(reference.contains(&format!("`{command}")), "docs/commands.md lacks {command}");
    }
}

/// The anchor that GitHub gives each heading of `page`.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_between_pages_leads_to_a_page_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let mut broken = Vec::new();
    for (path, page) in pages() {
        for found in link.captures_iter(&page) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let leads_there = match found.get(2) {
                Some(anchor) => std::fs::read_to_string(&target)
                    .is_ok_and(|page| anchors(&page).iter().any(|own| own == anchor.as_str())),
                None => target.exists(),
            };
            if !leads_there {
                broken.push(format!("{}: {}", path.display(), &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_source_file_that_the_docs_name_exists() {
    let file = Regex::new(r"`((?:src|catalog|tests|scripts)/[\w./-]*)`").unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut named = Vec::new();
    for (_, page) in pages() {
        named.extend(file.captures_iter(&page).map(|found| found[1].to_owned()));
    }
    assert!(named.len() > 10, "{named:?}");
    named.retain(|path| !root.join(path).exists());
    assert!(named.is_empty(), "{named:?}");
}
