//! A lock as a CycloneDX 1.6 document. The same lock gives the same bytes.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::selection::{LockSelection, PackageUse};
use crate::model::catalog::tool::Ecosystem;
use crate::model::digest::Digest;
use crate::model::lock::Hash;
use crate::model::names::PackName;
use crate::model::pack::PackPin;

/// What a package URL escapes in a name, a version or a qualifier.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b'/');

/// The reference of the component that stands for the whole lock.
const SUBJECT: &str = "lock";

/// `name` is the lock's. The document has a time only if it is given one.
pub fn document(name: &str, selection: &LockSelection, time: Option<Timestamp>) -> Value {
    let uses = selection.packages();
    let mut archives = BTreeMap::<String, Vec<PackageUse<'_>>>::new();
    for each in &uses {
        archives.entry(reference(each)).or_default().push(*each);
    }
    let mut subject = json!({"type": "application", "bom-ref": SUBJECT, "name": name});
    let platforms = selection.platforms.iter().map(|it| property("platform", it.name()));
    let profile = selection.profile.map(|it| property("profile", &it.to_string()));
    subject["properties"] = platforms.chain(profile).collect();
    let reach =
        json!({"type": "application", "name": "reach", "version": env!("CARGO_PKG_VERSION")});
    let mut metadata = json!({"tools": {"components": [reach]}, "component": subject});
    if let Some(time) = time {
        metadata["timestamp"] = time.to_string().into();
    }
    let components = archives.iter().map(|(reference, uses)| component(reference, uses));
    let mut document = json!({
        "$schema": "http://cyclonedx.org/schema/bom-1.6.schema.json",
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "serialNumber": null,
        "version": 1,
        "metadata": metadata,
        "components": Value::from_iter(components.chain(selection.packs.iter().map(pack))),
        "dependencies": dependencies(selection, &uses),
    });
    document["serialNumber"] = serial_number(Digest::of(document.to_string())).into();
    document
}

/// One archive, from all of its `uses`.
fn component(reference: &str, uses: &[PackageUse<'_>]) -> Value {
    let first = uses.first().expect("an archive is listed because it is used");
    let package = first.package;
    let algorithm = match package.hash {
        Hash::Sha256(_) => "SHA-256",
        Hash::Sha512(_) => "SHA-512",
    };
    let mut properties = vec![property("file", &package.file_name())];
    let tools = BTreeSet::from_iter(uses.iter().map(|it| it.tool));
    properties.extend(tools.into_iter().map(|tool| property("tool", tool)));
    let platforms = BTreeSet::from_iter(uses.iter().map(|it| it.platform));
    properties.extend(platforms.into_iter().map(|it| property("platform", it.name())));
    json!({
        "type": if uses.iter().any(|it| it.is_root) { "application" } else { "library" },
        "bom-ref": reference,
        "name": package.name,
        "version": package.version,
        "scope": if uses.iter().all(|it| it.package.builder) { "excluded" } else { "required" },
        "hashes": [{"alg": algorithm, "content": package.hash.hex()}],
        "purl": purl(first),
        "properties": properties,
    })
}

fn pack((name, pin): (&PackName, &PackPin)) -> Value {
    json!({
        "type": "data",
        "bom-ref": pack_reference(name),
        "name": name,
        "version": pin.revision(),
        "hashes": [{"alg": "SHA-256", "content": pin.sha256}],
        "properties": [property("pack", if pin.git.is_some() { "git" } else { "path" })],
    })
}

fn pack_reference(name: &PackName) -> String {
    format!("pack:{name}")
}

/// A lock knows which tool has a package, and not which package asked for it. So a tool depends on
/// all of its packages and on its runtime, and the others are left out, which means "unknown".
fn dependencies(selection: &LockSelection, uses: &[PackageUse<'_>]) -> Value {
    let roots = uses.iter().filter(|it| it.is_root);
    let roots = BTreeMap::from_iter(roots.map(|it| ((it.tool, it.platform), reference(it))));
    let direct = roots.values().cloned().chain(selection.packs.keys().map(pack_reference));
    let mut graph = BTreeMap::from([(SUBJECT, BTreeSet::from_iter(direct))]);
    for each in uses {
        let Some(root) = roots.get(&(each.tool, each.platform)) else { continue };
        let needed = match each.is_root {
            true => (selection.tools[each.tool].wanted.runtime.as_ref())
                .and_then(|runtime| roots.get(&(runtime, each.platform)).cloned()),
            false => Some(reference(each)),
        };
        graph.entry(root).or_default().extend(needed.filter(|needed| needed != root));
    }
    graph.iter().map(|(reference, on)| json!({"ref": reference, "dependsOn": on})).collect()
}

/// The wheels of one release share a package URL, so the hash tells them apart.
fn reference(each: &PackageUse<'_>) -> String {
    format!("{}#{:.16}", purl(each), each.package.hash.hex())
}

fn purl(PackageUse { from, platform, package, .. }: &PackageUse<'_>) -> String {
    let escape = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
    let release =
        format!("pkg:{}/{}@{}", from.key(), escape(&package.name), escape(&package.version));
    if *from != Ecosystem::Conda {
        return release;
    }
    let file = package.file_name();
    let kind = if file.ends_with(".conda") { "conda" } else { "tar.bz2" };
    let (_, ending) = file.rsplit_once('-').expect("a locked conda file is NAME-VERSION-BUILD");
    let build = escape(ending.trim_end_matches(kind).trim_end_matches('.'));
    let subdir = if package.noarch { "noarch" } else { platform.name() };
    format!("{release}?build={build}&channel=conda-forge&subdir={subdir}&type={kind}")
}

fn property(name: &str, value: &str) -> Value {
    json!({"name": format!("reach:{name}"), "value": value})
}

/// A UUID of version 8, which RFC 9562 leaves for those made from a digest of one's own choosing.
fn serial_number(Digest(mut bytes): Digest) -> String {
    bytes[6] = bytes[6] & 0x0f | 0x80;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let groups = [0..4, 4..6, 6..8, 8..10, 10..16].map(|range| hex::encode(&bytes[range]));
    format!("urn:uuid:{}", groups.join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::catalog::Catalog;
    use crate::model::lock::Package;
    use crate::model::platform::Platform;

    #[test]
    fn a_package_url_follows_its_type_and_escapes_what_would_be_syntax() {
        use Ecosystem::{Conda, Npm, Pypi};
        let tool = Catalog::builtin().tools.keys().next().unwrap();
        for (from, name, version, file, expected) in [
            (Npm, "@a/b.c", "1.0.0-rc.1+7", None, "pkg:npm/%40a/b.c@1.0.0-rc.1%2B7"),
            (Pypi, "a-b", "1!2", Some("a_b-1!2-py3-none-any.whl"), "pkg:pypi/a-b@1%212"),
            (
                Conda,
                "_x-y",
                "1!164",
                Some("_x-y-1!164-h1_conda.conda"),
                "pkg:conda/_x-y@1%21164?build=h1_conda&channel=conda-forge&subdir=osx-64&type=conda",
            ),
            (
                Conda,
                "z",
                "1.3",
                Some("z-1.3-0.tar.bz2"),
                "pkg:conda/z@1.3?build=0&channel=conda-forge&subdir=osx-64&type=tar.bz2",
            ),
        ] {
            let bare = Package::new(name, version, Hash::Sha256(Digest::of("")));
            let package = &Package { file: file.map(Into::into), ..bare };
            let platform = Platform::Osx64;
            assert_eq!(
                purl(&PackageUse { tool, from, platform, package, is_root: false }),
                expected
            );
        }
    }
}
