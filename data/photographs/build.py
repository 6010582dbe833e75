"""Build the photographs: `python -m data.photographs.build UNPACKED_OPENCV_DOC_PACKAGE`."""

import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from data.opencv_samples import LICENCE, SAMPLES
from data.saving import as_jpeg, packed, save

LONGEST_SIDE = 900
MOST_BYTES = 130_000
# Each label is one object or place. Under it are its pictures' names and files.
SUBJECTS = {
    "box": {"box": "box.png", "heap": "box_in_scene.png"},
    "graffiti": {"graffiti 1": "graf1.png", "graffiti 3": "graf3.png"},
    "books": {"books 1": "left.jpg", "books 2": "right.jpg"},
    "street": {"street 1": "leuvenA.jpg", "street 2": "leuvenB.jpg"},
    "town": {"town 1": "aero1.jpg", "town 2": "aero3.jpg"},
    "plant": {"plant 1": "aloeL.jpg", "plant 2": "aloeR.jpg"},
    "apple": {"apple": "apple.jpg"},
    "building": {"building": "building.jpg"},
    "butterfly": {"butterfly": "butterfly.jpg"},
    "circuit": {"circuit": "board.jpg"},
    "desk": {"desk": "stuff.jpg"},
    "fruit": {"fruit": "fruits.jpg"},
    "orange": {"orange": "orange.jpg"},
    "palace": {"palace": "home.jpg"},
    "squirrel": {"squirrel": "squirrel_cls.jpg"},
    "sudoku": {"sudoku": "sudoku.png"},
    "sweets": {"sweets": "smarties.png"},
    "toys": {"toys": "rubberwhale1.png"},
}


def small_file(path: Path) -> bytes:
    """Return a small file as it is, and a large one as a JPEG."""
    if path.stat().st_size <= MOST_BYTES:
        return path.read_bytes()
    picture = Image.open(path).convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return as_jpeg(picture, quality=92)


def build(source: Path) -> None:
    """Write the pictures, and the true homography between the two of the graffiti."""
    files = {name: file for pictures in SUBJECTS.values() for name, file in pictures.items()}
    numbers = ElementTree.parse(source / SAMPLES / "H1to3p.xml").findtext("H13/data", "")
    save(
        Path(__file__).parent,
        title="Photographs of objects and places",
        credit="OpenCV's samples. The box and the heap are David Lowe's; the graffiti are "
        "Mikolajczyk and Schmid's; the plant and the toys are from the Middlebury benchmarks.",
        licence=LICENCE,
        labels=[label for label, pictures in SUBJECTS.items() for _ in pictures],
        names=list(files),
        graffiti_homography=np.array(numbers.split(), float).reshape(3, 3),
        **packed(small_file(source / SAMPLES / file) for file in files.values()),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
