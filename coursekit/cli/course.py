"""What a learner is given: lessons without outputs, pages to look things up in, and handouts."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from coursekit import locations
from coursekit.exercises.claims import without_claims
from coursekit.workspace import FIRST_LESSON, WorkspaceError, lessons_in, read_notebook

RESTORE_ORIGINALS = "In a checkout, run `git restore notebooks`; otherwise install coursekit again."
PAGES = ["docs/glossary.md", "docs/your-images.md"]

# A relative path to a page or a notebook, and an anchor. Code such as `f[i](x)` has neither.
_TARGET = r"(?P<path>\.\./[^\s)#]*|[^\s):#]+\.(?:md|ipynb))(?:#(?P<anchor>[^\s)]*))?"
_LINK = re.compile(rf"(?<!!)\[(?P<text>[^\[\]]*)\]\({_TARGET}\)")
_DEFINITION = re.compile(rf"^\[(?P<text>[^\[\]]+)\]: {_TARGET}$", re.MULTILINE)


@dataclass
class Course:
    """The lessons and the other files, each by its path in the learner's folder."""

    lessons: dict[str, NotebookNode]
    files: dict[str, bytes]


def read_course(edition: Path | None = None) -> Course:
    """Return the course as it is handed out: ours, or a lecturer's from the folder `edition`."""
    root = locations.NOTEBOOKS.parent
    if edition:
        paths = lessons_in(edition)
        if not paths:
            raise WorkspaceError(f"There are no notebooks in {edition}.")
        files = _files(edition / "files", "files") | _files(edition / "handouts", "assignments")
    else:
        paths = sorted({locations.NOTEBOOKS / FIRST_LESSON, *lessons_in(locations.NOTEBOOKS)})
        files = _files(root / "handouts", "assignments")
    pages = {name: root / name for name in PAGES if (root / name).is_file()}
    files |= {name: path.read_bytes() for name, path in pages.items()}

    lessons = {}
    for path in paths:
        if (notebook := read_notebook(path)) is None:
            remedy = "Tell whoever keeps that folder." if edition else RESTORE_ORIGINALS
            raise WorkspaceError(f"The lesson {path} is missing or damaged. {remedy}")
        lessons[path.name] = _for_learners(notebook)
    course = Course(lessons, files)
    _refuse_masters(course)

    for name, lesson in lessons.items():
        for cell in lesson.cells:
            if cell.cell_type == "markdown":
                cell.source = _relink(cell.source, f"notebooks/{name}", course)
    for name in pages:
        files[name] = _relink(files[name].decode(), name, course).encode()
    return course


def _files(folder: Path, destination: str) -> dict[str, bytes]:
    found = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        f"{destination}/{path.as_posix()}": (folder / path).read_bytes()
        for path in found
        if not any(part.startswith(".") for part in path.parts)
    }


def _for_learners(notebook: NotebookNode) -> NotebookNode:
    notebook = without_claims(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.nbformat_minor = 5  # The first whose cells have ids.
    for number, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"given-{number}")
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            cell.metadata.pop("execution", None)
    return notebook


def _refuse_masters(course: Course) -> None:
    notebooks = {name: data for name, data in course.files.items() if name.endswith(".ipynb")}
    for name, content in (course.lessons | notebooks).items():
        if "BEGIN SOLUTION" in str(content):
            raise WorkspaceError(
                f"{name} is a master, with solutions, so nothing was handed out. "
                "Put what `coursekit release` writes in its place."
            )


def _relink(text: str, page: str, course: Course) -> str:
    """Make links that suit the repository suit the learner's folder. Dead ones become text."""

    def link(match: re.Match[str]) -> str:
        address = _address(match, page, course)
        return f"[{match['text']}]({address})" if address else match["text"]

    for definition in list(_DEFINITION.finditer(text)):
        label = definition["text"]
        if address := _address(definition, page, course):
            text = text.replace(definition[0], f"[{label}]: {address}")
        else:
            text = re.sub(rf"^{re.escape(definition[0])}$", "", text, flags=re.MULTILINE)
            text = re.sub(rf"\[([^\[\]]+)\]\[{re.escape(label)}\]", r"\1", text)
            text = text.replace(f"[{label}][]", label)
    return _LINK.sub(link, text)


def _address(link: re.Match[str], page: str, course: Course) -> str | None:
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link["path"])))
    target, anchor = target.removeprefix("notebooks/"), link["anchor"]
    if assignment := re.fullmatch(r"assignments/([^/]+)(/README\.md)?", target):
        target, anchor = f"assignments/{assignment[1]}/{assignment[1]}.ipynb", None
    if target not in course.lessons and target not in course.files:
        return None
    if anchor and target in PAGES:
        # A git host's anchor drops a heading's capitals and punctuation. JupyterLab's keeps them.
        for heading in re.findall(r"^#+ (.*\S)", course.files[target].decode(), re.MULTILINE):
            if re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") == anchor:
                anchor = quote(heading.replace(" ", "-"))
    here = posixpath.dirname(page.removeprefix("notebooks/")) or "."
    return quote(posixpath.relpath(target, here)) + (f"#{anchor}" if anchor else "")
