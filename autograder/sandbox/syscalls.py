"""The system calls that a student's process may make. Whatever is not listed here fails with EPERM."""

import errno
import fcntl
import mmap
import os
import socket
import tempfile
import termios
from typing import Any

# A shared anonymous mapping keeps all its memory while one page of it is mapped, and /proc does not
# show how much that is. So they are kept small, and the watchdog charges each one this much.
MAX_SHARED_MAPPING = 65_536

# The lists hold the calls, flags and order of arguments of these.
ARCHITECTURES = ("x86_64", "aarch64")

# The first of Landlock's ABIs to allow moves between folders, to guard truncation, and to keep signals in.
MOVE_ABI, TRUNCATE_ABI, SIGNAL_ABI = 2, 3, 6

# With both bits set, a file is opened neither to read nor to write, and Landlock checks nothing.
NO_ACCESS = _ACCESS_BITS = os.O_WRONLY | os.O_RDWR

MODE_CALLS = "chmod fchmod fchmodat"
MOVE_CALLS = "link linkat rename renameat renameat2"
SIGNAL_CALLS = "kill tkill tgkill"
_RARE_SIGNAL_CALLS = "rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"

_ALLOWED = {
    "files, which Landlock and `gap_filter` guard": (
        "access chdir close copy_file_range creat dup dup2 dup3 faccessat faccessat2 fadvise64 fchdir fdatasync "
        "fgetxattr flistxattr fstat fstatfs fsync ftruncate getcwd getdents getdents64 getxattr lgetxattr link "
        "linkat listxattr llistxattr lseek lstat mkdir mkdirat newfstatat open openat openat2 pread64 preadv "
        "preadv2 pwrite64 pwritev pwritev2 read readahead readlink readlinkat readv rename renameat renameat2 "
        "rmdir sendfile splice stat statfs statx symlink symlinkat sync_file_range tee truncate umask unlink "
        "unlinkat write writev"
    ),
    "memory": (
        "brk get_mempolicy madvise mbind membarrier mincore mlock mlock2 mlockall mprotect mremap msync munlock "
        "munlockall munmap pkey_alloc pkey_free pkey_mprotect set_mempolicy"
    ),
    "its own processes and threads": (
        "arch_prctl execve execveat exit exit_group fork futex futex_waitv pidfd_open restart_syscall "
        "rseq sched_yield set_robust_list set_tid_address setrlimit vfork wait4 waitid"
    ),
    "changes of user, which without capabilities can only keep the same one": (
        "setfsgid setfsuid setgid setregid setresgid setresuid setreuid setuid"
    ),
    "questions": (
        "capget getcpu getegid geteuid getgid getgroups getpgid getpgrp getpid getppid getpriority getrandom "
        "getresgid getresuid getrlimit getrusage getsid gettid getuid ioprio_get sched_get_priority_max "
        "sched_get_priority_min sched_getaffinity sched_getattr sched_getparam sched_getscheduler "
        "sched_rr_get_interval sysinfo times uname"
    ),
    "clocks and timers": (
        "alarm clock_getres clock_gettime clock_nanosleep getitimer gettimeofday nanosleep setitimer time "
        "timer_create timer_delete timer_getoverrun timer_gettime timer_settime timerfd_create timerfd_gettime "
        "timerfd_settime"
    ),
    "receiving signals": (
        "pause rt_sigaction rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack "
        "signalfd signalfd4"
    ),
    # Not sendmsg: a deleted file that is in transit between two sockets is in nobody's list of open files.
    "pipes, socket pairs and waiting for them": (
        "epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_pwait2 epoll_wait eventfd eventfd2 getpeername "
        "getsockname getsockopt pipe pipe2 poll ppoll pselect6 recvfrom recvmsg select sendto shutdown"
    ),
    "modes and times, which `gap_filter` or file permissions guard": f"{MODE_CALLS} utimensat",
    "sending signals, which Landlock, `gap_filter` or another user's id keeps in": (
        f"{SIGNAL_CALLS} {_RARE_SIGNAL_CALLS}"
    ),
}
# These pretend to succeed, so that programs which only mention them still work.
_IGNORED = {
    "metadata, which Landlock does not guard": ("chown fchown lchown fchownat utime utimes futimesat"),
    "a reader of a shared file could lock classmates out of it, or make them wait for the disk": (
        "flock sync syncfs"
    ),
    "a socket's buffer stays at the size that the watchdog charges": "setsockopt",
}
# Told that the file system lacks these, programs take another way.
_UNSUPPORTED = {
    "`cp -p` and `install` call `chmod` instead": (
        "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
    ),
    "it could fill the disk between two samples, and `posix_fallocate` writes the bytes instead": "fallocate",
}
_ONLY_ON_SELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
# Calls that are newer than these lists. Told that the kernel lacks one, a library uses an older call.
_NEWER_CALLS = range(451, 512)

_IOCTLS = "TCGETS TIOCGWINSZ TIOCGPGRP FIONREAD FIONBIO FIOCLEX FIONCLEX"
_FICLONE = 0x40049409
# A record lock keeps readers out only if the file is open for writing, which no shared data file can be.
_FCNTLS = "F_DUPFD F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW"
# A Python that was built for old systems has no names for these.
F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW = 36, 37, 38
_F_DUPFD_CLOEXEC, _F_SETPIPE_SZ, _F_GETPIPE_SZ = 1030, 1031, 1032
_PRCTLS = {
    "PR_SET_PDEATHSIG": 1,
    "PR_GET_DUMPABLE": 3,
    "PR_SET_NAME": 15,
    "PR_GET_NAME": 16,
    "PR_CAPBSET_READ": 23,
    "PR_SET_TIMERSLACK": 29,
}

_CLONE_FILES, _CLONE_PARENT, _CLONE_THREAD = 0x400, 0x8000, 0x10000
_CLONE_NAMESPACES = 0x7E020000
_CLOSE_RANGE_UNSHARE = 2
_MAP_HUGETLB = 0x40000
_SOCKET_TYPE = 0xF
# The kernel reads only the lower half of an `int` argument.
_INT = 0xFFFFFFFF


def main_filter() -> bytes:
    from pyseccomp import ALLOW, EQ, ERRNO, Arg, Attr, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    # As a binary tree, the filter is quicker to install, which every child does.
    rules.set_attr(Attr.CTL_OPTIMIZE, 2)
    for names in _ALLOWED.values():
        _add(rules, ALLOW, names)
    for names in _IGNORED.values():
        _add(rules, ERRNO(0), names)
    for names in _UNSUPPORTED.values():
        _add(rules, ERRNO(errno.EOPNOTSUPP), names)
    _add(rules, ALLOW, _ONLY_ON_SELF, Arg(0, EQ, 0))
    for number in _NEWER_CALLS:
        rules.add_rule(ERRNO(errno.ENOSYS), number)
    _allow_requests(rules)
    _allow_children(rules)
    _allow_countable_memory(rules)
    return _export(rules)


def gap_filter(abi: int, ask_checker: bool) -> bytes:
    """Covers what Landlock lacks at this ABI, by handing calls to the checker if it can be asked.

    TCP (ABI 4), devices' ioctls (5), and abstract and named sockets (6, 9) are closed by `main_filter`.
    """
    from pyseccomp import ALLOW, ERRNO, NOTIFY, SyscallFilter

    rules = SyscallFilter(ALLOW)
    ask_or_refuse = NOTIFY if ask_checker else ERRNO(errno.EPERM)
    _add(rules, NOTIFY if ask_checker else ERRNO(0), MODE_CALLS)
    _ignore_times(rules, ask_or_refuse)
    if abi < MOVE_ABI and ask_checker:
        _add(rules, NOTIFY, MOVE_CALLS)
    if abi < TRUNCATE_ABI:
        _add(rules, ask_or_refuse, "truncate")
        _refuse_truncating_opens(rules)
    if abi < SIGNAL_ABI:
        _add(rules, ask_or_refuse, SIGNAL_CALLS)
        _add(rules, ERRNO(errno.EPERM), _RARE_SIGNAL_CALLS)
    return _export(rules)


def _ignore_times(rules: Any, ask_or_refuse: int) -> None:
    """No time is ever changed. But `Path.touch` makes its file only if setting the time to now fails."""
    from pyseccomp import EQ, ERRNO, NE, Arg

    by_descriptor, by_name = Arg(1, EQ, 0), Arg(1, NE, 0)
    to_now, to_given = Arg(2, EQ, 0), Arg(2, NE, 0)
    _add(rules, ERRNO(0), "utimensat", by_descriptor)
    _add(rules, ERRNO(0), "utimensat", by_name, to_given)
    _add(rules, ask_or_refuse, "utimensat", by_name, to_now)


def _refuse_truncating_opens(rules: Any) -> None:
    """Opening a file for writing, which `ftruncate` needs too, is guarded. But O_TRUNC works without it."""
    from pyseccomp import ERRNO

    for access in (os.O_RDONLY, NO_ACCESS):
        for name, flags in (("open", 1), ("openat", 2)):
            truncates = _bits(flags, _ACCESS_BITS | os.O_TRUNC, access | os.O_TRUNC)
            _add(rules, ERRNO(errno.EACCES), name, truncates)
    # A filter cannot read its flags, which are behind a pointer. Programs fall back on `openat`.
    _add(rules, ERRNO(errno.ENOSYS), "openat2")


def _allow_requests(rules: Any) -> None:
    from pyseccomp import ALLOW, ERRNO

    for request in (*(getattr(termios, name) for name in _IOCTLS.split()), _FICLONE):
        _add(rules, ALLOW, "ioctl", _bits(1, _INT, request))
    commands = [getattr(fcntl, name) for name in _FCNTLS.split()]
    for command in (*commands, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, _F_DUPFD_CLOEXEC, _F_GETPIPE_SZ):
        _add(rules, ALLOW, "fcntl", _bits(1, _INT, command))
    # Like a socket's, a pipe's buffer keeps its size.
    _add(rules, ERRNO(0), "fcntl", _bits(1, _INT, _F_SETPIPE_SZ))
    for option in _PRCTLS.values():
        _add(rules, ALLOW, "prctl", _bits(0, _INT, option))
    # Unlike these, a datagram pair could send to any named socket.
    for kind in (socket.SOCK_STREAM, socket.SOCK_SEQPACKET):
        _add(rules, ALLOW, "socketpair", _bits(0, _INT, socket.AF_UNIX), _bits(1, _SOCKET_TYPE, kind))


def _allow_children(rules: Any) -> None:
    """Plain processes, and threads that share their process's open files, which the watchdog lists."""
    from pyseccomp import ALLOW, ERRNO

    never, thread = _CLONE_NAMESPACES | _CLONE_PARENT, _CLONE_THREAD | _CLONE_FILES
    _add(rules, ALLOW, "clone", _bits(0, never | _CLONE_THREAD, 0))
    _add(rules, ALLOW, "clone", _bits(0, never | thread, thread))
    _add(rules, ALLOW, "close_range", _bits(2, _CLOSE_RANGE_UNSHARE, 0))
    # A filter cannot read its flags, which are behind a pointer. The C library falls back on `clone`.
    _add(rules, ERRNO(errno.ENOSYS), "clone3")


def _allow_countable_memory(rules: Any) -> None:
    """Mappings of files, private memory, and small pieces of shared memory."""
    from pyseccomp import ALLOW, LE, Arg

    kind = _MAP_HUGETLB | mmap.MAP_ANONYMOUS | mmap.MAP_SHARED
    for allowed in (0, mmap.MAP_SHARED, mmap.MAP_ANONYMOUS):
        _add(rules, ALLOW, "mmap", _bits(3, kind, allowed))
    shared = _bits(3, kind, mmap.MAP_ANONYMOUS | mmap.MAP_SHARED)
    _add(rules, ALLOW, "mmap", Arg(1, LE, MAX_SHARED_MAPPING), shared)


def _bits(argument: int, mask: int, value: int) -> Any:
    from pyseccomp import MASKED_EQ, Arg

    return Arg(argument, MASKED_EQ, mask, value)


def _add(rules: Any, action: int, names: str, *conditions: Any) -> None:
    from pyseccomp import Arch, resolve_syscall

    for name in names.split():
        # A call that this architecture or this libseccomp lacks has a negative number, and stays refused.
        if (number := resolve_syscall(Arch.NATIVE, name)) >= 0:
            rules.add_rule(action, number, *conditions)


def _export(rules: Any) -> bytes:
    with tempfile.TemporaryFile() as exported:
        rules.export_bpf(exported)
        exported.seek(0)
        return exported.read()
