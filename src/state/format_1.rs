//! All that the first release could read of a generation and a custom channel. It never changes.
//!
//! Whatever fits these types means the same to that release, and serialises as it did there. A key
//! or a value that is newer does not fit, so nobody has to remember to mark it as new.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Whether the first release would read this text of a generation's file rightly.
pub fn fits_generation(json: &[u8]) -> bool {
    serde_json::from_slice::<GenerationV1>(json).is_ok_and(
        |GenerationV1 { channels, tools, .. }| {
            // To that release, each tool with launchers is some channel's.
            let listed = BTreeSet::from_iter(channels.values().flat_map(|it| &it.backend.tools));
            tools.iter().all(|(name, installed)| !installed.exposed || listed.contains(name))
        },
    )
}

/// A custom channel with its keys in order and its defaults filled in, if it has nothing newer.
pub fn normal_channel(written: &Value) -> Option<impl Serialize> {
    ChannelV1::deserialize(written).ok()
}

type Map<T> = IndexMap<String, T>;
type Words = Vec<String>;
type Text = Option<String>;

/// Declares structs whose keys may all be absent. `= "omit"` leaves a key out while it is empty.
macro_rules! records {
    ($case:literal $($name:ident { $($key:ident: $type:ty $(= $omit:literal)?),* $(,)? })*) => {$(
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = $case)]
        struct $name {
            $($(#[serde(skip_serializing_if = $omit)])? $key: $type,)*
        }
    )*};
}

fn omit<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

records! {
    "snake_case"
    GenerationV1 {
        version: u32, profile: String, scope: String, config_dir: String, bin: String,
        channels: Map<SelectedV1>, tools: Map<InstalledV1>, secrets: Map<SecretV1>,
        wiring: WiringV1, inputs: InputsV1,
    }
    SelectedV1 {
        summary: String, backend_name: String, chosen: bool, custom: bool, backend: BackendV1,
    }
    InstalledV1 {
        tool: ToolV1, version: String, exposed: bool, prefix: String, interpreter: Text,
        commands: Map<String>,
    }
    WiringV1 {
        hosts: Words, name: String, skill: Map<String>, skill_places: Vec<Words>,
        servers: Vec<(Words, ServerV1)>,
    }
    ServerV1 { slot: SlotV1, value: Value, blank: Value, pinned_env: Words }
    SlotV1 { format: Option<SyntaxV1>, parents: Words, name: String }
    InputsV1 { manifest: String, lock: String, build: String, needs_choice: bool }
}

records! {
    "kebab-case"
    ChannelV1 {
        summary: String, aliases: Words, default: BTreeMap<String, String>,
        backends: Map<BackendV1>, tools: Map<ToolV1>, secrets: Map<SecretV1>,
    }
    BackendV1 {
        summary: String, desktop: bool, tools: Words, secrets: Map<NeedV1>,
        manual: Option<ManualV1> = "omit", operations: Map<OperationV1>,
        check: Option<CheckV1> = "omit", causes: IndexMap<CauseV1, String> = "omit",
        caveats: Words = "omit", verified: Text = "omit",
    }
    ManualV1 { summary: String, command: String }
    CheckV1 { operation: String, arguments: Map<String> }

    OperationV1 {
        summary: String, parameters: Map<ParameterV1> = "omit", run: Vec<TemplateV1> = "omit",
        http: Option<HttpV1> = "omit", transcribe: Option<TranscriptionV1> = "omit",
        reply: ReplyV1 = "omit", timeout: Option<u32> = "omit",
    }
    ParameterV1 {
        summary: String, r#type: Option<ParameterKindV1>, default: Text = "omit",
        optional: bool = "omit", example: Text = "omit", choices: Words = "omit",
        max: Option<u64> = "omit", pattern: Text = "omit", rewrite: Text = "omit",
    }
    HttpV1 {
        url: TemplateV1, query: Map<QueryV1> = "omit", headers: Map<TemplateV1> = "omit",
        paging: Option<PagingV1> = "omit",
    }
    PagingV1 {
        page: String, next: Option<PathV1> = "omit", first: Option<u32> = "omit", size: Text = "omit",
        max_size: u32,
    }
    TranscriptionV1 {
        url: TemplateV1, link: Text = "omit", ffmpeg: String, endpoint: String, secret: String,
        form: Map<TemplateV1> = "omit",
    }
    ReplyV1 {
        format: FormatV1, fails_on: Text = "omit", error: Option<PathV1> = "omit", at: Option<PathV1> = "omit",
        fields: Map<FieldV1> = "omit", replies: Option<PathV1> = "omit", limit: Text = "omit",
    }

    ToolV1 {
        summary: String, from: Option<EcosystemV1>, package: String, range: Text = "omit",
        extras: Words = "omit", build: Words = "omit", commands: Words, probe: Words,
        launch: LaunchV1,
    }
    LaunchV1 {
        env: Map<String> = "omit", unset: Words = "omit", arguments: Vec<ArgumentsV1> = "omit",
        files: Map<FileV1> = "omit", private_home: bool, hide: Words = "omit", proxy: ProxyV1,
    }
    ArgumentsV1 { add: Words, r#if: Text = "omit" }
    ProxyV1 { http_only: bool, gap: Text = "omit" }

    SecretV1 {
        summary: String, cookies: Option<CookiesV1> = "omit", own_login: Option<LoginV1> = "omit",
    }
    CookiesV1 { domains: Words, required: Words, optional: Words }
    LoginV1 { command: String, variables: Words, files: Words, contains: String }
}

macro_rules! choices {
    ($($(#[$derive:meta])? $name:ident $variants:tt)*) => {$(
        #[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
        $(#[$derive])?
        #[serde(rename_all = "kebab-case")]
        enum $name $variants
    )*};
}

choices! {
    CauseV1 { Login, Blocked, RateLimited, NotFound, Network, Setup }
    EcosystemV1 { Conda, Pypi, Npm }
    FileV1 { Text(String), Template(String), Json(Value), Netscape(String) }
    #[derive(Default)]
    FormatV1 { #[default] Text, Page, Json, JsonLines, Feed, Subtitles }
    NeedV1 { Required, Optional }
    ParameterKindV1 { Text, Url, Integer }
    SyntaxV1 { Json, Jsonc, Json5, Toml }
}

/// An operation's text, in which no `{name:filter}` has a newer filter.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct TemplateV1(String);

impl TryFrom<String> for TemplateV1 {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        static FILTER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{[\w.*|$@-]+:([a-z-]+)\}").expect("it is valid"));
        let is_known = |filter: &str| ["json", "secret", "html", "time", "keys"].contains(&filter);
        let fits = FILTER.captures_iter(&text).all(|slot| is_known(&slot[1]));
        if fits { Ok(Self(text)) } else { Err("a newer filter") }
    }
}

/// The same for a query, which held no secret.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct QueryV1(String);

impl TryFrom<String> for QueryV1 {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.contains(":secret}") {
            return Err("a secret in a query");
        }
        TemplateV1::try_from(text).map(|template| Self(template.0))
    }
}

/// The same for a field of a reply, which may be one slot without its braces.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct FieldV1(String);

impl TryFrom<String> for FieldV1 {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        static SLOT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{([\w.*|$@^~-]+)(:\w+)?\}").expect("it is valid"));
        let braced = format!("{{{text}}}");
        for slot in SLOT.captures_iter(&braced) {
            PathV1::try_from(slot[1].to_owned())?;
        }
        TemplateV1::try_from(braced).map(|_| Self(text))
    }
}

/// A path with none of the later steps (`.`, `**`, `-1`, `1~2`, `^name`) and filters.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct PathV1(String);

impl TryFrom<String> for PathV1 {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        static NEWER: LazyLock<Regex> = LazyLock::new(|| {
            let step = r"(^|[.|])(\*\*|-1|[0-9]+~[0-9]*)($|[.|:])";
            let start = r"(^|\|)(\^|\.($|[|:]))";
            let filter =
                ":(html|time|date|keys|lines|join|count|all|rows|words|json|encode|decode)$";
            Regex::new(&[step, start, filter].join("|")).expect("it is valid")
        });
        if NEWER.is_match(&text) { Err("a newer path") } else { Ok(Self(text)) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_newer_key_value_or_filter_does_not_fit() {
        let fits = |operation: Value| {
            let backend = json!({"operations": {"read": operation}});
            let channel = normal_channel(&json!({"backends": {"api": backend}})).is_some();
            let generation = json!({"channels": {"wiki": {"backend": backend}}}).to_string();
            assert_eq!(fits_generation(generation.as_bytes()), channel);
            channel
        };
        assert!(fits(json!({"run": ["a", r#"{"b":true,"c":{c:json}}"#]})));
        assert!(fits(json!({"reply": {"format": "json", "fields": {"a": "b:html"}}})));
        for newer in [
            json!({"steps": []}),
            json!({"http": {"url": ["https://a.test"]}}),
            json!({"http": {"url": "https://a.test/{a:path}"}}),
            json!({"http": {"query": {"key": "{key:secret}"}}}),
            json!({"reply": {"at": "a:rows"}}),
            json!({"reply": {"at": "a.**.b"}}),
            json!({"reply": {"error": "a.-1"}}),
            json!({"reply": {"fields": {"a": "b:lines"}}}),
            json!({"reply": {"fields": {"a": "/{^b}"}}}),
            json!({"reply": {"fields": {"a": "b.1~:keys"}}}),
            json!({"reply": {"fields": {"a": "."}}}),
            json!({"reply": {"fields": {"a": {"at": "b"}}}}),
            json!({"http": {"url": "https://a.test", "method": "POST"}}),
            json!({"http": {"url": "https://{host:setting}/"}}),
            json!({"reply": {"format": "html"}}),
            json!({"reply": {"fields": {"a": "b:markdown"}}}),
            json!({"reply": {"fields": {"a": "by {b:markdown}"}}}),
        ] {
            assert!(!fits(newer.clone()), "{newer}");
        }
        assert!(!fits_generation(br#"{"channels": {"web": {"fallbacks": []}}}"#));
    }

    #[test]
    fn a_generation_with_anything_of_a_team_or_the_sandbox_does_not_fit() {
        let fits = |generation: &Value| fits_generation(generation.to_string().as_bytes());
        let tools = json!({"gh": {"exposed": true}, "python": {"exposed": false}});
        assert!(fits(&json!({"tools": tools, "channels": {"a": {"backend": {"tools": ["gh"]}}}})));
        for newer in [
            json!({"tools": tools}),
            json!({"tools": {"gh": {"tool": {"access": {"enforced": true}}}}}),
            json!({"servers": {"notes": {}}}),
            json!({"inputs": {"packs": []}}),
            json!({"secrets": {"a": {"cookies": {"login": "https://a.test"}}}}),
            json!({"wiring": {"servers": [[[], {"pins_reach": true}]]}}),
        ] {
            assert!(!fits(&newer), "{newer}");
        }
    }
}
