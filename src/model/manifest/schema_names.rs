//! The parts of the manifest's schema that list the catalog's names, for editors to complete.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::model::catalog::Catalog;
use crate::model::catalog::backend_list::BackendList;
use crate::model::catalog::channel::{Backend, Channel};
use crate::model::profile::Profile;

/// As much of the rule for an exact version as editors are told.
pub const VERSION_PATTERN: &str = "^[0-9][0-9A-Za-z.!+_-]*$";
pub const VERSION_RULE: &str = "write one exact version in quotes, such as \"1.2.3\"";

/// Declares each name as a type whose schema is made from the catalog.
macro_rules! parts {
    ($($name:ident => $schema:ident),*) => {$(
        pub enum $name {}

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema(Catalog::builtin())
            }
        }
    )*};
}

parts!(Channels => channels, Backends => backends, SettingValues => settings, Versions => versions, Agents => agents);

/// One of these names, each with what an editor shows beside it.
pub fn one_of(names: impl IntoIterator<Item = (impl ToString, String)>) -> Map<String, Value> {
    let (names, descriptions): (Vec<_>, Vec<_>) =
        names.into_iter().map(|(name, description)| (name.to_string(), description)).unzip();
    let entries = [
        ("type", json!("string")),
        ("enum", json!(names)),
        ("markdownEnumDescriptions", json!(descriptions)),
    ];
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn channels(catalog: &Catalog) -> Schema {
    let describe = |channel: &Channel| {
        noting_desktop(&channel.summary, channel.default_backend(Profile::Server).is_none())
    };
    let known = one_of(catalog.channels.iter().map(|(name, channel)| (name, describe(channel))));
    json_schema!({
        "type": "array",
        "uniqueItems": true,
        "items": {"type": "string", "anyOf": [known, {"type": "string"}]},
    })
}

fn backends(catalog: &Catalog) -> Schema {
    let describe = |backend: &Backend| noting_desktop(&backend.summary, backend.desktop);
    let any_name = json!({"type": "string"});
    let any_names = [any_name.clone(), BackendList::schema_of_several(any_name)];
    let choices = catalog.channels.iter().map(|(name, channel)| {
        let known = one_of(channel.backends.iter().map(|(name, one)| (name, describe(one))));
        let mut forms = vec![json!(known), BackendList::schema_of_several(&known)];
        // A custom channel or a pack's of this name has other backends.
        forms.extend(any_names.clone());
        (name.to_string(), json!({"description": channel.summary, "anyOf": forms}))
    });
    json_schema!({
        "type": ["object", "null"],
        "properties": choices.collect::<Map<_, _>>(),
        "additionalProperties": {"anyOf": any_names},
    })
}

fn settings(catalog: &Catalog) -> Schema {
    let values = |properties: Map<_, _>| json!({"type": "object", "properties": properties, "additionalProperties": {"type": "string"}});
    let declared = catalog.channels.iter().filter(|(_, channel)| !channel.settings.is_empty());
    let channels = declared.map(|(name, channel)| {
        let keys = channel.settings.iter().map(|(key, setting)| {
            (key.to_string(), json!({"type": "string", "description": setting.summary}))
        });
        (name.to_string(), values(keys.collect()))
    });
    json_schema!({
        "type": ["object", "null"],
        "properties": channels.collect::<Map<_, _>>(),
        "additionalProperties": values(Map::new()),
    })
}

fn versions(catalog: &Catalog) -> Schema {
    let tools = catalog.tools.iter().map(|(name, tool)| {
        let description = format!("{} (`{}` from {})", tool.summary, tool.package, tool.from);
        (name.to_string(), json!({"description": description, "type": "string"}))
    });
    // One pattern for all values: `reach check` compiles each pattern that it meets.
    let exact =
        json!({"type": "string", "pattern": VERSION_PATTERN, "patternErrorMessage": VERSION_RULE});
    json_schema!({
        "type": ["object", "null"],
        "properties": tools.collect::<Map<_, _>>(),
        "allOf": [{"additionalProperties": exact}],
    })
}

fn agents(catalog: &Catalog) -> Schema {
    json_schema!({
        "type": ["array", "null"],
        "uniqueItems": true,
        "items": one_of(catalog.hosts.iter().map(|(name, host)| (name, host.summary.clone()))),
    })
}

fn noting_desktop(summary: &str, desktop: bool) -> String {
    format!("{summary}{}", if desktop { " (`local` only: it needs a desktop browser)" } else { "" })
}
