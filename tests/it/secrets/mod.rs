//! Secrets, launching tools with them, doctor, and trust.

mod import;
mod store;

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Outcome, Run, Sandbox};

const TWITTER: &str = "auth_token=aa11; ct0=bb22==";

trait WithSecrets {
    fn set_secret(&self, name: &str, value: impl AsRef<[u8]>) -> Outcome;
    fn secrets_file(&self) -> PathBuf;
    /// The stored values, by name.
    fn stored(&self) -> Value;
}

impl WithSecrets for Sandbox {
    fn set_secret(&self, name: &str, value: impl AsRef<[u8]>) -> Outcome {
        self.command(&["secret", "set", name]).outcome_with(value)
    }

    fn secrets_file(&self) -> PathBuf {
        self.home.join(".config/reach/secrets.json")
    }

    fn stored(&self) -> Value {
        serde_json::from_str::<Value>(&self.read(self.secrets_file())).unwrap()["secrets"].take()
    }
}
