//! The forms that cookies are copied in: JSON, a table, a `curl` command, or a header.
//!
//! Text that is only partly in one of them is refused, since the rest may belong to a value.

use serde_json::{Map, Value};

use super::cookie::{Cookie, CookieError, WRAPPED, is_name};
use super::{curl, header};

const FENCE: &str = "```";

pub fn parse(text: &str) -> Result<Vec<Cookie>, CookieError> {
    let text = unfenced(text.trim())?.trim();
    if text.starts_with(['[', '{']) {
        let value = serde_json::from_str(text)
            .map_err(|error| CookieError::BadJson(error.line(), error.column()))?;
        return json(&value);
    }
    let command = text.strip_prefix("$ ").unwrap_or(text);
    if let Some(arguments) = ["curl ", "curl.exe "].iter().find_map(|it| command.strip_prefix(it)) {
        return curl::parse(arguments);
    }
    let lines =
        text.split(['\n', '\r']).map(str::trim_start).filter(|line| !line.trim().is_empty());
    let lines = Vec::from_iter(lines);
    if lines.iter().any(|line| line.starts_with("$session.Cookies.Add(")) {
        return Err(CookieError::Unclear("is a PowerShell script, which reach does not read"));
    }
    let rows = rows(&lines)?;
    if rows.is_empty() { header::parse(&lines) } else { Ok(rows) }
}

/// The inside of a Markdown code block, as a chat shows one, if there is such a block.
fn unfenced(text: &str) -> Result<&str, CookieError> {
    if !text.lines().any(|line| line.trim_start().starts_with(FENCE)) {
        return Ok(text);
    }
    let [_, inside, _] = Vec::from_iter(text.split(FENCE))[..] else {
        return Err(CookieError::Unclear("has a Markdown fence (```) that is open, or several"));
    };
    let is_language = |word: &str| word.trim().chars().all(char::is_alphanumeric);
    Ok(inside.split_once('\n').filter(|(word, _)| is_language(word)).map_or(inside, |it| it.1))
}

/// The cookies of a table. Headings may stand above it.
fn rows(lines: &[&str]) -> Result<Vec<Cookie>, CookieError> {
    let mut rows = Vec::new();
    for line in lines {
        match netscape_row(line).or_else(|| table_row(line)) {
            Some(row) => rows.push(row),
            None if rows.is_empty() || line.starts_with('#') || line.matches('\t').count() > 2 => {}
            None => return Err(WRAPPED),
        }
    }
    Ok(rows)
}

/// Domain, subdomains, path, secure, expiry, name, value. Editors turn its tabs into spaces.
fn netscape_row(line: &str) -> Option<Cookie> {
    let line = line.strip_prefix("#HttpOnly_").unwrap_or(line);
    let mut rest = Some(line).filter(|line| !line.starts_with('#'))?;
    let mut fields = [""; 6];
    for (place, field) in fields.iter_mut().enumerate() {
        (*field, rest) = match rest.split_once('\t') {
            Some(split) if place < 5 || !split.0.trim().contains(' ') => split,
            _ => rest.trim_start().split_once(' ').unwrap_or((rest, "")),
        };
    }
    let [domain, subdomains, _, secure, _, name] = fields;
    let is_flag = |field: &str| ["true", "false"].contains(&&*field.trim().to_lowercase());
    (is_flag(subdomains) && is_flag(secure)).then(|| Cookie::new(name, rest, Some(domain)))
}

/// Name, value, domain, path and more, as a browser's developer tools list them.
fn table_row(line: &str) -> Option<Cookie> {
    let mut fields = line.split('\t');
    let (name, value, domain, path) =
        (fields.next()?, fields.next()?, fields.next()?, fields.next()?);
    (is_name(name.trim())
        && !name.starts_with('#')
        && domain.contains('.')
        && path.trim().starts_with('/'))
    .then(|| Cookie::new(name, value, Some(domain)))
}

/// A list of cookie objects, a document with a `cookies` member, or a map of names to values.
fn json(value: &Value) -> Result<Vec<Cookie>, CookieError> {
    Ok(match value {
        Value::Array(list) => list.iter().filter_map(Value::as_object).filter_map(object).collect(),
        Value::String(text) => header::pairs(text, None)?,
        Value::Object(map) => {
            // Firefox copies a request's cookies under a heading in the user's language.
            let lone = map.values().next().filter(|inner| map.len() == 1 && inner.is_object());
            if let Some(inner) = member(map, &["cookies", "cookie"]).or(lone) {
                return json(inner);
            }
            let pair = |(name, value): (&String, _)| {
                Some(Cookie::new(name, &scalar(value)?, None).delimited())
            };
            object(map).map_or_else(|| map.iter().filter_map(pair).collect(), |one| vec![one])
        }
        _ => Vec::new(),
    })
}

fn object(map: &Map<String, Value>) -> Option<Cookie> {
    let name = member(map, &["name"])?.as_str()?;
    let value = scalar(member(map, &["value"])?)?;
    let domain = member(map, &["domain", "host"]).and_then(Value::as_str);
    Some(Cookie::new(name, &value, domain).delimited())
}

fn member<'a>(map: &'a Map<String, Value>, names: &[&str]) -> Option<&'a Value> {
    let named = |key: &str| names.iter().any(|name| key.eq_ignore_ascii_case(name));
    map.iter().find_map(|(key, value)| named(key).then_some(value))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
