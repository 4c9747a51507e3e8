//! Mistakes in a pack's files, and in the lines that declare one.

use super::team::{Team, manifest};

#[test]
fn a_mistake_is_shown_on_the_packs_own_file_and_line() {
    let team = Team::with_folder_pack();
    let sound = team.channel("notes", "v1");
    for (text, code, line) in [
        (sound.replace("operations", "operatoins"), "manifest::unknown_key", 7),
        (sound.replace("summary: Its API", "summary: [a]"), "manifest::invalid", 6),
        (sound.replace("Its API", "Its: API"), "manifest::syntax", 6),
        (sound.replace("/v1", "/{nothing}"), "custom::invalid", 11),
        (sound.replace("channels", "chanels"), "manifest::unknown_key", 1),
        (sound.clone() + "hosts: {}\n", "manifest::unknown_key", 12),
        (team.channel("wiki", "v1"), "manifest::duplicate", 2),
    ] {
        team.sandbox.write("pack/zone/notes.yaml", &text);
        let mistake = team.refuses("check", code);
        assert_eq!(mistake["file"], "pack/zone/notes.yaml", "{text}");
        assert_eq!(mistake["labels"][0]["line"], line, "{text}");
    }
}

#[test]
fn a_git_packs_file_is_named_by_its_pack_and_its_path() {
    let (team, repository) = Team::with_git_pack();
    repository.commit("reach/wiki.yaml", &team.channel("wiki", "{nothing}"));
    let mistake = team.refuses("lock --trust", "custom::invalid");
    assert_eq!(
        (&mistake["file"], &mistake["labels"][0]["line"]),
        (&"ours:reach/wiki.yaml".into(), &11.into())
    );
}

#[test]
fn a_folder_that_is_no_pack_has_none_of_its_text_shown() {
    let team = Team::with_folder_pack();
    for text in ["example.com:\n  token: sesame\n", "token: sesame: open\n"] {
        team.sandbox.write("pack/hosts.yml", text);
        team.reach("check").exits(2).says("hosts.yml is not a pack's file").never_says("sesame");
    }
}

#[test]
fn aliases_cannot_make_a_small_pack_huge() {
    let team = Team::with_folder_pack();
    let (long, again) = ("a".repeat(60_000), "*a,".repeat(100));
    for file in ["a", "b", "c"] {
        let text = format!("channels: [&a {long}, {again}]\n");
        team.sandbox.write(format!("pack/{file}.yaml"), text);
    }
    team.refuses("check", "pack::too_large");
}

#[test]
fn text_that_git_would_obey_is_refused() {
    let team = Team::new();
    for pack in [
        "{git: '--upload-pack=true'}",
        "{git: 'ext::true'}",
        "{git: ../packs, ref: '--upload-pack=true'}",
        "{git: ../packs, ref: 'main:refs/heads/other'}",
        "{git: ../packs, path: ../outside}",
        "{path: pack, ref: main}",
        "{}",
    ] {
        team.sandbox.manifest(&manifest(pack, ""));
        assert_eq!(team.refuses("check", "pack::source")["labels"][0]["line"], 3, "{pack}");
    }
    for (pack, code) in [
        ("{git: ../packs, ref: 1.10}", "invalid"),
        ("../packs", "invalid"),
        ("{pth: a}", "unknown_key"),
    ] {
        team.sandbox.manifest(&manifest(pack, ""));
        team.refuses("check", &format!("manifest::{code}"));
    }
}

#[test]
fn a_password_in_an_address_is_refused_and_never_printed() {
    let team = Team::new();
    let address = team.site.url.replace("://", "://ann:sesame@") + "/packs";
    for pack in [format!("{{git: '{address}'}}"), format!("{{url: '{address}'}}"), address.clone()]
    {
        team.sandbox.manifest(&manifest(&pack, "yotube"));
        for line in ["check", "-v lock", "--json apply", "add web"] {
            team.reach(line).exits(2).says("reach::pack::credentials").never_says("sesame");
        }
    }
    assert!(team.site.requests().is_empty());
}
