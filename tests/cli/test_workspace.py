import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursekit import locations
from coursekit.cli.workspace import FIRST_LESSON, WorkspaceError, copy_lessons, lab_arguments

SECOND = "01_second.ipynb"


def publish(name, text="Größe × 2", printed="2\n"):
    code = new_code_cell(
        "print(1 + 1)",
        execution_count=1,
        outputs=[new_output("stream", text=printed)],
        metadata={"tags": ["exact"], "execution": {"shell.execute_reply": "2025-01-01T00:00:00Z"}},
    )
    notebook = new_notebook(cells=[new_markdown_cell(text), code], metadata={"widgets": {}})
    nbformat.write(notebook, locations.NOTEBOOKS / name)


def work_on(path):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(new_code_cell("my_answer = 42"))
    nbformat.write(notebook, path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(autouse=True)
def originals(tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path / "notebooks")
    locations.NOTEBOOKS.mkdir()
    publish(FIRST_LESSON)
    publish(SECOND)
    (locations.NOTEBOOKS / "Untitled.ipynb").write_text("{}")
    return locations.NOTEBOOKS


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mes études" / "cours [1]"


def test_copies_keep_the_text_and_lose_the_outputs(folder, originals):
    before = contents(originals)
    assert copy_lessons(folder).added == sorted(contents(folder)) == [FIRST_LESSON, SECOND]
    copy = nbformat.read(folder / SECOND, 4)
    nbformat.validate(copy)
    prose, code = copy.cells
    assert (prose.source, code.source) == ("Größe × 2", "print(1 + 1)")
    assert (code.outputs, code.execution_count, code.metadata) == ([], None, {"tags": ["exact"]})
    assert "widgets" not in copy.metadata
    assert contents(originals) == before


def test_a_second_run_adds_only_what_is_missing(folder):
    copy_lessons(folder)
    work_on(folder / FIRST_LESSON)
    mine = (folder / FIRST_LESSON).read_bytes()
    (folder / SECOND).unlink()
    publish("02_new.ipynb")
    report = copy_lessons(folder)
    assert (report.added, report.outdated) == ([SECOND, "02_new.ipynb"], [])
    assert (folder / FIRST_LESSON).read_bytes() == mine


def test_new_text_is_a_newer_version_and_new_outputs_are_not(folder):
    copy_lessons(folder)
    work_on(folder / SECOND)
    mine = contents(folder)
    publish(FIRST_LESSON, printed="2.0\n")
    publish(SECOND, text="Clearer")
    assert copy_lessons(folder).outdated == [SECOND]
    assert contents(folder) == mine


def test_following_the_advice_brings_the_newer_version(folder):
    copy_lessons(folder)
    publish(SECOND, text="Clearer")
    assert f"rename yours (say, to old_{SECOND})" in str(copy_lessons(folder))
    (folder / SECOND).rename(folder / f"old_{SECOND}")
    assert copy_lessons(folder).added == [SECOND]
    assert nbformat.read(folder / SECOND, 4).cells[0].source == "Clearer"
    assert "newer" not in str(copy_lessons(folder))


def test_a_notebook_of_unknown_origin_is_not_called_outdated(folder):
    folder.mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_code_cell("mine")]), folder / SECOND)
    report = copy_lessons(folder)
    assert (report.added, report.outdated, report.unreadable) == ([FIRST_LESSON], [], [])


@given(st.binary(max_size=20) | st.sampled_from([b"{}", b"[]", b'{"nbformat": 4}']))
def test_a_damaged_copy_is_named_and_left_alone(damage):
    with tempfile.TemporaryDirectory() as name:
        Path(name, SECOND).write_bytes(damage)
        assert copy_lessons(Path(name)).unreadable == [SECOND]
        assert Path(name, SECOND).read_bytes() == damage


def test_an_interruption_leaves_no_half_lesson(folder, monkeypatch):
    def write_half(notebook, path):
        path.write_text(nbformat.writes(notebook)[:50], encoding="utf-8")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(nbformat, "write", write_half)
        with pytest.raises(KeyboardInterrupt):
            copy_lessons(folder)
    assert contents(folder) == {}
    assert copy_lessons(folder).added == [FIRST_LESSON, SECOND]


@pytest.mark.parametrize("route", [".", "mine", "../notebooks"])
def test_the_folder_of_originals_is_refused(originals, route):
    before = contents(originals)
    with pytest.raises(WorkspaceError, match="originals"):
        copy_lessons(originals / route)
    assert contents(originals) == before


def test_a_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(WorkspaceError, match="a file, not a folder"):
        copy_lessons(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


@contextmanager
def as_an_ordinary_user():
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name == "nt", reason="chmod does not protect a folder on Windows")
def test_a_read_only_folder_is_refused_even_with_nothing_to_add(monkeypatch):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        monkeypatch.setattr(locations, "NOTEBOOKS", root)
        publish(FIRST_LESSON)
        root.chmod(0o755)
        with tempfile.TemporaryDirectory() as folder:
            copy_lessons(Path(folder))
            Path(folder).chmod(0o555)
            with as_an_ordinary_user(), pytest.raises(WorkspaceError, match="Permission denied"):
                copy_lessons(Path(folder))


def test_a_damaged_original_is_named(folder, originals):
    (originals / SECOND).write_text("<<<<<<< HEAD")
    with pytest.raises(WorkspaceError, match=f"{SECOND} is missing or damaged"):
        copy_lessons(folder)


@pytest.mark.parametrize(
    "options", [[], ["--port", "9000", "--no-browser"], ["--ServerApp.base_url", "/course/"]]
)
def test_options_pass_through_and_address_and_token_are_left_to_jupyter(folder, options):
    assert lab_arguments(folder, options) == [
        f"--ServerApp.root_dir={folder}",
        "--allow-root",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        *options,
    ]


def test_the_learner_may_open_another_page(folder):
    arguments = lab_arguments(folder, ["--LabApp.default_url=/lab"])
    assert [word for word in arguments if "default_url" in word] == ["--LabApp.default_url=/lab"]


@pytest.mark.parametrize(
    "options", [["course"], ["--no-browser", "x"], ["--port", "9000", "x"], ["--notebook-dir=x"]]
)
def test_a_folder_among_the_options_is_refused(folder, options):
    with pytest.raises(WorkspaceError, match="Put the folder first"):
        lab_arguments(folder, options)
