//! From a lock's packages and their advisories to what a person acts on.

use std::collections::{BTreeMap, BTreeSet};

use super::advisory::{Advisory, PackageVersion, first_fix};
use super::selection::{LockSelection, SelectedTool};
use crate::model::names::ToolName;

/// The tools that bring a package, each with whether the package is that tool itself.
pub type Bringers<'a> = BTreeMap<&'a ToolName, bool>;

/// One flaw of one package, however many databases have a record of it.
#[derive(Debug)]
pub struct Vulnerability<'a> {
    pub id: &'a str,
    pub aliases: BTreeSet<&'a str>,
    pub summary: Option<&'a str>,
    pub severity: Option<String>,
    pub is_malware: bool,
    pub fixed: Option<&'a str>,
}

/// How a tool gets to the version that mends a flaw.
#[derive(Debug, PartialEq)]
pub enum UpgradeRoute<'a> {
    Upgrade,
    /// The manifest's `versions` holds the tool where it is.
    MovePin,
    /// The tool's own definition rules the fix out.
    WidenRange(&'a str),
    /// The catalog's does.
    AwaitReach(&'a str),
}

pub fn packages(selection: &LockSelection) -> BTreeMap<PackageVersion<'_>, Bringers<'_>> {
    let mut packages = BTreeMap::<_, Bringers<'_>>::new();
    for each in selection.packages() {
        let (name, version) = (&*each.package.name, &*each.package.version);
        let bringers =
            packages.entry(PackageVersion { from: each.from, name, version }).or_default();
        *bringers.entry(each.tool).or_default() |= each.is_root;
    }
    packages
}

/// What `advisories` say of `package`, malware first.
pub fn vulnerabilities<'a>(
    package: PackageVersion<'_>,
    advisories: impl Iterator<Item = &'a Advisory>,
) -> Vec<Vulnerability<'a>> {
    let standing = Vec::from_iter(advisories.filter(|it| it.withdrawn.is_none()));
    let mut found = Vec::new();
    for mut group in alias_groups(&standing) {
        group.sort_by_key(|&it| (!it.id.starts_with("MAL-"), &it.id));
        let id = group[0].id.as_str();
        let summary = group.iter().find_map(|&it| it.summary());
        found.push(Vulnerability {
            id,
            aliases: group.iter().flat_map(|&it| it.names()).filter(|&name| name != id).collect(),
            summary: summary.or_else(|| group.iter().find_map(|&it| it.first_line())),
            severity: group.iter().find_map(|it| it.severity()).map(str::to_lowercase),
            is_malware: group.iter().any(|it| it.is_malware()),
            fixed: first_fix(&group, package),
        });
    }
    found.sort_by_key(|it| (!it.is_malware, it.id));
    found
}

/// Records are of one flaw if they share a name, directly or through others. No group is empty.
fn alias_groups<'a>(advisories: &[&'a Advisory]) -> Vec<Vec<&'a Advisory>> {
    let mut named = BTreeMap::<&str, Vec<&Advisory>>::new();
    for &advisory in advisories {
        advisory.names().for_each(|name| named.entry(name).or_default().push(advisory));
    }
    let mut groups = Vec::new();
    for advisory in advisories {
        let mut group = BTreeMap::new();
        let mut names = vec![advisory.id.as_str()];
        while let Some(name) = names.pop() {
            for member in named.remove(name).into_iter().flatten() {
                if group.insert(&member.id, member).is_none() {
                    names.extend(member.names());
                }
            }
        }
        groups.extend((!group.is_empty()).then(|| group.into_values().collect()));
    }
    groups
}

/// `is_root` says that `fixed` is a version of the tool itself.
pub fn upgrade_route<'a>(tool: &'a SelectedTool, is_root: bool, fixed: &str) -> UpgradeRoute<'a> {
    let wanted = &tool.wanted;
    match wanted.tool.range_excluding(fixed) {
        _ if !is_root => UpgradeRoute::Upgrade,
        Some(range) if wanted.custom => UpgradeRoute::WidenRange(range),
        Some(range) => UpgradeRoute::AwaitReach(range),
        None if wanted.pin.is_some() => UpgradeRoute::MovePin,
        None => UpgradeRoute::Upgrade,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::catalog::tool::Ecosystem;

    #[test]
    fn records_that_share_a_name_are_one_flaw_and_a_withdrawn_one_joins_nothing() {
        let advisories: Vec<Advisory> = serde_json::from_value(json!([
            {"id": "PYSEC-1", "aliases": ["CVE-1"]},
            {"id": "GHSA-b", "aliases": ["CVE-2"]},
            {"id": "PYSEC-2", "aliases": ["CVE-1", "CVE-2"]},
            {"id": "GHSA-c"},
            {"id": "GHSA-old", "aliases": ["GHSA-b", "GHSA-c"], "withdrawn": "2025-01-01T00:00:00Z"},
            {"id": "GHSA-a"},
            {"id": "MAL-1", "aliases": ["GHSA-a"]},
        ]))
        .unwrap();
        let package = PackageVersion { from: Ecosystem::Pypi, name: "a", version: "1" };
        let found = vulnerabilities(package, advisories.iter());
        let names = found.iter().map(|it| (it.id, Vec::from_iter(it.aliases.iter().copied())));
        assert_eq!(
            Vec::from_iter(names),
            [
                ("MAL-1", vec!["GHSA-a"]),
                ("GHSA-b", vec!["CVE-1", "CVE-2", "PYSEC-1", "PYSEC-2"]),
                ("GHSA-c", vec![]),
            ]
        );
    }
}
