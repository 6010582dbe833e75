import io
import json
import os
import re

import nbformat
import numpy as np
import pytest
from ipywidgets.embed import dependency_state
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from playwright.sync_api import expect

from coursekit.explore import Upload
from coursekit.workspace import FIRST_LESSON
from tests.lessons.drive_widgets import choose
from tools import browser

NAME = "<img src=x onerror=alert(1)>.jpg"


def portrait_photograph(width, height):
    """Noise hardly compresses, so the file is large."""
    pixels = np.random.default_rng(0).integers(0, 256, (width, height, 3), dtype=np.uint8)
    exif, file = Image.Exif(), io.BytesIO()
    exif[274] = 6
    Image.fromarray(pixels).save(file, "jpeg", quality=97, exif=exif)
    return file.getvalue()


def test_the_example_is_used_until_a_picture_is_chosen_and_a_bad_file_changes_nothing():
    upload = Upload(np.full((4, 6), 0.2), longest_side=40)
    assert_array_equal(upload.image, np.full((4, 6), 51))
    choose(upload, portrait_photograph(300, 400), NAME)
    assert (upload.image.shape, upload.name) == ((40, 30, 3), NAME)
    assert_allclose(upload.image.mean(), 127.5, atol=2)
    assert "&lt;img" in upload.status.value and "<img" not in upload.status.value
    choose(upload, b"not a picture", NAME)
    assert upload.image.shape == (40, 30, 3)
    assert "damaged" in upload.status.value and "<img" not in upload.status.value


def test_a_picture_of_one_row_has_a_preview():
    upload = Upload(np.zeros((900, 1)))
    choose(upload, portrait_photograph(900, 1), NAME)
    assert upload.image.shape == (1, 640, 3) and "Using" in upload.status.value


def test_nothing_that_a_notebook_can_save_holds_the_picture():
    upload = Upload(np.zeros((4, 6)))
    before = upload._repr_mimebundle_()
    assert "image/jpeg" in before[0]
    choose(upload, portrait_photograph(30, 40), NAME)
    assert upload._repr_mimebundle_() == before
    assert not re.search("base64|buffers", json.dumps(dependency_state(upload)))


@pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("CI"),
    reason="the browser test was skipped: there is no `chromium` on the PATH",
)
def test_a_large_photograph_gets_through_jupyterlab_and_is_not_saved(tmp_path):
    settings = tmp_path / "settings/@jupyter-widgets/jupyterlab-manager/plugin.jupyterlab-settings"
    path = tmp_path / "course" / FIRST_LESSON
    for file in settings, path:
        file.parent.mkdir(parents=True)
    settings.write_text('{"saveState": true}')
    sources = "from coursekit.explore import Upload\nupload = Upload([[0, 255]])\nupload"
    cells = [nbformat.v4.new_code_cell(source) for source in (sources, "upload.image.shape")]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    photograph = portrait_photograph(3000, 4000)
    assert len(photograph) > 12 * 2**20

    with browser.lab(tmp_path) as page:
        lesson = browser.run_all(page, FIRST_LESSON)
        for content, words in (b"junk", "is damaged"), (photograph, f"Using '{NAME}'"):
            with page.expect_file_chooser() as chooser:
                lesson.get_by_role("button", name="Choose a picture").click()
            chooser.value.set_files({"name": NAME, "mimeType": "image/jpeg", "buffer": content})
            expect(lesson).to_contain_text(words)
        expect(lesson.get_by_alt_text("Your picture")).to_have_js_property("naturalWidth", 150)
        lesson.locator(".cm-content").nth(1).press("Control+Enter")
        expect(lesson).to_contain_text("(640, 480, 3)")
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    state = json.dumps(nbformat.read(path, 4).metadata.widgets)
    assert "Your picture" in state and "data:image" not in state
    assert path.stat().st_size < 50_000
