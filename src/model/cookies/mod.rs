//! Cookies, from whatever a person pasted to the few that a site's login needs.

mod cookie;
mod curl;
mod forms;
mod header;

use std::fmt::Write;

use self::cookie::Rank;
pub use self::cookie::{Cookie, CookieError};
use super::catalog::secret::CookieSpec;

/// Every cookie in `text`, in any of the forms that people copy them in.
pub fn parse(text: &str) -> Result<Vec<Cookie>, CookieError> {
    let cookies = forms::parse(text)?;
    if cookies.is_empty() { Err(CookieError::Unrecognised) } else { Ok(cookies) }
}

/// As [`select_sendable`], but it refuses a needed cookie that the paste seems to have spoilt.
pub fn select(text: &str, spec: &CookieSpec) -> Result<Vec<Cookie>, CookieError> {
    let kept = select_sendable(text, spec)?;
    let is_spoilt =
        |cookie: &Cookie| spec.required.contains(&cookie.name) && cookie.has_foreign_text();
    if kept.iter().any(is_spoilt) { Err(CookieError::BadCharacter) } else { Ok(kept) }
}

/// The cookies of `text` that `spec` asks for, each name once.
pub fn select_sendable(text: &str, spec: &CookieSpec) -> Result<Vec<Cookie>, CookieError> {
    let all = parse(text)?;
    let mut ranked: Vec<_> =
        all.into_iter().filter_map(|cookie| Some((cookie.rank(spec)?, cookie))).collect();
    if ranked.is_empty() {
        return Err(CookieError::OtherSites);
    }
    ranked.sort_by_key(|(rank, _)| *rank);

    let wanted = |cookie: &Cookie| !cookie.value.is_empty() && spec.keeps(&cookie.name);
    let mut kept = indexmap::IndexMap::<String, (Rank, Cookie)>::new();
    for (rank, cookie) in ranked.into_iter().filter(|(_, cookie)| wanted(cookie)) {
        let (first_rank, first) = kept.entry(cookie.name.clone()).or_insert((rank, cookie.clone()));
        let rival = *first_rank == rank && first.value != cookie.value;
        if rival && spec.required.contains(&cookie.name) {
            return Err(CookieError::Twice(cookie.name));
        }
    }

    let missing: Vec<_> =
        spec.required.iter().filter(|name| !kept.contains_key(*name)).cloned().collect();
    if !missing.is_empty() {
        return Err(CookieError::Missing(missing));
    }
    let mut kept: Vec<_> = kept.into_values().map(|(_, cookie)| cookie).collect();
    kept.sort_by_key(|cookie| spec.names().position(|name| name == cookie.name));
    match kept.iter().all(Cookie::is_sendable) {
        true if kept.is_empty() => Err(CookieError::OtherSites),
        true => Ok(kept),
        false => Err(CookieError::BadCharacter),
    }
}

/// The cookies that a login is still waiting for, where `text` has all of a browser's.
pub fn awaited<'a>(text: &str, spec: &'a CookieSpec) -> Vec<&'a String> {
    // A browser with no cookie yet gives text with none.
    let mut own = parse(text).unwrap_or_default();
    own.retain(|cookie| cookie.rank(spec).is_some() && !cookie.value.is_empty());
    spec.signs_of_login().filter(|&name| !own.iter().any(|cookie| cookie.name == *name)).collect()
}

/// `a=1; b=2`: what a request carries, and the form in which cookies are stored.
pub fn header(cookies: &[Cookie]) -> String {
    let pairs: Vec<_> =
        cookies.iter().map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
    pairs.join("; ")
}

/// A Netscape cookie file in which they last for the session, and go to `domain` over HTTPS only.
pub fn netscape(cookies: &[Cookie], domain: &str) -> String {
    cookies.iter().fold("# Netscape HTTP Cookie File\n".to_owned(), |mut file, cookie| {
        let _ = writeln!(file, ".{domain}\tTRUE\t/\tTRUE\t0\t{}\t{}", cookie.name, cookie.value);
        file
    })
}

#[cfg(test)]
mod tests;
