from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import HTMLExporter, SlidesExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit import locations, workspace
from coursekit.cli.updates.folder import update_folder
from tools import refresh
from tools.slides import mark_slides
from tools.website.check import descriptions

ROOT = Path(__file__).parents[2]
LESSON = ROOT / "notebooks" / "02_pca.ipynb"


def kinds(notebook):
    return [cell.metadata.slideshow["slide_type"] for cell in notebook.cells]


def test_the_rule():
    cells = [
        (new_markdown_cell("# Title\n\nA question."), "slide"),
        (new_code_cell("import numpy"), "skip"),
        (new_markdown_cell("## Section\n\nWhat do you expect?"), "slide"),
        (new_code_cell("assert answer() == 4", metadata={"tags": ["claim"]}), "skip"),
        (new_code_cell("answer()"), "fragment"),
        (new_markdown_cell("As you see."), "-"),
        (new_markdown_cell("word " * 250), "slide"),
        (new_markdown_cell("### Exercise 1"), "slide"),
        (new_code_cell("too_tall()\n" * 30), "-"),
        (new_code_cell("more()"), "slide"),
    ]
    notebook = new_notebook(cells=[cell for cell, _ in cells])
    mark_slides(notebook)
    assert kinds(notebook) == [kind for _, kind in cells]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 40), min_size=1, max_size=12))
def test_only_a_single_cell_can_overfill_a_slide(lengths):
    notebook = new_notebook(cells=[new_markdown_cell("line\n" * length) for length in lengths])
    mark_slides(notebook)
    slides = []
    for kind, length in zip(kinds(notebook), lengths):
        slides += [[]] if kind == "slide" else []
        slides[-1].append(length)
    assert all(len(slide) == 1 or sum(slide) <= 21 for slide in slides)  # A slide has 21 lines.


def test_slides_and_handouts_keep_every_description():
    notebook = nbformat.read(LESSON, 4)
    mark_slides(notebook)
    slides = SlidesExporter(template_file=str(ROOT / "tools" / "slides.html.j2"))
    deck, handout = (
        BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
        for exporter in (slides, HTMLExporter(template_name="classic"))
    )
    for page in (deck, handout):
        assert [image["alt"] for image in page.select("img")] == descriptions(LESSON)
    assert len(deck.select(".slides > section")) == kinds(notebook).count("slide") > 20
    assert "assert" in nbformat.writes(notebook) and "assert" not in deck.select_one(".slides").text
    # The template rewrites these two pieces of nbconvert's own script.
    assert "width: 1244" in str(deck) and "Queue(['Rerender'" in str(deck)


def test_copies_keep_the_slides_and_new_slides_are_not_a_new_version(tmp_path, monkeypatch):
    original = tmp_path / "originals" / workspace.FIRST_LESSON
    original.parent.mkdir()
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Title"), new_code_cell("1")]), original)
    monkeypatch.setattr(locations, "NOTEBOOKS", original.parent)
    update_folder(tmp_path / "before")

    refresh.main([str(original)])

    assert update_folder(tmp_path / "before").updated == []
    update_folder(tmp_path / "after")
    assert kinds(nbformat.read(tmp_path / "after" / original.name, 4)) == ["slide", "skip"]
