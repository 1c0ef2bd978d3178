"""Landlock, seccomp and dropped capabilities: what a student's process can never undo."""

import ctypes
import errno
import fcntl
import os
import pwd
import signal
import socket
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

# ABI 3 is the first to guard truncation, and ABI 6 the first to keep signals inside the sandbox.
_OLDEST_ABI = 3
_SIGNAL_ABI = 6

_REFUSED = (
    "socket setsid setpgid ptrace process_vm_readv process_vm_writev pidfd_getfd io_uring_setup bpf "
    "perf_event_open userfaultfd keyctl add_key request_key unshare setns open_by_handle_at memfd_create "
    "fallocate shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl mq_open "
    "mq_unlink inotify_add_watch fanotify_init ioprio_set setpriority syslog migrate_pages move_pages"
)
# Landlock does not guard metadata. These pretend to succeed, so that `shutil.copy` still works.
_IGNORED = (
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
)
# fchmodat2, setxattrat, removexattrat and file_setattr: older libseccomp has no names for them.
_TOO_NEW = (452, 463, 466, 469)
_ONLY_ON_SELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
_SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"
_SET_FILE_FLAGS = (0x40086602, 0x401C5820)
_F_SETOWN_EX = 15
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 1, 22, 2
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2


def obstacle() -> str | None:
    """Why this machine cannot confine student code, if it cannot."""
    if sys.platform != "linux":
        return "confinement needs Linux"
    import landlockpy

    if landlockpy.abi_version() < _OLDEST_ABI:
        return "confinement needs Linux 6.2 or newer, with Landlock enabled"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "confinement needs libseccomp (the package libseccomp2)"
    return None


def become(user: str, scratch: Path) -> None:
    """Give up root for good. Without Landlock, this leaves file permissions to guard the course."""
    account = pwd.getpwnam(user)
    scratch.parent.chmod(0o711)
    for path in (scratch, *scratch.rglob("*")):
        os.chown(path, account.pw_uid, account.pw_gid)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)


class _Program(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


class Confinement:
    """Prepared once in the fork server, and entered by each child before it starts a thread."""

    def __init__(self, readable: Sequence[Path]) -> None:
        import landlockpy

        access = landlockpy.AccessFS
        read = access.READ_FILE | access.EXECUTE
        self._rules = [(str(path), read | access.READ_DIR if path.is_dir() else read) for path in readable]
        self._rules.append((os.devnull, access.READ_FILE | access.WRITE_FILE | access.TRUNCATE))
        self._rules.append(("/proc/self", access.READ_FILE | access.READ_DIR))
        # No links or devices, so that clearing the folder afterwards can touch nothing else.
        self._scratch_access = read | access.READ_DIR | access.WRITE_FILE | access.TRUNCATE | access.REFER
        self._scratch_access |= access.MAKE_REG | access.MAKE_DIR | access.REMOVE_FILE | access.REMOVE_DIR
        self.may_signal = landlockpy.abi_version() >= _SIGNAL_ABI
        instructions = _system_call_filter(self.may_signal)
        self._filter = _Program(len(instructions) // 8, instructions)
        self._libc = ctypes.CDLL(None, use_errno=True)

    def enter(self, scratch: Path) -> None:
        from landlockpy import Ruleset, Scope

        self._call("prctl", _PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
            for path, access in self._rules:
                ruleset.allow_path(path, access)
            ruleset.allow_path(scratch, self._scratch_access)
            ruleset.restrict()
        self._drop_capabilities()
        self._call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(self._filter), 0, 0)

    def _drop_capabilities(self) -> None:
        """Root keeps only the right to reach an interpreter in another user's home. Landlock still applies."""
        header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
        self._call("capget", header, sets)
        kept = sets[1] & _CAP_DAC_READ_SEARCH
        self._call("capset", header, (ctypes.c_uint32 * 6)(kept, kept, sets[2] & kept))

    def _call(self, function: str, *arguments: object) -> None:
        if getattr(self._libc, function)(*arguments):
            raise OSError(ctypes.get_errno(), f"{function} failed")


def _system_call_filter(may_signal: bool) -> bytes:
    from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, Arg, SyscallFilter

    rules, refuse = SyscallFilter(ALLOW), ERRNO(errno.EPERM)
    for name in _REFUSED.split():
        rules.add_rule(refuse, name)
    for name in _IGNORED.split():
        rules.add_rule(ERRNO(0), name)
    for number in _TOO_NEW:
        rules.add_rule(ERRNO(errno.ENOSYS), number)
    for name in _ONLY_ON_SELF.split():
        rules.add_rule(refuse, name, Arg(0, NE, 0))
    for request in _SET_FILE_FLAGS:
        rules.add_rule(refuse, "ioctl", Arg(1, MASKED_EQ, 0xFFFFFFFF, request))
    # Unlike a stream pair, a datagram pair could send to any named socket.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, 0xF, kind))
    if not may_signal:
        for name in _SIGNALS.split():
            rules.add_rule(refuse, name)
        for command in (fcntl.F_SETOWN, _F_SETOWN_EX):
            rules.add_rule(refuse, "fcntl", Arg(1, MASKED_EQ, 0xFFFFFFFF, command))
    with tempfile.TemporaryFile() as exported:
        rules.export_bpf(exported)
        exported.seek(0)
        return exported.read()
