//! Confinement with Landlock, which needs neither root nor a namespace.

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use caps::CapSet;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::confinement::Confinement;
use super::syscalls;
use crate::system::command::CommandSpec;

/// The first that keeps a program from signalling others. It came with Linux 6.12.
const LANDLOCK: ABI = ABI::V6;

const PROGRAM: &str = "/proc/self/exe";
const ARGUMENT: &str = "--confine-for-reach";

/// The program's variables travel under this prefix. Otherwise the loader would obey an
/// `LD_PRELOAD` among them while the process is still free.
const VARIABLE_PREFIX: &str = "CONFINED_";

/// What every program may read. It names no folder in which people keep projects or keys, as they
/// do in `/usr/src`, `/opt` and `/etc/ssl/private`.
const SYSTEM: &str = "\
    /bin /sbin /lib /lib64 /nix/store /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec \
    /usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/share/ca-certificates \
    /etc/ld.so.cache /etc/localtime /etc/os-release /etc/nsswitch.conf /etc/passwd /etc/group \
    /etc/mime.types /etc/apache2/mime.types /etc/httpd/conf/mime.types \
    /etc/ssl/certs /etc/ssl/cert.pem /etc/ssl/ca-bundle.pem /etc/ssl/openssl.cnf \
    /etc/pki/tls/certs /etc/pki/tls/openssl.cnf /etc/pki/ca-trust /etc/crypto-policies \
    /etc/ca-certificates /var/lib/ca-certificates \
    /dev/random /dev/urandom /dev/zero /proc/self /proc/cpuinfo /proc/meminfo /proc/stat \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm/transparent_hugepage";

/// Whether this kernel can confine a program. The error says why not.
pub fn check() -> io::Result<()> {
    let unsupported = |reason| io::Error::new(io::ErrorKind::Unsupported, reason);
    ruleset().map_err(|_| unsupported("it needs Linux 6.12 or later, with Landlock turned on"))?;
    fs::metadata("/proc/self/fd").map(drop).map_err(|_| unsupported("`/proc` is not mounted"))
}

/// Whether every confined program can read `path`.
pub fn is_open_to_all(path: &Path) -> bool {
    SYSTEM.split(' ').any(|folder| path.starts_with(folder))
}

/// The command that runs `command` within `confinement`.
pub fn wrap(command: &CommandSpec, confinement: &Confinement) -> io::Result<CommandSpec> {
    check()?;
    let mut wrapped = CommandSpec::new(PROGRAM);
    wrapped.folder.clone_from(&command.folder);
    wrapped.arg(ARGUMENT);
    for (option, paths) in [("read", &confinement.read), ("write", &confinement.write)] {
        wrapped.args(paths.iter().flat_map(|path| [OsStr::new(option), path.as_os_str()]));
    }
    wrapped.args(confinement.port.iter().flat_map(|port| ["port".into(), port.to_string()]));
    wrapped.args(confinement.may_link.then_some("link"));
    wrapped.arg("run").arg(&command.program).args(&command.arguments);
    for (name, value) in &command.variables {
        wrapped.env(OsString::from_iter([OsStr::new(VARIABLE_PREFIX), name]), value);
    }
    Ok(wrapped)
}

/// Becomes the confined program, if `arguments` are those that [`wrap`] gave. It returns an error
/// if that failed, and the program has then not run.
pub fn enter(arguments: &[OsString]) -> Option<io::Error> {
    match arguments {
        // The name counts too, or whoever chooses a launcher's arguments would choose its rights.
        [name, first, words @ ..] if name == PROGRAM && first == ARGUMENT => {
            confine_and_exec(words).err()
        }
        _ => None,
    }
}

fn confine_and_exec(words: &[OsString]) -> io::Result<Infallible> {
    let (confinement, mut command) = parse(words).ok_or(io::ErrorKind::InvalidInput)?;
    close_inherited_descriptors()?;
    restrict(&confinement).map_err(io::Error::other)?;
    // Landlock has set `no_new_privs`, so root does not get them back at the exec.
    for set in [CapSet::Effective, CapSet::Inheritable, CapSet::Permitted] {
        caps::clear(None, set).map_err(io::Error::other)?;
    }
    // `chmod` will do nothing, so what the program makes is private from the start.
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o077));
    syscalls::restrict(confinement.port.is_some()).map_err(io::Error::other)?;
    Err(command.exec())
}

fn parse(mut words: &[OsString]) -> Option<(Confinement, Command)> {
    let mut confinement = Confinement::default();
    let (program, arguments) = loop {
        let option = words.split_off_first()?.to_str()?;
        match option {
            "read" => confinement.read.push(words.split_off_first()?.into()),
            "write" => confinement.write.push(words.split_off_first()?.into()),
            "port" => confinement.port = Some(words.split_off_first()?.to_str()?.parse().ok()?),
            "link" => confinement.may_link = true,
            "run" => break words.split_first()?,
            _ => return None,
        }
    };
    let mut command = Command::new(program);
    command.args(arguments).env_clear();
    for (name, value) in std::env::vars_os() {
        if let Some(name) = name.as_bytes().strip_prefix(VARIABLE_PREFIX.as_bytes()) {
            command.env(OsStr::from_bytes(name), value);
        }
    }
    Some((confinement, command))
}

/// Landlock checks a file when it is opened, so one that is open already would stay so.
fn close_inherited_descriptors() -> io::Result<()> {
    let mut numbers = Vec::new();
    for entry in fs::read_dir("/proc/self/fd")? {
        numbers.extend(entry?.file_name().to_string_lossy().parse::<RawFd>());
    }
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // One of them was the listing's own, and is closed already.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

/// Rules that deny everything, or an error if the kernel would enforce less.
fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()
}

fn restrict(confinement: &Confinement) -> Result<(), RulesetError> {
    let read = AccessFs::from_read(LANDLOCK);
    let files = AccessFs::WriteFile | AccessFs::Truncate | AccessFs::MakeReg | AccessFs::RemoveFile;
    let mut write = read | files | AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    write.set(AccessFs::MakeSym, confinement.may_link);
    // `/dev/stdout` and its like open a stream again by its path. A pipe has none, and needs no rule.
    let streams = |paths: &'static [&str]| {
        paths.iter().filter_map(|path| fs::canonicalize(path).ok()).filter(|path| !path.is_dir())
    };
    let outputs = streams(&["/proc/self/fd/1", "/proc/self/fd/2"]);
    let port = confinement.port.map(|port| NetPort::new(port, AccessNet::ConnectTcp));
    ruleset()?
        .add_rules(path_beneath_rules(SYSTEM.split(' '), read))?
        .add_rules(path_beneath_rules(&confinement.read, read))?
        .add_rules(path_beneath_rules(&confinement.write, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rules(path_beneath_rules(streams(&["/proc/self/fd/0"]), AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(outputs, AccessFs::WriteFile | AccessFs::Truncate))?
        .add_rules(port.map(Ok::<_, RulesetError>))?
        .restrict_self()
        .map(drop)
}

/// Shows `target` at `path`, in a confined program's private home.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Writes a program at `path` that runs `command` with its own arguments added.
pub fn write_launcher(path: &Path, command: &CommandSpec) -> io::Result<()> {
    let quoted = |word: &OsStr| {
        let parts = Vec::from_iter(word.as_bytes().split(|&byte| byte == b'\''));
        [b" '", &parts.join(&br"'\''"[..])[..], b"'"].concat()
    };
    let mut script = b"#!/bin/sh\n".to_vec();
    for (name, value) in &command.variables {
        let assignment = OsString::from_iter([name, OsStr::new("="), value]);
        script.extend([b"export", &quoted(&assignment)[..], b"\n"].concat());
    }
    script.extend([&b"exec"[..], &quoted(command.program.as_os_str())].concat());
    script.extend(command.arguments.iter().flat_map(|argument| quoted(argument)));
    script.extend(b" \"$@\"\n");
    fs::OpenOptions::new().write(true).create_new(true).mode(0o700).open(path)?.write_all(&script)
}
