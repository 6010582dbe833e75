"""Run inside a lesson's kernel, after its last cell: push every control to its extremes."""

import base64
import gc
import io
import itertools

import numpy as np
from PIL import Image

from coursekit.explore import Bursts, Upload
from coursekit.explore.core import Camera, Explorer, Paint, Points, Snapshot
from coursekit.explore.core.controls import Options
from coursekit.explore.core.pointer import Pointer
from coursekit.explore.core.widget import Widget


def encoded(pixels, kind="jpeg"):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()


def noise(height, width):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), dtype=np.uint8)


def act(widget, control, action, **details):
    """Send one event, as the browser does."""
    return widget.respond([{"control": control, "action": action, **details}])


def choose(widget, content, name, control="source"):
    act(widget, control, "part", offset=0, content=base64.b64encode(content).decode())
    return act(widget, control, "file", name=name)


def film(camera, pixels):
    camera.on_frame(base64.b64encode(encoded(pixels)).decode())
    return camera.value


def stroke(control, *places):
    control.on_press(places[0])
    for place in places[1:]:
        control.on_drag(place)
    control.on_release()
    return control.value


def extremes(control):
    """Values that a learner can reach."""
    start = control.value
    if isinstance(control, Options):
        return control.options if control.kind == "list" else [control.options[i] for i in (0, -1)]
    if isinstance(control, Camera | Snapshot):
        camera = control if isinstance(control, Camera) else Camera([start], shape=start.shape[:2])
        return [start, film(camera, noise(90, 160)), film(camera, 0 * noise(90, 160))]
    assert isinstance(control, Pointer), control
    if isinstance(control, Points):
        moved = stroke(control, control.state()["cursor"], (0.9, 0.1))
        # The fewest points that are allowed, and then all of those in one corner.
        points, labels = control._get()
        kept = np.concatenate([np.flatnonzero(labels == c)[: control._least] for c in set(labels)])
        control._set(points[kept], labels[kept])
        fewest = control.value
        control._set(np.tile(control._from_shares((1, 1)), (len(kept), 1)), labels[kept])
        return [start, moved, fewest, control.value]
    if isinstance(control, Paint):
        empty = np.zeros_like(start)
        control.on_clear()
        return [empty, stroke(control, (0.2, 0.2), (0.8, 0.8)), ~empty]
    corners = [(0, 0), (1, 1)], [(1, 1), (0.9, 0.9), (1, 1)], [(0, 1), (0.1, 0.9), (0, 1)]
    return [stroke(control, (0.3, 0.3), (0.55, 0.55)), *(stroke(control, *c) for c in corners)]


def drive(explorer):
    first_picture = explorer.render().tobytes()
    values = {name: extremes(control) for name, control in explorer.controls.items()}
    for name, control in explorer.controls.items():
        assert control.label, f"{name} has no label"
        pictures = [explorer.render(**{name: value}).tobytes() for value in values[name]]
        needed = len(pictures) if isinstance(control, Options) else 2
        assert len(set(pictures)) >= needed, f"{name} does not change: {explorer.description}"

    # Faults hide where two extremes meet. With many controls, try a spread of the corners.
    if len(values) > 1:
        corners = list(itertools.product(*values.values()))
        for corner in [*corners[:: len(corners) // 16 | 1], corners[-1]]:
            explorer.render(**dict(zip(values, corner)))
    is_clean = explorer.render().tobytes() == first_picture
    assert is_clean, f"A frame left traces in: {explorer.description}"


def drive_all():
    widgets = [thing for thing in gc.get_objects() if issubclass(type(thing), Widget)]
    for widget in widgets:
        if isinstance(widget, Explorer):
            drive(widget)
        elif isinstance(widget, Upload):
            choose(widget, encoded(noise(300, 400)), "mine.jpg")
            assert widget.name == "mine.jpg"
        elif isinstance(widget, Bursts):
            choose(widget, encoded(noise(300, 400)), "mine.jpg", "camera")
            act(widget, "name", "type", text="mug")
            act(widget, "record", "click")
            assert list(widget.dataset.labels) == ["mug"]
    print(len(widgets))
