//! The one HTTP client, for installing and for reading.
//!
//! [`client`] builds it from the [`proxy`] and the [`certificates`]. A failed attempt is sorted by
//! [`error`] and repeated as [`retry`] allows. [`fetch`] adds what a stranger's address calls for,
//! and keeps to the site's [`pace`]. The requests of other programs go through the [`tool_proxy`].

pub mod certificates;
pub mod client;
pub mod error;
pub mod fetch;
pub mod guard;
pub mod osv;
pub mod pace;
pub mod proxy;
pub mod retry;
pub mod tool_proxy;
