//! Writing a manifest: diagnostics, editing, editors, and nothing guessed.
