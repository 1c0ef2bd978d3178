"""What a handout's set-up cell tells the code that it carries. With an installed package, none of it is set."""

from pathlib import Path

# The assignment's folder as it is released, notebook included, where the set-up cell has unpacked it.
release: Path | None = None
# The name under which the handout was written.
file_name: str | None = None
# The versions that the package asks of each library, such as ">=6,<7". pip has not enforced them here.
requirements: dict[str, str] = {}


def to_install(purpose: str, *libraries: str) -> str | None:
    """A sentence that starts with `purpose`, if any of these libraries is missing or of an unfit version."""
    lacking = [name for name in libraries if name in requirements and not _fits(name)]
    if not lacking:
        return None
    wanted = " ".join(f'"{name}{requirements[name]}"' for name in lacking)
    # The kernel may have imported the version that is replaced.
    then = "restart the kernel" if any(map(_version_of, lacking)) else "run this cell again"
    return f"{purpose}, run  %pip install {wanted}  in a new cell, then {then}."


def _fits(library: str) -> bool:
    version = _version_of(library)
    if version is None:
        return False

    # A student has `packaging`, since Matplotlib and the kernel both depend on it.
    from packaging.specifiers import SpecifierSet

    return SpecifierSet(requirements[library]).contains(version, prereleases=True)


def _version_of(library: str) -> str | None:
    from importlib import metadata

    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
