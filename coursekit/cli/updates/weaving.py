"""Put the learner's work into a new lesson, in such a way that Run All still works."""

import copy
import re
import uuid
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell

from coursekit.cli.updates.code import BUILT_IN, Definition, body_of, read_code, with_body
from coursekit.cli.updates.lines import merge_lines
from coursekit.cli.updates.placing import HEADING, Work
from coursekit.cli.updates.record import Record, hash_cells, hash_lines, version_of

EARLIER = "earlier-versions"
_EXPLANATION = (
    f"{HEADING}\n\n"
    "The course has changed, and these cells of yours no longer fit where they were. Code is kept "
    "as raw cells, which do not run: to run one, select it, press Esc and then Y. "
    f"Your old notebooks are in the folder `{EARLIER}`, just as you left them."
)


def weave(name: str, lesson: NotebookNode, work: list[Work]) -> tuple[NotebookNode, int]:
    """Return a copy of `lesson` that holds all of `work`, and how many cells went to its end."""
    work = _without_repeats(work)
    woven = copy.deepcopy(lesson)
    given, woven.cells = woven.cells, []
    left_over = [each for each in work if each.place.side == "end"]
    names: dict[str, Definition] = {}

    def append(cell: NotebookNode) -> None:
        woven.cells.append(cell)
        if cell.cell_type == "code":
            names.update(read_code(cell.source).defines)

    def at(side: str, position: int) -> list[Work]:
        return [each for each in work if each.place == (name, side, position)]

    def insert(added: list[Work], below: list[NotebookNode]) -> None:
        for each in added:
            if source := _fitted(each.cell.source, each, "", names, below):
                append(_their_cell(each, source, each.cell))
                woven.cells[-1].id = _new_id()
            else:
                left_over.append(each)

    for position, cell in enumerate(given):
        below = given[position + 1 :]
        insert(at("before", position), [cell, *below])
        chosen = cell
        for each in at("instead", position):
            fitted = (
                _fitted(text, each, cell.source, names, below) for text in _merges(each, cell)
            )
            source = next(filter(None, fitted), None) if chosen is cell else None
            if source:
                chosen = _their_cell(each, source, cell)
            if not source or not each.is_within(source):
                left_over.append(each)
        append(chosen)
        insert(at("after", position), below)

    if left_over:
        given.append(new_markdown_cell(_EXPLANATION))
        woven.cells.append(given[-1])
        woven.cells += [_inert(each.cell) for each in work if any(each is x for x in left_over)]
    Record(name, version_of(lesson), _new_id(), hash_cells(given)).store_in(woven)
    return woven, len(left_over)


def _without_repeats(work: list[Work]) -> list[Work]:
    """Drop what an earlier file holds too, as when an old tab saves work that has been moved."""
    kept: list[Work] = []
    for each in work:
        others = (other for other in kept if other.record is not each.record)
        if not any(each.is_within(other.cell.source) for other in others):
            kept.append(each)
    return kept


def _merges(work: Work, new: NotebookNode) -> Iterator[str]:
    """Yield the ways to put an edit or an answer into the new cell, best first."""
    theirs, name = work.cell.source, work.exercise
    merged = merge_lines(work.original, theirs, new.source) if work.original else None
    if name is None or hash_lines(new.source) == work.original:
        if merged:
            yield merged
        if name is None:
            return
    # An answer to a function with other parameters is an answer to another question.
    if read_code(new.source).defines.get(name) != read_code(theirs).defines[name]:
        return
    has_function = merged and name in read_code(merged).functions
    if merged and has_function and body_of(merged, name) == body_of(theirs, name):
        yield merged
    yield with_body(new.source, name, theirs)


def _fitted(
    source: str, work: Work, given: str, names: dict[str, Definition], below: list[NotebookNode]
) -> str | None:
    """Return `source`, with the imports and functions that it lacks; or None if it does not fit.

    It fits if each name that the learner uses means what it meant in their old lesson, and if it
    leaves the names that later cells need as the course's own cell, `given`, would.
    """
    if work.cell.cell_type != "code":
        return source
    own_words = set(re.findall(r"\w+", " ".join(work.own_lines)))
    borrowed = set()
    while lacking := read_code(source).needs - set(names) - BUILT_IN - read_code(given).needs:
        name = min(lacking)
        if name in borrowed or name not in work.names or not work.names[name].source:
            return None
        borrowed.add(name)
        own_words |= read_code(work.names[name].source).needs
        source = f"{work.names[name].source}\n\n\n{source}"

    code, courses = read_code(source), read_code(given)
    if not code.is_valid or not set(courses.defines) <= set(code.defines):
        return None
    needed_below = {
        name for cell in below if cell.cell_type == "code" for name in read_code(cell.source).needs
    }
    overwritten = (set(code.defines) - set(courses.defines)) & needed_below & set(names)
    for name in (code.needs & own_words) | overwritten:
        if names.get(name) != work.names.get(name):
            return None
    return source


def _their_cell(work: Work, source: str, model: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(model)
    cell.source = source
    if "attachments" in work.cell:
        cell.attachments = {**work.cell.attachments, **cell.get("attachments", {})}
    if cell.cell_type == "code":
        # The saved verdict is how we know that an exercise was passed.
        cell.update(outputs=work.cell.get("outputs", []), execution_count=None)
        # Reading code cannot foresee every error. With this tag, Run All carries on after one.
        cell.metadata["tags"] = sorted({*cell.metadata.get("tags", []), "raises-exception"})
    return cell


def _inert(cell: NotebookNode) -> NotebookNode:
    inert = new_raw_cell(cell.source) if cell.cell_type == "code" else copy.deepcopy(cell)
    inert.id = _new_id()
    return inert


def _new_id() -> str:
    return uuid.uuid4().hex[:12]
