"""Find whose file is whose, in a folder or in a zip from Canvas or Moodle. Nothing is unpacked."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from coursekit.datasets.listing import is_ignored, member_name
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.running.notebook import Notebook, read_notebook

MOST_BYTES = 128 * 2**20

# Canvas: doejane_LATE_1234_98765_file.ipynb, where 1234 is the user and 98765 the upload.
_CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_|late_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})"
    r"_(?:(?P<upload>\d+)_.+|text\.html|link\.html)"
)
# Moodle: Jane Doe_1234_assignsubmission_file, as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")
# Browsers add an extension of their own to a downloaded notebook.
_NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    """A file on disk, or the `member` at this position in the zip at `path`."""

    name: str
    path: Path
    member: int | None = None

    @property
    def parts(self) -> list[str]:
        return unicodedata.normalize("NFC", self.name).replace("\\", "/").split("/")

    @property
    def is_litter(self) -> bool:
        return any(is_ignored(part) for part in self.parts if part not in (".", ".."))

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
class Submission:
    student: str
    name: str = ""
    """The part of `student` that is not the `lms_id`."""
    lms: str = ""
    lms_id: str = ""
    late: bool | None = None
    """None where the archive does not say."""
    files: list[File] = field(default_factory=list)

    def read(self) -> Notebook:
        """Return the student's one notebook, or raise `Ungradable`."""
        try:
            file = _the_notebook(self.files)
            content = file.read()
            if not _NOTEBOOK.search(file.name):
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    _check_size(file.name, sum(each.file_size for each in archive.infolist()))
                    inner = _the_notebook(_members(archive, file.path), may_be_zipped=False)
                    content = _read_member(archive, archive.infolist()[inner.member or 0])
        except _DAMAGED as error:
            raise Ungradable("damaged file", f"The file cannot be read: {error}.") from None
        return read_notebook(content)


def collect(source: Path, leave_out: Collection[Path] = ()) -> list[Submission]:
    """Return one submission for each student in `source`, in order of their names."""
    files = _list_files(source, leave_out)
    if not files:
        raise GradingError(f"There are no submissions in {source}.")
    is_canvas = _is_from_canvas(files)
    found: dict[str, Submission] = {}
    for file in files:
        owner = _owner(file, is_canvas)
        found.setdefault(owner.student, owner).files.append(file)
    return sorted(found.values(), key=lambda each: (each.student.casefold(), each.student))


def _list_files(source: Path, leave_out: Collection[Path]) -> list[File]:
    source = source.resolve()
    if source.is_dir():
        inside = [each.resolve() for each in leave_out if source in each.resolve().parents]
        files = [
            File(_printable(path.relative_to(source).as_posix()), path)
            for path in sorted(source.rglob("*"))
            if (path.is_symlink() or not path.is_dir())
            and not any(map(path.is_relative_to, inside))
        ]
        return [file for file in files if not file.is_litter]
    if _NOTEBOOK.search(source.name):
        return [File(_printable(source.name), source)]
    try:
        with zipfile.ZipFile(source) as archive:
            return _without_wrapper(_members(archive, source))
    except _DAMAGED as error:
        raise GradingError(
            f"{source} is not a folder, a notebook or a whole zip ({error}). "
            "If it is a download, it may have been cut short."
        ) from None


def _printable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()


def _members(archive: zipfile.ZipFile, path: Path) -> list[File]:
    files = [
        File(member_name(member).removeprefix("./"), path, position)
        for position, member in enumerate(archive.infolist())
        if not member.filename.endswith(("/", "\\"))
    ]
    return [file for file in files if file.escapes or not file.is_litter]


def _without_wrapper(files: list[File]) -> list[File]:
    """Drop the one folder that holds a whole class, as when a folder is zipped."""
    paths = [file.parts for file in files if not file.escapes]
    tops, seconds = {path[0] for path in paths}, {tuple(path[1:2]) for path in paths}
    if len(tops) != 1 or len(seconds) < 2 or () in seconds or _MOODLE.fullmatch(min(tops)):
        return files
    return [f if f.escapes else replace(f, name="/".join(f.parts[1:])) for f in files]


def _is_from_canvas(files: list[File]) -> bool:
    """Names such as lab_1_2_jane.ipynb have Canvas's form, but repeat their second number."""
    matches = [match for file in files if (match := _CANVAS.fullmatch(file.parts[0]))]
    uploads = [match["upload"] for match in matches if match["upload"]]
    return 2 * len(matches) >= len(files) and len(set(uploads)) == len(uploads)


def _owner(file: File, is_canvas: bool) -> Submission:
    top, *below = file.parts
    if file.escapes:
        return Submission(file.name)
    if match := _MOODLE.fullmatch(top):
        return Submission(f"{match['name']}_{match['id']}", match["name"], "Moodle", match["id"])
    if is_canvas and (match := _CANVAS.fullmatch(top)):
        name, number = match["name"] or "", match["id"]
        student = f"{name}_{number}".lstrip("_")
        return Submission(student, name, "Canvas", number, late=bool(match["late"]))
    student = top if below else _NOTEBOOK.sub("", top) if _NOTEBOOK.search(top) else Path(top).stem
    return Submission(student, student)


def _the_notebook(files: list[File], may_be_zipped: bool = True) -> File:
    for file in files:
        if file.escapes:
            raise Ungradable("unsafe archive", f"The name {file.name} leads out of the zip.")
    found = [file for file in files if _NOTEBOOK.search(file.name)]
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
