"""The docs' links into the lessons work in JupyterLab, and the guide's minutes are the lessons'.

The site's build is no proof of the links: its anchors ignore capitals and punctuation.
"""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from coursekit.lessons import LESSONS

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


@cache
def prose_of(notebook):
    cells = nbformat.read(notebook, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def anchors_of(notebook):
    headings = re.findall(r"^#+ (.*\S)", prose_of(notebook.resolve()), re.MULTILINE)
    return [heading.replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_lessons_lead_where_they_say(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"(?:\]\(|\]: )([\w./]+\.ipynb)#?([^\s)]*)", text):
        assert (page.parent / path).is_file()
        assert not anchor or unquote(anchor) in anchors_of(page.parent / path)

    targets = dict(re.findall(r"^\[([^\]]+)\]: (\S+)$", text, re.MULTILINE))
    for section in re.findall(r"\[(\d+\.\d+)\]\[\]", text):
        assert f"#{section}-" in targets[section]
    for number in re.findall(r"\[[Ll]esson (\d+)\]\[\]", text):
        assert targets[f"lesson {number}"].endswith(LESSONS[int(number)].file_name)


def test_the_guide_gives_each_lessons_own_minutes():
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    expected = {}
    for lesson in LESSONS:
        prose = prose_of(ROOT / "notebooks" / lesson.file_name)
        minutes = re.search(r"\*About (\d+) minutes(?:[^.]*?(\d+) more)?", prose).groups()
        expected[str(lesson.number)] = " + ".join(filter(None, minutes))
    assert dict(re.findall(r"^\| \[Lesson (\d+)\]\[\] \| (.*?) \|", guide, re.M)) == expected


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \[[^\]]+\]\(docs/([\w-]+\.md)\) \|", readme, re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))
