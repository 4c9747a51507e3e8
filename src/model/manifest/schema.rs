//! The JSON Schemas of the manifest and the catalog, generated from the types and the catalog's names.
//!
//! The forms are those that yaml-language-server completes and reports best: draft 7, `enum` with a
//! description of each value, and `properties` for the keys of a map.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::schema_names::one_of;
use super::written::{PackFile, WrittenManifest};
use crate::model::catalog::Catalog;
use crate::model::catalog::name_kind::NameKind;

/// The name of the copy that lies beside a manifest.
pub const FILE_NAME: &str = "reach.schema.json";

/// The comment that points an editor at that copy.
pub fn modeline() -> String {
    format!("# yaml-language-server: $schema=./{FILE_NAME}")
}

/// The manifest's schema: what editors read, and what every manifest is validated against.
pub fn manifest() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = without(&[]);
        // For editors alone: in reach, the rules check backends.
        let backends = catalog_backends_only(Catalog::builtin());
        schema["allOf"] = json!([{"if": {"required": ["packs"]}, "else": backends}]);
        schema
    });
    &SCHEMA
}

/// The definitions that take longest to generate, each with the top-level keys that lead to it.
const LARGE: [(&str, &[&str]); 7] = [
    ("Backends", &["backends", "profiles"]),
    ("SettingValues", &["settings", "profiles"]),
    ("Versions", &["versions"]),
    ("Program", &["tools"]),
    ("ServerSpec", &["servers"]),
    ("Channel", &["custom"]),
    ("PackFile", &[]),
];

/// The manifest's schema, as far as it applies to the keys of `value`. Generating the rest would be
/// much of the time of a `check`.
pub fn for_keys_of(value: &Value) -> Value {
    let is_unused = |keys: &[&str]| keys.iter().all(|key| value.get(key).is_none());
    let unused = LARGE.iter().filter(|(_, keys)| is_unused(keys));
    without(&Vec::from_iter(unused.map(|(name, _)| *name)))
}

/// The manifest's schema, with `false` for each of the definitions `skipped`.
fn without(skipped: &[&str]) -> Value {
    let mut generator = generator();
    // A definition that is there already is not generated.
    generator.definitions_mut().extend(skipped.iter().map(|&name| (name.into(), false.into())));
    // Nothing here refers to it: it is for a pack's own files.
    generator.subschema_for::<PackFile>();
    let mut schema = generator.into_root_schema_for::<WrittenManifest>();
    schema.insert("oneOf".into(), json!([{"required": ["profile"]}, {"required": ["profiles"]}]));
    // A schema can't read names out of the file that it checks. So names are held to the catalog
    // unless the file has `custom` or `packs`, and then `reach check` alone can tell a slip from
    // a new name.
    schema
        .insert("if".into(), json!({"anyOf": [{"required": ["custom"]}, {"required": ["packs"]}]}));
    schema.insert("else".into(), catalog_names_only(Catalog::builtin()));
    schema.to_value()
}

/// The manifest's schema as a file.
pub fn text() -> String {
    format!("{:#}\n", manifest())
}

fn generator() -> SchemaGenerator {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(suit_editors));
    settings.into_generator()
}

fn suit_editors(schema: &mut Schema) {
    // Editors would offer these as the only completion.
    let is_blank = |value: &Value| value.is_null() || *value == json!({}) || *value == json!([]);
    if schema.get("default").is_some_and(is_blank) {
        schema.remove("default");
    }
    // A doc comment's lines are broken for the source, not for a tooltip.
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace("\n\n", "\0").replace('\n', " ").replace('\0', "\n\n");
    }
    let variant = |branch: &Value| {
        let description = branch.get("description")?.as_str()?.replace('\n', " ");
        Some((branch.get("const")?.as_str()?.to_owned(), description))
    };
    let branches = schema.get("oneOf").and_then(Value::as_array);
    if let Some(variants) =
        branches.and_then(|all| all.iter().map(variant).collect::<Option<Vec<_>>>())
    {
        schema.remove("oneOf");
        schema.ensure_object().extend(one_of(variants));
    }
}

fn catalog_names_only(catalog: &Catalog) -> Value {
    let channel = json!({"enum": catalog.channels.keys().collect::<Vec<_>>()});
    let tool = json!({"enum": catalog.tools.keys().collect::<Vec<_>>()});
    let (channels, backends) = (json!({"items": channel}), json!({"propertyNames": channel}));
    let versions = json!({"properties": {"versions": {"propertyNames": tool}}});
    json!({"if": {"required": ["tools"]}, "else": versions, "properties": {
        "channels": channels,
        "backends": backends,
        "settings": backends,
        "profiles": {"additionalProperties": {"properties": {"channels": channels, "backends": backends, "settings": backends}}},
    }})
}

/// Only a pack can give a reserved channel other backends.
fn catalog_backends_only(catalog: &Catalog) -> Value {
    let choices = catalog.reserved[&NameKind::Channel].iter().map(|name| {
        let known = json!({"enum": Vec::from_iter(catalog.channels[&**name].backends.keys())});
        (name.clone(), json!({"if": {"type": "array"}, "then": {"items": known}, "else": known}))
    });
    let layer = json!({"properties": {"backends": {"properties": Value::from_iter(choices)}}});
    json!({"allOf": [layer, {"properties": {"profiles": {"additionalProperties": layer}}}]})
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::generated::assert_current;

    #[test]
    fn the_generated_manifest_schema_is_committed() {
        assert_current("schemas/reach.schema.json", &text());
    }

    #[test]
    fn the_generated_catalog_schema_is_committed_and_fits_every_catalog_file() {
        let schema = generator().into_root_schema_for::<Catalog>().to_value();
        let validator = jsonschema::validator_for(&schema).unwrap();
        let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/catalog"));
        for file in files.into_iter().map(Result::unwrap) {
            if file.path().extension().is_some_and(|extension| extension == "yaml") {
                let bytes = std::fs::read(file.path()).unwrap();
                let document =
                    crate::model::manifest::document::YamlDocument::read("catalog", &bytes);
                let value = document.unwrap().value;
                let errors: Vec<_> = validator.iter_errors(&value).collect();
                assert!(errors.is_empty(), "{}: {errors:?}", file.path().display());
            }
        }
        assert_current("schemas/catalog.schema.json", &format!("{schema:#}\n"));
    }
}
