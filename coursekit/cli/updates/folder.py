"""Update the files in a learner's folder, in an order that is safe to interrupt at any point."""

import hashlib
import json
import os
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from coursekit import locations
from coursekit.cli.course import Course, read_course
from coursekit.cli.updates.placing import Work, find_work, is_begun, successor
from coursekit.cli.updates.record import Record, record_of, version_of
from coursekit.cli.updates.weaving import EARLIER, weave
from coursekit.workspace import FIRST_LESSON, WorkspaceError, lessons_in, read_notebook

_EDITION = ".coursekit/edition"
_STATE = ".coursekit/state.json"
# A second copy of each lesson that took in work from another file. If the lesson is then
# overwritten by an old tab, or was never written, the next update finds that work here.
_SPARES = ".coursekit/spares"


@dataclass
class Report:
    """What an update did, and the lesson to open."""

    folder: Path
    lesson: str = FIRST_LESSON
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    earlier: Path | None = None

    def __str__(self) -> str:
        lines = [f"Your lessons are in {self.folder}"]
        for heading, entries in [
            ("Added:", self.added),
            ("Updated:", self.updated),
            ("Left as it is (for a fresh copy, rename yours and run this again):", self.left_alone),
        ]:
            if entries:
                lines += [heading, *(f"  {entry}" for entry in entries)]
        if self.earlier:
            lines.append(f"Your old files are in {self.earlier}")
            lines.append("If a lesson is still open in a tab, save it there and run this again.")
        return "\n".join(lines)


class Copy(NamedTuple):
    """A lesson in the learner's folder."""

    notebook: NotebookNode
    record: Record


class _SavedMeanwhileError(Exception):
    """A file changed between our reading it and our replacing it."""


def update_folder(folder: Path, edition: Path | None = None) -> Report:
    """Bring `folder` up to date with the course, or with the lecturer's `edition` of it."""
    try:
        state = json.loads((folder / _STATE).read_bytes())
    except (OSError, ValueError):
        state = {}
    if edition is None and (folder / _EDITION).is_file():
        edition = Path(os.fsdecode((folder / _EDITION).read_bytes()))
    for originals in filter(None, [locations.NOTEBOOKS, edition]):
        if folder.resolve().is_relative_to(originals.resolve()):
            raise WorkspaceError(
                f"{originals} is for the course's originals, which an update replaces. "
                "Choose a folder outside it, as in: coursekit start ~/my-course"
            )
    report = Report(folder)
    if edition and not edition.is_dir():
        report.lesson = _last_lesson(folder, _copies(folder), state) or FIRST_LESSON
        report.updated.append(
            f"nothing, as {edition} is not there. Name its new place with --from."
        )
        return report
    try:
        course = read_course(edition)
    except OSError as error:
        raise WorkspaceError(f"Cannot read {error.filename}: {error.strerror}.") from error
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Even with nothing to add, work done in a read-only folder could not be saved.
        tempfile.TemporaryFile(dir=folder).close()
        if edition:
            _write(folder / _EDITION, os.fsencode(edition.resolve()))
        _update_lessons(course, state, report)
        _update_files(course, state, report)
        _write(folder / _STATE, json.dumps(state, indent=1).encode())
    except _SavedMeanwhileError:
        return update_folder(folder, edition)
    except OSError as error:
        reason = "it is a file, not a folder" if os.path.isfile(folder) else error.strerror  # noqa: PTH113
        raise WorkspaceError(
            f"Cannot keep your lessons in {folder}: {reason}. "
            "Choose a folder that you can write to, as in: coursekit start ~/my-course"
        ) from error
    return report


def _update_lessons(course: Course, state: dict[str, Any], report: Report) -> None:
    folder = report.folder
    before = {path.name: _bytes(path) for path in lessons_in(folder)}
    copies = _copies(folder)
    lessons = dict(course.lessons)
    for name in sorted(set(lessons) & set(before) - set(copies)):
        why = "it is not the course's copy" if read_notebook(folder / name) else "it is damaged"
        report.left_alone.append(f"{name}: {why}")
        del lessons[name]

    homes = {name: successor(name, old, course.lessons) for name, (old, _) in copies.items()}
    last = _last_lesson(folder, copies, state)
    report.lesson = state["lesson"] = homes.get(last or "", min(course.lessons))
    # A lesson whose successor's name is taken waits until that name is free.
    copies = {name: each for name, each in copies.items() if homes[name] in lessons}
    outdated = {
        name
        for name, (_, record) in copies.items()
        if name not in lessons or record.version != version_of(lessons[name])
    }
    spares = [
        spare
        for name, spare in _copies(folder / _SPARES).items()
        if name in copies and spare.record.stamp != copies[name].record.stamp
    ]

    def work_in(sources: list[Copy]) -> list[Work]:
        return [
            work
            for old, record in sources
            for work in find_work(old, record, lessons, homes[record.name])
        ]

    moving = work_in([copies[name] for name in sorted(outdated, key=lambda n: n not in lessons)])
    moving += work_in(spares)
    changing = outdated | (set(lessons) - set(copies)) | {work.place.lesson for work in moving}
    staying = work_in([copies[name] for name in sorted(changing - outdated) if name in copies])

    removed = sorted(outdated - set(lessons))
    written, with_spares = {}, set()
    for name in sorted(changing & set(lessons)):
        work = [each for each in staying + moving if each.place.lesson == name]
        notebook, n_at_end = weave(name, lessons[name], work)
        written[name] = (nbformat.writes(notebook) + "\n").encode(errors="replace")
        if any(name not in copies or each.record is not copies[name].record for each in work):
            with_spares.add(name)
        formerly = [old for old in removed if homes[old] == name and name not in copies]
        entries = report.updated if name in copies or formerly else report.added
        entries.append(_describe(name, formerly, len(work), n_at_end))

    report.updated += [
        f"{old} is no longer in the course" for old in removed if homes[old] in copies
    ]
    replaced = [name for name in written if name in copies]
    for name in replaced + removed:
        _keep(name, before[name] or b"", report)
    for name in with_spares:
        _write(folder / _SPARES / name, written[name])
    # New files come first, so that no work leaves one file before it has reached another.
    for name in [name for name in written if name not in copies] + replaced + removed:
        if _bytes(folder / name) != before.get(name):
            raise _SavedMeanwhileError
        if name in written:
            _write(folder / name, written[name])
        else:
            (folder / name).unlink()
        if name not in with_spares:
            (folder / _SPARES / name).unlink(missing_ok=True)


def _update_files(course: Course, state: dict[str, Any], report: Report) -> None:
    """Add pages, handouts and data. Replace one only if the learner has not changed it."""
    given = state.setdefault("files", {})
    for name, new in course.files.items():
        old = _bytes(report.folder / name)
        if old is None:
            _write(report.folder / name, new)
            report.added.append(name)
        elif old != new and _hash(old) == given.get(name):
            _keep(name, old, report)
            _write(report.folder / name, new)
            report.updated.append(name)
        elif old != new and _hash(new) != given.get(name):
            report.left_alone.append(f"{name}: you have changed it, and so has the course")
            continue
        given[name] = _hash(new)


def _copies(folder: Path) -> dict[str, Copy]:
    """Return the lessons that we handed out. One that the learner renamed is their own."""
    copies = {}
    for path in lessons_in(folder):
        if (notebook := read_notebook(path)) and (record := record_of(notebook, path.name)):
            copies[path.name] = Copy(notebook, record)
    return copies


def _last_lesson(folder: Path, copies: dict[str, Copy], state: dict[str, Any]) -> str | None:
    """Return the lesson that the learner saved last. Our own saves do not count."""
    last_update = (folder / _STATE).stat().st_mtime_ns if "lesson" in state else 0
    saved = {name: (folder / name).stat().st_mtime_ns for name in copies}
    since = [name for name in copies if saved[name] > last_update and is_begun(*copies[name])]
    return max(since, key=lambda name: saved[name], default=state.get("lesson"))


def _describe(name: str, formerly: list[str], n_cells: int, n_at_end: int) -> str:
    text = f"{name} (was {', '.join(formerly)})" if formerly else name
    if n_cells:
        text += f", with {n_cells} {'cell' if n_cells == 1 else 'cells'} of yours"
    if n_at_end:
        text += f" ({n_at_end} at the end, under a heading)"
    return text


def _keep(name: str, content: bytes, report: Report) -> None:
    """Keep an old file in this update's own subfolder."""
    if report.earlier is None:
        (report.folder / EARLIER).mkdir(exist_ok=True)
        prefix = time.strftime("%Y-%m-%d_%H%M_")
        report.earlier = Path(tempfile.mkdtemp(prefix=prefix, dir=report.folder / EARLIER))
    _write(report.earlier / name, content)


def _write(path: Path, content: bytes) -> None:
    """Write under another name first, so that `path` is never half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
