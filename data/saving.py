"""The last step of every build script: write a set's arrays and its description."""

import hashlib
import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image


def as_jpeg(picture: Image.Image, quality: int = 85) -> bytes:
    """Return the contents of a JPEG file of the picture."""
    file = io.BytesIO()
    picture.save(file, "jpeg", quality=quality, optimize=True)
    return file.getvalue()


def packed(files: Iterable[bytes]) -> dict[str, np.ndarray]:
    """Return picture files as two arrays: all their bytes, and where each file ends."""
    files = list(files)
    return {
        "files": np.frombuffer(b"".join(files), np.uint8),
        "file_ends": np.cumsum([len(file) for file in files]),
    }


def save(folder: Path, *, title: str, credit: str, licence: str, **arrays: Any) -> None:
    """Write `<folder>/<name>.npz`, and `about.json` with the hash that loading checks."""
    archive = folder / f"{folder.name}.npz"
    np.savez_compressed(archive, allow_pickle=False, **arrays)
    about = {
        "title": title,
        "credit": credit,
        "licence": licence,
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
    }
    text = json.dumps(about, indent=2, ensure_ascii=False) + "\n"
    (folder / "about.json").write_text(text, encoding="utf-8", newline="\n")
