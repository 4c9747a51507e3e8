//! Codes for the lock, registries and installing.

codes! {}
