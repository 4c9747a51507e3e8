//! The planner, on tables and on random series of manifests.
