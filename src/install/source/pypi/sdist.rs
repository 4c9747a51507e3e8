//! Building a wheel from a source archive, through the `build_wheel` hook of PEP 517.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use flate2::bufread::GzDecoder;

use super::venv::Venv;
use crate::install::services::Services;
use crate::install::source::errors::unpack_failure;
use crate::install::source::extract::{self, Extractor};
use crate::install::source::installer;
use crate::install::source::interface::BuildTarget;
use crate::launch;
use crate::model::codes;
use crate::model::diagnostic::{Diagnostic, IoContext, Result};
use crate::model::lock::Package;
use crate::model::recipe::Environment;
use crate::system::command::CommandSpec;
use crate::system::fs;
use crate::system::sandbox::Confinement;

/// Its arguments are the folder for the wheel, the backend, and the folders that hold the backend.
const HOOK: &str = "\
import functools, importlib, sys
out, backend, *paths = sys.argv[1:]
del sys.argv[1:]
sys.path[:0] = paths
module, _, attributes = backend.partition(':')
names = filter(None, attributes.split('.'))
functools.reduce(getattr, names, importlib.import_module(module)).build_wheel(out)";

const DEFAULT_BACKEND: &str = "setuptools.build_meta:__legacy__";

/// An unpacked source archive.
struct SourceTree {
    folder: PathBuf,
    backend: String,
    backend_paths: Vec<PathBuf>,
}

/// Builds `package` with the locked builders, which `builders` holds, and gives its wheel.
pub async fn build(
    services: &Services<'_>,
    target: BuildTarget<'_>,
    builders: &Venv,
    package: &Package,
    archive: &Path,
) -> Result<PathBuf> {
    tracing::debug!("building {package} from source");
    let scratch = |part: &str| {
        services.scratch_folder(&format!("{}/build-{}/{part}", target.recipe.key, package.name))
    };
    let (sources, out, home) = (scratch("source")?, scratch("wheel")?, scratch("home")?);
    let (owned, archive) = (package.clone(), archive.to_owned());
    let work =
        move || unpack(&archive, &sources).map_err(|it| unpack_failure(&owned, &sources, &*it));
    let tree = services.workers.compute(target.priority, work).await?;

    let python = Environment {
        prefix: builders.prefix.clone(),
        runtime: None,
        interpreter: None,
        commands: [("python".parse().expect("it is a name"), builders.python())].into(),
    };
    let mut hook = installer::command(services, &python, &tree.folder)?;
    hook.home(&home).temp_dir(&home);
    // `-B`, since the builders go with this build.
    hook.args(["-I", "-B", "-c", HOOK]).arg(&out).arg(&tree.backend).args(&tree.backend_paths);
    if target.recipe.wanted.tool.access.enforced {
        hook = confined(&hook, builders, vec![tree.folder, out.clone(), home])?;
    }
    let finished = installer::run(&hook, Some(target.prefix.lock())).await?;
    if !finished.succeeded() {
        let words = finished.last_lines();
        let diagnostic = Diagnostic::disk_full_in(&words, &out)
            .unwrap_or_else(|| failure(format!("the build of {package} {}", finished.how())));
        return Err(diagnostic.detail(words).into());
    }
    let built = fs::list(&out).io_context("list", &out)?;
    let wheel = built.into_iter().find(|file| file.extension().is_some_and(|end| end == "whl"));
    Ok(wheel.ok_or_else(|| failure(format!("building {package} gave no wheel")))?)
}

/// `hook` with no network, and nothing to read but the builders and their Python.
fn confined(hook: &CommandSpec, builders: &Venv, write: Vec<PathBuf>) -> Result<CommandSpec> {
    let python = fs::canonicalize(builders.python()).io_context("find", &builders.python())?;
    let runtime = python.ancestors().nth(2).expect("Python lies in a folder of its prefix");
    let read = vec![builders.prefix.clone(), runtime.to_owned()];
    launch::sandbox::confine(hook, &Confinement { read, write, ..Confinement::default() })
}

fn unpack(archive: &Path, into: &Path) -> Result<SourceTree, Box<dyn Error>> {
    let reader = GzDecoder::new(BufReader::new(File::open(archive)?));
    let mut extractor = Extractor::new(into);
    extractor.tar(tar::Archive::new(reader), |_| false)?;
    extractor.finish()?;
    let [folder] = <[_; 1]>::try_from(fs::list(into)?).or(Err("it has no single top folder"))?;

    let text = fs::absent_ok(std::fs::read_to_string(folder.join("pyproject.toml")))?;
    let project: toml_edit::DocumentMut = text.as_deref().unwrap_or("").parse()?;
    let setting = |key| project.get("build-system")?.get(key);
    let backend = setting("build-backend").and_then(|it| it.as_str()).unwrap_or(DEFAULT_BACKEND);
    let mut backend_paths = Vec::new();
    for path in setting("backend-path").and_then(|it| it.as_array()).into_iter().flatten() {
        let path = path.as_str().ok_or("its `backend-path` is not a list of folders")?;
        backend_paths.push(folder.join(extract::inside(Path::new(path))?));
    }
    Ok(SourceTree { folder, backend: backend.trim().to_owned(), backend_paths })
}

fn failure(message: String) -> Diagnostic {
    let help = "see the build's own words above; `versions` can pin a release that installs";
    Diagnostic::new(&codes::INSTALL_FAILED, message, help)
}
