import re
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_output

from coursekit.cli.course import read_course
from coursekit.cli.updates.folder import update_folder
from coursekit.workspace import FIRST_LESSON, WorkspaceError
from tests.cli.made_up import contents, editing, publish, sources


def test_copies_lose_outputs_and_claims_and_the_originals_keep_them(originals):
    publish({"review.ipynb": ["Größe × 2", "print(2)", "assert True"], "Untitled1.ipynb": []})
    with editing(originals / "review.ipynb") as cells:
        cells[1].update(execution_count=1, outputs=[new_output("stream", text="2\n")])
        cells[2].metadata.tags = ["claim"]
    before, lessons = contents(originals), read_course().lessons
    assert list(lessons) == [FIRST_LESSON, "review.ipynb"]
    prose, code = lessons["review.ipynb"].cells
    assert (prose.source, code.outputs, code.execution_count) == ("Größe × 2", [], None)
    assert contents(originals) == before


@pytest.mark.parametrize(
    ("written", "handed_out"),
    [
        ("[a](../docs/glossary.md#the-terms)", "[a](docs/glossary.md#The-terms)"),
        ("[a](../assignments/01_a/README.md)", "[a](assignments/01_a/01_a.ipynb)"),
        ("[a](00_start_here.ipynb#0.1-Cells)", "[a](00_start_here.ipynb#0.1-Cells)"),
        ("[a](09_dropped.ipynb#9.1) and [b](../docs/speed.md)", "a and b"),
        ("[a](https://example.org/a.md), `f[i](x)`", "[a](https://example.org/a.md), `f[i](x)`"),
    ],
)
def test_links_suit_the_learners_folder(originals, written, handed_out):
    glossary = (
        "## The terms\n[1][] [9][]\n\n[1]: ../notebooks/01_a.ipynb#x\n[9]: ../notebooks/9.ipynb"
    )
    for name, text in {"docs/glossary.md": glossary, "handouts/01_a/01_a.ipynb": "{}"}.items():
        (originals.parent / name).parent.mkdir(parents=True)
        (originals.parent / name).write_text(text)
    publish({"01_a.ipynb": [f"See {written}"]})
    course = read_course()
    assert course.lessons["01_a.ipynb"].cells[0].source == f"See {handed_out}"
    assert course.files["docs/glossary.md"].endswith(b"[1][] 9\n\n[1]: ../01_a.ipynb#x\n")


def test_every_link_in_a_learners_folder_leads_to_a_file(folder):
    update_folder(folder)
    pages = {path: "\n".join(sources(path, "markdown")) for path in folder.glob("*.ipynb")}
    pages |= {path: path.read_text(encoding="utf-8") for path in folder.glob("docs/*.md")}
    links = [
        page.parent / unquote(link)
        for page, text in pages.items()
        for link in re.findall(r"\](?:\(|: )([^\s:#)]+\.(?:md|ipynb))", text)
    ]
    assert len(links) > 50
    assert [link for link in links if not link.is_file()] == []


def test_an_edition_hands_out_only_its_notebooks_files_and_handouts(tmp_path):
    publish({"week.ipynb": ["# Week"]}, tmp_path)
    for name in ["files/cat.png", "handouts/a/a.ipynb", "marks.csv", "private/exam.ipynb"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{}")
    files = [name for name in read_course(tmp_path).files if not name.startswith("docs/")]
    assert files == ["files/cat.png", "assignments/a/a.ipynb"]


@pytest.mark.parametrize(
    ("lessons", "message"),
    [({}, "no notebooks"), ({"a.ipynb": ["x = 1\n### BEGIN SOLUTION"]}, "a.ipynb is a master")],
)
def test_an_empty_edition_or_one_with_a_master_is_refused(tmp_path, lessons, message):
    publish(lessons, tmp_path)
    with pytest.raises(WorkspaceError, match=message):
        read_course(tmp_path)


def test_the_exercise_in_the_docs_works(capsys):
    page = Path(__file__).parents[2] / "docs/own-edition.md"
    setting, stub = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    answered = stub.replace("raise NotImplementedError", "return vector / (vector @ vector) ** 0.5")
    exec(f"{setting}\n{stub}\n{answered}", {"exercises": SimpleNamespace()})
    assert re.search("Not tried.*✓", capsys.readouterr().out, re.DOTALL)
