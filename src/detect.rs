//! The evidence for `local` or `server`, for a person to read.
