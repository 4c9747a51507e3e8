//! For each declared channel: does it work, and if not, what next.
