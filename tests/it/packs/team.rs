//! A team with one pack, and a site whose answer tells which version of the pack asked.

use serde_json::Value;

use crate::support::{GitRepository, Outcome, Response, Sandbox, Server};

pub struct Team {
    pub sandbox: Sandbox,
    pub site: Server,
}

impl Team {
    pub fn new() -> Self {
        let site = Server::start();
        site.handle(|request| Some(Response::ok(format!("page {}", request.path()))));
        Self { sandbox: Sandbox::new(), site }
    }

    /// A pack's file, in which the channel `name` reads the site's `/version`.
    pub fn channel(&self, name: &str, version: &str) -> String {
        format!(
            "channels:
  {name}:
    summary: The team's {name}
    backends:
      api:
        summary: Its API
        operations:
          home:
            summary: The first page.
            http:
              url: {}/{version}
",
            self.site.url
        )
    }

    /// A repository with `wiki` at `v1` in its folder `reach`, and a manifest that takes it.
    pub fn with_git_pack() -> (Self, GitRepository) {
        let team = Self::new();
        let repository = GitRepository::create(&team.sandbox.root.join("packs"));
        repository.commit("reach/wiki.yaml", &team.channel("wiki", "v1"));
        team.sandbox.manifest(&git_manifest(&repository));
        (team, repository)
    }

    pub fn with_folder_pack() -> Self {
        let team = Self::new();
        team.sandbox.write("pack/wiki.yaml", team.channel("wiki", "v1"));
        team.sandbox.manifest(&manifest("{path: pack}", "wiki"));
        team
    }

    pub fn reach(&self, line: &str) -> Outcome {
        self.sandbox.reach(&Vec::from_iter(line.split(' ')))
    }

    /// The first diagnostic of a command that ends with `status`, whose code must be `reach::{code}`.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, code: &str) -> Value {
        let outcome = self.reach(&format!("--json {line}")).exits(status);
        let first = outcome.json()["diagnostics"][0].clone();
        assert_eq!(first["code"], format!("reach::{code}"), "{outcome:?}");
        first
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, code: &str) -> Value {
        self.fails(line, 2, code)
    }
}

pub fn manifest(pack: &str, channels: &str) -> String {
    format!("profile: server\npacks:\n  ours: {pack}\nchannels: [{channels}]\n")
}

pub fn git_manifest(repository: &GitRepository) -> String {
    manifest(&format!("{{git: '{}', path: reach}}", repository.url()), "wiki")
}
