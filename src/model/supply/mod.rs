//! What a lock brings onto a machine, for those who answer for it: its bill of materials, and the
//! known flaws of its packages.

pub mod advisory;
pub mod findings;
pub mod sbom;
pub mod selection;
