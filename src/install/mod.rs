//! Locking, and carrying out a plan.
