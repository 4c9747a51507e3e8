//! `packs`: from what a manifest declares, through each pack's files, to a catalog with their channels.
//!
//! ```text
//! manifest ─declared→ sources ─(the caller)→ contents ─files→ entries ─join→ Pack, Catalog
//! ```
//!
//! A pack's channels keep the rules of `custom` ones. They join the catalog first, so the rest of the
//! manifest is checked against a catalog that has them.

mod declared;
mod files;
mod join;
mod pack;

pub use self::declared::DeclaredPacks;
pub use self::join::{JoinedPacks, PackContents};
pub use self::pack::Pack;
