//! As much of a Language Server Protocol client as it takes to ask what an editor would show.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    folder: url::Url,
    serial: u32,
}

impl Editor {
    pub fn start(mut server: Command, folder: &Path) -> Self {
        let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut stdout)).try_for_each(|message| sender.send(message))
        });

        let folder = url::Url::from_directory_path(folder).unwrap();
        let mut editor = Self { server, messages, folder, serial: 0 };
        let capabilities = json!({
            "workspace": {"configuration": true},
            "textDocument": {"completion": {"completionItem": {"documentationFormat": ["markdown"]}}},
        });
        editor
            .request("initialize", json!({"rootUri": editor.folder, "capabilities": capabilities}));
        editor.send(json!({"method": "initialized", "params": {}}));
        editor.wait_for(|message| message["method"] == "workspace/configuration");
        editor
    }

    /// What is underlined in `text`.
    pub fn problems(&mut self, text: &str) -> Vec<String> {
        let (_, problems) = self.open(text);
        problems
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["message"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Each name that is offered where `text` has a `|`, with its documentation.
    pub fn completions(&mut self, text: &str) -> Vec<(String, String)> {
        let (before, after) = text.split_once('|').unwrap();
        let (uri, _) = self.open(&format!("{before}{after}"));
        let column = before.rsplit('\n').next().unwrap().len();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        let answer = self.request(
            "textDocument/completion",
            json!({"textDocument": {"uri": uri}, "position": position}),
        );
        let offer = |item: &Value| {
            let documentation =
                item["documentation"].get("value").unwrap_or(&item["documentation"]);
            [&item["label"], documentation]
                .map(|text| text.as_str().unwrap_or_default().to_owned())
                .into()
        };
        answer["items"].as_array().unwrap().iter().map(offer).collect()
    }

    /// Opens `text` as a new file of the folder, and gives its address and its problems.
    fn open(&mut self, text: &str) -> (String, Value) {
        self.serial += 1;
        let uri = format!("{}{}.yaml", self.folder, self.serial);
        let document = json!({"uri": uri, "languageId": "yaml", "version": 1, "text": text});
        self.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        let mut report = self.wait_for(|message| message["params"]["uri"] == uri);
        (uri, report["params"]["diagnostics"].take())
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        let id = self.serial;
        self.send(json!({"id": id, "method": method, "params": params}));
        self.wait_for(|message| message["id"] == id && message["method"].is_null())["result"].take()
    }

    /// Answers the server's own requests until the wanted message comes.
    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server answers");
            if message["method"].is_string() && !message["id"].is_null() {
                // With its online stores off, only the modeline can lead the server to a schema.
                let off = json!({"enable": false});
                let yaml = json!({"validate": true, "completion": true, "schemaStore": off, "kubernetesCRDStore": off});
                let setting =
                    |item: &Value| if item["section"] == "yaml" { yaml.clone() } else { json!({}) };
                let result = message["params"]["items"]
                    .as_array()
                    .map(|items| items.iter().map(setting).collect::<Vec<_>>());
                self.send(json!({"id": message["id"], "result": result}));
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn read(stream: &mut BufReader<ChildStdout>) -> Option<Value> {
    let headers = stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length =
        headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last()?;
    serde_json::from_reader(stream.take(length)).ok()
}
