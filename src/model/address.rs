//! Which network addresses are private.
