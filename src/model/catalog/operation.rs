//! An operation: one thing to read from a channel, spelled the same whichever backend serves it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::names::ParameterName;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Operation {
    /// What it returns, as a sentence.
    pub summary: String,
    /// Its inputs. Required ones are given in this order, the others as `--NAME VALUE`.
    #[serde(default)]
    pub parameters: IndexMap<ParameterName, Parameter>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Parameter {
    /// What to give, in a few words.
    pub summary: String,
    #[serde(rename = "type")]
    pub kind: ParameterKind,
    /// The value when none is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// A value that works, for the skill and the docs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

impl Parameter {
    pub fn is_required(&self) -> bool {
        self.default.is_none()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ParameterKind {
    /// Any text.
    Text,
    /// An http or https address.
    Url,
    /// A whole number.
    Integer,
}
