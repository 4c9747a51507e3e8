//! Cookies, from whatever a person pasted to the few that a site's login needs.

mod forms;

use std::fmt::Write;

use super::catalog::secret::CookieSpec;

/// It has no `Debug`, so that no value can slip into a message.
#[derive(Clone, PartialEq, Eq)]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// In lower case, with no leading dot. A header does not say.
    domain: Option<String>,
}

/// Why the text can't be used. It holds names from the catalog, and nothing of the text.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is in none of the known forms.
    Unrecognised,
    /// It starts like JSON and is damaged at this line and column.
    BadJson(usize, usize),
    /// All of its cookies belong to other sites.
    OtherSites,
    Missing(Vec<String>),
    /// This required cookie is there twice with different values, as from two accounts.
    Twice(String),
    /// A cookie to keep has a character that no browser would send.
    BadCharacter,
}

/// Every cookie in `text`, in any of the forms that people copy them in.
pub fn parse(text: &str) -> Result<Vec<Cookie>, Refusal> {
    let cookies = forms::parse(text)?;
    if cookies.is_empty() { Err(Refusal::Unrecognised) } else { Ok(cookies) }
}

/// The cookies of `text` that `spec` asks for, each name once.
pub fn select(text: &str, spec: &CookieSpec) -> Result<Vec<Cookie>, Refusal> {
    let all = parse(text)?;
    let mut ranked: Vec<_> =
        all.into_iter().filter_map(|cookie| Some((cookie.rank(spec)?, cookie))).collect();
    if ranked.is_empty() && spec.required.is_empty() {
        return Err(Refusal::OtherSites);
    }
    ranked.sort_by_key(|(rank, _)| *rank);

    let wanted = |cookie: &Cookie| !cookie.value.is_empty() && spec.keeps(&cookie.name);
    let mut kept = indexmap::IndexMap::<String, (Rank, Cookie)>::new();
    for (rank, cookie) in ranked.into_iter().filter(|(_, cookie)| wanted(cookie)) {
        let (first_rank, first) = kept.entry(cookie.name.clone()).or_insert((rank, cookie.clone()));
        let rival = *first_rank == rank && first.value != cookie.value;
        if rival && spec.required.contains(&cookie.name) {
            return Err(Refusal::Twice(cookie.name));
        }
    }

    let missing: Vec<_> =
        spec.required.iter().filter(|name| !kept.contains_key(*name)).cloned().collect();
    if !missing.is_empty() {
        return Err(Refusal::Missing(missing));
    }
    let mut kept: Vec<_> = kept.into_values().map(|(_, cookie)| cookie).collect();
    kept.sort_by_key(|cookie| spec.names().position(|name| name == cookie.name));
    match kept.iter().all(Cookie::is_sendable) {
        true if kept.is_empty() => Err(Refusal::OtherSites),
        true => Ok(kept),
        false => Err(Refusal::BadCharacter),
    }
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

/// The place of a cookie's domain in the site's list, then whether it is only for a subdomain.
type Rank = (usize, bool);

impl Cookie {
    fn new(name: &str, value: &str, domain: Option<&str>) -> Self {
        let domain = domain.map(|domain| domain.trim().trim_start_matches('.').to_lowercase());
        Self {
            name: name.trim().to_owned(),
            value: value.trim().to_owned(),
            domain: domain.filter(|domain| !domain.is_empty()),
        }
    }

    /// `None` for another site's cookie.
    fn rank(&self, spec: &CookieSpec) -> Option<Rank> {
        let Some(own) = &self.domain else { return Some((0, false)) };
        spec.domains.iter().enumerate().find_map(|(place, domain)| {
            let before = own.strip_suffix(domain.as_str())?;
            (before.is_empty() || before.ends_with('.')).then_some((place, !before.is_empty()))
        })
    }

    /// A browser's tools cut long values short with an ellipsis, which this catches too.
    fn is_sendable(&self) -> bool {
        forms::is_name(&self.name)
            && !self.value.contains(|c: char| c.is_control() || c == ';' || c == '…')
    }
}

#[cfg(test)]
mod tests;
