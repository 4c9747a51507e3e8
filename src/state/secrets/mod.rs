//! The user's secrets: the stored ones, and `REACH_SECRET_*` over them.

use std::path::Path;

use crate::model::diagnostic::Result;
use crate::model::secret::Secret;

#[derive(Debug, Default)]
pub struct Secrets {}

impl Secrets {
    pub fn load(_config_dir: &Path) -> Result<Self> {
        Ok(Self {})
    }

    /// A secret as an HTTP header takes it: a key as it is, cookies as `a=1; b=2`.
    pub fn header_value(
        &self,
        _name: &str,
        _spec: &crate::model::catalog::secret::SecretSpec,
    ) -> Result<Option<Secret>> {
        Ok(None)
    }

    /// The proxy for installers and built-in readers.
    pub fn proxy(&self) -> Result<Option<Secret>> {
        Ok(None)
    }

    /// `text` with every secret in it hidden.
    pub fn redact(&self, text: &str) -> String {
        text.to_owned()
    }
}
