//! Splicing an entry into JSON, with or without comments, and out again.
//!
//! A new member goes last, in the file's own indentation. It ends with a comma only if the member
//! before it did, which is how `remove` knows which comma came with it.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::ast::{self, Object, ObjectProp};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ParseResult};
use serde_json::{Value, json};

use super::{Fault, Format, Seam, Slot, line_end, line_start, splice};

pub fn has_document(format: Format, text: &str) -> Result<bool, Fault> {
    Ok(syntax(format, &readable(text), false)?.value.is_some())
}

pub fn parse(slot: &Slot, text: &str) -> Result<Value, Fault> {
    let readable = readable(text);
    let Some(root) = syntax(slot.format, &readable, false)?.value else { return Ok(json!({})) };
    descend(slot, text, &root)?;
    Ok(root.into())
}

pub fn put(slot: &Slot, text: &str, value: &Value) -> Result<(String, Option<Seam>), Fault> {
    let readable = readable(text);
    let parsed = syntax(slot.format, &readable, true)?;
    let Some(root) = &parsed.value else { return Ok((text.to_owned(), None)) };
    let Way { members, innermost } = descend(slot, text, root)?;
    let layout = Layout::of(text, root, innermost);
    let Some(missing) = slot.parents.get(members.len()..) else {
        let old = members.last().map(|(_, entry)| (span(&entry.value), indentation(text, *entry)));
        let new = old.map(|(range, indent)| (range, layout.render(value, indent)));
        return Ok((splice(text, new.iter().map(|(range, new)| (range.clone(), &**new))), None));
    };
    let (mut key, mut value) = (&slot.name, value.clone());
    for parent in missing.iter().rev() {
        (key, value) = (parent, json!({ key: value }));
    }
    let tokens = Tokens(parsed.tokens.as_deref().unwrap_or_default());
    let (after, padding) = append(text, tokens, innermost, &layout, key, &value);
    Ok((after, Some(Seam { parents: missing.len(), padding, ..Seam::default() })))
}

/// Adds a last member to `object`. Also gives the padding that puts `}` on a line of its own.
fn append(
    text: &str,
    tokens: Tokens<'_>,
    object: &Object<'_>,
    layout: &Layout<'_>,
    key: &str,
    value: &Value,
) -> (String, String) {
    let (close, last) = (object.end() - 1, object.properties.last());
    let ink = text[..close].trim_end().len();
    let line_break = text[ink..close].find(['\r', '\n']).map(|at| ink + at);
    let outer = indentation(text, object);
    let indent = last
        .filter(|last| starts_line(text, *last))
        .map_or_else(|| format!("{outer}{}", layout.unit), |last| indentation(text, last).into());
    let (lead, padding) = match (layout.one_line, last, line_break) {
        (true, Some(_), _) => (" ".to_owned(), String::new()),
        (true, None, _) => (String::new(), String::new()),
        (false, None, None) => (layout.new_line(&indent), layout.new_line(outer)),
        (false, ..) => (layout.new_line(&indent), String::new()),
    };
    let trailing = last.is_some_and(|last| tokens.comma_after(last.end()).is_some());
    let (value, comma) = (layout.render(value, &indent), if trailing { "," } else { "" });
    let member = format!("{lead}{}: {value}{comma}{padding}", json!(key));
    let separator = last.filter(|_| !trailing).map(|last| (last.end()..last.end(), ","));
    let at = line_break.unwrap_or(ink);
    (splice(text, separator.into_iter().chain([(at..at, &*member)])), padding)
}

pub fn remove(slot: &Slot, text: &str, seam: &Seam) -> Result<String, Fault> {
    let readable = readable(text);
    let parsed = syntax(slot.format, &readable, true)?;
    let Some(root) = &parsed.value else { return Ok(text.to_owned()) };
    let tokens = Tokens(parsed.tokens.as_deref().unwrap_or_default());
    let mut members = descend(slot, text, root)?.members;
    if members.len() <= slot.parents.len() {
        return Ok(text.to_owned());
    }
    // A map that was made for the entry goes too, unless someone has put more in it since.
    let mut made = seam.parents;
    while let [.., (_, parent), (object, member)] = members[..]
        && made > 0
        && object.properties.len() == 1
        && !tokens.has_comment(parent.start()..member.start())
        && !tokens.has_comment(member.end()..parent.end())
    {
        members.pop();
        made -= 1;
    }
    let Some(&(object, member)) = members.last() else { return Ok(text.to_owned()) };

    let following = tokens.comma_after(member.end());
    let mut cut = span(member);
    if let Some(comma) = following.clone().filter(|comma| comma.start == cut.end) {
        cut.end = comma.end;
    }
    if made == 0 && object.properties.len() == 1 && text[cut.end..].starts_with(&seam.padding) {
        cut.end += seam.padding.len();
    }
    cut.start = lead_start(text, tokens, &cut);
    let comma = following.or_else(|| tokens.comma_before(member.start()));
    let mut cuts: Vec<_> = comma.into_iter().chain([cut]).collect();
    cuts.sort_by_key(|cut| cut.start);
    Ok(splice(text, cuts.into_iter().map(|cut| (cut, ""))))
}

/// Where the white space that leads up to `member` starts: at its line break, if it has one.
fn lead_start(text: &str, tokens: Tokens<'_>, member: &Range<usize>) -> usize {
    let ink = text[..member.start].trim_end().len();
    let Some(line_break) = text[ink..member.start].rfind('\n').map(|at| ink + at) else {
        return ink;
    };
    let ends_line = text[member.end..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    // Without the line break, what follows the member would become part of the comment.
    if !ends_line && matches!(tokens.before(member.start).next(), Some((Token::CommentLine(_), _)))
    {
        return member.start;
    }
    line_break - usize::from(text[..line_break].ends_with('\r'))
}

/// `text` with each escaped surrogate turned into another character, so that every offset holds.
///
/// JavaScript writes half of one where it cut a string inside an emoji, and the parser refuses that.
fn readable(text: &str) -> Cow<'_, str> {
    let mut readable = Cow::Borrowed(text);
    for (at, _) in text.match_indices("\\u") {
        if let [b'd' | b'D', b'8'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] =
            text.as_bytes()[at + 2..]
        {
            readable.to_mut().replace_range(at + 2..at + 3, "2");
        }
    }
    readable
}

fn syntax(format: Format, text: &str, tokens: bool) -> Result<ParseResult<'_>, Fault> {
    let json5 = format == Format::Json5;
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: format != Format::Json,
        allow_missing_commas: false,
        allow_loose_object_property_names: json5,
        allow_single_quoted_strings: json5,
        allow_hexadecimal_numbers: json5,
        allow_unary_plus_numbers: json5,
        allow_bare_decimal_point_numbers: json5,
        allow_non_finite_numbers: json5,
        allow_extended_string_escapes: json5,
    };
    let comments =
        if tokens { CommentCollectionStrategy::AsTokens } else { CommentCollectionStrategy::Off };
    jsonc_parser::parse_to_ast(text, &CollectOptions { comments, tokens }, &options)
        .map_err(|error| Fault::at(text, error.range().start, error.kind()))
}

/// The way to an entry, as far as the document has it.
struct Way<'a> {
    /// Each member on the way, with the object that holds it. The entry itself is the last.
    members: Vec<(&'a Object<'a>, &'a ObjectProp<'a>)>,
    /// The last object on the way.
    innermost: &'a Object<'a>,
}

fn descend<'a>(slot: &Slot, text: &str, root: &'a ast::Value<'a>) -> Result<Way<'a>, Fault> {
    let object = |value: &'a ast::Value<'a>, label: &str| {
        let fault = || Fault::at(text, value.start(), format_args!("{label} is not an object"));
        value.as_object().ok_or_else(fault)
    };
    let mut way = Way { members: Vec::new(), innermost: object(root, "the top level")? };
    for key in slot.parents.iter().chain([&slot.name]) {
        let mut named = way.innermost.properties.iter().filter(|found| found.name.as_str() == key);
        let Some(member) = named.next() else { break };
        if let Some(second) = named.next() {
            return Err(Fault::at(text, second.start(), format_args!("`{key}` is written twice")));
        }
        way.members.push((way.innermost, member));
        if way.members.len() <= slot.parents.len() {
            way.innermost = object(&member.value, &format!("`{key}`"))?;
        }
    }
    Ok(way)
}

/// How the file is laid out where the entry goes.
struct Layout<'a> {
    one_line: bool,
    /// One level of indentation.
    unit: &'a str,
    line_end: &'static str,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, root: &ast::Value<'_>, object: &Object<'_>) -> Self {
        let first = root.as_object().and_then(|root| root.properties.first());
        let unit = first.filter(|first| starts_line(text, *first)).map(|at| indentation(text, at));
        let model = if object.properties.is_empty() { span(root) } else { span(object) };
        Self {
            one_line: first.is_some() && !text[model].contains(['\r', '\n']),
            unit: unit.unwrap_or("  "),
            line_end: line_end(text),
        }
    }

    fn new_line(&self, indent: &str) -> String {
        format!("{}{indent}", self.line_end)
    }

    /// Objects get a line for each member, and lists stay on one.
    fn render(&self, value: &Value, indent: &str) -> String {
        match value {
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(Value::to_string).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Object(map) if !map.is_empty() => {
                let inner = format!("{indent}{}", self.unit);
                let member =
                    |(key, value)| format!("{}: {}", json!(key), self.render(value, &inner));
                let members: Vec<_> = map.iter().map(member).collect();
                if self.one_line {
                    return format!("{{{}}}", members.join(", "));
                }
                let lead = self.new_line(&inner);
                format!("{{{lead}{}{}}}", members.join(&format!(",{lead}")), self.new_line(indent))
            }
            _ => value.to_string(),
        }
    }
}

/// A document's tokens, comments included.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a [TokenAndRange<'a>]);

type Placed<'a> = (&'a Token<'a>, Range<usize>);

impl<'a> Tokens<'a> {
    fn all(self) -> impl DoubleEndedIterator<Item = Placed<'a>> {
        self.0.iter().map(|token| (&token.token, span(token)))
    }

    /// The nearest first.
    fn before(self, offset: usize) -> impl Iterator<Item = Placed<'a>> {
        self.all().rev().filter(move |(_, range)| range.end <= offset)
    }

    fn comma_before(self, offset: usize) -> Option<Range<usize>> {
        leading_comma(self.before(offset))
    }

    fn comma_after(self, offset: usize) -> Option<Range<usize>> {
        leading_comma(self.all().filter(|(_, range)| range.start >= offset))
    }

    fn has_comment(self, within: Range<usize>) -> bool {
        self.all().any(|(token, range)| is_comment(token) && within.contains(&range.start))
    }
}

fn leading_comma<'a>(mut tokens: impl Iterator<Item = Placed<'a>>) -> Option<Range<usize>> {
    let (token, range) = tokens.find(|(token, _)| !is_comment(token))?;
    matches!(token, Token::Comma).then_some(range)
}

fn is_comment(token: &Token<'_>) -> bool {
    matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// The white space that opens the line on which `node` starts.
fn indentation<'a>(text: &'a str, node: &impl Ranged) -> &'a str {
    let line = &text[line_start(text, node.start())..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn starts_line(text: &str, node: &impl Ranged) -> bool {
    line_start(text, node.start()) + indentation(text, node).len() == node.start()
}
