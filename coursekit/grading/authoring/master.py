"""Read an assignment's master notebook, without running it."""

import itertools
import re
import textwrap
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from coursekit.grading.authoring import regions
from coursekit.grading.authoring.headers import take_header
from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.files import digest, digest_bytes
from coursekit.grading.running.handout import Handout
from coursekit.grading.running.notebook import BY_HAND, TEXT_STUB, Cell, Notebook, read_notebook

Role = Literal["given", "answer", "test", "written", "code", "figure", "task"]
_HIDDEN_CALL = re.compile(
    r"@\w+\.(reference|part|accuracy|mistake)\b|\bquestion\.expect\(|\.expect\(.*within=|\.grade\(\)"
)

_NUMBERED_HEADING = re.compile(r"^#+ ((?:Written q|Figure q|Q)uestion \w+)", re.MULTILINE)


@dataclass(frozen=True)
class MasterCell:
    role: Role
    name: str
    points: float
    source: str
    released: Cell
    nbgrader: dict[str, Any] = field(compare=False)


@dataclass(frozen=True)
class Written:
    """A question that a person marks. Its prompt and its rubric are Markdown."""

    name: str
    points: float
    prompt: str
    rubric: str
    role: Role = "written"


@dataclass(frozen=True)
class Master:
    path: Path
    cells: tuple[MasterCell, ...]
    fingerprint: str
    """Changes whenever a coded question's marks might."""

    @property
    def name(self) -> str:
        return self.path.parent.name

    @property
    def heading(self) -> str:
        """The title that students know it by."""
        text = "\n".join(c.released.source for c in self.cells if c.released.kind == "markdown")
        found = re.search(r"^# +(.+)", text, re.MULTILINE)
        return found[1].strip() if found else self.name

    @property
    def data(self) -> Path | None:
        """The folder of files that learners get with the notebook."""
        return folder if (folder := self.path.parent / "data").is_dir() else None

    @property
    def handout(self) -> Handout:
        return Handout(tuple(cell.released for cell in self.cells))

    @property
    def written(self) -> list[Written]:
        """The questions that a person marks: prose, figures, code and tasks."""
        return [
            Written(cell.name, cell.points, self._prompt(position), _rubric(cell), cell.role)
            for position, cell in enumerate(self.cells)
            if cell.role in BY_HAND
        ]

    def _prompt(self, position: int) -> str:
        cell = self.cells[self.handout.start_of(position)].released
        return cell.source if cell.kind == "markdown" else f"```python\n{cell.source}\n```"

    @property
    def numbers(self) -> dict[str, str]:
        """What the heading just above each answer calls it, such as "Question 3", by its name."""
        return {
            cell.name: found[-1]
            for position, cell in enumerate(self.cells)
            if cell.role in ("answer", *BY_HAND)
            and (found := _NUMBERED_HEADING.findall(self._prompt(position)))
        }

    def answers(self, notebook: Notebook) -> dict[str, str]:
        """Return a submission's answer to each written question."""
        return {q.name: self.handout.written_answer(notebook, q.name) for q in self.written}


def read_master(folder: Path) -> Master:
    """Read the one notebook in `folder`, and check its form."""
    found = sorted(path for path in folder.resolve().glob("*.ipynb") if path.name[0] != ".")
    if len(found) != 1:
        raise GradingError(
            f"An assignment is a folder with one notebook in it, but {folder} has {len(found)}."
        )
    (path,) = found
    try:
        notebook = read_notebook(path.read_bytes())
    except Ungradable as error:
        raise GradingError(f"{path}: {error.note}") from None
    cells: list[MasterCell] = []
    for cell in notebook.cells:
        try:
            source, metadata = take_header(cell.source, cell.kind, cell.stored.get("metadata", {}))
            cells.append(_read_cell(replace(cell, source=source), metadata, cells))
        except ValueError as error:
            raise GradingError(f"{path.name}, cell {len(cells) + 1}: {error}") from None
    if not {"answer", "test"} <= {cell.role for cell in cells}:
        raise GradingError(
            f"{path.name} needs an answer cell and a test cell, each with its `### GRADE` line. "
            "See docs/writing-assignments.md."
        )
    code = [(cell.released.role, cell.source) for cell in cells if cell.released.kind == "code"]
    files = [
        (file.relative_to(path.parent).as_posix(), digest_bytes(file.read_bytes()))
        for file in files_of(path)
        if file != path
    ]
    return Master(path, tuple(cells), digest(version("coursekit"), code, files))


def files_of(master: Path) -> list[Path]:
    """Return the master and the files that it may use: all in `data/`, and most others."""
    folder = master.parent
    data = [path for path in folder.glob("data/**/*") if path.is_file()]
    return sorted({master, *data, *_other_files(folder)})


def _other_files(folder: Path) -> list[Path]:
    """Return what else the hidden half may read. Handouts, downloads and grades are not that."""
    found = []
    for path in folder.glob("[!.]*"):
        if path.is_file() and path.suffix not in (".md", ".zip"):
            found.append(path)
        elif path.is_dir() and path.name != "__pycache__":
            inside = [each for each in path.rglob("*") if each.is_file()]
            if not any(each.suffix == ".ipynb" or each.name == "grades.csv" for each in inside):
                found += [each for each in inside if "__pycache__" not in each.parts]
    return found


def _read_cell(cell: Cell, metadata: dict[str, Any], above: list[MasterCell]) -> MasterCell:
    about = metadata.get("nbgrader", {})
    name, points = about.get("grade_id", ""), about.get("points", 0)
    role: Role
    match cell.kind, bool(about.get("solution")), bool(about.get("grade")), about.get("task"):
        case _, False, False, None | False:
            role, text = "given", regions.cut(cell.source, "", [])
        case _, False, _, True:
            role, text = "task", regions.cut(cell.source, "MARK SCHEME", [])
        case "code", True, True, _:
            role = "figure" if "figure" in metadata.get("tags", []) else "code"
            # Outside a function, the stub's `raise` would stop Run All.
            is_in_function = re.search(r"^[ \t]+#.*BEGIN SOLUTION", cell.source, re.MULTILINE)
            stub = regions.CODE_STUB if is_in_function else regions.CODE_STUB[:1]
            text = regions.cut(cell.source, "SOLUTION", stub)
            if text == cell.source:  # As in nbgrader, all of it is the solution.
                text = stub[0]
        case "code", True, False, _:
            role, text = "answer", regions.cut(cell.source, "SOLUTION", regions.CODE_STUB)
            if text == cell.source:
                raise ValueError("an answer needs `### BEGIN SOLUTION` and `### END SOLUTION`.")
        case "code", False, True, _:
            role, text = "test", regions.cut(cell.source, "HIDDEN TESTS", [])
        case "markdown", True, True, _:
            role, text = "written", TEXT_STUB
            if not above or above[-1].role != "given" or above[-1].released.kind != "markdown":
                raise ValueError("a written answer needs its question in the cell just above.")
        case _:
            raise ValueError("its metadata is not that of an answer, a test or a marked cell.")
    if cell.kind == "code" and (call := _HIDDEN_CALL.search(text)):
        raise ValueError(f"`{call[0]}` belongs between the HIDDEN TESTS markers of a test cell.")
    if role != "given" and not re.fullmatch(r"[a-zA-Z][\w-]{0,63}", name, re.ASCII):
        raise ValueError('its "grade_id" should be a letter, then letters, digits, - or _.')
    if name and name in (other.name for other in above):
        raise ValueError(f'another cell also has the "grade_id" {name}.')
    if role in ("test", *BY_HAND) and not (isinstance(points, int | float) and points > 0):
        raise ValueError('its "points" should be a number above 0.')
    use: str = role
    if role == "given" and cell.kind == "code":
        if "demonstration" in metadata.get("tags", []):
            use = "demonstration"
        elif all(other.role != "answer" for other in above):
            use = "set-up"
    cell_id = name or cell.names[0] or f"cell-{len(above) + 1}"
    released = Cell(cell.kind, text, (cell_id, name), use)
    return MasterCell(role, name, points, cell.source, released, about)


def _rubric(cell: MasterCell) -> str:
    """In code, the comments that open the solution are the rubric, and the rest is a model."""
    if cell.role == "written":
        return cell.source
    if cell.role == "task":
        return regions.inside(cell.source, "MARK SCHEME")
    lines = textwrap.dedent(regions.inside(cell.source, "SOLUTION") or cell.source).split("\n")
    comments = list(itertools.takewhile(lambda line: line.startswith("#"), lines))
    words = "\n".join(line.lstrip("# ") for line in comments)
    words = re.sub(r"\n(?=[\d.]+ points?\b)", "\n\n", words)
    model = "\n".join(lines[len(comments) :]).strip("\n")
    return f"{words}\n\n```python\n{model}\n```".strip()
