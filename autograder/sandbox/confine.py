"""Landlock, seccomp and dropped capabilities: what a student's process can never undo."""

import ctypes
import os
import pwd
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.sandbox.channel import Channel
from autograder.sandbox.syscalls import ARCHITECTURES, SIGNAL_ABI, gap_filter, main_filter

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 1, 4, 36, 38
_SECCOMP_SET_MODE_FILTER, _SECCOMP_FILTER_FLAG_NEW_LISTENER = 1, 8
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)


@dataclass(frozen=True)
class Obstacle:
    """Why student code cannot be confined. `cure` completes "To grade here, ..."."""

    cause: str
    cure: str


def missing_support() -> Obstacle | None:
    """What this machine lacks for confinement to be worth trying."""
    if sys.platform != "linux" or os.uname().machine not in ARCHITECTURES or sys.maxsize < 2**32:
        return Obstacle(
            "confinement needs Linux, with a 64-bit Python on x86 or ARM", "use a Linux virtual machine"
        )
    if not accepted_abi():
        return Obstacle(
            "the kernel has no Landlock, or a container hides it",
            "use Linux 5.13 or newer with `landlock` in its `lsm=` list, and let a container make the "
            "landlock_* system calls",
        )
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return Obstacle("confinement needs libseccomp", "install the package libseccomp2 or libseccomp")
    return None


def accepted_abi() -> int:
    """The highest of Landlock's ABIs whose every feature the kernel takes, or 0. RHEL 9 claims one more."""
    import landlockpy

    try:
        claimed = landlockpy.abi_version()
    except OSError:
        return 0
    for abi in range(claimed, 0, -1):
        try:
            _ruleset(abi).close()
        except OSError:
            continue
        return abi
    return 0


def adopt_orphans() -> None:
    """This process stays an ancestor of all that it starts, which Yama asks of one that opens their memory."""
    _call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class LandlockConfinement:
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
        # A rule is tied to an inode. 9p, which serves WSL's /mnt/c, makes a new one for each visit to a
        # path that nobody holds open, and the rule then grants nothing.
        self._held_open = [os.open(path, os.O_PATH) for path in readable]
        self._abi = accepted_abi()
        self.may_signal = True
        self._filter = _Filter(main_filter())
        self._ask_checker = _Filter(gap_filter(self._abi, ask_checker=True))
        self._do_without_checker = _Filter(gap_filter(self._abi, ask_checker=False))

    def enter(self, scratch: Path, channel: Channel) -> None:
        """Call this in a fork. Its parent goes on holding the readable paths open."""
        _call("prctl", _PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        self.close()
        with _ruleset(self._abi) as ruleset:
            for path, access in self._rules:
                ruleset.allow_path(path, access)
            ruleset.allow_path(scratch, self._scratch_access)
            ruleset.restrict()
        _drop_capabilities()
        self._cover_gaps(channel)
        self._filter.install()

    def close(self) -> None:
        while self._held_open:
            os.close(self._held_open.pop())

    def _cover_gaps(self, channel: Channel) -> None:
        """What Landlock cannot judge, the checker does for us: see `deputy.py`."""
        try:
            listener = self._ask_checker.install(_SECCOMP_FILTER_FLAG_NEW_LISTENER)
        except OSError:
            # A process can have only one listener, and a container's manager may have taken it.
            self._do_without_checker.install()
            self.may_signal = self._abi >= SIGNAL_ABI
            channel.send_descriptors([])
            return
        channel.send_descriptors([listener])
        os.close(listener)


class UserConfinement:
    """For root where there is no Landlock: another user's file permissions, and the same system calls."""

    # That user owns no process but the student's.
    may_signal = True

    def __init__(self, user: str) -> None:
        self._account = pwd.getpwnam(user)
        self._filter = _Filter(main_filter())

    def enter(self, scratch: Path, channel: Channel) -> None:
        scratch.parent.chmod(0o711)
        for path in (scratch, *scratch.rglob("*")):
            os.chown(path, self._account.pw_uid, self._account.pw_gid)
        self.give_up_root()

    def give_up_root(self) -> None:
        os.setgroups([])
        os.setgid(self._account.pw_gid)
        os.setuid(self._account.pw_uid)
        # A change of user hides a process's entries in /proc, which the watchdog reads.
        _call("prctl", _PR_SET_DUMPABLE, 1, 0, 0, 0)
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        self._filter.install()


Confinement = LandlockConfinement | UserConfinement


class _Program(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


class _Filter:
    def __init__(self, instructions: bytes) -> None:
        from pyseccomp import Arch, resolve_syscall

        self._seccomp = resolve_syscall(Arch.NATIVE, "seccomp")
        self._program = _Program(len(instructions) // 8, instructions)

    def install(self, flags: int = 0) -> int:
        """Returns the listener, if `flags` asks for one."""
        result: int = _libc.syscall(
            self._seccomp, _SECCOMP_SET_MODE_FILTER, flags, ctypes.byref(self._program)
        )
        if result < 0:
            raise OSError(ctypes.get_errno(), "seccomp failed")
        return result


def _ruleset(abi: int) -> Any:
    """Denies all that this ABI can, until rules allow some of it."""
    from landlockpy import Ruleset, fs_for_abi, net_for_abi, scope_for_abi

    return Ruleset(handled_fs=fs_for_abi(abi), handled_net=net_for_abi(abi), scoped=scope_for_abi(abi))


def _drop_capabilities() -> None:
    """Root keeps only the right to reach an interpreter in another user's home. Landlock still applies."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    kept = sets[1] & _CAP_DAC_READ_SEARCH
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept, sets[2] & kept))


def _call(function: str, *arguments: object) -> None:
    if getattr(_libc, function)(*arguments):
        raise OSError(ctypes.get_errno(), f"{function} failed")
