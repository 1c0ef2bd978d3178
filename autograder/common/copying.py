"""Copying named files into a folder."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    for name, source in files.items():
        if "/" in name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
        if os.access(source, os.X_OK):
            (folder / name).chmod(0o755)
