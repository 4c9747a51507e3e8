//! What a conda package says of itself, read without unpacking it.

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use rattler_conda_types::package::{IndexJson, PackageFile};
use rattler_package_streaming::read::stream_tar_bz2;

const LIMIT: u64 = 1 << 20;

/// The `info/index.json` of the archive at `path`, in either of conda's two forms.
pub fn index_json(path: &Path) -> Result<IndexJson, Box<dyn Error>> {
    let open = || File::open(path).map(BufReader::new);
    let Ok(mut zip) = zip::ZipArchive::new(open()?) else {
        return find(stream_tar_bz2(open()?));
    };
    let is_info = |name: &str| name.starts_with("info-") && name.ends_with(".tar.zst");
    let name = zip.file_names().flatten().find(|name| is_info(name));
    let name = name.ok_or("it has no info archive")?.into_owned();
    find(tar::Archive::new(zstd::Decoder::new(zip.by_name(&name)?)?))
}

/// The licence of `package`, if it is among `archives`. An environment keeps no package's metadata.
pub fn license(package: &str, archives: &[PathBuf]) -> Option<String> {
    let mut indexes = archives.iter().filter_map(|archive| index_json(archive).ok());
    indexes.find(|index| index.name.as_normalized() == package)?.license
}

fn find(mut archive: tar::Archive<impl Read>) -> Result<IndexJson, Box<dyn Error>> {
    for entry in archive.entries()? {
        let entry = entry?;
        if entry.path()? == IndexJson::package_path() {
            return Ok(IndexJson::from_reader(entry.take(LIMIT))?);
        }
    }
    Err("it has no index.json".into())
}
