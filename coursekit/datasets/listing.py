"""List what a folder or a zip file holds, in the same way for both."""

import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

# What reading a damaged zip file can raise.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError)

_SYSTEM_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r", "@eadir"}
# Notes that Windows attaches to a download. WSL shows them as files: `photo.jpg:Zone.Identifier`.
_SYSTEM_ENDINGS = ("zone.identifier", "smartscreen", "com.dropbox.attrs", "com.dropbox.attributes")
# Photographs hardly compress, so a zip file that swells much holds something else.
_ANY_ZIP_MAY_HOLD = 500 * 10**6
_MOST_SWELLING = 20
_MOST_ZIPPED_FILES = 100_000
_UNPACK = "Unpack it yourself, and give me the folder."

Route = tuple[str, ...]


@dataclass(frozen=True)
class File:
    """A file: the names that lead to it, ending with its own, and a way to open its bytes."""

    route: Route
    open: Callable[[], IO[Any]]

    @property
    def name(self) -> str:
        """Its path, with forward slashes."""
        return "/".join(self.route)


def is_ignored(name: str) -> bool:
    """Say whether this is a hidden file or folder, or one that an operating system leaves."""
    # `.photo.jpg.icloud` stands for a photograph that is not on this computer yet.
    is_hidden = name.startswith(".") and not name.endswith(".icloud")
    return is_hidden or name.lower() in _SYSTEM_NAMES or name.lower().endswith(_SYSTEM_ENDINGS)


@contextmanager
def listing(root: Path) -> Iterator[tuple[list[File], set[Route]]]:
    """Yield the visible files, sorted, and the routes to folders. A zip file is not unpacked."""
    if root.is_dir():
        yield _sort_out(_walk(root, (), {root.resolve()}))
    else:
        with _open_zip(root) as archive:
            yield _sort_out(_members(archive))


def _sort_out(entries: Iterator[File | Route]) -> tuple[list[File], set[Route]]:
    found = list(entries)
    files = [entry for entry in found if isinstance(entry, File)]
    folders = {entry for entry in found if not isinstance(entry, File)}
    folders |= {file.route[:end] for file in files for end in range(1, len(file.route))}
    return sorted(files, key=lambda file: file.route), folders


def _walk(folder: Path, route: Route, above: set[Path]) -> Iterator[File | Route]:
    for path in folder.iterdir():
        if is_ignored(path.name):
            continue
        onward = (*route, _tidy(os.fsencode(path.name).decode(errors="backslashreplace")))
        if not path.is_dir():
            yield File(onward, partial(path.open, "rb"))
        elif path.resolve() not in above:  # A link can lead round in a circle.
            yield onward
            yield from _walk(path, onward, above | {path.resolve()})


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (*ZIP_DAMAGE, NotImplementedError):
        raise ValueError(
            f"'{path}' is neither a folder nor a whole zip file. If it is a zip file, download or "
            "make it again. Unpack any other archive. For one picture, use images.read."
        ) from None


def _members(archive: zipfile.ZipFile) -> Iterator[File | Route]:
    _check_zip(archive)
    for member in archive.infolist():
        name = member_name(member)
        route = tuple(step for step in re.split(r"[/\\]", name) if step not in ("", ".", ".."))
        if route and not any(map(is_ignored, route)):
            yield route if name[-1] in "/\\" else File(route, partial(archive.open, member))


def _check_zip(archive: zipfile.ZipFile) -> None:
    members, name = archive.infolist(), str(archive.filename)
    if any(member.flag_bits & 1 for member in members):
        raise ValueError(f"'{name}' needs a password. {_UNPACK}")
    methods = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA
    if any(member.compress_type not in methods for member in members):
        raise ValueError(f"'{name}' is compressed in a way that I cannot undo. {_UNPACK}")
    unpacked = sum(member.file_size for member in members)
    allowed = max(_ANY_ZIP_MAY_HOLD, _MOST_SWELLING * Path(name).stat().st_size)
    if unpacked > allowed or len(members) > _MOST_ZIPPED_FILES:
        raise ValueError(
            f"'{name}' would unpack to {len(members):,} files of {unpacked / 1e6:,.0f} MB in all. "
            f"The limit for a zip file of its size is {_MOST_ZIPPED_FILES:,} files and "
            f"{allowed / 1e6:,.0f} MB. If you trust it, unpack it, and give me the folder."
        )


def member_name(member: zipfile.ZipInfo) -> str:
    """Return the path of a file in a zip, as the person who made it wrote it."""
    # macOS and Canvas write UTF-8 names without saying so, and `zipfile` takes them for CP437.
    try:
        return _tidy(member.filename.encode("cp437").decode())
    except UnicodeError:
        return _tidy(member.filename)


def _tidy(name: str) -> str:
    """macOS stores é as e and an accent, which would not equal the é that people type."""
    return unicodedata.normalize("NFC", name)
