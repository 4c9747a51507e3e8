//! A loopback HTTP server whose every response a test can replace.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    /// The path and query as sent: a whole URL when the server stands in for a proxy.
    pub target: String,
    /// By lower-case name.
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn path(&self) -> &str {
        let target = self.target.split('?').next().unwrap();
        let without_host =
            target.strip_prefix("http://").and_then(|rest| rest.find('/').map(|at| &rest[at..]));
        without_host.unwrap_or(target)
    }

    pub fn query(&self, name: &str) -> Option<String> {
        let pairs = url::form_urlencoded::parse(self.target.split_once('?')?.1.as_bytes());
        pairs.into_owned().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }
}

#[derive(Debug, Clone)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    /// Close the connection without an answer.
    Reset,
    /// Promise the whole body, send half, and close.
    Cut,
    /// Promise the whole body, send half, and wait until the client leaves.
    Stall,
}

impl Response {
    pub fn ok(body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, headers: Vec::new(), body: body.into(), fault: None }
    }

    pub fn status(status: u16) -> Self {
        Self { status, ..Self::ok("") }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self::ok(value.to_string()).header("content-type", "application/json")
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }
}

type Handler = Arc<dyn Fn(&Request) -> Option<Response> + Send + Sync>;

#[derive(Default)]
struct Shared {
    handlers: Mutex<Vec<Handler>>,
    requests: Mutex<Vec<Request>>,
    stopped: AtomicBool,
}

pub struct Server {
    /// `http://127.0.0.1:PORT`
    pub url: String,
    shared: Arc<Shared>,
}

impl Server {
    /// A server that answers 404 to everything.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let shared = Arc::new(Shared::default());
        let state = shared.clone();
        thread::spawn(move || {
            let running = |_: &TcpStream| !state.stopped.load(Ordering::SeqCst);
            for stream in listener.incoming().flatten().take_while(running) {
                let state = state.clone();
                thread::spawn(move || serve(stream, &state));
            }
        });
        Self { url, shared }
    }

    /// Adds a handler. The newest one that gives a response wins.
    pub fn handle(&self, handler: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) {
        self.shared.handlers.lock().unwrap().push(Arc::new(handler));
    }

    pub fn route(&self, path: &str, response: Response) {
        let path = path.to_owned();
        self.handle(move |request| (request.path() == path).then(|| response.clone()));
    }

    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // One last connection wakes the listener, which then sees the flag.
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

fn serve(mut stream: TcpStream, shared: &Shared) -> Option<()> {
    let request = read_request(&mut BufReader::new(&stream))?;
    shared.requests.lock().unwrap().push(request.clone());
    let handlers = shared.handlers.lock().unwrap().clone();
    let response = handlers.iter().rev().find_map(|handler| handler(&request));
    let Response { status, headers, body, fault } = response.unwrap_or(Response::status(404));
    let sent = match fault {
        Some(Fault::Reset) => return None,
        Some(Fault::Cut | Fault::Stall) => body.len() / 2,
        None if request.method == "HEAD" => 0,
        None => body.len(),
    };
    let headers: String =
        headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status} Status\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n"
    );
    stream.write_all(&[head.as_bytes(), &body[..sent]].concat()).ok()?;
    if let Some(Fault::Stall) = fault {
        stream.read_to_end(&mut Vec::new()).ok()?;
    }
    Some(())
}

fn read_request(reader: &mut impl BufRead) -> Option<Request> {
    let first = read_line(reader)?;
    let mut words = first.split(' ').map(str::to_owned);
    let (method, target) = (words.next()?, words.next()?);
    let mut headers = HashMap::new();
    while let Some((name, value)) = read_line(reader)?.split_once(':') {
        headers.insert(name.to_lowercase(), value.trim().to_owned());
    }
    let mut body = Vec::new();
    if headers.contains_key("transfer-encoding") {
        while let size @ 1.. = u64::from_str_radix(&read_line(reader)?, 16).ok()? {
            reader.take(size).read_to_end(&mut body).ok()?;
            read_line(reader)?;
        }
        read_line(reader)?;
    } else if let Some(length) = headers.get("content-length") {
        reader.take(length.parse().ok()?).read_to_end(&mut body).ok()?;
    }
    Some(Request { method, target, headers, body })
}

fn read_line(reader: &mut impl BufRead) -> Option<String> {
    let mut line = String::new();
    reader.read_line(&mut line).ok().filter(|&count| count > 0)?;
    Some(line.trim_end().to_owned())
}
