//! Mirrors, proxies and certificate authorities, and the settings that must not count.

use std::collections::BTreeMap;

use super::harness::*;
use crate::support::{Ecosystem, Registry, Release, Response, Run, Sandbox, Server};

const ALL: [&str; 3] = ["conda", "pypi", "npm"];
const CONFIG: &str = ".config/reach/config.yaml";

/// With a lock, every request is reach's own, and none is a stand-in's made-up answer.
fn locked(registry: &Registry) -> Sandbox {
    let sandbox = registry.sandbox();
    sandbox.write("reach.lock", applied(registry, &manifest(NEW)).read("reach.lock"));
    sandbox.manifest(&manifest(NEW));
    sandbox
}

#[test]
fn mirrors_can_be_set_in_config_yaml_and_a_variable_wins() {
    let (registry, decoy) = (registry(), Server::start());
    let mut sandbox = registry.sandbox();
    sandbox.env.retain(|name, _| !["REACH_CONDA_MIRROR", "REACH_PYPI_MIRROR"].contains(&&**name));
    let (url, decoy_url) = (&registry.server.url, &decoy.url);
    let config =
        format!("conda-mirror: {url}/conda\npypi-mirror: {url}/pypi/\nnpm-mirror: {decoy_url}\n");
    sandbox.write(sandbox.home.join(CONFIG), config);
    sandbox.apply(&manifest(NEW)).ok();
    assert!(decoy.requests().is_empty());
}

#[test]
fn a_folder_can_be_a_mirror() {
    let registry = registry();
    let mut sandbox = locked(&registry);
    let requests = registry.server.requests().len();
    use_mirrors(&mut sandbox, &format!("file://{}", registry.file("").display()), &ALL);
    sandbox.reach(&["apply", "--locked"]).ok();
    sandbox.reach(&["lock", "--upgrade", "gh"]).ok();
    assert_eq!(registry.server.requests().len(), requests);
}

#[test]
fn a_setting_that_is_wrong_is_refused_without_repeating_its_value() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    sandbox.env.remove("REACH_NPM_MIRROR");
    sandbox.manifest(GITHUB);
    for (config, words) in [
        ("npm-mirror: ftp://me:hunter2@m.example", "`npm-mirror` in"),
        ("npm-mirror: https://me:hunter2#@m.example", "percent-encode"),
        ("npm-mirror: file://hunter2/npm", "is not a mirror's URL"),
        ("npm-mirror: [hunter2]", "is not a mirror's URL"),
        ("npm_mirror: hunter2", "write `npm-mirror`"),
        ("proxy: hunter2", "reach secret set proxy"),
        ("http-timeout: 0", "from 1 to 3600"),
        ("a: 1\nnpm-mirror: 'hunter2", "is not a map of settings"),
        ("version: hunter2", "write `version: 1`"),
        ("version: 2\nfuture: hunter2", "reach::state::newer"),
    ] {
        sandbox.write(sandbox.home.join(CONFIG), config);
        sandbox.reach(&["apply"]).exits(2).says(words).never_says("hunter2");
    }
    sandbox.write(sandbox.home.join(CONFIG), "# nothing yet\n");
    for variable in ["HTTPS_PROXY", "SSL_CERT_FILE"] {
        let outcome = sandbox.command(&["apply"]).env(variable, "ftp://me:hunter2@m").outcome();
        outcome.exits(2).says(&format!("`{variable}`")).never_says("hunter2");
    }
    assert!(registry.server.requests().is_empty());
}

#[test]
fn a_mirrors_password_and_host_reach_neither_the_lock_nor_the_output() {
    let registry = registry();
    require_login(&registry);
    disturb(&registry, Trouble::Line(crate::support::Fault::Reset), 1, |it| it.contains("noarch"));
    let mut sandbox = registry.sandbox();
    use_mirrors(&mut sandbox, &with_login(&registry.server.url), &ALL);
    let mut outcomes = vec![sandbox.apply(&manifest(OLD)).ok().says("Retrying")];

    // A resolver may print whatever it was given.
    let uv = "case $1 in -*) ;; *) echo no route to \"$UV_DEFAULT_INDEX\" >&2; exit 1;; esac";
    registry.publish(Release::new(Ecosystem::Conda, "uv", "0.13.0").command("uv", uv));
    outcomes.push(
        sandbox.reach(&["lock", "--upgrade"]).exits(1).says("no route to $REACH_PYPI_MIRROR/"),
    );
    registry.server.handle(|_| Some(Response::status(403)));
    sandbox.manifest(&manifest(NEW));
    outcomes.push(sandbox.reach(&["apply", "--json"]).exits(1).says("403"));

    for private in ["s3cr", BASIC, "127.0.0.1"] {
        assert!(!format!("{outcomes:?}").contains(private), "{private}: {outcomes:?}");
        // An index is cached under its address.
        let indexes = sandbox.home.join(CACHE).join("indexes");
        let found = files_with(&sandbox.root, private);
        assert!(
            found.iter().all(|it| private == "127.0.0.1" && it.starts_with(&indexes)),
            "{private}: {found:#?}"
        );
    }
}

#[test]
fn a_mirrors_login_is_not_sent_to_another_host() {
    let (elsewhere, mirror) = (registry(), Server::start());
    let mut sandbox = locked(&elsewhere);
    let (url, before) = (elsewhere.server.url.clone(), elsewhere.server.requests().len());
    mirror.handle(move |request| {
        Some(Response::status(302).header("location", &format!("{url}{}", request.target)))
    });
    let link = format!("<a href=\"{}\">", elsewhere.url(&release("yt-dlp", NEW)));
    mirror.route("/pypi/yt-dlp/", Response::ok(link));
    use_mirrors(&mut sandbox, &with_login(&mirror.url), &ALL);
    sandbox.reach(&["apply", "--locked"]).ok();
    assert!(mirror.requests().iter().all(|it| it.header("authorization").is_some()));
    let requests = &elsewhere.server.requests()[before..];
    assert_eq!(requests.len(), 5);
    assert!(requests.iter().all(|it| it.header("authorization").is_none()), "{requests:#?}");
}

#[test]
fn downloads_take_the_stored_proxy_unless_no_proxy_lists_the_mirror() {
    let (registry, decoy) = (registry(), Server::start());
    let mut proxied = locked(&registry);
    let before = registry.server.requests().len();
    use_mirrors(&mut proxied, &decoy.url, &ALL);
    proxied.set("HTTP_PROXY", &decoy.url);
    let proxy = with_login(&registry.server.url);
    proxied.command(&["secret", "set", "proxy"]).outcome_with(proxy).ok();
    proxied.reach(&["apply"]).ok().never_says("s3cr");
    proxied.reach(&["lock", "--upgrade", "gh"]).ok();
    for request in &registry.server.requests()[before..] {
        assert_eq!(request.header("proxy-authorization"), Some(&*format!("Basic {BASIC}")));
    }

    for list in ["a.example, 127.0.0.1", "127.0.0.0/8", "*"] {
        let mut direct = registry.sandbox();
        direct.set("REACH_SECRET_PROXY", &decoy.url).set("no_proxy", list);
        direct.apply(GITHUB).ok();
    }
    assert!(decoy.requests().is_empty());
}

#[test]
fn a_proxy_that_refuses_is_named_and_its_password_is_not() {
    let (registry, proxy) = (registry(), Server::start());
    proxy.handle(|_| Some(Response::status(407)));
    let mut sandbox = registry.sandbox();
    sandbox.set("ALL_PROXY", with_login(&proxy.url));
    for url in [registry.server.url.clone(), over_tls(&registry)] {
        use_mirrors(&mut sandbox, &url, &ALL);
        sandbox.apply(GITHUB).exits(1).says("407").says("`ALL_PROXY`").never_says("s3cr");
    }
}

#[test]
fn installers_get_the_proxy_and_the_authorities_and_nobodys_own_settings() {
    let registry = registry();
    let mut sandbox = registry.sandbox();
    let seen = sandbox.root.join("seen");
    let record = format!("case $1 in -*) ;; *) env >'{}'; exit 1;; esac", seen.display());
    registry.publish(Release::new(Ecosystem::Conda, "uv", "0.13.0").command("uv", &record));
    registry.publish(Release::new(Ecosystem::Conda, "nodejs", "24.2.0").command("node", &record));
    let own = "PIP_INDEX_URL UV_INDEX UV_CONFIG_FILE npm_config_userconfig NPM_CONFIG_REGISTRY \
               CONDARC CONDA_OVERRIDE_GLIBC PYTHONPATH NODE_OPTIONS NETRC GH_TOKEN REACH_SECRET_EXA_KEY";
    for name in own.split(' ') {
        sandbox.set(name, "leaked");
    }
    let proxy = with_login(&registry.server.url);
    sandbox.set("REACH_SECRET_PROXY", &proxy).set("no_proxy", "*.corp.example:443");

    for channel in ["youtube", "web"] {
        sandbox.apply(&format!("profile: server\nchannels: [{channel}]\n")).exits(1);
        let text = sandbox.read(&seen);
        std::fs::remove_file(&seen).unwrap();
        let variables: BTreeMap<_, _> = text.lines().filter_map(|it| it.split_once('=')).collect();
        assert!(!text.contains("leaked"), "{text}");
        assert_ne!(variables["HOME"], sandbox.home.to_str().unwrap());
        assert_eq!(variables["HTTPS_PROXY"], format!("{proxy}/"));
        assert_eq!(variables["NO_PROXY"], "corp.example");
        assert_eq!(variables["SSL_CERT_FILE"], variables["NODE_EXTRA_CA_CERTS"]);
    }
}

#[test]
fn an_untrusted_certificate_names_ssl_cert_file_and_that_alone_mends_it() {
    let registry = registry();
    let mut sandbox = locked(&registry);
    let secure = over_tls(&registry);
    let assert_untrusted = |outcome: crate::support::Outcome, mirror: &str| {
        let outcome = outcome.exits(1).says("reach::download::certificate").says(mirror);
        outcome.says("SSL_CERT_FILE").never_says("Retrying");
    };
    for (from, name) in ALL.into_iter().zip(["conda-forge mirror", "PyPI mirror", "npm mirror"]) {
        let mut cold = registry.sandbox();
        cold.write("reach.lock", sandbox.read("reach.lock"));
        use_mirrors(&mut cold, &secure, &[from]);
        assert_untrusted(cold.apply(&manifest(NEW)), name);
    }
    use_mirrors(&mut sandbox, &secure, &ALL);
    assert_untrusted(sandbox.reach(&["lock", "--upgrade", "gh"]), "conda-forge mirror");

    sandbox.set("SSL_CERT_FILE", AUTHORITY);
    sandbox.reach(&["lock", "--upgrade", "gh"]).ok();
    sandbox.reach(&["apply", "--locked"]).ok();
    assert_eq!(sandbox.version(), NEW);
}
