//! A registry as a company's mirror: behind TLS, behind a login, or on a bad line.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::support::{Fault, Registry, Response, Sandbox};

/// The certificate authority that signed the certificate of [`over_tls`]. Its key was not kept.
pub const AUTHORITY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/resilience/harness/authority.pem");

pub const PASSWORD: &str = "s3cr@t-word";
/// `someone` and [`PASSWORD`], as in a URL and as in a header.
pub const LOGIN: &str = "someone:s3cr%40t-word";
pub const BASIC: &str = "c29tZW9uZTpzM2NyQHQtd29yZA==";

pub fn use_mirrors(sandbox: &mut Sandbox, url: &str, ecosystems: &[&str]) {
    for from in ecosystems {
        sandbox.set(&format!("REACH_{}_MIRROR", from.to_uppercase()), format!("{url}/{from}"));
    }
}

pub fn with_login(url: &str) -> String {
    url.replace("://", &format!("://{LOGIN}@"))
}

pub fn require_login(registry: &Registry) {
    registry.server.handle(|request| {
        let refusal = Response::status(401).header("www-authenticate", "Basic");
        (request.header("authorization") != Some(&format!("Basic {BASIC}"))).then_some(refusal)
    });
}

/// An `https` address that leads to `registry`.
pub fn over_tls(registry: &Registry) -> String {
    let pem = include_bytes!("loopback.pem");
    let chain = vec![CertificateDer::from_pem_slice(pem).unwrap()];
    let key = PrivateKeyDer::from_pem_slice(pem).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let builder =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = builder.unwrap().with_no_client_auth().with_single_cert(chain, key);
    let (config, listener) = (Arc::new(config.unwrap()), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("https://{}", listener.local_addr().unwrap());
    let plain = registry.server.url.replace("http://", "");
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let client = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
            let plain = plain.clone();
            thread::spawn(move || relay(client, &plain));
        }
    });
    url
}

fn relay(mut client: StreamOwned<ServerConnection, TcpStream>, to: &str) -> std::io::Result<()> {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") {
        client.read_exact(&mut byte)?;
        head.extend(byte);
    }
    let mut server = TcpStream::connect(to)?;
    server.write_all(&head)?;
    std::io::copy(&mut server, &mut client)?;
    client.conn.send_close_notify();
    client.flush()
}

/// One way for a transfer to go wrong.
#[derive(Debug, Clone, Copy)]
pub enum Trouble {
    Status(u16),
    Line(Fault),
}

/// Answers the first `times` downloads of each file whose path `matches` with `trouble`.
pub fn disturb(registry: &Registry, trouble: Trouble, times: usize, matches: fn(&str) -> bool) {
    let (root, seen) = (registry.file(""), Mutex::new(Vec::new()));
    registry.server.handle(move |request| {
        let path = root.join(&request.path()[1..]);
        let kinds = [("index.html", "text/html"), ("index.json", "application/json")];
        let files = kinds.map(|(name, kind)| (path.join(name), kind));
        let mut files = files.into_iter().chain([(path.clone(), "application/octet-stream")]);
        let (body, kind) =
            files.find_map(|(file, kind)| Some((std::fs::read(file).ok()?, kind)))?;
        if request.method != "GET" || !matches(request.path()) {
            return None;
        }
        let mut seen = seen.lock().unwrap();
        seen.push(path.clone());
        (seen.iter().filter(|&other| *other == path).count() <= times).then(|| match trouble {
            Trouble::Status(status) => Response::status(status),
            Trouble::Line(fault) => Response::ok(body).header("content-type", kind).fault(fault),
        })
    });
}

/// How many times a path that ends with `ending` was downloaded.
pub fn downloads(registry: &Registry, ending: &str) -> usize {
    let requests = registry.server.requests();
    requests.iter().filter(|it| it.method == "GET" && it.path().ends_with(ending)).count()
}
