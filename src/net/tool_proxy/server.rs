//! Accepting a tool's connections, and carrying each to its host.

use std::future::pending;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::FutureExt;
use futures::stream::{FuturesUnordered, StreamExt};
use tokio::io::{AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tracing::debug;
use url::Url;

use super::message::{self, PlainRequest, ProxyRequest};
use super::policy::{HostPolicy, ProxyFault};
use super::upstream::Upstream;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, Result};
use crate::model::digest::Digest;
use crate::model::secret::Secret;
use crate::net::proxy::Proxies;

/// It starts the body of the proxy's own answers, so that none is taken for a site's content.
pub const REFUSAL_MARK: &str = "reach did not pass this request on";

/// Each holds two descriptors. Further ones wait their turn.
const CONNECTION_LIMIT: usize = 100;

const HEAD_TIMEOUT: Duration = Duration::from_secs(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);

/// Told of each connection that is asked for: `None` if it was made.
type Observer<'a> = &'a (dyn Fn(Option<ProxyFault>) + Sync);

pub struct ToolProxy {
    listener: TcpListener,
    port: u16,
    /// `USER:PASSWORD`.
    login: Secret,
    policy: HostPolicy,
    /// The user's own.
    proxies: Proxies,
}

impl ToolProxy {
    pub fn bind(policy: HostPolicy, proxies: Proxies) -> Result<Self> {
        Self::listen(policy, proxies).map_err(|error| {
            let message = format!("could not listen on 127.0.0.1 as a tool's proxy: {error}");
            let help = "check that the loopback interface is up";
            Diagnostic::new(&codes::RUNTIME, message, help).into()
        })
    }

    fn listen(policy: HostPolicy, proxies: Proxies) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let mut password = [0; 16];
        getrandom::fill(&mut password).map_err(io::Error::other)?;
        let login = Secret::new(format!("reach:{}", hex::encode(password)));
        Ok(Self { port: listener.local_addr()?.port(), listener, login, policy, proxies })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// What the tool is given as its proxy.
    pub fn address(&self) -> Secret {
        Secret::new(format!("http://{}@127.0.0.1:{}", self.login.expose(), self.port))
    }

    /// Serves until `work` is done, and then closes every connection.
    pub async fn serve_during<T>(
        &self,
        work: impl Future<Output = T>,
        observe: Observer<'_>,
    ) -> io::Result<T> {
        let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
        let mut work = std::pin::pin!(work);
        let mut open = FuturesUnordered::new();
        loop {
            tokio::select! {
                done = &mut work => return Ok(done),
                accepted = listener.accept(), if open.len() < CONNECTION_LIMIT => match accepted {
                    Ok((client, _)) => open.push(self.carry(client, observe)),
                    // There may be no descriptor to spare until another connection ends.
                    Err(_) => sleep(Duration::from_millis(20)).await,
                },
                // A connection that breaks off is the tool's to report.
                Some(_) = open.next() => {}
            }
        }
    }

    /// Serves on a thread of its own for as long as reach runs.
    pub fn serve_in_background(
        self,
        observe: impl Fn(Option<ProxyFault>) + Send + Sync + 'static,
    ) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let serve = move || runtime.block_on(self.serve_during(pending::<()>(), &observe));
        std::thread::Builder::new().spawn(serve).map(drop)
    }

    async fn carry(&self, client: TcpStream, observe: Observer<'_>) -> io::Result<()> {
        client.set_nodelay(true)?;
        let mut client = BufReader::new(client);
        let head = timeout(HEAD_TIMEOUT, message::read_head(&mut client)).await??;
        let Some(request) = ProxyRequest::parse(&head) else {
            return refuse(&mut client, "400 Bad Request", "it is not one for an HTTP proxy").await;
        };
        if !self.is_own_login(&request.login) {
            let status =
                "407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm=\"reach\"";
            return refuse(&mut client, status, "it lacks this run's password").await;
        }
        let connected = timeout(CONNECT_TIMEOUT, self.connect(&request)).await;
        let connected =
            connected.unwrap_or_else(|_| Err(request.destination.unreachable("timed out")));
        let fault = connected.as_ref().err().cloned();
        debug!(?fault, "a tool asked for {}", request.destination.authority());
        observe(fault);
        match (connected, &request.plain) {
            (Err(fault @ ProxyFault::Unreachable { .. }), _) => {
                refuse(&mut client, "502 Bad Gateway", &fault.to_string()).await
            }
            (Err(fault), _) => refuse(&mut client, "403 Forbidden", &fault.to_string()).await,
            (Ok(upstream), Some(plain)) => exchange(client, plain, upstream).await,
            (Ok(mut upstream), None) => {
                client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n").await?;
                tokio::io::copy_bidirectional(&mut client, &mut upstream.stream).await.map(drop)
            }
        }
    }

    /// Digests are compared, so that the time taken tells nothing of the password.
    fn is_own_login(&self, header: &[u8]) -> bool {
        let encoded = header.rsplit(|&byte| byte == b' ').next().unwrap_or(header);
        let given = BASE64_STANDARD.decode(encoded);
        given.is_ok_and(|given| Digest::of(given) == Digest::of(self.login.expose()))
    }

    async fn connect(&self, request: &ProxyRequest) -> Result<Upstream, ProxyFault> {
        let destination = &request.destination;
        let checked = self.policy.admit(destination).await?;
        // Node asks for a tunnel even for plain HTTP.
        let is_plain = request.plain.is_some() || destination.port == 80;
        let scheme = if is_plain { "http" } else { "https" };
        let url = Url::parse(&format!("{scheme}://{}", destination.authority()));
        let proxy = self.proxies.route(&url.map_err(|error| destination.unreachable(error))?);
        let failed = |error: io::Error| match proxy {
            Some(proxy) => {
                destination.unreachable(format!("the proxy in {}: {error}", proxy.setting()))
            }
            None => destination.unreachable(error),
        };
        let upstream = Upstream::connect(destination, checked, proxy.map(|proxy| &proxy.url));
        let mut upstream = upstream.await.map_err(failed)?;
        if request.plain.is_none() {
            upstream.open_tunnel(destination).await.map_err(failed)?;
        }
        Ok(upstream)
    }
}

/// Passes one plain request on, and its response back. A site may answer before the body is sent.
async fn exchange(
    client: BufReader<TcpStream>,
    request: &PlainRequest,
    Upstream { mut stream, proxy_headers }: Upstream,
) -> io::Result<()> {
    stream.write_all(&request.head(proxy_headers.as_deref())).await?;
    stream.flush().await?;
    let ((from_tool, mut to_tool), (from_site, mut to_site)) =
        (tokio::io::split(client), tokio::io::split(stream));
    let (mut from_tool, mut from_site) = (BufReader::new(from_tool), BufReader::new(from_site));
    let send = async {
        request.copy_body(&mut from_tool, &mut to_site).await?;
        to_site.flush().await?;
        // A site that keeps the connection open learns in this way that the tool has hung up.
        tokio::io::copy_buf(&mut from_tool, &mut tokio::io::sink()).await?;
        to_site.shutdown().await
    };
    let receive = async {
        loop {
            let (status, head) = message::read_response_head(&mut from_site).await?;
            to_tool.write_all(&head).await?;
            if status >= 200 {
                return tokio::io::copy_buf(&mut from_site, &mut to_tool).await.map(drop);
            }
        }
    };
    tokio::select! {
        outcome = send.then(|_: io::Result<()>| pending()) => outcome,
        outcome = receive => outcome,
    }
}

async fn refuse(client: &mut (impl AsyncWrite + Unpin), status: &str, why: &str) -> io::Result<()> {
    let body = format!("{REFUSAL_MARK}: {why}\n");
    let length = body.len();
    let response =
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}");
    client.write_all(response.as_bytes()).await?;
    client.shutdown().await
}
