//! One cookie, and why a paste of cookies can be refused.

use crate::model::catalog::secret::CookieSpec;

/// It has no `Debug`, so that no value can slip into a message.
#[derive(Clone, PartialEq, Eq)]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// In lower case, with no leading dot. A header does not say.
    domain: Option<String>,
    /// Whether its form marks where the value ends, as JSON does.
    is_delimited: bool,
}

/// Why the text can't be used. It holds names from the catalog, and nothing of the text.
#[derive(Debug, PartialEq, Eq)]
pub enum CookieError {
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
    /// Only part of it is understood. These words follow its name, and say why.
    Unclear(&'static str),
}

pub const WRAPPED: CookieError = CookieError::Unclear(
    "has a line that is no cookie, and may be the rest of one that was wrapped",
);

/// The place of a cookie's domain in the site's list, then whether it is only for a subdomain.
pub type Rank = (usize, bool);

impl Cookie {
    pub(super) fn new(name: &str, value: &str, domain: Option<&str>) -> Self {
        let domain = domain.map(|domain| domain.trim().trim_start_matches('.').to_lowercase());
        Self {
            name: name.trim().to_owned(),
            value: value.trim().to_owned(),
            domain: domain.filter(|domain| !domain.is_empty()),
            is_delimited: false,
        }
    }

    pub(super) fn delimited(self) -> Self {
        Self { is_delimited: true, ..self }
    }

    /// `None` for another site's cookie.
    pub(super) fn rank(&self, spec: &CookieSpec) -> Option<Rank> {
        let Some(own) = &self.domain else { return Some((0, false)) };
        spec.domains.iter().enumerate().find_map(|(place, domain)| {
            let before = own.strip_suffix(domain.as_str())?;
            (before.is_empty() || before.ends_with('.')).then_some((place, !before.is_empty()))
        })
    }

    /// A browser's tools cut long values short with an ellipsis, which this catches too.
    pub(super) fn is_sendable(&self) -> bool {
        is_name(&self.name)
            && !self.value.contains(|c: char| c.is_control() || c == ';' || c == '…')
    }

    /// Whether its value has what a paste adds to one: a remark, a neighbour with another separator
    /// than `;`, a stray quote, or three dots for its rest. A few sites' own values look so too.
    pub(super) fn has_foreign_text(&self) -> bool {
        let value = &self.value;
        let may_run_on = !value.bytes().all(|byte| byte.is_ascii_graphic())
            || (value.ends_with('"') && value.matches('"').count() == 1);
        value.ends_with("...") || (may_run_on && !self.is_delimited)
    }
}

pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic() && !b";=\"".contains(&byte))
}
