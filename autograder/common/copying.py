"""Copying named files into a folder."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    """A source that is a folder is made, but not filled."""
    for name, source in files.items():
        if source.is_dir():
            (folder / name).mkdir(parents=True, exist_ok=True)
            continue
        if "/" in name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
        if os.access(source, os.X_OK):
            (folder / name).chmod(0o755)
