"""Find whose file is whose, in a folder or in a zip from Canvas or Moodle. Nothing is unpacked."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from coursekit.datasets.listing import is_ignored, member_name
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.reporting.download_names import NOTEBOOK, Sender, from_canvas, from_moodle
from coursekit.grading.running.notebook import Notebook, read_notebook

MOST_BYTES = 128 * 2**20

_ZIP_TIME = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}"
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    """A file on disk, or the `member` at this position in the zip at `path`."""

    name: str
    path: Path
    member: int | None = None
    time: str = ""

    @property
    def parts(self) -> list[str]:
        return unicodedata.normalize("NFC", self.name).replace("\\", "/").split("/")

    @property
    def is_litter(self) -> bool:
        # Moodle's name for someone with a single name may begin with a full stop.
        parts = [part for part in self.parts if part.startswith("._") or not from_moodle(part)]
        return any(is_ignored(part) for part in parts if part not in (".", ".."))

    @property
    def escapes(self) -> bool:
        return ".." in self.parts or bool(re.match(r"[/\\]|[A-Za-z]:[/\\]", self.name))

    def read(self) -> bytes:
        if self.member is not None:
            with zipfile.ZipFile(self.path) as archive:
                return _read_member(archive, archive.infolist()[self.member])
        if self.path.is_symlink() or not self.path.is_file():
            raise Ungradable("unsafe file", f"{self.name} is a link, which could lead anywhere.")
        _check_size(self.name, self.path.stat().st_size)
        return self.path.read_bytes()


@dataclass(frozen=True)
class Known:
    """Who is known to be in the class. It settles names that can be read in two ways."""

    canvas_ids: Collection[str] = ()
    is_student: Callable[[str], bool] = lambda name: False


@dataclass(frozen=True)
class Submission:
    files: list[File]
    sender: Sender = field(default_factory=Sender)

    @property
    def student(self) -> str:
        return self.sender.student

    @property
    def main_file(self) -> File:
        """The notebook, or failing that the zip, or any other file."""
        return max(self.files, key=lambda file: (bool(NOTEBOOK.search(file.name)), _is_work(file)))

    def read(self) -> Notebook:
        return read_notebook(self.content())

    def content(self) -> bytes:
        """Return the student's one notebook, or raise `Ungradable`."""
        try:
            file = _the_notebook(self.files)
            content = file.read()
            if not NOTEBOOK.search(file.name):
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    _check_size(file.name, sum(each.file_size for each in archive.infolist()))
                    inner = _the_notebook(_members(archive, file.path), may_be_zipped=False)
                    content = _read_member(archive, archive.infolist()[inner.member or 0])
        except _DAMAGED as error:
            raise Ungradable("damaged file", f"The file cannot be read: {error}.") from None
        return content


def collect(
    source: Path, leave_out: Collection[Path] = (), known: Known | None = None
) -> list[Submission]:
    """Return one submission for each student in `source`, in order of their names."""
    known = known or Known()
    files = _list_files(source, leave_out)
    if not files:
        raise GradingError(f"There are no submissions in {source}.")
    while _has_wrapper(files, known, is_zip=not source.is_dir()):
        files = [f if f.escapes else replace(f, name="/".join(f.parts[1:])) for f in files]
    canvas = from_canvas([file.parts[0] for file in files], known.canvas_ids)
    # Late work may be in a folder beside the rest.
    nested = from_canvas([file.parts[-1] for file in files if file.parts[1:]], known.canvas_ids)
    canvas |= {name: by for name, by in nested.items() if by.late or by.lms_id in known.canvas_ids}
    theirs: dict[str, list[File]] = {}
    for file in files:
        sender = _sender(file, canvas)
        theirs.setdefault(sender.lms + sender.lms_id or sender.student, []).append(file)
    found = [Submission(own, _sender(Submission(own).main_file, canvas)) for own in theirs.values()]
    return sorted(found, key=lambda each: (each.student.casefold(), each.student))


def _list_files(source: Path, leave_out: Collection[Path]) -> list[File]:
    source = source.resolve()
    if source.is_dir():
        inside = [each.resolve() for each in leave_out if source in each.resolve().parents]
        files = [
            _on_disk(path.relative_to(source).as_posix(), path)
            for path in sorted(source.rglob("*"))
            if (path.is_symlink() or not path.is_dir())
            and not any(map(path.is_relative_to, inside))
        ]
        return [file for file in files if not file.is_litter]
    if NOTEBOOK.search(source.name):
        return [_on_disk(source.name, source)]
    try:
        with zipfile.ZipFile(source) as archive:
            return _members(archive, source)
    except _DAMAGED as error:
        raise GradingError(
            f"{source} is not a folder, a notebook or a whole zip ({error}). "
            "If it is a download, it may have been cut short."
        ) from None


def _on_disk(name: str, path: Path) -> File:
    printable = name.encode(errors="backslashreplace").decode()
    return File(printable, path, time=datetime.fromtimestamp(path.lstat().st_mtime).isoformat())


def _members(archive: zipfile.ZipFile, path: Path) -> list[File]:
    files = [
        File(
            member_name(member).removeprefix("./"),
            path,
            position,
            _ZIP_TIME.format(*member.date_time),
        )
        for position, member in enumerate(archive.infolist())
        if not member.filename.endswith(("/", "\\"))
    ]
    return [file for file in files if file.escapes or not file.is_litter]


def _is_work(file: File) -> bool:
    return bool(NOTEBOOK.search(file.name)) or file.name.lower().endswith(".zip")


def _has_wrapper(files: list[File], known: Known, is_zip: bool) -> bool:
    """Say whether everything is in one folder that holds a class, and not one student's files."""
    files = [file for file in files if not file.escapes]
    tops = {file.parts[0] for file in files}
    if len(tops) != 1 or any(len(file.parts) == 1 for file in files):
        return False
    (top,) = tops
    if from_moodle(top) or known.is_student(top):
        return False
    inside = [file.parts[1] for file in files]
    if from_canvas(inside, known.canvas_ids) or any(map(from_moodle, inside)):
        return True
    with_work = {file.parts[1] for file in files if _is_work(file)}
    if any(known.is_student(_stem(name)) for name in with_work):
        return True
    zips = {name for name in with_work if name.lower().endswith(".zip")}
    return is_zip and max(len(zips), len(with_work - zips)) > 1


def _stem(name: str) -> str:
    return NOTEBOOK.sub("", name) if NOTEBOOK.search(name) else Path(name).stem


def _sender(file: File, canvas: dict[str, Sender]) -> Sender:
    top, *below = file.parts
    if file.escapes:
        return Sender(file.name)
    for part in file.parts:
        if sender := from_moodle(part) or canvas.get(part):
            return sender
    return Sender(top if below else _stem(top))


def _the_notebook(files: list[File], may_be_zipped: bool = True) -> File:
    for file in files:
        if file.escapes:
            raise Ungradable("unsafe archive", f"The name {file.name} leads out of the zip.")
    found = [file for file in files if NOTEBOOK.search(file.name)]
    if may_be_zipped and not found:
        found = [file for file in files if file.name.lower().endswith(".zip")]
    names = ", ".join(file.parts[-1][:200] for file in (found or files)[:5])
    if not found:
        raise Ungradable("no notebook", f"There is no .ipynb file, only: {names or 'nothing'}.")
    if len(found) > 1:
        raise Ungradable("several notebooks", f"There should be one, but there are: {names}.")
    return found[0]


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.filename, member.file_size)
    # Only for these two does zipfile keep to the size that is asked for, should the zip lie.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Ungradable("unsafe archive", f"{member.filename} is compressed in an unusual way.")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        note = f"{name} comes to {size / 2**20:,.0f} MB, and the limit is {MOST_BYTES >> 20} MB."
        raise Ungradable("too large", note)
