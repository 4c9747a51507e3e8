//! The certificate authorities that the system trusts.

/// Whether reach relies on the system's store alone. Elsewhere it adds Mozilla's roots, since a
/// container may have no store.
pub const ALWAYS_HAS_STORE: bool = cfg!(windows);

/// Each in DER form, from Linux's bundle, the macOS Keychain or Windows' store. One that can't be
/// read is left out, as the HTTP client leaves it out.
pub fn authorities() -> Vec<Vec<u8>> {
    rustls_native_certs::load_native_certs().certs.iter().map(|der| der.to_vec()).collect()
}
