"""A real browser and a real JupyterLab. Import the `chromium` fixture into a conftest.py or a test module."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

PATIENCE = 90  # seconds; a busy machine starts JupyterLab slowly

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/themes": {"adaptive-theme": True},
}

# Each module that imports the fixture gets its own copy, but Playwright can be started only once.
_running = []


@pytest.fixture(scope="session")
def chromium():
    """A Playwright browser: the Chromium on PATH, else Playwright's own."""
    from playwright.sync_api import sync_playwright

    if _running:
        yield _running[0]
        return
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium. Install it, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=program)
        _running.append(browser)
        yield browser
        _running.pop().close()


@dataclass(frozen=True)
class Lab:
    base: str
    token: str

    def url(self, path="lab"):
        """The address of a page, such as "lab/tree/warmup.ipynb" or "formgrader", with the token."""
        return f"{self.base}{path}?token={self.token}"


@contextmanager
def jupyter_lab(root, env=None):
    """Serve the folder `root`, with `env` added to the environment, and yield a `Lab`.

    The theme follows the page's colour scheme, and the user's own Jupyter settings play no part.
    """
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        for name, values in SETTINGS.items():
            file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        environment = {
            **os.environ,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_TOKEN": token,
            **{name: str(value) for name, value in (env or {}).items()},
        }
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
        command += ["--port=0", "--LabApp.extension_manager=readonly", "--expose-app-in-browser"]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
        try:
            yield Lab(_address(server, home), token)
        finally:
            server.terminate()
            try:
                server.wait(20)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()


def run_all_cells(page):
    """Wait for the open notebook's kernel, then start every cell."""
    idle = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
    page.wait_for_function(idle, timeout=PATIENCE * 1000)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")


def _address(server, home):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text():
            (info,) = (home / "runtime").glob("jpserver-*.json")
            return json.loads(info.read_text())["url"]
        time.sleep(0.1)
    pytest.fail(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
