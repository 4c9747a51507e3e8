//! A bundle is input from a stranger.

use std::io::{Cursor, Read, Write};

use zip::CompressionMethod::{self, Deflated, Stored};

use super::bundles::{BUNDLE, bundle_of};
use super::{THREE, locked, registry, teammate};

type Entries = Vec<(String, Vec<u8>, CompressionMethod)>;

/// A sound zip, with the entries of `bundle` after `edit`.
pub fn edited(bundle: &[u8], edit: impl FnOnce(&mut Entries)) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bundle)).unwrap();
    let mut entries = Entries::new();
    for index in 0..zip.len() {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        entries.push((entry.name().unwrap().into_owned(), bytes, Stored));
    }
    edit(&mut entries);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes, method) in entries {
        let options = zip::write::SimpleFileOptions::DEFAULT.compression_method(method);
        zip.start_file(name, options).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_bundle_that_is_cut_altered_or_foreign_is_refused_by_its_cause_and_installs_nothing() {
    let registry = registry();
    let author = locked(&registry, THREE);
    let (good, target) = (bundle_of(&author, &[]), teammate(&registry, &author));
    let requests = registry.server.requests().len();
    let header = |text: &str| edited(&good, |all| all[0].1 = text.into());
    let added = |name: &str| edited(&good, |all| all.push((name.into(), b"x".into(), Stored)));
    let mut flipped = good.clone();
    let in_a_wheel = good.windows(13).position(|bytes| bytes == b"Name: urllib3").unwrap();
    flipped[in_a_wheel] ^= 1;

    let mut cases = vec![
        (Vec::new(), "is empty"),
        (b"<h1>Sign in</h1>".to_vec(), "is not a bundle"),
        (edited(&good, |all| drop(all.remove(0))), "is not a bundle"),
        (flipped, "does not have its hash"),
        (edited(&good, |all| all[8].1 = all[1].1.clone()), "does not have its hash"),
        (added(&format!("archives/{}", "f".repeat(64))), "does not have its hash"),
        (added("../../escaped"), "is no part of a bundle"),
        (added("archives/../../../escaped"), "is no part of a bundle"),
        (edited(&good, |all| all[1].2 = Deflated), "is compressed"),
        (edited(&good, |all| drop(all.remove(1))), "lacks 1 of this one's archives"),
        (header("{"), "its header can't be read"),
        (header(&" ".repeat(5 << 20)), "over 4 MiB"),
        (header(r#"{"version": 2, "platforms": 7}"#), "has format 2, and this reach reads up to 1"),
    ];
    let cuts = (1..8).map(|eighths| good.len() * eighths / 8).chain([good.len() - 5]);
    cases.extend(cuts.map(|length| (good[..length].to_vec(), "cut off")));
    for (bytes, cause) in cases {
        target.write(BUNDLE, bytes);
        target.reach(&["apply", "--from", BUNDLE]).exits(2).says("reach::bundle::").says(cause);
    }
    target.reach(&["apply", "--from", "absent"]).exits(2).says("absent does not exist");
    target.reach(&["apply", "--from", "."]).exits(2).says("is not a regular file");
    for path in target.snapshot().into_keys() {
        let is_stray = ["escaped", "environments", "current"].iter().any(|it| path.ends_with(it));
        assert!(!is_stray && path.extension().is_none_or(|it| it != "part"), "{path:?}");
    }

    target.write(BUNDLE, good);
    target.reach(&["apply", "--from", BUNDLE]).ok();
    assert_eq!(registry.server.requests().len(), requests);
}
