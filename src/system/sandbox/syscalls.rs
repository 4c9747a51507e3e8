//! The system calls with which a program would get around Landlock, closed with seccomp.

use std::collections::BTreeMap;

use nix::libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

/// A system call, and what its arguments must all be for the rule to apply: by position, with how
/// and to what each is compared.
type CallRule = (c_long, Vec<(u8, SeccompCmpOp, u64)>);

/// `fchmodat2`, which has one number everywhere.
const SYS_FCHMODAT2: c_long = 452;

/// The first call that is newer than these lists. The x32 calls, which repeat all others under
/// high numbers, lie above it too.
const FIRST_UNKNOWN: u32 = 463;

/// Landlock does not cover a file's mode, owner and times, and seccomp can't see which file is
/// meant. Programs set them on their own files and stop at an error, so these succeed and do nothing.
const WITHOUT_EFFECT: &[c_long] =
    &[SYS_fchmod, SYS_fchmodat, SYS_FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat];

#[cfg(target_arch = "x86_64")]
const OLD_WITHOUT_EFFECT: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_WITHOUT_EFFECT: &[c_long] = &[];

/// Their arguments can't be filtered. Programs use the older calls where these are missing.
const MISSING: &[c_long] = &[SYS_clone3, SYS_io_uring_setup];

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // Other processes, and what they share.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_ioprio_set,
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl,
    SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink,
    SYS_add_key, SYS_request_key, SYS_keyctl,
    // The attributes of any file, and the names of those that others open.
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    SYS_inotify_add_watch, SYS_fanotify_init,
    // Parts of the kernel that no tool needs.
    SYS_unshare, SYS_setns, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog,
    // Without a `bind`, this takes a port that Landlock never sees.
    SYS_listen,
];

/// Typing into the terminal, and changing a file's flags through a descriptor for reading. The last
/// two are `FS_IOC_FSSETXATTR` and `FS_IOC_ENABLE_VERITY`.
const REFUSED_IOCTLS: [Ioctl; 5] = [TIOCSTI, TIOCLINUX, FS_IOC_SETFLAGS, 0x401c_5820, 0x4080_6685];

/// Filters this process for good. With `has_network` it may open TCP sockets over IPv4.
pub fn restrict(has_network: bool) -> Result<(), Error> {
    let always = |calls: &[c_long]| Vec::from_iter(calls.iter().map(|&call| (call, Vec::new())));
    let refused = [always(REFUSED), refused_by_argument(), refused_sockets(has_network)].concat();
    apply_filter(&unknown_calls())?;
    apply_filter(&filter(always(MISSING), ENOSYS)?)?;
    apply_filter(&filter(always(&[WITHOUT_EFFECT, OLD_WITHOUT_EFFECT].concat()), 0)?)?;
    apply_filter(&filter(refused, EACCES)?)
}

fn refused_by_argument() -> Vec<CallRule> {
    let has_flag = |position, flag: c_int| vec![(position, MaskedEq(flag as u64), flag as u64)];
    let mut rules = vec![
        (SYS_clone, has_flag(0, CLONE_NEWUSER)),
        // It connects without `connect`, and so past Landlock.
        (SYS_sendto, has_flag(3, MSG_FASTOPEN)),
        (SYS_sendmsg, has_flag(2, MSG_FASTOPEN)),
        (SYS_sendmmsg, has_flag(3, MSG_FASTOPEN)),
        // The limits and the priority of any process but its own.
        (SYS_prlimit64, vec![(0, Ne, 0)]),
        (SYS_setpriority, vec![(0, Ne, PRIO_PROCESS as _)]),
        (SYS_setpriority, vec![(1, Ne, 0)]),
    ];
    rules.extend(REFUSED_IOCTLS.map(|request| (SYS_ioctl, vec![(1, Eq, request as _)])));
    rules
}

/// Landlock's rule for ports holds for plain TCP alone.
fn refused_sockets(has_network: bool) -> Vec<CallRule> {
    let kind = |kind: c_int| vec![(1, MaskedEq(0xf), kind as u64)];
    // Half of a pair of datagram sockets can still send to any other by its path.
    let mut rules = vec![
        (SYS_socketpair, vec![(0, Ne, AF_UNIX as u64)]),
        (SYS_socketpair, kind(SOCK_DGRAM)),
        (SYS_socketpair, kind(SOCK_RAW)),
    ];
    if has_network {
        rules.push((SYS_socket, vec![(0, Ne, AF_INET as u64)]));
        rules.push((SYS_socket, vec![(2, Ne, 0), (2, Ne, IPPROTO_TCP as u64)]));
        rules.extend((0..=0xf).filter(|&it| it != SOCK_STREAM).map(|it| (SYS_socket, kind(it))));
    } else {
        rules.push((SYS_socket, Vec::new()));
    }
    rules
}

/// A filter under which each of `rules` gives `errno`. It kills a program of another architecture.
fn filter(rules: Vec<CallRule>, errno: c_int) -> Result<BpfProgram, BackendError> {
    let mut by_call = BTreeMap::<_, Vec<_>>::new();
    for (call, arguments) in rules {
        let alternatives = by_call.entry(call).or_default();
        if !arguments.is_empty() {
            let conditions = arguments.into_iter().map(|(position, how, value)| {
                SeccompCondition::new(position, SeccompCmpArgLen::Dword, how, value)
            });
            alternatives.push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
        }
    }
    let (matched, architecture) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH);
    SeccompFilter::new(by_call, SeccompAction::Allow, matched, architecture.try_into()?)?.try_into()
}

/// A filter under which each call from [`FIRST_UNKNOWN`] on is missing. seccompiler has no ranges.
fn unknown_calls() -> [sock_filter; 4] {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ]
}
