//! A `Cookie` header: alone, over several lines, or among a request's other headers.

use std::sync::LazyLock;

use regex::Regex;

use super::cookie::{Cookie, CookieError, WRAPPED, is_name};

/// `lines` are those that are not blank.
pub fn parse(lines: &[&str]) -> Result<Vec<Cookie>, CookieError> {
    let is_alone = lines.iter().skip(1).all(|line| starts_with_pair(line));
    let headers = if is_alone { Vec::new() } else { among_headers(lines)? };
    if !headers.is_empty() {
        let each = headers.into_iter().map(|header| pairs(unquote(header), None));
        return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
    }
    let mut cookies = Vec::new();
    for line in lines.iter().filter(|line| !line.starts_with('#')).map(|line| unquote(line)) {
        let header = unquote(cookie_header(line).or_else(|| assigned(line)).unwrap_or(line));
        if !cookies.is_empty() && !starts_with_pair(header) {
            return Err(WRAPPED);
        }
        cookies.extend(pairs(header, None)?);
    }
    Ok(cookies)
}

/// The values of the `Cookie` headers. Chrome puts a value on the line after its name.
fn among_headers<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>, CookieError> {
    static NEXT_HEADER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:["']?:?[A-Za-z0-9_-]+["']?:|[{})])"#).expect("it is valid")
    });
    let (mut headers, mut rest) = (Vec::new(), lines.iter().copied().peekable());
    while let Some(line) = rest.next() {
        let line = unquote(line);
        match cookie_header(line).or(line.eq_ignore_ascii_case("cookie").then_some("")) {
            None => {}
            Some("") => headers.extend(rest.next().map(unquote)),
            Some(_) if rest.peek().is_some_and(|next| !NEXT_HEADER.is_match(next)) => {
                return Err(WRAPPED);
            }
            Some(value) => headers.push(value),
        }
    }
    Ok(headers)
}

/// The header in a line of a script or a settings file: `export COOKIE="a=1; b=2"`.
fn assigned(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(['=', ':'])?;
    let value = value.trim().trim_end_matches([';', ',']);
    let inside = unquote(value);
    let is_header = inside.len() < value.len() && inside.contains(';') && starts_with_pair(inside);
    (is_header && !name.contains(';')).then_some(inside)
}

/// The cookies of `a=1; b=2`. A browser may send a cookie with no name, which is left out.
pub fn pairs(header: &str, domain: Option<&str>) -> Result<Vec<Cookie>, CookieError> {
    let mut cookies = Vec::new();
    for piece in header.split(';').map(str::trim) {
        match piece.split_once('=') {
            Some((name, value)) if is_name(name.trim()) => {
                cookies.push(Cookie::new(name, value, domain));
            }
            Some((name, _)) if !name.is_empty() => {
                return Err(CookieError::Unclear("has other text among its cookies"));
            }
            _ => {}
        }
    }
    Ok(cookies)
}

/// The end of a value in Base64, such as `Zg==`, is no pair.
fn starts_with_pair(line: &str) -> bool {
    let first = line.split(';').next().and_then(|pair| pair.split_once('='));
    first.is_some_and(|(name, value)| {
        is_name(name.trim()) && !name.contains(':') && !["", "="].contains(&value.trim())
    })
}

pub fn cookie_header(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(':')?;
    unquote(name).eq_ignore_ascii_case("cookie").then(|| value.trim().trim_end_matches(','))
}

fn unquote(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}
