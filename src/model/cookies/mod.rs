//! Cookies in the forms that people paste.
