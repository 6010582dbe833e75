"""Load the data sets that come with the course."""

import hashlib
import io
import json
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from PIL import Image

from coursekit import locations
from coursekit.arrays import Array
from coursekit.datasets.dataset import Dataset
from coursekit.images import Images


@dataclass(frozen=True, eq=False, repr=False)
class Texts:
    """Short texts, each with its topic in `labels` and its country in `names` and `groups`."""

    title: str
    credit: str
    texts: Array
    labels: Array
    names: Array
    groups: Array

    def __repr__(self) -> str:
        return f"{self.title}\n{self.credit}"


@dataclass(frozen=True, eq=False, repr=False)
class Spectra:
    """Curves of colour science, with one row for each of the `wavelengths`, in nanometres."""

    title: str
    credit: str
    wavelengths: Array
    matching: Array
    rgb_matching: Array
    cones: Array
    photopic: Array
    scotopic: Array
    daylight: Array
    tungsten: Array
    fluorescent: Array

    def __repr__(self) -> str:
        return f"{self.title}\n{self.credit}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Photographs(Dataset):
    """Photographs, with the true map from (x, y, 1) in `"graffiti 1"` to `"graffiti 3"`."""

    graffiti_homography: Array


def names() -> list[str]:
    """Return the names of the sets that come with the course."""
    return [
        "aircraft",
        "cie",
        "cube",
        "digits",
        "faces",
        "objects",
        "pedestrians",
        "photographs",
        "products",
        "red_jacket",
        "solvay",
        "textures",
        "texts",
    ]


def load(name: str) -> Dataset | Spectra | Texts:
    """Load a bundled set, having checked that it is whole."""
    title, credit, arrays = _read(name)
    if name == "cie":
        return Spectra(title, credit, **arrays)
    if name == "texts":
        return Texts(title, credit, **arrays)
    if "files" in arrays:
        arrays["images"] = _decode(arrays.pop("files"), arrays.pop("file_ends"))
    if "boxes" in arrays:
        each_image = np.split(arrays["boxes"], arrays.pop("box_ends")[:-1])
        arrays["boxes"] = np.fromiter(each_image, object)
    arrays.setdefault("groups", np.arange(len(arrays["labels"])))
    kind = Photographs if name == "photographs" else Dataset
    attributes = {
        field.name: arrays.pop(field.name) for field in fields(kind) if field.name in arrays
    }
    return kind(title=title, credit=credit, details=arrays, **attributes)


def _decode(files: Array, ends: Array) -> Images:
    """Read picture files that are stored end to end: one array, or a list if their sizes differ."""
    pictures = [
        np.array(Image.open(io.BytesIO(file.tobytes()))) for file in np.split(files, ends[:-1])
    ]
    return np.array(pictures) if len({picture.shape for picture in pictures}) == 1 else pictures


def _read(name: str) -> tuple[str, str, dict[str, Any]]:
    folder = locations.DATA / name
    damaged = OSError(
        f"The data set '{name}' in {folder} is missing or damaged. In a checkout, "
        "`git restore data` brings it back; otherwise install coursekit again."
    )
    try:
        about = json.loads((folder / "about.json").read_bytes())
        archive = (folder / f"{name}.npz").read_bytes()
    except (OSError, ValueError) as error:
        raise damaged from error
    if hashlib.sha256(archive).hexdigest() != about["sha256"]:
        raise damaged
    return about["title"], about["credit"], dict(np.load(io.BytesIO(archive)))
