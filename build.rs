//! Joins the YAML files of `catalog/` into one JSON document, and names this build.
//!
//! JSON is embedded because it parses ten times faster than YAML, and `check` and `plan` read the
//! catalog on every run. The build's name tells a generation which reach made it.

#![expect(
    clippy::disallowed_methods,
    reason = "cargo speaks to a build script through the environment"
)]

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Map, Value, json};
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut catalog = Map::new();
    for file in files("catalog")? {
        merge(&mut catalog, &file).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(out.join("deferred.jsonl"), take_deferred(&mut catalog)?)?;
    fs::write(out.join("catalog.json"), Value::Object(catalog).to_string())?;

    let mut hasher = DefaultHasher::new();
    for input in ["catalog", "src", "build.rs", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
        for file in files(input)? {
            hasher.write(&fs::read(file)?);
        }
    }
    for setting in ["TARGET", "PROFILE"] {
        hasher.write(env::var(setting)?.as_bytes());
    }
    println!("cargo::rustc-env=REACH_BUILD={:016x}", hasher.finish());

    // Windows gives the main thread 1 or 2 MiB of stack, where the other systems give 8.
    match env::var("TARGET")?.split_once("-windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20),
        Some(_) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{}", 8 << 20),
        None => {}
    }
    Ok(())
}

fn files(root: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Takes out what reach parses only when it is used: for each channel, a line with its links, and
/// one with each backend's operations.
fn take_deferred(catalog: &mut Map<String, Value>) -> Result<String> {
    fn entries(map: &mut Value) -> Result<impl Iterator<Item = &mut Map<String, Value>>> {
        let map = map.as_object_mut().ok_or("`channels` and `backends` must be maps")?;
        Ok(map.values_mut().filter_map(Value::as_object_mut))
    }
    let mut lines = String::new();
    for channel in entries(&mut catalog["channels"])? {
        lines += &format!("{}\n", channel.shift_remove("links").unwrap_or(json!([])));
        for backend in entries(channel.get_mut("backends").ok_or("a channel needs `backends`")?)? {
            lines += &format!("{}\n", backend.shift_remove("operations").unwrap_or(json!({})));
        }
    }
    Ok(lines)
}

/// Adds each entry of each section of `file` to the same section of `catalog`.
fn merge(catalog: &mut Map<String, Value>, file: &Path) -> Result<()> {
    let mut yaml: serde_yaml::Value = serde_yaml::from_str(&fs::read_to_string(file)?)?;
    yaml.apply_merge()?;
    let sections: Map<String, Value> = serde_yaml::from_value(yaml)?;
    for (section, entries) in sections {
        let known = catalog.entry(&section).or_insert_with(|| Map::new().into());
        let (Value::Object(known), Value::Object(entries)) = (known, entries) else {
            return Err(format!("`{section}` must be a map").into());
        };
        for (name, entry) in entries {
            if known.insert(name.clone(), entry).is_some() {
                return Err(format!("`{section}.{name}` is defined twice").into());
            }
        }
    }
    Ok(())
}
