//! `reach audit`, against a loopback OSV.

use serde_json::{Value, json};

use super::osv::{self, record};
use super::{THREE, locked, registry};
use crate::support::{Ecosystem, Fault, Release, Response};

fn with(mut record: Value, more: Value) -> Value {
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}

#[test]
fn a_flaw_is_found_once_with_its_tool_and_an_upgrade_that_mends_it() {
    let registry = registry();
    let urllib3 = |id, fixed| record(id, "PyPI", "urllib3", &["1.2.0"], fixed);
    let osv = osv::start(vec![
        with(urllib3("GHSA-gone", None), json!({"withdrawn": "2026-02-01T00:00:00Z"})),
        with(urllib3("PYSEC-2026-1", Some("1.3.0")), json!({"aliases": ["CVE-2026-1"]})),
        with(
            urllib3("GHSA-aaaa", Some("1.10.0")),
            json!({"aliases": ["CVE-2026-1"], "summary": "Leaks \u{1b}[2Ja header", "database_specific": {"severity": "HIGH"}}),
        ),
    ]);
    let mut sandbox = registry.sandbox();
    sandbox.set("REACH_OSV_MIRROR", &osv.url).manifest(THREE);
    for command in [&["apply"][..], &["plan"], &["list"], &["sbom"], &["bundle", "tools.bundle"]] {
        sandbox.reach(command).ok();
    }
    assert!(osv.requests().is_empty());

    let audit = sandbox.reach(&["audit", "--json"]).exits(3).json();
    let expected = json!([{
        "id": "GHSA-aaaa", "package": "urllib3", "version": "1.2.0", "tools": ["yt-dlp"],
        "fixed": "1.10.0", "from": "pypi", "aliases": ["CVE-2026-1", "PYSEC-2026-1"],
        "summary": "Leaks \u{1b}[2Ja header", "severity": "high", "malware": false,
        "next": ["run `reach lock --upgrade yt-dlp`"],
    }]);
    assert_eq!((&audit["findings"], &audit["checked"]), (&expected, &json!(4)));
    let unchecked = audit["unchecked"].as_array().unwrap().iter().map(|it| &it["package"]);
    assert_eq!(Vec::from_iter(unchecked), ["gh", "nodejs", "python", "uv", "zlib"]);
    let text = sandbox.reach(&["audit"]).exits(3).says("urllib3 1.2.0 from PyPI, in yt-dlp");
    text.says("GHSA-aaaa: high, fixed in 1.10.0").never_says("\u{1b}");

    registry.publish(Release::new(Ecosystem::Pypi, "urllib3", "1.10.0"));
    sandbox.reach(&["lock", "--upgrade", "yt-dlp"]).ok();
    let clean = sandbox.reach(&["audit"]).ok().says("No findings in the 4 packages checked");
    clean
        .says("Not checked, since OSV has no records of conda-forge: 5 packages")
        .says("gh: 2 packages");
}

#[test]
fn malware_is_called_so_and_a_pin_or_range_that_holds_a_tool_back_is_named() {
    let [older, _] = crate::support::versions("defuddle");
    let osv = osv::start(vec![
        record("MAL-2026-7", "npm", "@parts/dom", &["1.2.0"], None),
        record("GHSA-bbbb", "PyPI", "yt-dlp", &["1.0.0"], Some("2.0.0")),
        record("GHSA-cccc", "npm", "defuddle", &[older], Some("99.0.0")),
    ]);
    let mut sandbox = locked(&registry(), &format!("{THREE}versions: {{yt-dlp: \"1.0.0\"}}\n"));
    let found = sandbox.set("REACH_OSV_MIRROR", &osv.url).reach(&["audit"]).exits(3);
    let found = found.says("MAL-2026-7: malware, no fix is known").says("3 findings");
    found.says("raise or remove the pin of yt-dlp").says("this reach keeps defuddle within");
}

#[test]
fn no_answer_or_part_of_one_is_a_failure_and_never_a_clean_result() {
    let mut sandbox = locked(&registry(), "profile: server\nchannels: [youtube]\n");
    sandbox.reach(&["audit"]).exits(1).says("reach::audit::unanswered");
    let (batch, detail) = ("/v1/querybatch", "/v1/vulns/GHSA-aaaa");
    let results = |results| Response::json(&json!({"results": results}));
    sandbox.set("REACH_HTTP_TIMEOUT", "1");
    for (path, response, cause) in [
        (batch, Response::status(403), "403"),
        (batch, Response::status(307).header("location", "/elsewhere"), "307"),
        (batch, Response::ok("<h1>Sign in</h1>"), "not in the form"),
        (batch, Response::json(&json!({})), "not in the form"),
        (batch, results(json!([{}, null])), "not in the form"),
        (batch, results(json!([{}])), "1 results for 2 queries"),
        (batch, results(json!([{"next_page_token": "a"}, {"next_page_token": "a"}])), "20 pages"),
        (batch, results(json!([{"vulns": [{"id": "../x"}]}, {}])), "not a record's id"),
        (batch, results(json!([{}, {}])).fault(Fault::Stall), "sent nothing for 1 s"),
        (detail, Response::status(404), "the record `GHSA-aaaa`"),
        (detail, Response::json(&json!({"id": "GHSA-zzzz"})), "another record"),
    ] {
        let osv = osv::start(vec![record("GHSA-aaaa", "PyPI", "urllib3", &["1.2.0"], None)]);
        osv.route(path, response);
        sandbox.set("REACH_OSV_MIRROR", osv.url.replace("//", "//me:hunter22@"));
        let failed = sandbox.reach(&["audit", "--json", "-v"]).exits(1).says(cause);
        assert!(failed.never_says("hunter22").json().get("findings").is_none());
        assert_eq!(osv.requests()[0].header("authorization"), Some("Basic bWU6aHVudGVyMjI="));
    }
    sandbox.set("REACH_OSV_MIRROR", "file:///osv").reach(&["audit"]).exits(2).says("mirror of OSV");
}

#[test]
fn more_packages_than_a_batch_holds_are_all_checked_and_a_passing_fault_is_retried() {
    let mut sandbox = locked(&registry(), "profile: server\nchannels: [web]\n");
    let lock = sandbox.read("reach.lock");
    let line = lock.lines().find(|line| line.contains("@parts/dom")).unwrap();
    let many = Vec::from_iter((1000..2200).map(|n| line.replace("@parts/dom", &format!("p{n}"))));
    sandbox.write("reach.lock", lock.replace(line, &many.join("\n")));
    let osv = osv::start(vec![record("GHSA-last", "npm", "p2199", &["1.2.0"], None)]);
    let is_first = std::sync::atomic::AtomicBool::new(true);
    osv.handle(move |_| {
        is_first.swap(false, std::sync::atomic::Ordering::SeqCst).then(|| Response::status(503))
    });
    let audit =
        sandbox.set("REACH_OSV_MIRROR", &osv.url).reach(&["audit", "--json"]).exits(3).json();
    assert_eq!(
        (&audit["findings"][0]["package"], &audit["checked"]),
        (&json!("p2199"), &json!(1201))
    );
    let batches = osv.requests().into_iter().filter(|request| request.method == "POST");
    assert_eq!(Vec::from_iter(batches.map(|it| osv::queries(&it).len())), [1000, 1000, 201]);
}

#[test]
fn a_lock_of_conda_packages_alone_asks_nobody_and_is_not_called_clean() {
    let sandbox = locked(&registry(), "profile: server\nchannels: [github]\n");
    sandbox.reach(&["audit"]).ok().says("Nothing was checked").never_says("No findings");
}
