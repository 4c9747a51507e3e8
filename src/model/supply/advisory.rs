//! A record of the OSV format, and which later version it no longer applies to.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use crate::model::catalog::tool::Ecosystem;
use crate::model::lock::canonical_pypi_name;

/// One version of a package, whichever of its archives is locked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackageVersion<'a> {
    pub from: Ecosystem,
    pub name: &'a str,
    pub version: &'a str,
}

#[derive(Debug, Deserialize)]
pub struct Advisory {
    pub id: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub withdrawn: Option<String>,
    summary: Option<String>,
    details: Option<String>,
    #[serde(default)]
    affected: Vec<Affected>,
    #[serde(default)]
    database_specific: Value,
}

#[derive(Debug, Deserialize)]
struct Affected {
    package: Option<AffectedPackage>,
    #[serde(default)]
    ranges: Vec<AffectedRange>,
    #[serde(default)]
    versions: Vec<String>,
}

#[derive(Debug, Deserialize)]
struct AffectedPackage {
    ecosystem: String,
    name: String,
}

#[derive(Debug, Deserialize)]
struct AffectedRange {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    events: Vec<RangeEvent>,
}

/// One of its fields is set.
#[derive(Debug, Deserialize)]
struct RangeEvent {
    introduced: Option<String>,
    fixed: Option<String>,
    last_affected: Option<String>,
}

/// At one version, an end that excludes it comes before a start, and one that includes it after.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum RangeBound {
    Fixed,
    Introduced,
    LastAffected,
}

/// OSV's name for an ecosystem. Of conda it knows nothing, and would answer as for a clean package.
pub fn osv_ecosystem(from: Ecosystem) -> Option<&'static str> {
    match from {
        Ecosystem::Conda => None,
        Ecosystem::Pypi => Some("PyPI"),
        Ecosystem::Npm => Some("npm"),
    }
}

impl Advisory {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.id].into_iter().chain(&self.aliases).map(String::as_str)
    }

    pub fn is_malware(&self) -> bool {
        // GitHub files malware under "embedded malicious code".
        let weaknesses = self.database_specific["cwe_ids"].as_array();
        self.names().any(|name| name.starts_with("MAL-"))
            || weaknesses.is_some_and(|ids| ids.iter().any(|id| id == "CWE-506"))
    }

    pub fn summary(&self) -> Option<&str> {
        self.summary.as_deref().filter(|text| !text.is_empty())
    }

    /// For the records that have no summary, as PyPI's own mostly don't.
    pub fn first_line(&self) -> Option<&str> {
        self.details.as_deref()?.trim().lines().next()
    }

    /// GitHub's word for it, such as `HIGH`.
    pub fn severity(&self) -> Option<&str> {
        self.database_specific["severity"].as_str()
    }

    /// A record may list other packages too, with other fixes.
    fn entries_for(&self, wanted: PackageVersion<'_>) -> Vec<&Affected> {
        let is_wanted = |listed: &AffectedPackage| {
            let is_named = match wanted.from {
                Ecosystem::Pypi => canonical_pypi_name(&listed.name) == wanted.name,
                Ecosystem::Conda | Ecosystem::Npm => listed.name == wanted.name,
            };
            is_named && Some(&*listed.ecosystem) == osv_ecosystem(wanted.from)
        };
        self.affected.iter().filter(|it| it.package.as_ref().is_some_and(is_wanted)).collect()
    }
}

/// The first fix after `package` that none of `advisories` applies to.
pub fn first_fix<'a>(advisories: &[&'a Advisory], package: PackageVersion<'_>) -> Option<&'a str> {
    let entries = Vec::from_iter(advisories.iter().flat_map(|&it| it.entries_for(package)));
    match package.from {
        Ecosystem::Conda => None,
        Ecosystem::Pypi => fix_after::<pep508_rs::pep440_rs::Version>(&entries, package.version),
        Ecosystem::Npm => fix_after::<nodejs_semver::Version>(&entries, package.version),
    }
}

fn fix_after<'a, V: FromStr + Ord>(entries: &[&'a Affected], locked: &str) -> Option<&'a str> {
    let locked: V = locked.parse().ok()?;
    let ranges = entries.iter().flat_map(|&entry| &entry.ranges);
    // The events of a `GIT` range are commits.
    let ranges = Vec::from_iter(ranges.filter(|range| range.kind != "GIT"));
    let timelines = Vec::from_iter(ranges.iter().map(|range| timeline::<V>(range)));
    let listed = entries.iter().flat_map(|entry| &entry.versions);
    let listed: Vec<V> = listed.filter_map(|version| version.parse().ok()).collect();

    let fixes = ranges.iter().flat_map(|&range| &range.events);
    let fixes = fixes.filter_map(|event| {
        let text = event.fixed.as_deref()?;
        Some((text.parse::<V>().ok()?, text))
    });
    let is_clean = |version: &V| {
        !listed.contains(version) && !timelines.iter().any(|events| includes(events, version))
    };
    fixes.filter(|(fix, _)| *fix > locked && is_clean(fix)).min().map(|(_, text)| text)
}

/// A range's events in order. `None` is before every version.
fn timeline<V: FromStr + Ord>(range: &AffectedRange) -> Vec<(Option<V>, RangeBound)> {
    let read = |event: &RangeEvent| match (&event.introduced, &event.fixed, &event.last_affected) {
        (Some(start), ..) if start == "0" => Some((None, RangeBound::Introduced)),
        (Some(start), ..) => Some((start.parse().ok(), RangeBound::Introduced)),
        (_, Some(end), _) => Some((Some(end.parse().ok()?), RangeBound::Fixed)),
        (.., Some(end)) => Some((Some(end.parse().ok()?), RangeBound::LastAffected)),
        _ => None,
    };
    let mut events: Vec<(Option<V>, RangeBound)> = range.events.iter().filter_map(read).collect();
    events.sort();
    events
}

fn includes<V: Ord>(timeline: &[(Option<V>, RangeBound)], version: &V) -> bool {
    let passed = timeline.partition_point(|(at, bound)| match bound {
        RangeBound::Fixed | RangeBound::Introduced => at.as_ref() <= Some(version),
        RangeBound::LastAffected => at.as_ref() < Some(version),
    });
    matches!(timeline[..passed].last(), Some((_, RangeBound::Introduced)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// `+1` is introduced, `-1` fixed, and `=1` last affected.
    fn advisory(ecosystem: &str, name: &str, kind: &str, events: &str) -> Advisory {
        let event = |word: &str| match word.split_at(1) {
            ("+", version) => json!({"introduced": version}),
            ("-", version) => json!({"fixed": version}),
            (_, version) => json!({"last_affected": version}),
        };
        let range = json!({"type": kind, "events": Value::from_iter(events.split(' ').map(event))});
        let affected =
            json!({"package": {"ecosystem": ecosystem, "name": name}, "ranges": [range]});
        serde_json::from_value(json!({"id": "X-1", "affected": [affected]})).unwrap()
    }

    #[test]
    fn the_fix_is_the_first_later_version_that_no_record_applies_to() {
        let pypi = |events| advisory("PyPI", "A_b", "ECOSYSTEM", events);
        for (locked, advisories, expected) in [
            ("1.2", vec![pypi("+0 -1.10")], Some("1.10")),
            ("1.2", vec![pypi("+2 -2.1 +0 -1.10")], Some("1.10")),
            ("2.0", vec![pypi("+0 -1.10 +2 -2.1")], Some("2.1")),
            ("2.0rc1", vec![pypi("+0 -2.0")], Some("2.0")),
            ("2.0", vec![pypi("+0 -1.10 +2")], None),
            ("1.2", vec![pypi("+0 =1.4")], None),
            ("1.2", vec![pypi("+0 -1.3 +1.3 -1.5")], Some("1.5")),
            ("1.2", vec![pypi("+0 -1.3"), pypi("+0 -1.5")], Some("1.5")),
            ("1.2", vec![pypi("+0 -1.3"), pypi("+0 =1.2")], Some("1.3")),
            ("1.2", vec![pypi("+0 -1.3"), pypi("+0 =1.3")], None),
            ("1.2", vec![advisory("PyPI", "a-b", "GIT", "+0 -1234567")], None),
            ("1.2", vec![advisory("PyPI", "other", "ECOSYSTEM", "+0 -9")], None),
            ("1.2", vec![advisory("npm", "a-b", "SEMVER", "+0 -9.0.0")], None),
        ] {
            let package = PackageVersion { from: Ecosystem::Pypi, name: "a-b", version: locked };
            let fix = first_fix(&Vec::from_iter(&advisories), package);
            assert_eq!(fix, expected, "{locked} {advisories:?}");
        }
    }

    #[test]
    fn npm_versions_are_ordered_as_npm_orders_them() {
        let record = advisory("npm", "a", "SEMVER", "+0 -1.0.0-beta.10 +1.9.0 -1.10.0");
        for (version, fix) in [("1.0.0-beta.9", "1.0.0-beta.10"), ("1.9.1", "1.10.0")] {
            let package = PackageVersion { from: Ecosystem::Npm, name: "a", version };
            assert_eq!(first_fix(&[&record], package), Some(fix));
        }
    }
}
