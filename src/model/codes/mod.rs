//! Every diagnostic code, with its exit status and meaning. `docs/diagnostics.md` is made from these.
//!
//! Codes are part of the interface: add freely, never rename.

/// What a failure means for the machine, and so its exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    /// The work failed: status 1.
    Failed,
    /// The input was refused and nothing changed: status 2.
    Refused,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub kind: FailureKind,
    /// When it is given, as a sentence.
    pub meaning: &'static str,
}

/// Declares each code as a constant, and lists them all in `LIST`.
macro_rules! codes {
    ($($constant:ident = $name:literal, $kind:ident, $meaning:literal;)*) => {
        $(pub const $constant: super::Code =
            super::Code { name: $name, kind: super::FailureKind::$kind, meaning: $meaning };)*

        #[cfg(test)]
        pub(super) const LIST: &[super::Code] = &[$($constant),*];
    };
}

mod agents;
mod call;
mod install;
mod machine;
mod manifest;
mod packs;
mod secrets;
#[cfg(test)]
mod tests;

pub use {agents::*, call::*, install::*, machine::*, manifest::*, packs::*, secrets::*};
