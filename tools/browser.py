"""Drive the course as a learner does: `coursekit start`, and Chromium, on loopback."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from coursekit import images

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 180_000

_IN_FRONT = ".jp-NotebookPanel:visible:not([style*='content-visibility: hidden'])"
_FILM = "camera.mjpeg"
_SETTINGS = {
    # Draw every cell, also those that are scrolled out of sight.
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}


@contextmanager
def lab(folder: Path) -> Iterator[Page]:
    """Start the course in `folder`, and yield a browser page at the address that it prints.

    The browser's camera shows whatever `film` last put in `folder`.
    """
    settings = folder / "settings"
    for name, text in _SETTINGS.items():
        file = settings / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    private = {
        "JUPYTERLAB_SETTINGS_DIR": str(settings),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        "JUPYTER_DATA_DIR": str(folder / "jupyter"),
    }
    command = [str(shutil.which("coursekit", path=Path(sys.executable).parent)), "start"]
    command += [str(folder / "course"), "--no-browser", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]  # The usual one goes online.
    with serve(command, folder, private) as page:
        yield page


@contextmanager
def serve(command: list[str], folder: Path, variables: dict[str, str]) -> Iterator[Page]:
    """Run a Jupyter server, and yield a browser page at the address that it prints."""
    flags = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream"]
    flags += [f"--use-file-for-fake-video-capture={folder / _FILM}"]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | variables)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
            page = browser.new_page(
                viewport={"width": 1400, "height": 1000}, has_touch=True, permissions=["camera"]
            )
            page.set_default_timeout(PATIENCE_MS)
            expect.set_options(timeout=PATIENCE_MS)
            page.goto(_wait_for_address(server, log))
            yield page
    finally:
        server.terminate()
        server.wait(60)


def film(folder: Path, frames: images.Images) -> None:
    """From the next time that it is turned on, the camera loops over `frames`, 30 a second."""
    with (folder / _FILM).open("wb") as file:
        for frame in frames:
            Image.fromarray(images.as_uint8(frame)).convert("RGB").save(file, "jpeg", quality=95)


def _wait_for_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"http://(127\.0\.0\.1|localhost):\d+/\S*token=\w+", log.read_text()):
            return found[0]
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab printed no address:\n{log.read_text()}")


def in_front(page: Page, name: str) -> Locator:
    """Wait for the lesson `name` to be open in front, with its kernel, and return it."""
    page.wait_for_function(
        """name => {
            const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path.endsWith(name)
                && panel.sessionContext.session?.kernel?.connectionStatus === 'connected';
        }""",
        arg=name,
    )
    return page.locator(f"#{page.evaluate('jupyterapp.shell.currentWidget.id')}")


def open_notebook(page: Page, name: str) -> Locator:
    """Bring the notebook `name` to the front, and return it once it has a kernel."""
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', {path})", name)
    return in_front(page, name)


def run_all(page: Page, name: str) -> Locator:
    """Wait for the lesson `name` to be open in front, run all its cells, and return it."""
    lesson = in_front(page, name)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    return lesson


def run_in_new_cell(page: Page, source: str) -> Locator:
    """Add a cell to the end of the lesson in front, run it, and return its outputs."""
    index = page.evaluate(
        """async source => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.model.sharedModel.addCell({cell_type: 'code', source});
            notebook.activeCellIndex = notebook.widgets.length - 1;
            await jupyterapp.commands.execute('notebook:run-cell');
            return notebook.widgets.length - 1;
        }""",
        source,
    )
    return page.locator(f"{_IN_FRONT} .jp-Cell").nth(index).locator(".jp-OutputArea")
