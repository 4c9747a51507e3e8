//! Taking a reply's fields from HTML or XML, with CSS selectors.

use dom_query::{Document, NodeRef, Selection};
use serde_json::{Map, Value};

use super::error::{ConvertError, excerpt};
use super::fields::{FieldReader, is_empty};
use super::{filters, json, markdown};
use crate::model::catalog::operation::{FieldFilter, Reply, ReplyField, ReplyFields, Selector};
use crate::model::template::{Placeholder, Template};

/// The attributes that hold an address, which a reader needs whole.
const ADDRESSES: [&str; 5] = ["href", "src", "data-src", "poster", "action"];

/// The wanted part of `document`, or nothing if `at` matches no element.
pub fn read(
    reply: &Reply,
    document: &Document,
    reader: &FieldReader<'_>,
    limit: usize,
) -> Result<Option<Value>, ConvertError> {
    let root = document.root();
    if let Some(error) = reply.error.as_ref().and_then(|path| Selector::parse(path.text()))
        && let Some(element) = elements(root, &error).first()
    {
        let words = selected(root, &error, reader)?.map(|words| json::text(&words));
        let message = excerpt(&words.unwrap_or_else(|| element.html().into()));
        return Err(ConvertError::Reported { message, code: None });
    }
    let Some(at) = reply.at.as_ref().and_then(|path| Selector::parse(path.text())) else {
        return trim(root, &reply.fields, reader);
    };
    if reply.fields.is_empty()
        && !matches!(at, Selector::Elements { attribute: None, filter: None, .. })
    {
        return selected(root, &at, reader);
    }
    let found = elements(root, &at);
    let Some(first) = found.first() else { return Ok(None) };
    let items = trim_each(&found, &reply.fields, reader, limit)?;
    if items.is_empty() {
        return Err(ConvertError::Unreadable {
            reason: "the reply has none of the expected fields".into(),
            found: excerpt(&first.html()),
        });
    }
    Ok(Some(items.into()))
}

/// With no fields, an item is all of its content.
fn trim(
    item: NodeRef<'_>,
    fields: &ReplyFields,
    reader: &FieldReader<'_>,
) -> Result<Option<Value>, ConvertError> {
    if fields.is_empty() {
        let text = markdown::write(item, reader.base.as_ref());
        return Ok((!text.is_empty()).then(|| text.into()));
    }
    let mut kept = Map::new();
    for (name, field) in fields {
        if let Some(value) = value(item, field, reader)?.filter(|value| !is_empty(value)) {
            kept.insert(name.clone(), value);
        }
    }
    Ok((!kept.is_empty()).then(|| kept.into()))
}

fn trim_each(
    items: &[NodeRef<'_>],
    fields: &ReplyFields,
    reader: &FieldReader<'_>,
    limit: usize,
) -> Result<Vec<Value>, ConvertError> {
    let trimmed = items.iter().filter_map(|item| trim(*item, fields, reader).transpose());
    trimmed.take(limit).collect()
}

fn value(
    item: NodeRef<'_>,
    field: &ReplyField,
    reader: &FieldReader<'_>,
) -> Result<Option<Value>, ConvertError> {
    match field {
        ReplyField::Text(text) => match Selector::parse(text.template.text()) {
            Some(selector) => selected(item, &selector, reader),
            None => {
                let template = Template::<Selector>::parse(text.template.text());
                let found = template.placeholders().map(|it| selected(item, it, reader));
                let mut found = found.collect::<Result<Vec<_>, _>>()?.into_iter();
                Ok(template.fill(|_, _| Some(json::text(&found.next()??))).map(Value::from))
            }
        },
        ReplyField::First(fields) => {
            for field in fields {
                if let Some(found) = value(item, field, reader)?.filter(|it| !is_empty(it)) {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        }
        ReplyField::Rules(rules) => {
            let start = match (&rules.at, rules.elements()) {
                (_, Some(at)) if !rules.fields.is_empty() => {
                    let items = elements(item, &at);
                    Some(trim_each(&items, &rules.fields, reader, usize::MAX)?.into())
                }
                (Some(at), _) => value(item, at, reader)?,
                (None, _) => None,
            };
            reader.finish(start, rules)
        }
    }
}

fn selected(
    item: NodeRef<'_>,
    selector: &Selector,
    reader: &FieldReader<'_>,
) -> Result<Option<Value>, ConvertError> {
    let (attribute, filter) = match selector {
        Selector::Named(path) => {
            return Ok(reader.at(&Value::Null, path)?.map(|it| it.into_owned()));
        }
        Selector::Elements { attribute, filter, .. } => (attribute.as_deref(), *filter),
    };
    let base = reader.base.as_ref();
    let content = |element: &NodeRef<'_>| match attribute {
        Some(name) => {
            let value = element.attr(name)?;
            let whole =
                base.filter(|_| ADDRESSES.contains(&name)).and_then(|it| it.join(&value).ok());
            Some(whole.map_or_else(|| value.trim().to_owned(), String::from))
        }
        None if filter == Some(FieldFilter::Html) => Some(markdown::write(*element, base)),
        None => Some(element.formatted_text().trim().to_owned()),
    };
    let all = elements(item, selector);
    let mut contents = all.iter().filter_map(content).filter(|text| !text.is_empty());
    let found: Value = match filter {
        Some(FieldFilter::Count) => return Ok(Some(all.len().into())),
        Some(FieldFilter::All | FieldFilter::Join | FieldFilter::Lines) => contents.collect(),
        _ => contents.next().into(),
    };
    let value = match filter {
        Some(FieldFilter::Html) if attribute.is_none() => found,
        Some(filter) if !found.is_null() => filters::apply(filter, &found, base)?,
        _ => found,
    };
    Ok((!value.is_null() && value != "").then_some(value))
}

fn elements<'a>(item: NodeRef<'a>, selector: &Selector) -> Vec<NodeRef<'a>> {
    match selector {
        Selector::Elements { css: Some(css), .. } => {
            Selection::from(item).select_matcher_iter(css).collect()
        }
        _ => vec![item],
    }
}
