//! The bytes of conda packages, wheels and npm tarballs. The same release gives the same bytes.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256, Sha512};

use super::{Ecosystem, Release};

type Files = Vec<(String, Vec<u8>)>;

pub fn of(release: &Release) -> Vec<u8> {
    match release.from {
        Ecosystem::Conda => conda(release),
        Ecosystem::Pypi => match &release.build {
            Some(shell) => source_archive(release, shell),
            None => wheel(release),
        },
        Ecosystem::Npm => tarball(release),
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn integrity(bytes: &[u8]) -> String {
    format!("sha512-{}", BASE64_STANDARD.encode(Sha512::digest(bytes)))
}

pub fn conda_index(release: &Release) -> Value {
    let mut index = json!({"name": release.name, "version": release.version, "build": "0", "build_number": 0, "depends": release.needs, "license": "BSD-3-Clause"});
    if let Some(date) = release.date {
        index["timestamp"] = date.as_millisecond().into();
    }
    index
}

pub fn package_json(release: &Release) -> Value {
    let bin: Map<_, _> =
        release.commands.keys().map(|name| (name.clone(), format!("bin/{name}").into())).collect();
    let dependencies: Map<_, _> =
        release.needs.iter().map(|name| (name.clone(), "*".into())).collect();
    json!({"name": release.name, "version": release.version, "bin": bin, "dependencies": dependencies, "license": "ISC"})
}

/// The commands under `bin`, and the other files under `rest`.
fn payload(release: &Release, bin: &str, rest: &str) -> Files {
    let commands = release
        .commands
        .iter()
        .map(|(name, body)| (format!("{bin}/{name}"), release.program(body).into()));
    commands
        .chain(
            release.files.iter().map(|(path, text)| (format!("{rest}{path}"), text.clone().into())),
        )
        .collect()
}

fn conda(release: &Release) -> Vec<u8> {
    let files = payload(release, "bin", "");
    let entry = |(path, bytes): &(String, Vec<u8>)| json!({"_path": path, "path_type": "hardlink", "sha256": sha256(bytes), "size_in_bytes": bytes.len()});
    let paths = json!({"paths_version": 1, "paths": Vec::from_iter(files.iter().map(entry))});
    let info: Files = [("info/index.json", conda_index(release)), ("info/paths.json", paths)]
        .map(|(path, value)| (path.to_owned(), value.to_string().into()))
        .into();
    if release.zipped {
        let stem = release.file_name().replace(".conda", ".tar.zst");
        let pack = |files| zstd::encode_all(&*tar(files), 1).unwrap();
        let marker = ("metadata.json".to_owned(), br#"{"conda_pkg_format_version": 2}"#.into());
        return zip(vec![
            marker,
            (format!("pkg-{stem}"), pack(files)),
            (format!("info-{stem}"), pack(info)),
        ]);
    }
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(&tar([info, files].concat())).unwrap();
    encoder.finish().unwrap()
}

fn wheel(release: &Release) -> Vec<u8> {
    let stem = format!("{}-{}", release.name.replace('-', "_"), release.version);
    let requires: String =
        release.needs.iter().map(|name| format!("Requires-Dist: {name}\n")).collect();
    let metadata = format!(
        "Metadata-Version: 2.1\nName: {}\nVersion: {}\n{requires}",
        release.name, release.version
    );
    let mut files = payload(release, &format!("{stem}.data/scripts"), "");
    let path = format!("{stem}.dist-info/METADATA");
    if !release.files.contains_key(&path) {
        files.push((path, metadata.into()));
    }
    files.push((
        format!("{stem}.dist-info/WHEEL"),
        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n".into(),
    ));
    let line = |(path, bytes): &(String, Vec<u8>)| {
        format!(
            "{path},sha256={},{}\n",
            BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)),
            bytes.len()
        )
    };
    let record =
        files.iter().map(line).collect::<String>() + &format!("{stem}.dist-info/RECORD,,\n");
    files.push((format!("{stem}.dist-info/RECORD"), record.into()));
    zip(files)
}

fn tarball(release: &Release) -> Vec<u8> {
    // A `package.json` among the release's own files comes later, and so wins.
    let manifest =
        vec![("package/package.json".to_owned(), package_json(release).to_string().into())];
    tar_gz([manifest, payload(release, "package/bin", "package/")].concat())
}

/// The stand-in for Python runs its `build.sh` with the folder for the wheel.
fn source_archive(release: &Release, shell: &str) -> Vec<u8> {
    let name = Release::new(release.from, &release.name, &release.version).file_name();
    tar_gz(vec![
        ("source/pyproject.toml".to_owned(), "[build-system]\nrequires = []\n".into()),
        ("source/build.sh".to_owned(), format!("{shell}\ncp {name} \"$1\"").into()),
        (format!("source/{name}"), wheel(release)),
    ])
}

fn tar_gz(files: Files) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&tar(files)).unwrap();
    encoder.finish().unwrap()
}

fn tar(files: Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if bytes.starts_with(b"#!") { 0o755 } else { 0o644 });
        builder.append_data(&mut header, path, &*bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zip(files: Files) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    for (path, bytes) in files {
        writer.start_file(path, options).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
