//! The lock: round trips, refusals and staleness.

use proptest::prelude::*;

use super::*;
use crate::model::catalog::Catalog;
use crate::model::catalog::tool::Ecosystem;
use crate::model::codes::{self, Code};
use crate::model::diagnostic::Diagnostic;
use crate::model::digest::Digest;
use crate::model::manifest::Manifest;
use crate::model::names::ToolName;
use crate::model::platform::Platform;
use crate::model::profile::Profile;

pub const HOST: Platform = Platform::Linux64;

pub fn manifest(text: &str) -> Manifest {
    Manifest::parse("reach.yaml", text.as_bytes()).unwrap()
}

/// Locks as the resolvers would, from a registry where each tool is one package.
pub fn resolve(manifest: &Manifest, old: Option<&Lock>) -> Lock {
    let requirements = Requirements::new(manifest, old, HOST);
    let entry = |(name, wanted): (&ToolName, &crate::model::desired::Wanted)| {
        let tool = &wanted.tool;
        let newest = ["1.0.0", "0.20.0", "3.13.1", "24.1.0"]
            .into_iter()
            .find(|it| tool.range_excluding(it).is_none());
        let version = wanted.pin.as_deref().or(newest).unwrap();
        let digest = Digest::of(format!("{name} {version}"));
        let (hash, file) = match tool.from {
            Ecosystem::Conda => {
                (Hash::Sha256(digest), Some(format!("{}-{version}-0.conda", tool.package)))
            }
            Ecosystem::Pypi => (
                Hash::Sha256(digest),
                Some(format!("{}-{version}-py3-none-any.whl", tool.package.replace('-', "_"))),
            ),
            Ecosystem::Npm => (Hash::Sha512([digest.0; 2].concat().try_into().unwrap()), None),
        };
        let package = Package { file, ..Package::new(&tool.package, version, hash) };
        let locked = LockedTool {
            from: tool.from,
            package: tool.package.clone(),
            extras: tool.extras.clone(),
            range: None,
            python: (tool.from == Ecosystem::Pypi).then(|| "3.13".to_owned()),
            everywhere: Vec::new(),
            platforms: requirements
                .platforms
                .iter()
                .map(|&platform| (platform, vec![package.clone()]))
                .collect(),
        };
        (name.clone(), locked)
    };
    let tools = requirements.tools.iter().map(entry).collect();
    let Requirements { platforms, packs, profiles, .. } = requirements;
    Lock { platforms, packs, profiles, tools }
}

const THREE: &str = "profile: server\nchannels: [github, youtube, web]\n";

fn sample() -> String {
    resolve(&manifest(THREE), None).to_string()
}

fn parse(text: &str) -> crate::model::diagnostic::Result<Lock> {
    Lock::parse("reach.lock", text.as_bytes())
}

#[test]
fn the_first_format_is_read_and_written_byte_for_byte() {
    let text = include_str!("../../../tests/cases/locks/format-1.lock");
    let lock = parse(text).unwrap();
    assert_eq!(lock.to_string(), text);
    assert_eq!(parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(), lock);
}

#[test]
fn what_is_not_a_registry_package_with_a_hash_is_refused() {
    let gh = Digest::of("gh 1.0.0").to_string();
    let hashed = format!(", sha256: \"{gh}\"");
    let invalid = &codes::LOCK_INVALID;
    let edits: &[(&str, &str, &Code)] = &[
        (&hashed, "", invalid),
        (&gh, "", invalid),
        (&gh, &gh[1..], invalid),
        ("sha512-", "sha1-", invalid),
        ("file: gh-1.0.0-0.conda", "file: \"https://example.com/gh-1.0.0-0.conda\"", invalid),
        ("file: gh-1.0.0-0.conda", "file: ../gh-1.0.0-0.conda", invalid),
        ("file: gh-1.0.0-0.conda", "file: curl-1.0.0-0.conda", invalid),
        ("file: gh-1.0.0-0.conda", "file: gh-1.0.0-0.conda, url: x", invalid),
        ("file: yt_dlp-1.0.0-py3", "file: yt_dlp-0.9-py3", invalid),
        ("{name: yt-dlp,", "{name: --index-url=x,", invalid),
        ("{name: defuddle,", "{name: ../../defuddle,", invalid),
        ("{name: defuddle,", "{name: defuddle, under: [..],", invalid),
        ("{name: defuddle,", "{name: defuddle, alias: \"@a/../b\",", invalid),
        ("{name: defuddle,", "{name: other,", invalid),
        ("defuddle, version: \"0.20.0\"", "defuddle, version: \"file:../x\"", invalid),
        ("defuddle, version: \"0.20.0\"", "defuddle, version: \"1 --foreground-scripts\"", invalid),
        ("extras: [default,", "extras: [\"a] -e .[\",", invalid),
        ("  gh:\n", "  ../gh:\n", invalid),
        ("platforms: [linux-64]", "platforms: &all [linux-64]", invalid),
        ("version: 2\n", "", invalid),
        ("version: 2\n", "version: 0\n", invalid),
        ("version: 2\n", "version: 3\nlayout: new\n", &codes::LOCK_NEWER),
        ("  gh:\n", "<<<<<<< HEAD\n  gh:\n", &codes::LOCK_CONFLICT),
    ];
    for (from, to, code) in edits {
        assert!(sample().contains(from), "{from}");
        let failure = parse(&sample().replacen(from, to, 1)).expect_err(to);
        assert_eq!(failure.diagnostics[0].code, *code, "{to}");
    }
}

#[test]
fn no_beginning_of_a_lock_passes_for_the_whole() {
    let text = sample();
    for end in 0..text.trim_end().len() {
        assert!(parse(&text[..end]).is_err(), "{end}");
    }
}

#[test]
fn each_difference_from_the_manifest_has_its_reason() {
    let lock = resolve(&manifest(THREE), None);
    for (text, reasons) in [
        ("channels: [web, youtube, github] # another order", vec![]),
        ("channels: [github, youtube, web]\nversions: {gh: \"1.0\", yt-dlp: \"1.00.0\"}", vec![]),
        (
            "channels: [github, youtube, web]\nversions: {gh: \"2.0\"}",
            vec!["gh is pinned to 2.0 and locked at 1.0.0"],
        ),
        (
            "channels: [youtube, web]",
            vec!["github was removed from server", "gh is locked and no channel uses it"],
        ),
        (
            "channels: [github, youtube, web, twitter]",
            vec!["twitter was added to server", "twitter-cli is not locked"],
        ),
        (
            "channels: [github, youtube, web]\nbackends: {web: defuddle}",
            vec!["the backend of web changed on server"],
        ),
        (
            "channels: [github, youtube, web]\nplatforms: [osx-64]",
            vec!["osx-64 is not locked", "linux-64 is locked and not in `platforms`"],
        ),
    ] {
        let requirements =
            Requirements::new(&manifest(&format!("profile: server\n{text}")), Some(&lock), HOST);
        let stale = requirements.compare(Some(&lock)).unwrap();
        assert_eq!(Vec::from_iter(stale.iter().map(Stale::to_string)), reasons, "{text}");
    }
}

#[test]
fn the_versions_in_a_lock_of_the_first_format_are_all_still_in_range() {
    let lock = parse(include_str!("../../../tests/cases/locks/format-1.lock")).unwrap();
    for (name, locked) in &lock.tools {
        let tool = &Catalog::builtin().tools[name];
        assert!(locked.versions().all(|version| tool.range_excluding(version).is_none()), "{name}");
    }
}

#[test]
fn a_locked_default_outlasts_the_catalogs_and_a_choice_does_not() {
    let web = |lock: &Lock| lock.profiles[&Profile::Server]["web"].backend.to_string();
    let plain = manifest("profile: server\nchannels: [web]");
    let chosen =
        resolve(&manifest("profile: server\nchannels: [web]\nbackends: {web: jina}"), None);
    assert_eq!(web(&resolve(&plain, Some(&chosen))), "builtin");
    // As an older reach, whose default was another, would have left it.
    let older = parse(&chosen.to_string().replace(", chosen: true", "")).unwrap();
    assert_eq!(web(&resolve(&plain, Some(&older))), "jina");
    assert_eq!(Requirements::new(&plain, Some(&older), HOST).compare(Some(&older)).unwrap(), []);
}

#[test]
fn a_lock_can_not_bring_in_a_relay_that_the_manifest_does_not_name() {
    let plain = manifest("profile: server\nchannels: [twitter]");
    let honest = resolve(&plain, None);
    for edited in ["twitter-cli, fallbacks: [fxtwitter]}", "fxtwitter}"] {
        let lock = parse(&honest.to_string().replacen("twitter-cli}", edited, 1)).unwrap();
        assert_ne!(lock, honest);
        assert_eq!(resolve(&plain, Some(&lock)), honest);
    }
}

proptest! {
    #![proptest_config(crate::tests::seeded(400))]

    /// Whole lines are moved, repeated and dropped, so every case reaches the parser.
    #[test]
    fn rearranged_lines_are_refused_or_read_as_a_lock_that_can_be_written_again(
        edits in prop::collection::vec(any::<(prop::sample::Index, Option<prop::sample::Index>)>(), 1..5),
    ) {
        let sample = sample();
        let body = Vec::from_iter(sample.strip_suffix("end: true\n").unwrap().lines());
        let mut lines = body.clone();
        for (at, other) in edits {
            lines[at.index(body.len())] = other.map_or("", |other| body[other.index(body.len())]);
        }
        match parse(&(lines.join("\n") + "\nend: true\n")) {
            Ok(lock) => prop_assert_eq!(&parse(&lock.to_string()).unwrap(), &lock),
            Err(failure) => {
                let Diagnostic { code, message, .. } = &failure.diagnostics[0];
                prop_assert_eq!(*code, &codes::LOCK_INVALID);
                let is_from_the_parser = message.ends_with("can trust") || message.ends_with("won't install");
                prop_assert!(is_from_the_parser, "{}", message);
            }
        }
    }

    #[test]
    fn an_edited_lock_is_refused_in_place_or_holds_only_plain_names(
        at in any::<prop::sample::Index>(),
        removed in 0_usize..6,
        inserted in r#"[-a-z0-9./:@\[\]{},"' #*!\\\n网]{0,6}"#,
    ) {
        let mut text = sample();
        let start = at.index(text.len() - 6);
        text.replace_range(start..start + removed, &inserted);
        match parse(&text) {
            Ok(lock) => {
                prop_assert_eq!(&parse(&lock.to_string()).unwrap(), &lock);
                for package in lock.tools.values().flat_map(LockedTool::all_packages) {
                    let parts = [package.file_name(), package.version.clone(), package.name.clone()];
                    prop_assert!(parts.iter().all(|part| !part.starts_with(['-', '.']) && !part.contains([':', ' ', '\\', '\n'])));
                }
            }
            Err(failure) => {
                for label in failure.diagnostics.iter().flat_map(|diagnostic| &diagnostic.labels) {
                    prop_assert!(text.get(label.span.clone()).is_some());
                }
            }
        }
    }
}
