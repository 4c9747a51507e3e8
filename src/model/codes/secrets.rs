//! Codes for secrets, trust and launching tools.

codes! {}
