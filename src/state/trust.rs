//! Which custom channels the user has agreed to install.
