//! Chromium wants its pipes as numbered descriptors, which safe code can't hand on here.

use std::io;

use serde_json::Value;

use crate::system::command::CommandSpec;

pub enum Browser {}

pub fn check_supported() -> io::Result<()> {
    Err(unsupported())
}

impl Browser {
    pub fn open(_: CommandSpec, _: &url::Url) -> io::Result<Self> {
        Err(unsupported())
    }

    pub async fn ask(&mut self, _: &str) -> io::Result<Value> {
        match *self {}
    }

    pub fn uses_new_profile(&self) -> bool {
        match *self {}
    }

    pub fn last_lines(&self) -> String {
        match *self {}
    }
}

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "reach can't drive a browser on Windows")
}
