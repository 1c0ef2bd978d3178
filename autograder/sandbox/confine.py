"""Landlock, seccomp and dropped capabilities: what a student's process can never undo."""

import contextlib
import ctypes
import os
import pwd
import signal
import socket
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

from autograder.sandbox.channel import Channel
from autograder.sandbox.syscalls import ARCHITECTURES, main_filter, mode_filter

# ABI 3 is the first to guard truncation, and ABI 6 the first to keep signals inside the sandbox.
_OLDEST_ABI = 3
_SIGNAL_ABI = 6

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_NO_NEW_PRIVS, _PR_SET_PTRACER = 1, 4, 38, 0x59616D61
_SECCOMP_SET_MODE_FILTER, _SECCOMP_FILTER_FLAG_NEW_LISTENER = 1, 8
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
_PEER = struct.Struct("iII")

_libc = ctypes.CDLL(None, use_errno=True)


def obstacle() -> str | None:
    """Why this machine cannot confine student code, if it cannot."""
    if sys.platform != "linux" or os.uname().machine not in ARCHITECTURES or sys.maxsize < 2**32:
        return "confinement needs Linux, with a 64-bit Python on x86 or ARM"
    import landlockpy

    if landlockpy.abi_version() < _OLDEST_ABI:
        return "confinement needs Linux 6.2 or newer, with Landlock enabled"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "confinement needs libseccomp (the package libseccomp2)"
    return None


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
        self.may_signal = landlockpy.abi_version() >= _SIGNAL_ABI
        self._filter = _Filter(main_filter(self.may_signal))
        self._ask_for_modes = _Filter(mode_filter(ask_checker=True))
        self._ignore_modes = _Filter(mode_filter(ask_checker=False))

    def enter(self, scratch: Path, channel: Channel) -> None:
        from landlockpy import Ruleset, Scope

        _call("prctl", _PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
            for path, access in self._rules:
                ruleset.allow_path(path, access)
            ruleset.allow_path(scratch, self._scratch_access)
            ruleset.restrict()
        _drop_capabilities()
        self._hand_over_modes(channel)
        self._filter.install()

    def _hand_over_modes(self, channel: Channel) -> None:
        """Landlock does not guard modes, so the checker changes them for us: see `modes.py`."""
        try:
            listener = self._ask_for_modes.install(_SECCOMP_FILTER_FLAG_NEW_LISTENER)
        except OSError:
            # A process can have only one listener, and a container's manager may have taken it.
            self._ignore_modes.install()
            channel.send_descriptors([])
            return
        channel.send_descriptors([listener])
        os.close(listener)
        checker, _, _ = _PEER.unpack(
            channel.end.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _PEER.size)
        )
        # Lets the checker read which file is meant. A kernel without Yama needs no leave, and rejects this.
        with contextlib.suppress(OSError):
            _call("prctl", _PR_SET_PTRACER, checker, 0, 0, 0)


class UserConfinement:
    """For root where there is no Landlock: another user's file permissions, and the same system calls."""

    # That user owns no process but the student's.
    may_signal = True

    def __init__(self, user: str) -> None:
        self._account = pwd.getpwnam(user)
        self._filter = _Filter(main_filter(self.may_signal))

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


def _drop_capabilities() -> None:
    """Root keeps only the right to reach an interpreter in another user's home. Landlock still applies."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    kept = sets[1] & _CAP_DAC_READ_SEARCH
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept, sets[2] & kept))


def _call(function: str, *arguments: object) -> None:
    if getattr(_libc, function)(*arguments):
        raise OSError(ctypes.get_errno(), f"{function} failed")
