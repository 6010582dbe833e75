"""What the learners were given, and so which parts of a notebook are their own.

The grader takes it from the master. The learner's check takes it from the notebook's metadata.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Self

from coursekit.grading.running.notebook import TEXT_STUB, Cell, Notebook
from coursekit.grading.running.session import Code

_LONGEST_ANSWER = 30_000  # A cell of a spreadsheet holds 32,767 characters.
_OWN = ("answer", "written")
"""The roles of the cells that learners fill in."""


@dataclass(frozen=True)
class Handout:
    cells: tuple[Cell, ...]
    trial_shares: dict[str, float] = field(default_factory=dict)
    """The share of the timeout that a question's visible cases may take, where it is not 1."""

    def as_metadata(self) -> dict[str, Any]:
        cells = [
            [cell.kind, "" if cell.role in _OWN else cell.source, cell.names, cell.role]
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
                and given[-1].role != "written"
                and not any(each.kind == "code" or each.role for each in below)
            )
            if cell.role in _OWN:
                given.append(replace(cell, source=""))
            elif cell.kind == "code" or cell.source.startswith("## ") or is_prompt or is_closing:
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
            Code(number, cell.source, roles.get(cell.source, ""))
            for number, cell in enumerate(notebook.cells, start=1)
            if cell.kind == "code" and cell.source
        ]
        kept = {cell.source for cell in own}
        set_up = [Code(0, cell.source, cell.role) for cell in self.cells if cell.role == "set-up"]
        while set_up and set_up[-1].source in kept:
            set_up.pop()
        return set_up + own

    def written_answer(self, notebook: Notebook, name: str) -> str:
        """Return all that the student added between this question and the next."""
        section = self._section(name)
        pieces, is_inside, is_directly_under, has_words = [], False, False, False
        for cell in notebook.cells:
            position = self._position_of(cell, section)
            if position is None:
                text = cell.source
            else:
                is_directly_under = position in section[:2]
                is_inside = is_directly_under or (is_inside and position in section)
                text = _added_to(self.cells[position], cell)
            if is_inside and (text := text.replace(TEXT_STUB, "").strip()):
                pieces.append(text)
                has_words |= is_directly_under or cell.kind != "code" or "#" in text
        # Experiments with no word about them are not an answer.
        answer = "\n\n".join(dict.fromkeys(pieces)) if has_words else ""
        if len(answer) > _LONGEST_ANSWER:
            return answer[:_LONGEST_ANSWER] + " [It goes on: see the notebook.]"
        return answer

    def _section(self, name: str) -> range:
        """Return the positions of a question's prompt, its answer, and the given cells below."""
        answers = [i for i, cell in enumerate(self.cells) if cell.role in _OWN]
        for position, following in zip(answers, [*answers[1:], len(self.cells) + 1]):
            if name in self.cells[position].names:
                return range(position - 1, max(following - 1, position + 1))
        return range(0)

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
    if cell.source.startswith(given.source):
        return cell.source.removeprefix(given.source)
    is_a_blank = given.kind == "code" and re.fullmatch(r"#.*", given.source)
    return cell.source if is_a_blank or given.role == "written" else ""
