//! A start that is ready: its private files are written, its proxy listens, and it is confined.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::obstacle::ProxyLog;
use super::spec::LaunchSpec;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::net::tool_proxy::{ProxyFault, ToolProxy};
use crate::system::command::CommandSpec;
use crate::system::private_dir::PrivateDir;
use crate::system::process::{self, Finished};
use crate::system::{env, foreground};

pub struct Start {
    pub command: CommandSpec,
    pub proxy: Option<ToolProxy>,
    /// They are removed when they are dropped, so they are kept until the tool has ended.
    pub private: Vec<PrivateDir>,
}

impl Start {
    pub fn new(spec: LaunchSpec, proxy: Option<ToolProxy>) -> Result<Self> {
        let mut private = Vec::new();
        if let Some(path) = spec.private {
            let folder = path
                .create()
                .map_err(|error| Diagnostic::temporary_folder(&env::temp_dir(), &error))?;
            for (path, text) in &spec.files {
                folder.write(path, text.expose()).io_context("write", &folder.path().join(path))?;
            }
            private.push(folder);
        }
        Ok(Self { command: spec.command, proxy, private })
    }

    /// Runs it in reach's place. reach stays only where it has a proxy to serve or files to remove.
    pub fn run(
        self,
        observe: impl Fn(Option<ProxyFault>) + Send + Sync + 'static,
    ) -> io::Result<ExitStatus> {
        match self.proxy {
            None if self.private.is_empty() => return Err(foreground::exec(&self.command)),
            None => {}
            Some(proxy) => proxy.serve_in_background(observe)?,
        }
        self.private.iter().try_for_each(PrivateDir::share_with_children)?;
        foreground::spawn_and_forward_signals(&self.command)
    }

    /// Runs it to its end, and collects its output.
    pub async fn capture(self, deadline: Duration) -> io::Result<(Finished, ProxyLog)> {
        let log = Mutex::new(ProxyLog::default());
        let observe = |fault| log.lock().unwrap_or_else(PoisonError::into_inner).add(fault);
        let capturing = process::capture(&self.command, Stdio::null(), deadline);
        let finished = match &self.proxy {
            Some(proxy) => proxy.serve_during(capturing, &observe).await??,
            None => capturing.await?,
        };
        Ok((finished, log.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}
