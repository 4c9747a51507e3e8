//! The lock: round trips, refusals and staleness.
