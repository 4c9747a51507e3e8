//! The embedded catalog is whole and consistent.
