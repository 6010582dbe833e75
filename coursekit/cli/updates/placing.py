"""Find the learner's work in their old lessons, and the place of each piece in the new ones.

Cells are matched by what they say, as file names, numbers and ids may all have changed.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from nbformat import NotebookNode

from coursekit.cli.updates.code import Definition, read_code
from coursekit.cli.updates.record import Record, hash_line, hash_lines
from coursekit.exercises.progress import exercises_in

HEADING = "## Your work from an earlier version"

_LEAST_LIKENESS = 0.5
_LEAST_DOCSTRING_LIKENESS = 0.15
_HOME_ADVANTAGE = 0.25


class Place(NamedTuple):
    lesson: str
    side: Literal["before", "instead", "after", "end"]
    position: int = -1


@dataclass
class Work:
    """A cell that the learner added or changed."""

    cell: NotebookNode
    original: list[str]
    """The hashes of the lines that they were given. An added cell has none."""
    exercise: str | None
    names: dict[str, Definition]
    """What the cells above it defined."""
    record: Record
    place: Place

    @property
    def own_lines(self) -> set[str]:
        lines = self.cell.source.split("\n")
        return {line.strip() for line in lines if hash_line(line) not in self.original} - {""}

    def is_within(self, source: str) -> bool:
        return self.own_lines <= {line.strip() for line in source.split("\n")}


def successor(name: str, old: NotebookNode, lessons: dict[str, NotebookNode]) -> str:
    """Return the lesson that an old one became: that of the same name, or else the most alike."""

    def text(notebook: NotebookNode) -> str:
        return "\n".join(cell.source for cell in notebook.cells)

    def likeness(other: str) -> float:
        return _likeness(name, other) + _likeness(text(old), text(lessons[other]))

    same_topic = [other for other in lessons if _words(other) == _words(name)]
    return name if name in lessons else max(same_topic or lessons, key=likeness)


def is_begun(notebook: NotebookNode, record: Record) -> bool:
    """Say whether the learner has run or written anything in this copy."""
    return any(cell.get("execution_count") or _is_work(cell, record) for cell in notebook.cells)


def find_work(
    old: NotebookNode, record: Record, lessons: dict[str, NotebookNode], home: str
) -> Iterator[Work]:
    """Yield each piece of work in `old`, whose successor among the new `lessons` is `home`."""
    if not any(_is_work(cell, record) for cell in old.cells):
        return
    originals = _originals(old, record)
    checked = set(exercises_in(old))
    exercises = [_exercise(cell, checked) for cell in old.cells]

    @cache
    def counterpart(position: int) -> Place | None:
        cell = old.cells[position]
        return _counterpart(cell, position, originals[position], exercises[position], lessons, home)

    def beside_a_neighbour(position: int) -> Place:
        given = [i for i, original in enumerate(originals) if original and i != position]
        above = [i for i in reversed(given) if i < position]
        below = [i for i in given if i > position][:1]
        if any(old.cells[i].source.startswith(HEADING) for i in above):
            return Place(home, "end")
        section = []
        for i in above:
            section.append(i)
            if old.cells[i].cell_type == "markdown" and old.cells[i].source.startswith("#"):
                break
        # A cell beside an exercise most likely belongs to it.
        adjacent = sorted(section[:1] + below, key=lambda i: exercises[i] is None)
        for i in adjacent + section[1:]:
            if found := counterpart(i):
                return found._replace(side="after" if i < position else "before")
        return Place(home, "end")

    names: dict[str, Definition] = {}
    for position, cell in enumerate(old.cells):
        if _is_work(cell, record):
            original, exercise = originals[position], exercises[position]
            # A second attempt, in a cell of their own, stays beside the exercise.
            is_only_attempt = exercise is not None and exercises.count(exercise) == 1
            place = counterpart(position) if original or is_only_attempt else None
            if place is None:
                place = beside_a_neighbour(position)
                if original or is_only_attempt:
                    place = Place(place.lesson, "end")
            yield Work(cell, original, exercise, dict(names), record, place)
        if cell.cell_type == "code":
            names |= read_code(cell.source).defines


def _is_work(cell: NotebookNode, record: Record) -> bool:
    is_given = " ".join(hash_lines(cell.source)) in record.cells.values()
    return bool(cell.source.strip()) and not is_given


def _originals(old: NotebookNode, record: Record) -> list[list[str]]:
    """Return the hashes of the lines that each cell began as."""
    ids = {cell.get("id") for cell in old.cells}
    # Some editors drop ids, and a pasted cell gets a new one.
    missing = [lines.split() for key, lines in record.cells.items() if key not in ids]
    originals = []
    for cell in old.cells:
        lines = hash_lines(cell.source)
        if not _is_work(cell, record):
            originals.append(lines if cell.source.strip() else [])
        elif cell.get("id") in record.cells:
            originals.append(record.cells[cell.id].split())
        else:
            best = max(missing, key=lambda each: _overlap(set(each), set(lines)), default=[])
            originals.append(best if _overlap(set(best), set(lines)) >= _LEAST_LIKENESS else [])
    return originals


def _exercise(cell: NotebookNode, exercises: set[str]) -> str | None:
    functions = read_code(cell.source).functions if cell.cell_type == "code" else {}
    return next((name for name in functions if name in exercises), None)


def _counterpart(
    cell: NotebookNode,
    position: int,
    original: list[str],
    exercise: str | None,
    lessons: dict[str, NotebookNode],
    home: str,
) -> Place | None:
    """Return the place of the new cell that a given cell became."""
    given = "\n".join(line for line in cell.source.split("\n") if hash_line(line) in original)

    def likeness(new: NotebookNode, lesson: str) -> float:
        if new.cell_type != cell.cell_type:
            return 0
        same_lines = _overlap(set(original), _lines(new.source))
        score = max(same_lines, _likeness(cell.source, new.source), _likeness(given, new.source))
        if exercise is None:
            return score
        if f"def {exercise}(" not in new.source or exercise not in read_code(new.source).functions:
            return 0
        is_same = lesson == home or _is_same_exercise(exercise, cell.source, new.source)
        return _LEAST_LIKENESS + score if is_same else 0

    best = []
    for name, lesson in lessons.items():
        cells = enumerate(lesson.cells)
        scores = [(likeness(new, name), -abs(i - position), i) for i, new in cells]
        score, _, i = max(scores, default=(0, 0, 0))
        if score >= _LEAST_LIKENESS:
            best.append((score + (_HOME_ADVANTAGE if name == home else 0), name, i))
    best.sort(reverse=True)
    if len(best) > 1 and best[0][1] != home and best[0][0] - best[1][0] < 0.1:
        # Many lessons have a cell like this one, so it does not show where the work belongs.
        best = [each for each in best if each[1] == home]
    return Place(best[0][1], "instead", best[0][2]) if best else None


def _is_same_exercise(name: str, old: str, new: str) -> bool:
    """Tell an exercise that has moved from another lesson's exercise of the same name."""
    if read_code(old).defines[name] != read_code(new).defines[name]:
        return False
    before, after = (ast.get_docstring(read_code(each).functions[name]) for each in (old, new))
    return not before or not after or _likeness(before, after) >= _LEAST_DOCSTRING_LIKENESS


def _likeness(one: str, other: str) -> float:
    return _overlap(_words(one), _words(other))


def _overlap(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    return shared / max(len(one) + len(other) - shared, 1)


@cache
def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


@cache
def _lines(text: str) -> set[str]:
    return set(hash_lines(text))
