"""Build the group photograph: `python -m data.solvay.build UNPACKED_VISP_IMAGES_DATA_PACKAGE`."""

import sys
from pathlib import Path

import numpy as np

from data.saving import packed, save

FOLDER = "usr/share/visp-images-data/ViSP-images/Solvay"
FILE = "Solvay_conference_1927_Version2_2126x1463.jpg"
FACE_SIDE = 72
# The centre of each face as (row, column), from left to right.
# fmt: off
CENTRES = [
    (743, 210), (807, 276), (762, 398), (554, 432), (821, 489), (600, 585), (742, 598),
    (651, 694), (808, 702), (739, 819), (617, 874), (818, 935), (643, 1053), (725, 1054),
    (798, 1187), (603, 1222), (720, 1249), (614, 1358), (798, 1394), (736, 1441), (603, 1505),
    (794, 1540), (745, 1657), (602, 1671), (801, 1768), (534, 1782), (750, 1849), (604, 1862),
    (825, 1928),
]
# fmt: on


def build(source: Path) -> None:
    """Write the photograph as it is, with a square around each face."""
    corners = np.array(CENTRES) - FACE_SIDE // 2
    save(
        Path(__file__).parent,
        title="The Solvay conference of 1927, with a box around each of its 29 faces",
        credit="Benjamin Couprie, Institut International de Physique Solvay. Public domain.",
        licence="LicenseRef-Public-Domain",
        labels=["Solvay conference"],
        boxes=np.hstack([corners, np.full_like(corners, FACE_SIDE)]),
        box_ends=[len(corners)],
        **packed([(source / FOLDER / FILE).read_bytes()]),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
