//! Validates a document against the schema, and puts each error into words.
//!
//! This knows JSON Schema and no key of the manifest, so it explains `custom` entries whatever the
//! catalog's types come to hold.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexSet;
use jsonschema::error::ValidationErrorKind as Broken;
use jsonschema::{ValidationError, Validator};
use serde_json::{Map, Value, json};

use super::mistakes::FileMistakes;
use super::{keys, schema};
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::names::nearest;
use crate::model::pointer::{child, dotted, parent, segments};
use crate::model::wording::{kind_of, quoted, series};

/// Adds what the schema rejects, where `mistakes` has not explained it already.
pub fn check(mistakes: &mut FileMistakes<'_>) {
    let value = &mistakes.document.value;
    check_with(mistakes, &compile(&schema_for(&schema::for_keys_of(value), value)));
}

/// The same for one file of a pack.
pub fn check_pack_file(mistakes: &mut FileMistakes<'_>) {
    static VALIDATOR: LazyLock<Validator> = LazyLock::new(|| {
        let mut schema = json!({"allOf": [{"$ref": "#/definitions/PackFile"}]});
        let mut definitions = Map::new();
        add_definitions(schema::manifest(), &schema, &mut definitions);
        schema["definitions"] = definitions.into();
        compile(&schema)
    });
    check_with(mistakes, &VALIDATOR);
}

fn compile(schema: &Value) -> Validator {
    jsonschema::draft7::new(schema).expect("the schema is valid")
}

fn check_with(mistakes: &mut FileMistakes<'_>, validator: &Validator) {
    let value = &mistakes.document.value;
    if !mistakes.is_full() && !validator.is_valid(value) {
        explain_all(mistakes, &validator.iter_errors(value).collect::<Vec<_>>());
    }
}

/// `whole` without the parts for keys that `value` lacks. Compiling is most of the time of a
/// `check`, and `custom` is most of the schema. `allOf` is for editors: the rules check backends.
fn schema_for<'a>(whole: &'a Value, value: &Value) -> Value {
    let entries = |part: &'a Value| part.as_object().into_iter().flatten();
    let mut part: Map<_, _> = entries(whole)
        .filter(|(keyword, _)| !matches!(keyword.as_str(), "properties" | "definitions" | "allOf"))
        .map(|(keyword, rule)| (keyword.clone(), rule.clone()))
        .collect();
    let written = entries(&whole["properties"]).filter(|(key, _)| value.get(key).is_some());
    let properties: Value = written.map(|(key, rule)| (key.clone(), rule.clone())).collect();
    let mut definitions = Map::new();
    add_definitions(whole, &properties, &mut definitions);
    part.insert("properties".into(), properties);
    part.insert("definitions".into(), definitions.into());
    part.into()
}

/// Adds each definition of `whole` that `rule` refers to, and those that they refer to.
fn add_definitions(whole: &Value, rule: &Value, definitions: &mut Map<String, Value>) {
    let target = rule["$ref"].as_str().and_then(|target| target.strip_prefix("#/definitions/"));
    if let Some(name) = target.filter(|&name| !definitions.contains_key(name)) {
        let definition = &whole["definitions"][name];
        definitions.insert(name.to_owned(), definition.clone());
        add_definitions(whole, definition, definitions);
    }
    let members = rule.as_object().into_iter().flat_map(Map::values);
    for inner in members.chain(rule.as_array().into_iter().flatten()) {
        add_definitions(whole, inner, definitions);
    }
}

fn explain_all(mistakes: &mut FileMistakes<'_>, errors: &[ValidationError<'_>]) {
    // A wrong kind accounts for the value's other errors, and a misspelt key for a missing one.
    let rank = |error: &&ValidationError<'_>| match error.kind() {
        Broken::Type { .. } | Broken::AdditionalProperties { .. } => 0,
        _ => 1,
    };
    let mut errors: Vec<_> = errors.iter().collect();
    errors.sort_by_key(rank);
    for error in errors {
        if !mistakes.is_full() {
            explain(mistakes, error);
        }
    }
}

fn explain(mistakes: &mut FileMistakes<'_>, error: &ValidationError<'_>) {
    let (pointer, rule) = (error.instance_path().as_str(), rule_of(error));
    match error.kind() {
        Broken::AdditionalProperties { unexpected } => {
            unexpected.iter().for_each(|key| keys::unknown(mistakes, pointer, key, rule));
        }
        Broken::PropertyNames { error } => {
            keys::unknown(
                mistakes,
                pointer,
                error.instance().as_str().expect("a key is text"),
                rule,
            );
        }
        Broken::Required { property } => {
            keys::missing(mistakes, pointer, property.as_str().expect("a key is text"), rule);
        }
        _ if mistakes.covers(pointer) => {}
        Broken::UniqueItems => repeated_items(mistakes, pointer, error.instance()),
        Broken::AnyOf { context } | Broken::OneOfNotValid { context } => {
            match likeliest(context, pointer) {
                Some(errors) => explain_all(mistakes, errors),
                None => wrong_value(mistakes, error, &context.iter().flatten().collect::<Vec<_>>()),
            }
        }
        _ => wrong_value(mistakes, error, &[error]),
    }
}

/// The part of the schema that holds the keyword that `error` broke.
fn rule_of(error: &ValidationError<'_>) -> &'static Value {
    schema::manifest().pointer(parent(error.schema_path().as_str())).unwrap_or(&Value::Null)
}

/// Of the forms that a value may take, the errors of the one that its writer most likely meant.
fn likeliest<'a, 'e>(
    forms: &'a [Vec<ValidationError<'e>>],
    pointer: &str,
) -> Option<&'a [ValidationError<'e>]> {
    let is_other_form = |error: &ValidationError<'_>| {
        let is_outright = matches!(error.kind(), Broken::Type { .. } | Broken::Constant { .. });
        is_outright && error.instance_path().as_str() == pointer
    };
    let weight = |error: &ValidationError<'_>| match error.kind() {
        _ if error.instance_path().as_str() != pointer => 0,
        Broken::AdditionalProperties { unexpected } => unexpected.len(),
        _ => 1,
    };
    let fitting = forms.iter().filter(|errors| !errors.iter().any(is_other_form));
    fitting
        .min_by_key(|errors| (errors.iter().map(weight).sum::<usize>(), errors.len()))
        .map(|errors| &**errors)
}

fn repeated_items(mistakes: &mut FileMistakes<'_>, pointer: &str, list: &Value) {
    let mut seen = HashMap::new();
    for (index, item) in list.as_array().into_iter().flatten().enumerate() {
        let first = *seen.entry(item).or_insert(index);
        if first != index
            && !mistakes.is_full()
            && let Some(item) = item.as_str()
        {
            let [first, again] =
                [first, index].map(|at| mistakes.document.place(&child(pointer, at)).value());
            let message = format!("{} is listed twice", quoted(item));
            let diagnostic =
                Diagnostic::new(&codes::MANIFEST_DUPLICATE, message, "delete one of them");
            mistakes.add(diagnostic.label(first, "first here").label(again, "again here"));
        }
    }
}

/// Explains a value that fits none of the rules that `errors` come from.
fn wrong_value(
    mistakes: &mut FileMistakes<'_>,
    error: &ValidationError<'_>,
    errors: &[&ValidationError<'_>],
) {
    let (pointer, value) = (error.instance_path().as_str(), &**error.instance());
    let subject = subject(mistakes, pointer);
    let rules = || errors.iter().map(|error| rule_of(error));
    let choices = rules()
        .flat_map(|rule| rule["enum"].as_array().into_iter().flatten().chain([&rule["const"]]));
    let choices: IndexSet<_> = choices.filter_map(Value::as_str).collect();
    let advice = rules().find_map(|rule| rule["patternErrorMessage"].as_str());
    let kinds = kinds(rules());
    let all = series(&choices, "or");
    let is_wrong_kind = matches!(
        error.kind(),
        Broken::Type { .. } | Broken::AnyOf { .. } | Broken::OneOfNotValid { .. }
    );

    if !choices.is_empty()
        && let Some(text) = value.as_str()
    {
        let help = match nearest(text, choices) {
            Some(meant) => format!("did you mean `{meant}`? The choices are {all}"),
            None => format!("write {all}"),
        };
        let message = format!("{subject} can't be {}", quoted(text));
        mistakes.on_value(pointer, "not one of the choices", invalid(message, help));
    } else if let Some(bound) = bound(error.kind()) {
        let help = described(pointer, rule_of(error));
        mistakes.on_value(
            pointer,
            "out of bounds",
            invalid(format!("{subject} must {bound}"), help),
        );
    } else if is_wrong_kind && !kinds.is_empty() {
        let help = match advice {
            Some(advice) => advice.to_owned(),
            None if !choices.is_empty() => format!("write {all}"),
            None => conversion(value, mistakes.document.written(pointer), &kinds),
        };
        let message = format!("{subject} must be {}", kinds.join(" or "));
        mistakes.on_value(pointer, format!("this is {}", kind_of(value)), invalid(message, help));
    } else {
        let help = advice.map_or_else(|| described(pointer, rule_of(error)), str::to_owned);
        let message = format!("{subject} is not in a form that reach takes");
        mistakes.on_value(pointer, "this value", invalid(message, help));
    }
}

/// A value as a message names it: "`mcp`", or "an item of `platforms`".
fn subject(mistakes: &FileMistakes<'_>, pointer: &str) -> String {
    let parent = parent(pointer);
    let last = |pointer| quoted(&segments(pointer).last().unwrap_or_default());
    match mistakes.document.value.pointer(parent) {
        Some(Value::Array(_)) => format!("an item of {}", last(parent)),
        _ => last(pointer),
    }
}

const TEXT: &str = "text";
const LIST: &str = "a list";
const MAP: &str = "a map";
const SWITCH: &str = "`true` or `false`";

/// The kinds of value that `rules` allow between them.
fn kinds(rules: impl Iterator<Item = &'static Value>) -> Vec<&'static str> {
    let types =
        rules.flat_map(|rule| rule["type"].as_array().into_iter().flatten().chain([&rule["type"]]));
    let mut kinds: Vec<_> = types
        .filter_map(|name| match name.as_str()? {
            "string" => Some(TEXT),
            "array" => Some(LIST),
            "object" => Some(MAP),
            "boolean" => Some(SWITCH),
            "integer" => Some("a whole number"),
            "number" => Some("a number"),
            _ => None,
        })
        .collect();
    kinds.dedup();
    kinds
}

/// How to write `value` as one of `kinds`.
fn conversion(value: &Value, written: &str, kinds: &[&str]) -> String {
    let in_quotes = quoted(&format!("\"{written}\""));
    match value {
        Value::Null => "give it a value, or delete it".into(),
        Value::Number(_) | Value::Bool(_) if kinds.contains(&TEXT) => {
            format!("put it in quotes: {in_quotes}")
        }
        Value::Object(_) if kinds.contains(&TEXT) && written.starts_with('{') => {
            format!("text that starts with `{{` needs quotes: {in_quotes}")
        }
        Value::String(text) if kinds.contains(&LIST) => {
            // Lines that start with a dash and no space were meant as the items of a list.
            let dash = if written.starts_with('-') && written.contains('\n') { "-" } else { "" };
            let words = text.split([',', ' ', '\n']).map(|word| word.trim_start_matches(dash));
            let items: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            format!("write it in brackets: {}", quoted(&format!("[{}]", items.join(", "))))
        }
        _ if kinds.contains(&LIST) => {
            "write it as `[one, two]`, or each item on a line after `- `".into()
        }
        _ if kinds.contains(&MAP) => "write `key: value` on each indented line under it".into(),
        _ if kinds.contains(&TEXT) => {
            "write one value, and quote it if it holds `: ` or brackets".into()
        }
        _ if kinds.contains(&SWITCH) => format!("write {SWITCH}, without quotes"),
        _ => format!("write {}", kinds.join(" or ")),
    }
}

fn bound(broken: &Broken) -> Option<String> {
    Some(match broken {
        Broken::MinItems { limit: 1 }
        | Broken::MinProperties { limit: 1 }
        | Broken::MinLength { limit: 1 } => "not be empty".into(),
        Broken::MinItems { limit } | Broken::MinProperties { limit } => {
            format!("have at least {limit} entries")
        }
        Broken::MaxItems { limit } | Broken::MaxProperties { limit } => {
            format!("have at most {limit} entries")
        }
        Broken::MinLength { limit } => format!("have at least {limit} characters"),
        Broken::MaxLength { limit } => format!("have at most {limit} characters"),
        Broken::Minimum { limit } => format!("be at least {limit}"),
        Broken::Maximum { limit } => format!("be at most {limit}"),
        _ => return None,
    })
}

/// What the schema says of a value, as the next step.
fn described(pointer: &str, rule: &Value) -> String {
    let change = format!("change {}", quoted(&dotted(pointer)));
    match (rule["description"].as_str(), rule["pattern"].as_str()) {
        (Some(description), _) => format!("{change}. {description}"),
        (None, Some(pattern)) => format!("{change} to fit `{pattern}`"),
        (None, None) => format!("{change}; `reach schema` describes it"),
    }
}

fn invalid(message: String, help: String) -> Diagnostic {
    Diagnostic::new(&codes::MANIFEST_INVALID, message, help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_leads_to_a_definition_that_is_skipped_for_it() {
        for key in schema::manifest()["properties"].as_object().unwrap().keys() {
            let value = json!({key: null});
            let part = schema_for(&schema::for_keys_of(&value), &value);
            assert_eq!(part, schema_for(schema::manifest(), &value), "{key}");
        }
    }
}
