//! The little of HTTP/1.1 that a proxy must read: heads, and where a request's body ends.

use std::io;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use url::{Position, Url};

use super::policy::Destination;

const HEAD_LIMIT: u64 = 128 << 10;
const HEADER_LIMIT: usize = 200;

/// They speak of one connection, and are not passed on to the next.
const CONNECTION_HEADERS: [&str; 5] =
    ["connection", "keep-alive", "proxy-connection", "proxy-authorization", "upgrade"];

pub struct ProxyRequest {
    pub destination: Destination,
    /// The value of `Proxy-Authorization`.
    pub login: Vec<u8>,
    /// `None` for a `CONNECT`.
    pub plain: Option<PlainRequest>,
}

pub struct PlainRequest {
    method: String,
    url: Url,
    /// The lines to pass on.
    headers: Vec<u8>,
    /// `None` for a body in chunks.
    length: Option<u64>,
}

impl ProxyRequest {
    /// `None` unless it is a `CONNECT`, or a request for an `http` address with a clear end.
    pub fn parse(head: &[u8]) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; HEADER_LIMIT];
        let mut request = httparse::Request::new(&mut headers);
        request.parse(head).ok().filter(httparse::Status::is_complete)?;
        let (method, target, headers) = (request.method?, request.path?, &*request.headers);
        let values = |name: &str| {
            let named = headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
            Vec::from_iter(named.map(|header| header.value))
        };
        let login = values("proxy-authorization").concat();
        if method == "CONNECT" {
            return Some(Self { destination: Destination::parse(target)?, login, plain: None });
        }
        let url = Url::parse(target).ok().filter(|url| url.scheme() == "http")?;
        let length = match (&values("content-length")[..], &values("transfer-encoding")[..]) {
            ([], []) => Some(0),
            ([length], []) => Some(str::from_utf8(length).ok()?.parse().ok()?),
            ([], [coding]) if coding.eq_ignore_ascii_case(b"chunked") => None,
            _ => return None,
        };
        let destination =
            Destination { host: url.host()?.to_owned(), port: url.port_or_known_default()? };
        let headers = passed_on(headers.iter().filter(|it| !it.name.eq_ignore_ascii_case("host")));
        let plain = PlainRequest { method: method.into(), url, headers, length };
        Some(Self { destination, login, plain: Some(plain) })
    }
}

impl PlainRequest {
    /// Its head for the site itself, or for another proxy with `proxy_headers`.
    pub fn head(&self, proxy_headers: Option<&str>) -> Vec<u8> {
        let Self { method, url, headers, .. } = self;
        let host = &url[Position::BeforeHost..Position::AfterPort];
        let path = &url[Position::BeforePath..Position::AfterQuery];
        let start = match proxy_headers {
            Some(more) => {
                format!("{method} http://{host}{path} HTTP/1.1\r\nHost: {host}\r\n{more}")
            }
            None => format!("{method} {path} HTTP/1.1\r\nHost: {host}\r\n"),
        };
        [start.as_bytes(), headers, b"Connection: close\r\n\r\n"].concat()
    }

    /// Passes on the body and not a byte more: what follows would be a request that nobody checked.
    pub async fn copy_body(
        &self,
        from: &mut (impl AsyncBufRead + Unpin),
        to: &mut (impl AsyncWrite + Unpin),
    ) -> io::Result<()> {
        if let Some(length) = self.length {
            return tokio::io::copy_buf(&mut from.take(length), to).await.map(drop);
        }
        loop {
            let mut line = Vec::new();
            from.take(HEAD_LIMIT).read_until(b'\n', &mut line).await?;
            let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(&line)
            else {
                return Err(io::ErrorKind::InvalidData.into());
            };
            to.write_all(format!("{size:x}\r\n").as_bytes()).await?;
            tokio::io::copy_buf(&mut from.take(size), to).await?;
            to.write_all(b"\r\n").await?;
            to.flush().await?;
            if size == 0 {
                return Ok(());
            }
            from.read_exact(&mut [0; 2]).await?;
        }
    }
}

/// The head of a response, with its status. It says that the connection then closes.
pub async fn read_response_head(
    from: &mut (impl AsyncBufRead + Unpin),
) -> io::Result<(u16, Vec<u8>)> {
    let head = read_head(from).await?;
    let mut headers = [httparse::EMPTY_HEADER; HEADER_LIMIT];
    let mut response = httparse::Response::new(&mut headers);
    httparse::ParserConfig::default()
        .ignore_invalid_headers_in_responses(true)
        .parse_response(&mut response, &head)
        .map_err(io::Error::other)?;
    let status = response.code.ok_or(io::ErrorKind::InvalidData)?;
    let start = format!("HTTP/1.1 {status} {}\r\n", response.reason.unwrap_or(""));
    let headers = passed_on(response.headers.iter());
    Ok((status, [start.as_bytes(), &headers, b"Connection: close\r\n\r\n"].concat()))
}

/// All up to the first empty line.
pub async fn read_head(from: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let (mut from, mut head) = (from.take(HEAD_LIMIT), Vec::new());
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if from.read_until(b'\n', &mut head).await? == 0 {
            return Err(io::Error::other("the connection closed without an answer"));
        }
    }
    Ok(head)
}

fn passed_on<'a>(headers: impl Iterator<Item = &'a httparse::Header<'a>>) -> Vec<u8> {
    let is_local = |name: &str| CONNECTION_HEADERS.iter().any(|it| it.eq_ignore_ascii_case(name));
    let kept = headers.filter(|header| !is_local(header.name));
    kept.flat_map(|header| [header.name.as_bytes(), b": ", header.value, b"\r\n"].concat())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn one_request_is_passed_on_without_the_login_and_nothing_after_it() {
        let start = "POST http://a.test/b?c HTTP/1.1\r\nHost: b.test\r\nProxy-Authorization: x\r\n";
        for (framing, body) in [
            ("", ""),
            ("Content-Length: 2\r\n", "hi"),
            ("Transfer-Encoding: chunked\r\n", "2\r\nhi\r\n1\r\n!\r\n0\r\n\r\n"),
        ] {
            let sent = format!("{start}{framing}\r\n{body}GET http://b.test/ HTTP/1.1\r\n\r\n");
            let mut sent = sent.as_bytes();
            let request = ProxyRequest::parse(&read_head(&mut sent).await.unwrap()).unwrap();
            let plain = request.plain.unwrap();
            let mut passed = plain.head(None);
            plain.copy_body(&mut sent, &mut passed).await.unwrap();
            let head = format!("POST /b?c HTTP/1.1\r\nHost: a.test\r\n{framing}Connection: close");
            assert_eq!(String::from_utf8(passed).unwrap(), format!("{head}\r\n\r\n{body}"));
        }
    }

    #[test]
    fn a_request_that_could_be_read_in_two_ways_is_refused() {
        for head in [
            "GET /relative HTTP/1.1",
            "GET ftp://a.test/ HTTP/1.1",
            "CONNECT a.test HTTP/1.1",
            "CONNECT a.test@b.test:443 HTTP/1.1",
            "POST http://a.test/ HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2",
            "POST http://a.test/ HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked",
        ] {
            assert!(ProxyRequest::parse(format!("{head}\r\n\r\n").as_bytes()).is_none(), "{head}");
        }
    }
}
