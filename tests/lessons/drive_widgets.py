"""Run inside a lesson's kernel, after its last cell: push every control to its extremes."""

import datetime
import gc
import io
import itertools

import ipywidgets
from PIL import Image

from coursekit.explore import Upload
from coursekit.explore.core import Explorer


def extremes(control):
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if isinstance(control, ipywidgets.SelectionSlider):
        return [control.options[0], control.options[-1]]
    if isinstance(control, ipywidgets.Dropdown):
        return list(control.options)
    return [control.min, control.max]


def drive(explorer):
    controls = explorer.controls
    start = {name: control.value for name, control in controls.items()}
    first_picture = explorer.picture.value

    def picture_at(values):
        for name, value in values.items():
            controls[name].value = value
        return explorer.picture.value

    for name, control in controls.items():
        assert control.description, f"{name} has no label"
        pictures = [picture_at(start | {name: value}) for value in extremes(control)]
        assert len(set(pictures)) == len(pictures), (
            f"{name} does not change: {explorer.description}"
        )

    # Faults hide where two extremes meet. With many controls, try a spread of the corners.
    corners = list(itertools.product(*map(extremes, controls.values())))
    for corner in [*corners[:: len(corners) // 16 | 1], corners[-1]]:
        picture_at(dict(zip(controls, corner)))
    assert picture_at(start) == first_picture, f"A frame left traces in: {explorer.description}"


def choose(upload, content, name):
    """Give an `Upload` a file, as the browser does."""
    when = datetime.datetime.now(datetime.UTC)
    facts = {"name": name, "type": "", "size": len(content), "last_modified": when}
    upload.button.value = [facts | {"content": memoryview(content)}]


def drive_all():
    explorers = [thing for thing in gc.get_objects() if type(thing) is Explorer]
    for explorer in explorers:
        drive(explorer)
    uploads = [thing for thing in gc.get_objects() if type(thing) is Upload]
    for upload in uploads:
        file = io.BytesIO()
        Image.new("RGB", (7, 5)).save(file, "png")
        choose(upload, file.getvalue(), "mine.png")
        assert upload.image.shape == (5, 7, 3)
    print(len(explorers) + len(uploads))
