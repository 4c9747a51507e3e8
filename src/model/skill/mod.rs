//! The skill that teaches an agent the installed channels.
