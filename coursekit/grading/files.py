"""Name and write the files that grading leaves behind."""

import hashlib
import io
import json
import re
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coursekit.grading.errors import GradingError


def digest(*things: Any) -> str:
    """Return a fingerprint of plain data."""
    return digest_bytes(json.dumps(things).encode())


def digest_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_stem(student: str) -> str:
    """Return a file name that is this student's alone, also where case is ignored.

    >>> file_stem("ab123"), file_stem("../Zoë B")
    ('ab123', 'Zoë_B-87a97a4e')
    """
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", student):
        return student
    readable = re.sub(r"[^\w-]+", "_", student).strip("_-")[:50]
    return f"{readable or 'student'}-{digest(student)[:8]}"


def write_whole(path: Path, content: str | bytes, encoding: str = "utf-8") -> None:
    """Write so that an interruption leaves the old file or the new. A link and a mode are kept."""
    if isinstance(content, str):
        content = content.encode(encoding, errors="replace")
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    try:
        if target.exists() and target.read_bytes() == content:
            return
        partial.unlink(missing_ok=True)
        with partial.open("wb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(content)
        partial.replace(target)
    except PermissionError as error:
        raise GradingError(f"I cannot write {path}. If it is open in Excel, close it.") from error


def write_zip(path: Path, files: Mapping[str, str | bytes]) -> None:
    """Write a zip that changes only if its files do."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            encoded = data.encode(errors="replace") if isinstance(data, str) else data
            archive.writestr(zipfile.ZipInfo(name), encoded, zipfile.ZIP_DEFLATED)
    write_whole(path, content.getvalue())
