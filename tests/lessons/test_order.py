"""Everything that lists the lessons agrees with `coursekit.lessons`."""

import pkgutil
import re

import nbformat
import pytest

from coursekit import lessons, locations
from coursekit.lessons import LESSONS


def text_of(lesson):
    cells = nbformat.read(locations.NOTEBOOKS / lesson.file_name, 4).cells
    return "\n".join(cell.source for cell in cells)


def table_rows(text):
    return re.findall(r"^\| \[(\d+)\. (.+?)\]\((?:notebooks/)?(\w+\.ipynb)\)", text, re.MULTILINE)


def rows_for(listed):
    return [(str(lesson.number), lesson.title, lesson.file_name) for lesson in listed]


def test_each_lesson_has_one_notebook_and_one_folder():
    notebooks = sorted(path.name for path in locations.NOTEBOOKS.glob("[0-9]*.ipynb"))
    assert notebooks == [lesson.file_name for lesson in LESSONS]
    folders = {module.name for module in pkgutil.iter_modules(lessons.__path__)}
    assert folders - {"refresher", "review"} == {lesson.topic for lesson in LESSONS}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic)
def test_a_notebook_has_its_title_and_numbers_its_sections(lesson):
    text = text_of(lesson)
    assert text.startswith(f"# {lesson.number}. {lesson.title}\n")
    sections = re.findall(r"^## (\d+\.\d+) ", text, re.MULTILINE)
    assert sections == [f"{lesson.number}.{i + 1}" for i in range(len(sections))]


def test_the_readme_lists_every_lesson():
    readme = (locations.NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8")
    assert table_rows(readme) == rows_for(LESSONS)


def test_the_map_lists_every_later_lesson():
    assert table_rows(text_of(LESSONS[0])) == rows_for(LESSONS[1:])
