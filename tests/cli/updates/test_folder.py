import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_notebook

from coursekit import locations
from coursekit.cli.updates import folder as updating
from coursekit.cli.updates.folder import update_folder
from coursekit.workspace import FIRST_LESSON, WorkspaceError
from tests.cli.made_up import add, answer, contents, exercise, publish, sources

PCA, FACES = "01_pca.ipynb", "02_faces.ipynb"
OLD = {PCA: ["# PCA", exercise("centre")], FACES: ["# Faces", exercise("weigh"), exercise("name")]}
# One exercise moves each way, and a lesson is renamed.
NEW = {
    PCA: ["# PCA", exercise("weigh")],
    "03_faces.ipynb": ["# Faces", exercise("centre"), exercise("name")],
}


@pytest.fixture(autouse=True)
def course(originals):
    publish(OLD)


@pytest.fixture
def worked_in(folder):
    update_folder(folder)
    answer(folder / PCA, "centre", "return 'centred'")
    answer(folder / FACES, "weigh", "return 'weighed'")
    answer(folder / FACES, "name", "return 'named'")
    publish(NEW)
    return folder


def assert_all_moved(folder):
    assert sorted(contents(folder)) == [FIRST_LESSON, *NEW]
    assert sources(folder / PCA) == ["# PCA", exercise("weigh", "return 'weighed'")]
    assert sources(folder / "03_faces.ipynb", "code") == [
        exercise("centre", "return 'centred'"),
        exercise("name", "return 'named'"),
    ]


def test_a_second_run_adds_only_what_is_missing(folder):
    assert update_folder(folder).added == [FIRST_LESSON, PCA, FACES]
    add(folder / PCA, 1, "half = [")
    mine = (folder / PCA).read_bytes()
    (folder / FACES).unlink()
    report = update_folder(folder)
    assert (report.added, report.updated, report.earlier) == ([FACES], [], None)
    assert (folder / PCA).read_bytes() == mine


def test_old_files_are_kept_and_the_report_says_what_happened(worked_in):
    before = contents(worked_in)
    report = update_folder(worked_in)
    assert_all_moved(worked_in)
    assert contents(report.earlier) == {name: before[name] for name in OLD}
    assert f"03_faces.ipynb (was {FACES}), with 2 cells of yours" in str(report)
    after = contents(worked_in)
    assert update_folder(worked_in).updated == []
    assert contents(worked_in) == after


@pytest.mark.parametrize("n_writes", range(7))
def test_an_interruption_at_any_write_loses_nothing(worked_in, monkeypatch, n_writes):
    allowed = iter(range(n_writes))

    def fsync(file):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(KeyboardInterrupt):
            update_folder(worked_in)
    update_folder(worked_in)
    assert_all_moved(worked_in)
    assert len(sources(worked_in / "03_faces.ipynb")) == 3


@pytest.mark.parametrize("name", OLD)
def test_an_old_tab_that_saves_after_the_update_loses_nothing(worked_in, name):
    in_the_tab = (worked_in / name).read_bytes()
    update_folder(worked_in)
    (worked_in / name).write_bytes(in_the_tab)
    add(worked_in / name, 9, "A late note")
    update_folder(worked_in)
    assert_all_moved(worked_in)
    assert len(sources(worked_in / "03_faces.ipynb")) == 4
    assert "A late note" in sources(worked_in / "03_faces.ipynb")


def test_a_save_during_the_update_is_not_overwritten(worked_in, monkeypatch):
    keep, notes = updating._keep, ["A late note"]

    def keep_while_the_learner_saves(*arguments):
        keep(*arguments)
        if notes:
            add(worked_in / PCA, 9, notes.pop())

    monkeypatch.setattr(updating, "_keep", keep_while_the_learner_saves)
    update_folder(worked_in)
    assert_all_moved(worked_in)
    assert "A late note" in sources(worked_in / "03_faces.ipynb")


def test_renaming_a_lesson_makes_it_the_learners_own_and_brings_a_fresh_one(worked_in):
    mine = (worked_in / PCA).rename(worked_in / f"old_{PCA}").read_bytes()
    update_folder(worked_in)
    assert (worked_in / f"old_{PCA}").read_bytes() == mine
    assert sources(worked_in / "03_faces.ipynb")[1] == exercise("centre")


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"{}", b"[]", b'{"nbformat": 4}', nbformat.writes(new_notebook()).encode()],
)
def test_a_damaged_or_foreign_file_is_named_and_left_alone(worked_in, content):
    (worked_in / "03_faces.ipynb").write_bytes(content)
    waiting = (worked_in / FACES).read_bytes()
    [entry] = update_folder(worked_in).left_alone
    assert entry.startswith("03_faces.ipynb")
    assert (worked_in / "03_faces.ipynb").read_bytes() == content
    assert (worked_in / FACES).read_bytes() == waiting


def test_the_lesson_saved_last_is_reopened_under_its_new_name(worked_in):
    later = (worked_in / ".coursekit/state.json").stat().st_mtime + 5
    os.utime(worked_in / FACES, (later, later))
    assert update_folder(worked_in).lesson == "03_faces.ipynb"
    assert update_folder(worked_in).lesson == "03_faces.ipynb"
    os.utime(worked_in / PCA, (later + 600, later + 600))
    assert update_folder(worked_in).lesson == PCA


def test_a_handout_is_replaced_only_while_it_is_untouched(folder, originals):
    original, mine = originals.parent / "handouts/a/a.ipynb", folder / "assignments/a/a.ipynb"
    original.parent.mkdir(parents=True)
    for text in ["first", "second"]:
        original.write_text(text)
        update_folder(folder)
        assert mine.read_text() == text
    mine.write_text("answered")
    assert update_folder(folder).left_alone == []
    original.write_text("third")
    assert "assignments/a/a.ipynb" in update_folder(folder).left_alone[0]
    assert mine.read_text() == "answered"


def test_a_lecturers_edition_is_remembered_and_updated(folder, tmp_path):
    edition = tmp_path / "edition"
    publish({"week 1.ipynb": ["# Week 1", exercise("centre")]}, edition)
    assert update_folder(folder, edition).lesson == "week 1.ipynb"
    answer(folder / "week 1.ipynb", "centre", "return 0")
    publish({"week 1.ipynb": ["# The first week", exercise("centre")]}, edition)
    update_folder(folder)
    assert list(contents(folder)) == ["week 1.ipynb"]
    assert sources(folder / "week 1.ipynb") == ["# The first week", exercise("centre", "return 0")]

    before = contents(folder)
    edition.rename(tmp_path / "unplugged")
    assert "is not there" in str(update_folder(folder))
    assert contents(folder) == before


def test_work_in_a_dropped_lesson_goes_to_the_most_similar_one(folder):
    update_folder(folder)
    answer(folder / FACES, "weigh", "return 1")
    publish({PCA: OLD[PCA]})
    assert f"{FACES} is no longer in the course" in str(update_folder(folder))
    assert list(contents(folder)) == [FIRST_LESSON, PCA]
    assert sources(folder / PCA, "raw") == [exercise("weigh", "return 1")]


def test_the_lecturers_own_folder_is_refused(tmp_path):
    publish({"week.ipynb": ["# Week"]}, tmp_path / "edition")
    with pytest.raises(WorkspaceError, match="originals"):
        update_folder(tmp_path / "edition", tmp_path / "edition")


@pytest.mark.parametrize("route", [".", "mine", "../notebooks"])
def test_the_folder_of_originals_is_refused(originals, route):
    before = contents(originals)
    with pytest.raises(WorkspaceError, match="originals"):
        update_folder(originals / route)
    assert contents(originals) == before


def test_a_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(WorkspaceError, match="a file, not a folder"):
        update_folder(tmp_path / "notes.txt")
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
        publish({FIRST_LESSON: ["# Start"]})
        root.chmod(0o755)
        with tempfile.TemporaryDirectory() as folder:
            update_folder(Path(folder))
            Path(folder).chmod(0o555)
            with as_an_ordinary_user(), pytest.raises(WorkspaceError, match="Permission denied"):
                update_folder(Path(folder))


def test_a_damaged_original_is_named(folder, originals):
    (originals / PCA).write_text("<<<<<<< HEAD")
    with pytest.raises(WorkspaceError, match=f"{PCA} is missing or damaged"):
        update_folder(folder)
