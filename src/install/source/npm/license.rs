//! The licence that an installed npm package declares.

use std::path::Path;

use serde_json::Value;

use crate::model::text;

pub fn license(package: &str, prefix: &Path) -> Option<String> {
    let bytes =
        std::fs::read(prefix.join("node_modules").join(package).join("package.json")).ok()?;
    let manifest: Value = serde_json::from_str(&text::decode(&bytes)?).ok()?;
    // Old packages write `{"type": "MIT", "url": …}`, or a list of those to choose from.
    let listed = manifest["licenses"].as_array().into_iter().flatten();
    let entries = [&manifest["license"]].into_iter().chain(listed);
    let names = Vec::from_iter(entries.filter_map(|it| it.as_str().or(it["type"].as_str())));
    (!names.is_empty()).then(|| names.join(" OR "))
}
