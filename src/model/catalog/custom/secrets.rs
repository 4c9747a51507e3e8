//! The catalog's secrets, which no custom channel, tool or server may be given.

use std::collections::HashSet;

use super::names::OwnName;
use crate::model::catalog::Catalog;
use crate::model::catalog::name_kind::NameKind;
use crate::model::codes;
use crate::model::diagnostic::Diagnostic;
use crate::model::mistakes::Mistakes;
use crate::model::names::SecretName;

#[derive(Default)]
pub struct ForeignSecrets<'a>(HashSet<&'a str>);

impl<'a> ForeignSecrets<'a> {
    /// A secret that the manifest defines under the same name is the team's own, with its own value.
    pub fn new(catalog: &'a Catalog, own_names: &[OwnName]) -> Self {
        let is_own = |name: &str| {
            own_names.iter().any(|own| own.kind == NameKind::Secret && own.name == name)
        };
        Self(catalog.secrets.keys().filter(|name| !is_own(name)).map(|name| &**name).collect())
    }

    /// For an entry that may be given `allowed`.
    pub fn without<'s>(&self, allowed: impl Iterator<Item = &'s SecretName>) -> Self {
        let mut names = self.0.clone();
        for name in allowed {
            names.remove(&**name);
        }
        Self(names)
    }

    /// Reports a use of the secret `name` if it is one of these, and tells whether it is.
    pub fn refuse(&self, name: &str, mistakes: &mut Mistakes<'_>) -> bool {
        let is_foreign = self.0.contains(name);
        if is_foreign {
            let message =
                format!("a manifest's own entry can't be given the catalog's secret `{name}`");
            let help =
                "use a secret with a name of its own; a channel defines one under its `secrets`";
            let diagnostic = Diagnostic::new(&codes::CUSTOM_SECRET, message, help);
            mistakes.report("the catalog's own", diagnostic);
        }
        is_foreign
    }
}
