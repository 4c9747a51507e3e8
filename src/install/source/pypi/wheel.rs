//! Installing one wheel, as the binary distribution format says. None of its code runs.

use std::error::Error;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use zip::ZipArchive;

use super::scripts::{self, EntryPoint};
use super::venv::Venv;
use crate::install::source::extract::{self, Extractor, WrittenFiles};
use crate::model::omissions::Omissions;
use crate::state::inventory::RECORDS;

const TEXT_LIMIT: u64 = 1 << 20;

type Wheel = ZipArchive<BufReader<File>>;

/// Installs the wheel of the package `name` from `archive`, and gives the files that it wrote.
pub fn install(
    name: &str,
    archive: &Path,
    venv: &Venv,
    omissions: &Omissions,
) -> Result<WrittenFiles, Box<dyn Error>> {
    let mut wheel = ZipArchive::new(BufReader::with_capacity(32 << 10, File::open(archive)?))?;
    let dist_info = dist_info(&wheel).ok_or("it has no METADATA")?;
    require_format(&text(&mut wheel, &format!("{dist_info}/WHEEL"))?.ok_or("it has no WHEEL")?)?;

    let mut files = Extractor::new(&venv.prefix);
    for index in 0..wheel.len() {
        let entry = wheel.by_index(index)?;
        if entry.is_dir() {
            continue;
        }
        let (path, is_script) = place(name, &extract::inside(Path::new(&*entry.name()?))?, venv)?;
        // Bytecode that came with a wheel would run in place of the source that people can read.
        if path.iter().any(|part| part == "__pycache__") || omissions.contains(&path) {
            continue;
        }
        if is_script {
            files.file(path, true, with_header(entry, &venv.python())?)?;
        } else {
            files.file(path, entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0), entry)?;
        }
    }

    if let Some(text) = text(&mut wheel, &format!("{dist_info}/entry_points.txt"))? {
        let invalid = |line| format!("its entry point `{line:.80}` is not valid");
        for entry in EntryPoint::all(&text).map_err(invalid)? {
            let script = entry.script(&venv.python());
            files.file(venv.scripts.join(entry.name), true, script.as_bytes())?;
        }
    }
    let dist_info = venv.site_packages.join(dist_info);
    files.file(dist_info.join("INSTALLER"), false, &b"reach\n"[..])?;
    let record = record(&files.written, &dist_info.join("RECORD"), &venv.site_packages);
    files.file(dist_info.join("RECORD"), false, record.as_bytes())?;
    Ok(files.written)
}

/// The name of the folder that describes the wheel.
pub fn dist_info(wheel: &Wheel) -> Option<String> {
    wheel.file_names().flatten().find_map(|name| {
        let folder = name.strip_suffix("/METADATA")?;
        (folder.ends_with(".dist-info") && !folder.contains('/')).then(|| folder.to_owned())
    })
}

fn text(wheel: &mut Wheel, name: &str) -> Result<Option<String>, Box<dyn Error>> {
    let Some(index) = wheel.index_for_name(name) else { return Ok(None) };
    Ok(Some(io::read_to_string(wheel.by_index(index)?.take(TEXT_LIMIT))?))
}

/// A later minor version of the format only adds to it.
fn require_format(description: &str) -> Result<(), String> {
    let mut fields = description.lines().filter_map(|line| line.split_once(':'));
    let (_, version) = fields
        .find(|(key, _)| key.eq_ignore_ascii_case("Wheel-Version"))
        .ok_or("its WHEEL has no Wheel-Version")?;
    match version.trim() {
        version if version.split('.').next() == Some("1") => Ok(()),
        version => Err(format!("it is in wheel format {version:.20}, and reach installs format 1")),
    }
}

/// Where the wheel's file `path` goes under the prefix, and whether it is a script.
fn place(name: &str, path: &Path, venv: &Venv) -> Result<(PathBuf, bool), String> {
    let mut parts = path.iter();
    // It is `NAME-VERSION.data`. Any other such folder is the package's own.
    let top = parts.next().map(OsStr::as_encoded_bytes);
    let is_data = top.is_some_and(|top| top.ends_with(b".data") && top.contains(&b'-'));
    let Some(scheme) = parts.next().filter(|_| is_data) else {
        return Ok((venv.site_packages.join(path), false));
    };
    let folder = match scheme.to_str() {
        Some("purelib" | "platlib") => venv.site_packages.clone(),
        Some("scripts") => venv.scripts.clone(),
        Some("headers") => venv.headers.join(name),
        Some("data") => PathBuf::new(),
        _ => return Err(format!("it holds {}, which has no place in Python", path.display())),
    };
    let placed = folder.join(parts.as_path());
    // A marker there would make the environment count before it is checked.
    if placed.iter().next().is_some_and(|top| top.eq_ignore_ascii_case(RECORDS)) {
        return Err(format!("it holds {}, where reach keeps its records", path.display()));
    }
    Ok((placed, scheme == "scripts"))
}

/// `script`, with a first line of `#!python` or `#!pythonw` made to name `python`.
fn with_header(script: impl Read, python: &Path) -> io::Result<impl Read> {
    let (mut script, mut first) = (BufReader::new(script), Vec::new());
    script.by_ref().take(TEXT_LIMIT).read_until(b'\n', &mut first)?;
    if first.starts_with(b"#!python") {
        first = scripts::header(python).into_bytes();
    }
    Ok(io::Cursor::new(first).chain(script))
}

/// The list of what was installed, which `importlib.metadata` reads. It lies at `own`.
fn record(files: &WrittenFiles, own: &Path, site_packages: &Path) -> String {
    let field = |path: &Path| {
        let up = || PathBuf::from_iter(site_packages.iter().map(|_| "..")).join(path);
        let path = path.strip_prefix(site_packages).map_or_else(|_| up(), Path::to_owned);
        let text = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        if text.contains([',', '"', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    let lines = files.iter().filter(|(path, _)| *path != own).map(|(path, (digest, size))| {
        format!("{},sha256={},{size}\n", field(path), BASE64_URL_SAFE_NO_PAD.encode(digest.0))
    });
    lines.chain([format!("{},,\n", field(own))]).collect()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::system::fs;

    const WHEEL: (&str, &str) = ("a-1.dist-info/WHEEL", "Wheel-Version: 1.0\n");

    fn installed(folder: &Path, files: &[(&str, &str)]) -> Result<WrittenFiles, String> {
        let archive = folder.join("a.whl");
        let mut zip = zip::ZipWriter::new(File::create(&archive).unwrap());
        for (path, text) in files.iter().chain([&("a-1.dist-info/METADATA", "")]) {
            zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        let venv = Venv::new(&folder.join("env"), "3.13.1");
        install("a", &archive, &venv, &Omissions::default()).map_err(|error| error.to_string())
    }

    #[test]
    fn each_part_of_a_wheel_goes_to_its_place_and_into_the_record() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            WHEEL,
            ("a/one,two.py", ""),
            ("a/__pycache__/b.cpython-313.pyc", ""),
            ("a-1.data/platlib/native.so", ""),
            ("a-1.data/scripts/script", "#!pythonw\r\nbody"),
            ("a-1.data/scripts/shell", "#!/bin/sh\nbody"),
            ("a-1.data/headers/a.h", ""),
            ("a-1.data/data/share/a", ""),
            ("a-1.dist-info/entry_points.txt", "[console_scripts]\nentry = a:main"),
            ("a-1.dist-info/RECORD", "as published"),
        ];
        installed(folder.path(), &files).unwrap();
        let env = folder.path().join("env");
        let site = env.join("lib/python3.13/site-packages");
        let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
        let header = scripts::header(&env.join("bin/python"));
        assert_eq!(read(env.join("bin/script")), header.clone() + "body");
        assert_eq!(read(env.join("bin/shell")), "#!/bin/sh\nbody");
        assert!(read(env.join("bin/entry")).starts_with(&header));
        assert!(fs::is_executable(&env.join("bin/script").metadata().unwrap()));

        let record = read(site.join("a-1.dist-info/RECORD"));
        let paths = record.lines().map(|line| line.rsplitn(3, ',').last().unwrap());
        let expected = "../../../bin/entry ../../../bin/script ../../../bin/shell \
            ../../../include/site/python3.13/a/a.h \"a/one,two.py\" a-1.dist-info/INSTALLER \
            a-1.dist-info/METADATA a-1.dist-info/WHEEL a-1.dist-info/entry_points.txt native.so \
            ../../../share/a a-1.dist-info/RECORD";
        assert_eq!(Vec::from_iter(paths).join(" "), expected);
        assert!(
            record.contains("native.so,sha256=47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU,0\n")
        );
    }

    #[test]
    fn a_folder_that_only_ends_in_data_is_the_packages_own() {
        let folder = tempfile::tempdir().unwrap();
        let written = installed(folder.path(), &[WHEEL, ("a.data/scripts/b", "")]).unwrap();
        assert!(written.contains_key(Path::new("lib/python3.13/site-packages/a.data/scripts/b")));
    }

    #[test]
    fn a_wheel_that_breaks_the_format_is_refused() {
        for (files, words) in [
            (&[WHEEL, ("../../../../up", "")][..], "leaves its folder"),
            (&[WHEEL, ("a-1.data/other/file", "")], "no place"),
            (&[WHEEL, ("a-1.data/data/.reach/complete.json", "")], "its records"),
            (&[(WHEEL.0, "Wheel-Version: 2.0")], "format 2.0"),
            (&[], "no WHEEL"),
        ] {
            let error = installed(tempfile::tempdir().unwrap().path(), files).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }
}
