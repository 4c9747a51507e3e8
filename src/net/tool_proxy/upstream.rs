//! Getting from the tool proxy to a host: directly, or through the user's own proxy.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::future::select_ok;
use http::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV4, SocksV5};
use percent_encoding::percent_decode_str;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tower_service::Service;
use url::Url;

use super::message;
use super::policy::Destination;
use crate::model::diagnostic::causes;
use crate::net::certificates;

/// How long an address has to itself before the next is tried too, as RFC 8305 advises.
const HEAD_START: Duration = Duration::from_millis(250);

pub trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}

pub struct Upstream {
    pub stream: BufReader<Box<dyn Duplex>>,
    /// The header lines for an HTTP proxy, if the stream ends there and not at the host.
    pub proxy_headers: Option<String>,
}

impl Upstream {
    /// `checked` is the answer of the look-up, if one was made.
    pub async fn connect(
        destination: &Destination,
        checked: Option<io::Result<Vec<SocketAddr>>>,
        proxy: Option<&Url>,
    ) -> io::Result<Self> {
        let addresses = async || match checked {
            Some(answer) => answer,
            None => destination.look_up().await,
        };
        let Some(proxy) = proxy else {
            return Ok(Self::new(dial(&addresses().await?).await?, None));
        };
        Ok(match proxy.scheme() {
            "http" => Self::new(dial_proxy(proxy).await?, Some(login_header(proxy))),
            "https" => Self::new(dial_tls_proxy(proxy).await?, Some(login_header(proxy))),
            "socks4a" | "socks5h" => Self::new(socks(proxy, &destination.authority()).await?, None),
            // These two are told an address, not a name.
            _ => {
                let addresses = addresses().await?;
                let address = addresses.iter().min_by_key(|address| address.is_ipv6());
                let address = address.ok_or(io::ErrorKind::NotFound)?;
                Self::new(socks(proxy, &address.to_string()).await?, None)
            }
        })
    }

    fn new(stream: impl Duplex + 'static, proxy_headers: Option<String>) -> Self {
        Self { stream: BufReader::new(Box::new(stream)), proxy_headers }
    }

    /// Has an HTTP proxy, if there is one, join the stream to `destination`.
    pub async fn open_tunnel(&mut self, destination: &Destination) -> io::Result<()> {
        let Some(more) = self.proxy_headers.take() else { return Ok(()) };
        let authority = destination.authority();
        let head = format!("CONNECT {authority} HTTP/1.1\r\nHost: {authority}\r\n{more}\r\n");
        self.stream.write_all(head.as_bytes()).await?;
        self.stream.flush().await?;
        match message::read_response_head(&mut self.stream).await?.0 {
            200..300 => Ok(()),
            status => Err(io::Error::other(format!("it answered {status}"))),
        }
    }
}

async fn dial(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    if addresses.is_empty() {
        return Err(io::Error::other("the name has no address"));
    }
    let attempts = addresses.iter().copied().zip(0..).map(|(address, place)| {
        Box::pin(async move {
            if place > 0 {
                tokio::time::sleep(HEAD_START * place).await;
            }
            TcpStream::connect(address).await
        })
    });
    let (stream, _) = select_ok(Vec::from_iter(attempts)).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// The host and port of a proxy. SOCKS has its own usual port.
fn authority(proxy: &Url) -> String {
    let host = proxy.host_str().expect("a proxy's address has a host");
    format!("{host}:{}", proxy.port_or_known_default().unwrap_or(1080))
}

fn login(proxy: &Url) -> Option<(String, String)> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let has_login = !proxy.username().is_empty() || proxy.password().is_some();
    has_login.then(|| (decode(proxy.username()), decode(proxy.password().unwrap_or(""))))
}

fn login_header(proxy: &Url) -> String {
    login(proxy).map_or_else(String::new, |(user, password)| {
        let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
        format!("Proxy-Authorization: Basic {encoded}\r\n")
    })
}

async fn dial_proxy(proxy: &Url) -> io::Result<TcpStream> {
    dial(&Vec::from_iter(tokio::net::lookup_host(authority(proxy)).await?)).await
}

async fn dial_tls_proxy(proxy: &Url) -> io::Result<impl Duplex + use<>> {
    let bundle = certificates::trusted_bundle()
        .map_err(|_| io::Error::other("no certificate authority could be read"))?;
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(CertificateDer::pem_slice_iter(&bundle).flatten());
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(roots);
    let host = proxy.host_str().expect("a proxy's address has a host").trim_matches(['[', ']']);
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let connector = tokio_rustls::TlsConnector::from(Arc::new(config.with_no_client_auth()));
    connector.connect(name, dial_proxy(proxy).await?).await
}

async fn socks(proxy: &Url, target: &str) -> io::Result<TcpStream> {
    let uri = |authority: &str| Uri::try_from(format!("http://{authority}"));
    let (server, target) = (uri(&authority(proxy)), uri(target));
    let (server, target) = (server.map_err(io::Error::other)?, target.map_err(io::Error::other)?);
    let connected = if proxy.scheme().starts_with("socks4") {
        SocksV4::new(server, HttpConnector::new()).call(target).await
    } else {
        let mut connector = SocksV5::new(server, HttpConnector::new());
        if let Some((user, password)) = login(proxy) {
            connector = connector.with_auth(user, password);
        }
        connector.call(target).await
    };
    Ok(connected.map_err(|error| io::Error::other(causes(&error)))?.into_inner())
}
