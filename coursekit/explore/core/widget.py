"""Controls above a picture, and the messages that keep the page and the kernel in step."""

import base64
import io
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display
from PIL import Image

from coursekit.explore.core.controls import Control, InputError
from coursekit.plots.output import described

_FOLDER = Path(__file__).parent

# When a saved notebook is opened in a new kernel, JupyterLab puts a line of error in place of
# each widget. This second output is hidden until that happens, and then stands in for it.
_LOST = ".jp-OutputArea-child:has(> .jupyter-widgets)"
_STAND_IN = f"""<div class="coursekit-stand-in" hidden><style>
{_LOST}:has(+ * .coursekit-stand-in) {{display: none}}
{_LOST} + * .coursekit-stand-in {{display: block !important}}
</style>"""
_ADVICE = "This is a still picture. To use the controls, run the cells above and then this one."


class Widget(anywidget.AnyWidget):
    """What `Explorer`, `Upload` and `Bursts` share. Each has its own `picture`.

    The page sends what the learner did as a list of events, and sends no more until it has the
    answer. So all that happens during one frame makes a single next frame, and none is stale.

    A notebook can save a widget's outputs and its traits. These are fixed when the widget is
    made: later pictures travel as messages, which are never saved.
    """

    _esm = (_FOLDER / "widget.js").read_text(encoding="utf-8")
    _css = (_FOLDER / "widget.css").read_text(encoding="utf-8")
    _page = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        controls: dict[str, Control],
        description: str,
        *,
        still: Image.Image | None = None,
    ) -> None:
        self.controls, self.description = controls, description
        first = self.picture()
        self._still = first if still is None else still
        self._address, self._drawn = _address(first), self._shown()
        parts = [
            {"name": name, "kind": control.kind, "label": control.label, **control.appearance()}
            for name, control in controls.items()
        ]
        page = {"controls": parts, "width": first.width, "first": self._answer()}
        super().__init__(_page=page)
        self.on_msg(self._on_message)

    def picture(self) -> Image.Image:
        """Draw the picture as it should be now."""
        raise NotImplementedError

    def words(self) -> dict[str, str]:
        """The picture's `alt` text, a `status` below it, and a `reading` for screen readers."""
        return {"alt": self.description}

    def respond(self, events: list[dict[str, Any]]) -> dict[str, Any]:
        """Pass each event to its control, and return what the page should now show."""
        problem = ""
        for event in events:
            try:
                self._handle(**event)
            except InputError as error:
                problem = str(error)
        shown = self._shown()
        if any(now is not before for now, before in zip(shown, self._drawn)):
            self._address, self._drawn = _address(self.picture()), shown
        return self._answer() | {"problem": problem}

    def _handle(self, control: str, action: str, **details: Any) -> None:
        getattr(self.controls[control], f"on_{action}")(**details)

    def _shown(self) -> list[Any]:
        """All that the picture depends on."""
        return [control.value for control in self.controls.values()]

    def _answer(self) -> dict[str, Any]:
        states = {name: control.state() for name, control in self.controls.items()}
        return {"picture": self._address, "states": states, **self.words()}

    def _on_message(self, _: object, message: dict[str, Any], buffers: object) -> None:
        try:
            answer = self.respond(message["events"])
        except BaseException as error:
            # JupyterLab would put this in a log that nobody has open.
            self.send(self._answer() | {"to": message["from"], "problem": f"No picture: {error}"})
            raise
        self.send(answer | {"to": message["from"]})

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Add a still picture, which stands in wherever there is no kernel."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        # Lines are sharper as PNG; photographs are several times smaller as JPEG.
        png, jpeg = _encode(self._still, "png"), _encode(self._still, "jpeg", quality=88)
        picture, kind = (jpeg, "jpeg") if 2 * len(jpeg) < len(png) else (png, "png")
        still, about = described(picture, kind, self.description)
        return data | still, metadata | about

    def _ipython_display_(self, **options: Any) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        still = f'<img alt="{escape(self.description)}" src="{_address(self._still)}">'
        display({"text/html": f"{_STAND_IN}{still}<p>{_ADVICE}</p></div>"}, raw=True)


def _address(picture: Image.Image) -> str:
    # JPEG is several times quicker to encode than PNG. A browser reads such an address at once,
    # where plain bytes would go through another of its processes.
    jpeg = _encode(picture, "jpeg", quality=92, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def _encode(picture: Image.Image, kind: str, **options: Any) -> bytes:
    encoded = io.BytesIO()
    picture.save(encoded, kind, **options)
    return encoded.getvalue()
