//! Which certificate authorities reach trusts.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use base64::Engine;
use reqwest::{Certificate, ClientBuilder};

use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Failure, Result, causes};
use crate::system::{self, env};

pub fn trust(builder: ClientBuilder) -> Result<ClientBuilder> {
    Ok(match named_bundle()? {
        Some(pem) => builder.tls_certs_only(Certificate::from_pem_bundle(&pem).map_err(unusable)?),
        None if system::certificates::ALWAYS_HAS_STORE => builder,
        // Mozilla's roots join the system's, so that a machine with no store works.
        None => builder
            .tls_certs_merge(bundled_roots().filter_map(|der| Certificate::from_der(der).ok())),
    })
}

pub fn unusable(error: reqwest::Error) -> Failure {
    let message = format!("could not set up HTTPS: {}", causes(&error));
    let help = "check the files that `SSL_CERT_FILE` and `SSL_CERT_DIR` name";
    Diagnostic::new(&codes::CERTIFICATES, message, help).into()
}

/// The authorities that reach trusts, as one PEM file's text, for a program that can take no other form.
pub fn trusted_bundle() -> Result<Vec<u8>> {
    if let Some(pem) = named_bundle()? {
        return Ok(pem);
    }
    let of_system = system::certificates::authorities();
    let mut all: BTreeSet<&[u8]> = bundled_roots().collect();
    all.extend(of_system.iter().map(Vec::as_slice));
    let mut pem = Vec::new();
    for der in all {
        pem.extend(b"\n-----BEGIN CERTIFICATE-----\n");
        for line in der.chunks(48) {
            pem.extend(base64::prelude::BASE64_STANDARD.encode(line).bytes().chain(*b"\n"));
        }
        pem.extend(b"-----END CERTIFICATE-----\n");
    }
    Ok(pem)
}

fn bundled_roots() -> impl Iterator<Item = &'static [u8]> {
    webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(AsRef::as_ref)
}

/// The certificates that `SSL_CERT_FILE` and `SSL_CERT_DIR` name. They replace all others.
fn named_bundle() -> Result<Option<Vec<u8>>> {
    let file = env::path("SSL_CERT_FILE").map(|file| ("SSL_CERT_FILE", vec![file]));
    let folders = env::var_os("SSL_CERT_DIR").map(|folders| {
        let entries = std::env::split_paths(&folders).filter_map(|folder| folder.read_dir().ok());
        (
            "SSL_CERT_DIR",
            entries.flatten().flatten().map(|entry| entry.path()).collect::<Vec<PathBuf>>(),
        )
    });
    let mut seen = HashSet::new();
    let mut bundle = None::<Vec<u8>>;
    for (variable, files) in file.into_iter().chain(folders) {
        let texts = files.iter().filter_map(|file| std::fs::read(file).ok());
        let holds_one =
            |pem: &Vec<u8>| Certificate::from_pem_bundle(pem).is_ok_and(|all| !all.is_empty());
        let texts: Vec<_> = texts.filter(holds_one).collect();
        if texts.is_empty() && bundle.is_none() {
            let message = format!("`{variable}` names nothing that holds a PEM certificate");
            let help = format!("point `{variable}` at your certificate authorities, or unset it");
            return Err(Diagnostic::new(&codes::CERTIFICATES, message, help).into());
        }
        for pem in texts.into_iter().filter(|pem| seen.insert(pem.clone())) {
            bundle.get_or_insert_default().extend(pem.into_iter().chain(*b"\n"));
        }
    }
    Ok(bundle)
}
