"""Runs the commands in a JSON file one after another, and prints their exit statuses last.

On Linux and macOS it takes away some of what Windows lacks, and fails on text in the locale's encoding.
"""

import json
import os
import sys
import warnings
from pathlib import Path

vars(os).pop("fork", None)
sys.modules["autograder.sandbox.client"] = sys.modules["autograder.sandbox.syscalls"] = None
warnings.filterwarnings("error", category=EncodingWarning, module=r"autograder\.")


def status_of(command):
    from autograder.cli import launch

    sys.argv[1:] = command
    try:
        launch()
    except SystemExit as end:
        return end.code


commands = json.loads(Path(sys.argv[1]).read_bytes())
print(f"\n{[status_of(command) for command in commands]}")
