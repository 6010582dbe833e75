"""What the learners were given, and so which parts of a notebook are their own.

The grader takes it from the master. The learner's check takes it from the notebook's metadata.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Self

from coursekit.grading.files import digest
from coursekit.grading.running.notebook import BY_HAND, TEXT_STUB, Cell, Notebook
from coursekit.grading.running.session import Code

_OWN = ("answer", "written", "code", "figure")
"""The roles of the cells that learners fill in."""
_CODE_STUB = re.compile(r"^\s*(# YOUR CODE HERE|raise NotImplementedError\(\))\s*$", re.MULTILINE)
NO_FIGURE = "[No figure was saved with the notebook.]"


@dataclass(frozen=True)
class Handout:
    cells: tuple[Cell, ...]
    trial_shares: dict[str, float] = field(default_factory=dict)
    """The share of the timeout that a question's visible cases may take, where it is not 1."""

    def as_metadata(self) -> dict[str, Any]:
        cells = [
            [
                cell.kind,
                "" if cell.role in ("answer", "written") else cell.source,
                cell.names,
                cell.role,
            ]
            for cell in self.cells
        ]
        return {"cells": cells, "trial_shares": self.trial_shares}

    @classmethod
    def of(cls, notebook: Notebook) -> Self:
        """Return the handout that a notebook records, or else the best guess from its cells."""
        if stored := notebook.handout:
            cells = [
                Cell(kind, text, tuple(ids), role) for kind, text, ids, role in stored["cells"]
            ]
            return cls(tuple(cells), stored["trial_shares"])
        # Text is taken for the learner's own unless it asks a question, opens a section of the
        # notebook, or comes at the very end.
        given: list[Cell] = []
        for position, cell in enumerate(notebook.cells):
            below = notebook.cells[position + 1 :]
            is_prompt = bool(below) and below[0].role in _OWN
            is_closing = (
                given
                and given[-1].role not in BY_HAND
                and not any(each.kind == "code" or each.role for each in below)
            )
            if cell.role in _OWN:
                given.append(replace(cell, source=""))
            elif (
                cell.kind == "code"
                or cell.role
                or cell.source.startswith("## ")
                or is_prompt
                or is_closing
            ):
                given.append(cell)
        return cls(tuple(given))

    @property
    def words(self) -> set[str]:
        """Every word of the given code, and so every library that it names."""
        code = (cell.source for cell in self.cells if cell.kind == "code")
        return set(re.findall(r"\w+", "\n".join(code)))

    def code_of(self, notebook: Notebook) -> list[Code]:
        """Return the cells to run: any set-up that was changed or deleted, then the notebook's."""
        roles = {cell.source: cell.role for cell in self.cells if cell.kind == "code"}
        own = [
            Code(
                number,
                cell.source,
                "demonstration" if self._only_draws(cell) else roles.get(cell.source, ""),
            )
            for number, cell in enumerate(notebook.cells, start=1)
            if cell.kind == "code" and cell.source
        ]
        kept = {cell.source for cell in own}
        set_up = [Code(0, cell.source, cell.role) for cell in self.cells if cell.role == "set-up"]
        while set_up and set_up[-1].source in kept:
            set_up.pop()
        return set_up + own

    def _only_draws(self, cell: Cell) -> bool:
        """Say whether this answers a figure question, and defines no other question's answer."""
        if "figure" not in map(self.role_of, filter(None, cell.names)):
            return False
        tests = "\n".join(given.source for given in self.cells if given.kind == "code")
        names = re.findall(r"(?:Question|Number)\(\W*(\w+)", tests)
        return not any(re.search(rf"\bdef {name}\b|\b{name} *=", cell.source) for name in names)

    def written_answer(self, notebook: Notebook, name: str) -> str:
        """Return, as text, all that the student added between this question and the next."""
        added, role = self.added(notebook, name), self.role_of(name)
        pieces = [text for _, text in added]
        if role == "task" and not added:
            # A task may be about the work as a whole, so this must not count as 0 unseen.
            return "[Nothing was added under the task. See the whole notebook.]"
        if role != "written" and added:
            pictures = [picture for cell, _ in added for picture in cell.pictures]
            pieces += [f"[Picture {digest(picture)[:6]}]" for picture in pictures]
            if role == "figure" and not pictures:
                pieces.append(NO_FIGURE)
        return "\n\n".join(dict.fromkeys(pieces))

    def added(self, notebook: Notebook, name: str) -> list[tuple[Cell, str]]:
        """Return the cells of an answer, each with the text that the student typed in it."""
        section, role = self._section(name), self.role_of(name)
        stubs = {cell.source for cell in self.cells if cell.role in ("code", "figure")}
        found, is_inside, is_directly_under, has_words = [], False, False, role != "written"
        for cell in notebook.cells:
            position = self._position_of(cell, section)
            if position is None:
                text = cell.source
            else:
                is_directly_under = position in section and position <= self._position(name)
                is_inside = is_directly_under or (is_inside and position in section)
                text = _added_to(self.cells[position], cell)
            text = text.replace(TEXT_STUB, "").strip()
            if is_inside and text and cell.source not in stubs:
                found.append((cell, text))
                has_words |= is_directly_under or cell.kind != "code" or "#" in text
        # Experiments with no word about them are not a written answer.
        return found if has_words else []

    def role_of(self, name: str) -> str:
        return next(
            (self.cells[i].role for i in self._questions if name in self.cells[i].names), ""
        )

    def start_of(self, position: int) -> int:
        """Return where a question begins: at the text just above its answer, if there is any."""
        above = self.cells[position - 1]
        is_prompt = position > 0 and above.kind != "code" and above.role not in BY_HAND
        return position - 1 if is_prompt and self.cells[position].role != "task" else position

    @property
    def _questions(self) -> list[int]:
        return [i for i, cell in enumerate(self.cells) if cell.role in ("answer", *BY_HAND)]

    def _position(self, name: str) -> int:
        return next((i for i in self._questions if name in self.cells[i].names), -1)

    def _section(self, name: str) -> range:
        """Return the positions of a question's prompt, its answer, and the given cells below."""
        if (position := self._position(name)) < 0:
            return range(0)
        later = (self.start_of(i) for i in self._questions if i > position)
        return range(self.start_of(position), next(later, len(self.cells)))

    def _position_of(self, cell: Cell, section: range) -> int | None:
        """Return which given cell this is, by its id or else by how it begins."""
        names = set(cell.names) - {""}
        for position, given in enumerate(self.cells):
            if names.intersection(given.names):
                return position
        alike = [
            position
            for position, given in enumerate(self.cells)
            if given.source and given.role not in _OWN and cell.source.startswith(given.source)
        ]
        return max(alike, key=lambda i: (len(self.cells[i].source), i in section), default=None)


def _added_to(given: Cell, cell: Cell) -> str:
    """Return what the student typed in a given cell."""
    if given.role in ("code", "figure"):
        return cell.source if _CODE_STUB.sub("", cell.source).strip() else ""
    if cell.source.startswith(given.source):
        return cell.source.removeprefix(given.source)
    is_a_blank = given.kind == "code" and re.fullmatch(r"#.*", given.source)
    return cell.source if is_a_blank or given.role == "written" else ""
