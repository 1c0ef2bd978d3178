"""What a student's process may read: the Python installation and system libraries, less the course."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import autograder

_SYSTEM = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/lib "
    "/usr/local/share/fonts /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types "
    "/etc/passwd /etc/group /etc/nsswitch.conf /etc/debian_version /dev/random /dev/urandom /dev/zero "
    "/proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu"
)


def readable_paths(secrets: Sequence[Path], data: Sequence[Path] = ()) -> list[Path]:
    wanted = [Path(name) for name in _SYSTEM.split()] + [Path(autograder.__file__).parent, *data]
    for prefix in {sys.prefix, sys.base_prefix}:
        # Not etc/, where Jupyter's configuration may hold a database password.
        wanted += [Path(prefix, part) for part in ("bin", "lib", "lib64", "share", "pyvenv.cfg")]
    for entry in map(Path, filter(None, sys.path)):
        installed = entry.name in ("site-packages", "dist-packages") or entry.is_relative_to(sys.base_prefix)
        # An editable install puts a whole repository on the path. Only its packages are software.
        wanted += [entry] if installed else [init.parent for init in entry.glob("*/__init__.py")]
    hidden = [secret.resolve() for secret in secrets]
    found = {kept for path in wanted if path.exists() for kept in _without(path.resolve(), hidden)}
    return sorted(path for path in found if found.isdisjoint(path.parents))


def _without(path: Path, secrets: Sequence[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path
    elif path not in secrets and path.is_dir():
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _without(child, secrets)
