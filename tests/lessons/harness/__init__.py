"""What every lesson is put through. A lesson's own `trials.py` needs only these two names."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from coursekit import images


@dataclass(frozen=True)
class Change:
    """An edit that the text invites: `old`, which stands in one cell, becomes `new`.

    That cell is run again, and so is each later one that depends on it. `then` is an expression
    that must be true afterwards.
    """

    old: str
    new: str
    then: str = "True"


def save(folder, pictures, labels=None):
    """Write `pictures` into `folder`, in a subfolder for each label if there are labels."""
    for number, picture in enumerate(pictures):
        place = Path(folder, "" if labels is None else str(labels[number]))
        place.mkdir(parents=True, exist_ok=True)
        Image.fromarray(images.as_uint8(picture)).save(place / f"{number:03}.png")
